// What a replay says about the whole episode, above and below its player.
(() => {
  const { t } = window.pmaText;
  const { make, tone, badge, tokens, spending, intercepted, giver, overturns, guarded, definitions } = window.pmaReplay;

  function total(steps, kind) {
    const sum = (side) => steps.reduce((count, step) => count + (step[kind][side] ?? 0), 0) || null;
    return { prompt: sum("prompt"), completion: sum("completion") };
  }

  function section(heading, items) {
    return items.length > 0 && make("div", { className: "pma-section" }, make("h4", {}, heading), ...items);
  }

  function cause(replay) {
    const { title, step, detail } = replay.episode.cause;
    const where = step === null ? [] : [" · ", replay.link(step)];
    return make("p", { className: "pma-cause" }, make("b", {}, title), ...where, detail && ` · ${detail}`);
  }

  function facts(replay) {
    const { outcome, score, grade, steps, phone, ...episode } = replay.episode;
    const valid = steps.filter((step) => step.score === 1).length;
    const scheduling = tokens(total(steps, "scheduler_tokens"));
    const behind = (allowed) => episode.program?.behind_the_gui.filter((each) => each.allowed === allowed).length;
    const spent = spending([[t("navigator"), total(steps, "tokens")], [t("scheduler"), total(steps, "scheduler_tokens")]]);
    const reached = episode.subtasks.filter((each) => each.reached).length;
    const look = Object.entries(episode.look ?? {}).map((part) => part.join("=")).join(", ");
    const said = [
      score !== null && t("score {score} ({grade}, {valid} of {total} steps)", { score, grade: t(grade), valid, total: steps.length }),
      score !== null && episode.judging.expected_steps && Math.abs(score - 100 * valid / steps.length) > 0.01
        && (episode.success ? t("faults weighed against {count} expected steps", { count: episode.judging.expected_steps })
          : t("points only for what is done")),
      episode.review && episode.review.judge_score !== null && episode.review.judge_score !== score
        && t("{score} before review", { score: episode.review.judge_score }),
      episode.review?.signed_off_by && t("signed off by {reviewer}", { reviewer: episode.review.signed_off_by }),
      episode.subtasks.length > 0 && t("{count} of {total} subtasks", { count: reached, total: episode.subtasks.length }),
      episode.success !== null && (episode.success ? t("task done") : t("task not done")),
      t("ended: {ending}", { ending: t(episode.ending) }),
      t("agent: {agent}", { agent: episode.agent_label }),
      scheduling && t("tokens: {spent}", { spent }),
      behind(false) && t("{count} refused behind the GUI", { count: behind(false) }),
      behind(true) && t("{count} allowed behind the GUI", { count: behind(true) }),
      episode.judge && t("judge: {judge}", { judge: episode.judge }),
      phone && t("phone: {serial} ({notes})", { serial: phone.serial, notes: [t(phone.kind), ...phone.notes].join("; ") }),
      look && t("look: {parts}", { parts: look }),
      episode.source,
    ];
    const mark = badge(tone(outcome === "error" ? null : outcome === "passed"), t(outcome));
    return make("p", { className: "pma-facts" }, mark, said.filter(Boolean).join(" · "));
  }

  function program(replay) {
    const { exit_status: status, output, behind_the_gui: commands } = replay.episode.program;
    const lines = commands.map((each) => `${t("before step {number}", { number: each.step })}, ${intercepted(each)}`);
    return make("div", { className: "pma-program" }, make("h4", {}, t("The agent's program")), definitions([
      [t("Exit status"), status === null ? t("none: it was stopped") : String(status)],
      [t("Behind the GUI"), lines.join("\n"), "pma-code"],
      [t("Output"), output, "pma-code"],
    ]));
  }

  function corrections(replay) {
    const { steps, review, success } = replay.episode;
    const lines = steps.flatMap((step) => overturns(step).map(([before, after]) => make(
      "p", {}, replay.link(step.index), `: ${before.score} → ${after.score}. ${giver(after)}: ${after.reason}`,
    )));
    if (review?.success_reason && success !== null && success !== review.checked_success) {
      const ruling = success ? t("Task done, against the checks.") : t("Task not done, against the checks.");
      lines.push(make("p", {}, `${ruling} ${review.success_reason}`));
    }
    return section(t("Corrections"), lines);
  }

  function subtasks(replay) {
    const missed = replay.episode.subtasks.find((each) => !each.reached);
    return section(t("Subtasks"), replay.episode.subtasks.map((each) => make(
      "div",
      { className: `pma-check ${tone(each.reached)}` },
      badge("", { true: t("reached"), false: each === missed ? t("first missed") : t("missed"), null: t("unreadable") }[each.reached]),
      `${each.number}. ${each.instruction} `,
      each.reached && each.step !== null && replay.link(each.step),
    )));
  }

  function sideEffects(replay) {
    return section(t("Side effects"), (replay.episode.side_effects ?? []).map((each) => make(
      "div",
      { className: "pma-check pma-bad" },
      badge("", t(each.kind)),
      make("span", { className: "pma-code" }, each.where),
      definitions([[t("Before"), each.before], [t("After"), each.after]]),
    )));
  }

  function interventions(replay) {
    const { steps } = replay.episode;
    return section(t("What the harness did"), replay.episode.interventions.map(
      (each) => make("p", {}, each.step < steps.length ? replay.link(each.step) : t("at the end"), `: ${guarded(each)}`),
    ));
  }

  function crashes(replay) {
    return section(t("The app crashed"), replay.episode.crashes.map((each) => make(
      "div",
      { className: `pma-check pma-crash ${tone(each.wanted || null)}` },
      badge("", each.package),
      make("span", { className: "pma-code" }, each.reason),
      each.unrelated && make("div", {}, t("It was in the background, so it excuses no failure.")),
    )));
  }

  function diagnostics(replay) {
    const { log, clips } = replay.episode;
    const videos = clips.map((src, n) => make(
      "figure",
      {},
      make("figcaption", {}, clips.length > 1 ? t("Video, part {number} of {total}", { number: n + 1, total: clips.length }) : t("Video")),
      src ? make("video", { src, controls: true, preload: "metadata" })
        : make("div", { className: "pma-gone" }, t("Too large for this page: see the run folder")),
    ));
    const level = (line) => ({ E: "pma-bad", F: "pma-bad", W: "pma-unknown" })[/^\S+ \S+ +\d+ (\w) /.exec(line)?.[1]] ?? "";
    const text = log && make(
      "div",
      { className: "pma-side" },
      make(
        "figcaption",
        {},
        log.total > log.lines.length ? t("The app's log: the last {count} of {total} lines", { count: log.lines.length, total: log.total })
          : t("The app's log"),
        " ",
        log.href ? make("a", { href: log.href, target: "_blank" }, t("(open the file)")) : null,
      ),
      make("div", { className: "pma-log pma-code", tabIndex: 0 }, ...log.lines.map((line) => make("div", { className: level(line) }, line))),
    );
    return make("div", { className: "pma-diagnostics" }, ...videos, text);
  }

  function ending(replay) {
    const { checks, answer, reference_image: reference } = replay.episode;
    // What has a section of its own is not said twice.
    const shown = checks.filter((each) => !(each.subtask && each.passed) && !(each.check === "may_change" && !each.passed));
    const results = shown.map((check) => make(
      "div",
      { className: `pma-check ${tone(check.passed)}` },
      badge("", { true: t("holds"), false: t("failed"), null: t("unreadable") }[check.passed]),
      make("span", { className: "pma-code" }, check.check),
      definitions([
        [t("Expected"), check.expected],
        [t("Found"), check.found],
        [t("Shown by"), Number.isInteger(check.step) ? replay.link(check.step) : null],
      ]),
    ));
    const side = make(
      "div",
      { className: "pma-side" },
      crashes(replay),
      corrections(replay),
      subtasks(replay),
      section(t("Final checks"), results),
      sideEffects(replay),
      definitions([[t("Answer"), answer]]),
      interventions(replay),
      replay.episode.program && program(replay),
    );
    return make("div", { className: "pma-ending" }, side, reference && replay.figure(reference, t("Reference image")));
  }

  Object.assign(window.pmaReplay, { cause, facts, ending, diagnostics });
})();
