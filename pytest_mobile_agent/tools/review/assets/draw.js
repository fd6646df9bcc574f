"use strict";
// Turns the queue and an episode into elements. It keeps no state.

const DOUBTS = {
  disagree: "judge and checks disagree",
  overturned: "overturned on reflection",
  unchanged: "scored 1, screen unchanged",
};
const STATES = { started: "in progress", signed: "signed off", voided: "void", error: "error" };
const LAYERS = { step: "Judge", reflection: "Reflection", human: "Reviewer" };

const toneOf = (value) => (value === null ? "warn" : value ? "good" : "bad");
const outcomeTone = (outcome) => ({ passed: "good", failed: "bad" })[outcome] ?? "warn";
const figureOf = (score) => (score === null ? "–" : String(score));
const card = (tone, ...children) => el("div", { className: `card ${tone}` }, children);
const badge = (tone, text) => el("span", { className: `badge ${tone}` }, text);
const heading = (...words) => el("h2", {}, t(...words));
const muted = (text) => el("span", { className: "muted" }, text);
const successWord = (success) => t(success === null ? "success unknown" : success ? "succeeded" : "not succeeded");
const agentOf = (row) => [row.agent, row.trial > 1 && `t${row.trial}`, row.variant].filter(Boolean).join(" ");
const pictureAddress = (id, name) => address(`episodes/${encodeURIComponent(id)}/picture`, { name });

function queueItem(row) {
  const settled = row.state !== "new" && row.state !== "started";
  const notes = [STATES[row.state], ...(settled ? [] : row.doubts.map((doubt) => DOUBTS[doubt]))];
  const note = notes.filter(Boolean).map((words) => t(words)).join(" · ");
  return el("li", { className: row.state, title: `${row.task}\n${row.instruction}\n${note}` },
    el("div", { className: "row" },
      el("b", { className: "grow" }, row.task),
      el("span", { className: `toned ${outcomeTone(row.outcome)}` }, figureOf(row.score))),
    el("p", { className: "muted" }, `${agentOf(row)} · ${row.instruction}`),
    el("p", { className: `toned ${row.state === "signed" ? "good" : "warn"}` }, note));
}

function drawHeader(view) {
  const valid = view.steps.filter((step) => step.score === 1).length;
  const { state, outcome } = view.row;
  fill($("instruction"), view.instruction);
  fill($("facts"), [
    view.task, agentOf(view), t("judge: {0}", view.judge), t("ended: {0}", t(view.ending)),
    view.review?.signed_off_by && t("signed off by {0}", view.review.signed_off_by),
  ].filter(Boolean).join(" · "));
  fill($("score"), figureOf(view.score));
  fill($("outcome"), badge(outcomeTone(outcome), t(state === "voided" ? "void" : outcome)));
  fill($("original"), view.score !== null && [
    t("{0} of {1} steps", valid, view.steps.length), successWord(view.success),
    view.judge_score !== view.score && t("the judge gave {0}", view.judge_score),
  ].filter(Boolean).join(" · "));
  fill($("void"), t(state === "voided" ? "Restore" : "Void"));
}

function drawChip(button, step, index) {
  const reviewed = step.verdicts.some((verdict) => verdict.layer === "human");
  const classes = [toneOf(step.score), reviewed && "reviewed", step.doubts.length && "doubtful",
    step.score !== step.judge_score && "corrected"].filter(Boolean).join(" ");
  if (button.className === classes) return;
  button.className = classes;
  button.textContent = `${index} ${step.score === null ? "?" : step.score ? "✓" : "✗"}`;
}

function screen(id, name, caption) {
  const gone = el("div", { className: "gone" }, t("No picture"));
  const picture = name && el("img", { src: pictureAddress(id, name), alt: t(caption) });
  const figure = el("figure", {}, el("figcaption", {}, t(caption)), picture || gone);
  if (picture) {
    picture.onerror = () => picture.replaceWith(gone);
    picture.onload = () => figure.classList.toggle("wide", picture.naturalWidth > picture.naturalHeight);
  }
  return figure;
}

