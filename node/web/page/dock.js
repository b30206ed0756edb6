// Under the board: what has just happened, what the picked move would do, and its buttons.

import { h } from "./dom.js";
import { state, wide } from "./state.js";
import { logLine } from "./talk.js";
import { button, icon, lineButton, prose } from "./widgets.js";
import { say } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Lesson, TableMessage } from "./messages.js" */

const RECENT_LINES = 6;

/**
 * @param {Child} note
 * @param {Child} buttons
 * @param {boolean} [isSlim] under a board it has one height, so that the board never moves
 */
export function dock(note, buttons, isSlim = false) {
  const parts = [h("div.note", { tabindex: 0 }, note), h("div.buttons", buttons)];
  return h("footer.dock", { class: isSlim && "slim" }, parts);
}

/**
 * The commands that deserve a place outside the menu.
 * @param {TableMessage} table
 */
export function offers(table) {
  return table.actions.filter((action) => action.main).slice(0, 2);
}

/**
 * @param {TableMessage} table
 * @param {string} prompt the board's
 */
export function moveDock(table, prompt) {
  const ask = table.my_turn ? prompt || say("browser.prompt") : "";
  if (table.typed) return dock(advice(table, ask), picking(table));
  const hint = table.actions.find(({ line }) => line === "hint");
  return dock(
    [recent(), advice(table, ask)],
    [
      table.my_turn && hint && lineButton({ ...hint, main: false }),
      table.can_skip && button(say("browser.hurry"), { "data-submit": "" }),
      !table.view.alert &&
        offers(table)
          .filter((offer) => offer !== hint)
          .map(lineButton),
    ],
  );
}

/**
 * @param {TableMessage} table
 * @param {Lesson} lesson
 */
export function lessonDock(table, { task, buttons }) {
  if (table.typed) return dock(advice(table, task), picking(table));
  const offered = buttons.slice(0, 2).map(([label, line], n) => ({ label, line, main: !n }));
  const ask = table.my_turn ? task : "";
  return dock(advice(table, ask), offered.map(lineButton));
}

/** A wide screen has the log beside the board. */
export function recent() {
  const start = Math.max(0, state.log.length - RECENT_LINES);
  const lines = state.log.slice(start).map((line, n) => logLine(line, start + n));
  return !wide.matches && h("ol.log.recent", { "data-open": "talk" }, lines);
}

/**
 * @param {TableMessage} table
 * @param {string} ask
 */
export function advice({ refusal, typed, view: { guidance, lesson } }, ask) {
  const tone = refusal ? "refusal" : typed ? guidance.tone : "";
  const isAboutLine = ["legal", "warning", "doubt"].includes(tone);
  const lines = refusal ? [refusal] : isAboutLine ? guidance.lines : [];
  return h(
    "div.advice",
    { role: "status", "data-tone": tone },
    tone === "legal" && icon("check"),
    ["warning", "refusal"].includes(tone) && icon("warning"),
    h(
      "div",
      !["legal", "warning"].includes(tone) &&
        ask &&
        h("p.ask", { key: "ask" }, prose(ask, pickable)),
      lines.map((line) => h("p", prose(line, lesson ? pickable : undefined))),
    ),
  );
}

/**
 * A move that a lesson names can be picked with one tap.
 * @param {string} line
 */
function pickable(line) {
  return h("button.spelt", { "data-type": line }, h("code", line));
}

/** @param {TableMessage} table */
function picking({ view: { guidance } }) {
  const disabled = !(state.isOnline && ["legal", "warning"].includes(guidance.tone));
  return [
    button(say("browser.back"), { "data-back": "" }),
    button(say("browser.confirm"), { "data-confirm": "", disabled }, true),
  ];
}
