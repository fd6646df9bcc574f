// pytest-html runs no script inside a row, and rebuilds every row on a sort or a click.
// So the player is a custom element, and its position is kept outside it.
(() => {
  const PLAY_MS = 1100;
  const positions = new Map();

  // pytest-html unescapes the page's URL to keep its sort order there. In a folder with a Chinese
  // name that is another file's URL, the browser throws, and no row is drawn. Pass on the query only.
  const pushState = history.pushState.bind(history);
  history.pushState = (state, title, url) => pushState(state, title, `?${/\?([^?]*)$/.exec(url)?.[1] ?? ""}`);

  // The environment table would push the replays off the first screen. Its heading reopens it.
  document.getElementById("environment")?.classList.add("hidden");
  document.getElementById("environment-header")?.classList.add("collapsed");

  // Children are appended as nodes or as text, never as markup.
  function make(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.filter((child) => child !== null && child !== undefined && child !== false));
    return node;
  }

  const tone = (good) => (good === null ? "pma-unknown" : good ? "pma-good" : "pma-bad");
  const stepTone = (step) => tone(step.score === null ? null : step.score === 1);
  const badge = (className, text) => make("span", { className: `pma-badge ${className}` }, text);
  const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

  function tokens({ prompt, completion }) {
    return prompt === null && completion === null ? null : `${prompt ?? "?"} in, ${completion ?? "?"} out`;
  }

  function total(steps, kind) {
    const sum = (side) => steps.reduce((count, step) => count + (step[kind][side] ?? 0), 0) || null;
    return { prompt: sum("prompt"), completion: sum("completion") };
  }

  const spending = (spenders) => spenders
    .filter(([, counts]) => counts && tokens(counts))
    .map(([who, counts]) => `${who} ${tokens(counts)}`)
    .join("; ");

  // A scheduler's step says which subgoal it serves.
  function subgoalOf({ details: { Subgoal: subgoal } }) {
    if (!Number.isInteger(subgoal?.number) || typeof subgoal.to !== "string") return null;
    return `${subgoal.number}. ${subgoal.to}${subgoal.text ? `: ${subgoal.text}` : ""}`;
  }

  function detail(heading, value) {
    if (value === null || typeof value === "string") return [heading, value];
    if (!Array.isArray(value) || value.some((each) => typeof each !== "string")) {
      return [heading, JSON.stringify(value), "pma-code"];
    }
    return [heading, value.length ? make("ol", {}, ...value.map((each) => make("li", {}, each))) : null];
  }

  const intercepted = ({ command, allowed }) => `${allowed ? "allowed" : "refused"}: ${command}`;

  function definitions(rows) {
    const shown = rows.filter(([, value]) => value !== null && value !== undefined && value !== "");
    return make("dl", {}, ...shown.flatMap(([term, value, className = ""]) => [
      make("dt", {}, term),
      make("dd", { className }, value),
    ]));
  }

  // A row is built when it first comes into view, so a large report opens quickly.
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) target.build();
    }
  }, { rootMargin: "1500px" });

  customElements.define("mobile-replay", class extends HTMLElement {
    connectedCallback() {
      watcher.observe(this);
    }

    disconnectedCallback() {
      watcher.unobserve(this);
      this.pause();
    }

    build() {
      watcher.unobserve(this);
      if (this.episode) return;
      const episode = (this.episode = JSON.parse(this.dataset.episode));
      this.name = [episode.agent, episode.task, episode.trial, episode.variant, episode.started].join("\n");
      this.tabIndex = 0;
      this.append(make("h3", {}, episode.instruction), this.facts());
      if (episode.error) this.append(make("p", { className: "pma-error" }, episode.error));
      if (episode.steps.length) this.buildPlayer();
      this.append(this.ending());
    }

    facts() {
      const { outcome, score, grade, steps, phone, ...episode } = this.episode;
      const valid = steps.filter((step) => step.score === 1).length;
      const scheduling = tokens(total(steps, "scheduler_tokens"));
      const facts = [
        score !== null && `score ${score} (${grade}, ${valid} of ${steps.length} steps)`,
        episode.success !== null && (episode.success ? "task done" : "task not done"),
        `ended: ${episode.ending}`,
        `agent: ${episode.agent_label}`,
        scheduling && `tokens: ${spending([["navigator", total(steps, "tokens")], ["scheduler", total(steps, "scheduler_tokens")]])}`,
        ...["refused", "allowed"].map((fate) => {
          const count = episode.program?.behind_the_gui.filter((each) => each.allowed === (fate === "allowed")).length;
          return count && `${count} ${fate} behind the GUI`;
        }),
        episode.judge && `judge: ${episode.judge}`,
        phone && `phone: ${phone.serial} (${[phone.kind, ...phone.notes].join("; ")})`,
        episode.source,
      ];
      const mark = badge(tone(outcome === "error" ? null : outcome === "passed"), outcome);
      return make("p", { className: "pma-facts" }, mark, facts.filter(Boolean).join(" · "));
    }

    picture(name, alt) {
      const src = this.episode.sources[this.episode.pictures[name]];
      if (!src) return make("div", { className: "pma-gone" }, "No picture was kept");
      return make("img", { loading: "lazy", alt, src });
    }

    figure(name, caption) {
      const picture = this.picture(name, caption);
      const linked = picture.src && !picture.src.startsWith("data:");
      const shown = linked ? make("a", { href: picture.src, target: "_blank" }, picture) : picture;
      return make("figure", {}, make("figcaption", {}, caption), shown);
    }

    buildPlayer() {
      const { steps } = this.episode;
      const button = (text, ariaLabel, onclick) => make("button", { type: "button", ariaLabel, onclick }, text);
      this.frames = steps.map((step) => make(
        "button",
        { type: "button", className: `pma-frame ${stepTone(step)}`, title: step.summary, onclick: () => this.go(step.index) },
        this.picture(step.marked, `Step ${step.index}`),
        make("span", {}, `${step.index} ${{ 1: "✓", 0: "✗", null: "?" }[step.score]}`),
      ));
      this.strip = make("div", { className: "pma-strip" }, ...this.bySubgoal());
      this.screens = [make("figure"), make("figure")];
      this.playButton = button("Play", null, () => this.toggle());
      this.counter = make("span", { className: "pma-counter" });
      this.details = make("div", { className: "pma-details" });
      const controls = make(
        "div",
        { className: "pma-controls" },
        button("←", "Previous step", () => this.go(this.index - 1)),
        this.playButton,
        button("→", "Next step", () => this.go(this.index + 1)),
        this.counter,
      );
      const side = make("div", { className: "pma-side" }, controls, this.details);
      this.append(this.strip, make("div", { className: "pma-player" }, ...this.screens, side));
      this.addEventListener("keydown", (event) => this.onKey(event));
      this.show(positions.get(this.name) ?? 0);
    }

    bySubgoal() {
      const parts = [];
      let last = null;
      this.episode.steps.forEach((step, n) => {
        const title = subgoalOf(step);
        if (title && title !== last) {
          parts.push(make("div", { className: "pma-subgoal" }, make("p", { title }, title), make("div")));
        }
        if (title) parts.at(-1).lastChild.append(this.frames[n]);
        else parts.push(this.frames[n]);
        last = title;
      });
      return parts;
    }

    onKey(event) {
      const last = this.episode.steps.length - 1;
      const target = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: last }[event.key];
      const plays = event.key === " " && event.target === this;
      if (event.altKey || event.ctrlKey || event.metaKey || (target === undefined && !plays)) return;
      event.preventDefault();
      if (plays) this.toggle();
      else this.go(target);
    }

    go(index) {
      this.pause();
      this.show(index);
    }

    toggle() {
      if (this.timer) return this.pause();
      const last = this.episode.steps.length - 1;
      if (this.index === last) this.show(0);
      this.playButton.textContent = "Pause";
      this.timer = setInterval(() => {
        this.show(this.index + 1);
        if (this.index === last) this.pause();
      }, PLAY_MS);
    }

    pause() {
      clearInterval(this.timer);
      this.timer = null;
      if (this.playButton) this.playButton.textContent = "Play";
    }

    show(wanted) {
      const { steps } = this.episode;
      const index = (this.index = Math.max(0, Math.min(wanted, steps.length - 1)));
      const step = steps[index];
      positions.set(this.name, index);
      this.frames.forEach((frame, n) => frame.setAttribute("aria-current", n === index));
      this.strip.scrollLeft = this.frames[index].offsetLeft - this.strip.clientWidth / 2;
      const figures = [this.figure(step.marked, "Before, with the touch marked"), this.figure(step.after, "After")];
      if (this.screens.some((old) => old.contains(document.activeElement))) this.focus();
      this.screens.forEach((old, n) => old.replaceWith(figures[n]));
      this.screens = figures;
      this.counter.textContent = `Step ${index} of 0–${steps.length - 1} · arrow keys work too`;
      this.details.replaceChildren(this.describe(step));
    }

    describe(step) {
      const verdict = step.verdicts.at(-1);
      const times = Object.entries(step.timings).map(([part, ms]) => `${part.replace("_ms", "")} ${duration(ms)}`);
      if (verdict) times.push(`judge ${duration(verdict.ms)}`);
      const subgoal = subgoalOf(step);
      const spent = spending([
        [subgoal ? "navigator" : "agent", step.tokens],
        ["scheduler", step.scheduler_tokens],
        ["judge", verdict?.tokens],
      ]);
      const details = Object.entries(step.details)
        .map(([heading, value]) => detail(heading, heading === "Subgoal" ? subgoal ?? value : value));
      const behind = this.episode.program?.behind_the_gui.filter((each) => each.step === step.index) ?? [];
      const mark = badge(stepTone(step), step.score === null ? "not judged" : String(step.score));
      return definitions([
        ["Action", step.summary, "pma-code"],
        ["Verdict", make("span", {}, mark, step.reason)],
        ["Thought", step.thought ?? (step.action.type === "give_up" ? step.action.reason : null)],
        ["Behind the GUI", behind.map(intercepted).join("\n"), "pma-code"],
        ...details,
        ["Raw reply", step.raw, "pma-code"],
        ["Judge's reply", verdict?.raw, "pma-code"],
        ["App", step.app],
        ["Time", times.join(", ") + (step.settled ? "" : " (the screen never settled)")],
        ["Tokens", spent],
      ]);
    }

    program() {
      const { exit_status: status, output, behind_the_gui: commands } = this.episode.program;
      const lines = commands.map((each) => `before step ${each.step}, ${intercepted(each)}`);
      return make("div", { className: "pma-program" }, make("h4", {}, "The agent's program"), definitions([
        ["Exit status", status === null ? "none: it was stopped" : String(status)],
        ["Behind the GUI", lines.join("\n"), "pma-code"],
        ["Output", output, "pma-code"],
      ]));
    }

    ending() {
      const { checks, answer, reference_image: reference } = this.episode;
      const results = checks.map((check) => make(
        "div",
        { className: `pma-check ${tone(check.passed)}` },
        badge("", { true: "holds", false: "failed", null: "unreadable" }[check.passed]),
        make("span", { className: "pma-code" }, check.check),
        definitions([["Expected", check.expected], ["Found", check.found]]),
      ));
      const side = make(
        "div",
        { className: "pma-side" },
        results.length > 0 && make("h4", {}, "Final checks"),
        ...results,
        definitions([["Answer", answer]]),
        this.episode.program && this.program(),
      );
      return make("div", { className: "pma-ending" }, side, reference && this.figure(reference, "Reference image"));
    }
  });
})();