function drawScreens(view, index) {
  const step = view.steps[index], id = view.row.id;
  fill($("screens"), step && [
    screen(id, step.marked || step.before, "Before, with the action"),
    screen(id, step.after, "After"),
    index === view.steps.length - 1 && view.reference_image && screen(id, view.reference_image, "Reference image"),
  ]);
  const next = view.steps[index + 1];
  for (const name of [next?.marked, next?.after]) if (name) new Image().src = pictureAddress(id, name);
}

function drawStep(view, index) {
  const step = view.steps[index];
  if (!step) return fill($("step"), muted(t("This episode has no steps.")));
  const verdicts = step.verdicts.map((verdict, position) =>
    card(`${toneOf(verdict.score)} ${position < step.verdicts.length - 1 ? "superseded" : ""}`,
      el("b", {}, `${t(LAYERS[verdict.layer])}: ${verdict.score} `), muted(verdict.judge), el("p", {}, verdict.reason)));
  const said = step.thought || step.raw;
  fill($("step"),
    heading("Step {0} (0 to {1})", index, view.steps.length - 1),
    el("p", {}, el("code", { id: "action" }, step.action), " ", step.doubts.map((doubt) => [badge("warn", t(DOUBTS[doubt])), " "])),
    step.refused && card("bad", t("Refused: {0}", step.refused)),
    step.user_reply && card("plain", t("The user replied: {0}", step.user_reply)),
    view.interventions.filter((each) => each.step === index).map((each) => card("warn", each.detail)),
    said && [heading(step.thought ? "Thought" : "Reply"), el("p", { id: "thought" }, said)],
    heading("Verdicts, the latest first"),
    verdicts.length ? verdicts.reverse() : card(toneOf(step.score), step.reason ?? t("Not judged.")));
}

function checkCard(check) {
  return card(toneOf(check.passed),
    el("b", {}, `${check.passed === null ? "?" : check.passed ? "✓" : "✗"} ${check.check}`),
    el("p", {}, muted(t("expected ")), check.expected),
    el("p", {}, muted(t("found ")), check.found),
    check.parts.map(checkCard));
}

function entryLine(entry) {
  const did = {
    step: t("scored step {0} as {1}", entry.step, entry.score),
    success: t("set the task to “{0}”", successWord(entry.success)),
    void: t("voided the episode"),
    restore: t("restored the episode"),
    sign_off: t("signed off"),
  }[entry.kind];
  return el("p", {}, el("b", {}, entry.reviewer), ` ${did}`, entry.reason && `: ${entry.reason}`,
    muted(` · ${new Date(entry.at).toLocaleString()}`));
}

function drawWhole(view) {
  const section = (title, items) => items.length > 0 && [heading(title), items];
  const overridden = view.review?.success_reason;
  fill($("whole"),
    view.answer !== null && [heading("The agent's answer"), el("p", {}, view.answer)],
    section("Checks", [
      view.row.doubts.includes("disagree") && el("p", {}, badge("warn", t(DOUBTS.disagree))),
      overridden && card(toneOf(view.success), t("Overridden to “{0}” by {1}", successWord(!view.checked_success), overridden)),
      ...view.checks.map(checkCard),
    ].filter(Boolean)),
    section("Subtasks", view.subtasks.map((each) => card(toneOf(each.reached), `${each.number}. ${each.instruction} `,
      muted(each.reached ? t("reached at step {0}", each.step ?? "–") : t("not reached"))))),
    section("Side effects", (view.side_effects ?? []).map((each) =>
      card("bad", el("b", {}, `${each.where}: ${each.kind}`), el("p", {}, [each.before, each.after].filter(Boolean).join(" → "))))),
    // Confirmations show on the steps themselves.
    section("Review log", view.log.filter((entry) => entry.kind !== "step" || entry.reason).map(entryLine)));
}
