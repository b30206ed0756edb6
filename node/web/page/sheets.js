// What is laid over the table: a question, an answer such as the rules, the menu, the talk.

import { h } from "./dom.js";
import { state, wide } from "./state.js";
import { talk } from "./talk.js";
import {
  button,
  iconButton,
  invitation,
  lineButton,
  preferences,
  prose,
  trust,
} from "./widgets.js";
import { say } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Markup, Sheet, TableMessage } from "./messages.js" */

export function sheet() {
  const { table, sheet } = state;
  if (!table) return null;
  if (table.question && state.isOnline) return question(table.question);
  if (sheet === "menu") return titled(sheet, table.view.title, menu(table));
  if (sheet === "talk") return !wide.matches && titled(sheet, say("browser.talk"), talk(table));
  if (sheet === "invite") return titled(sheet, say("browser.invite"), invitation(table.invite));
  return sheet && titled(sheet.kind, sheet.title, answer(sheet));
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {Child} content
 */
function titled(kind, title, content) {
  const close = iconButton("close", say("browser.close"), { "data-open": "" });
  return h(
    "div.sheet",
    { key: kind, "data-kind": kind },
    h("header", h("h2", { id: "sheet-title" }, title), close),
    h("div.content", { tabindex: 0 }, content),
  );
}

/** @param {NonNullable<TableMessage["question"]>} question */
function question({ text, buttons }) {
  return h(
    "div.sheet.question",
    { key: "question", "data-kind": "question" },
    h("p", { id: "sheet-title", tabindex: -1, autofocus: true }, prose(text)),
    h("div.buttons", buttons.map(lineButton)),
  );
}

/** @param {TableMessage} table */
function menu({ actions, invite, lessons, role, view }) {
  const inLesson = view.lesson?.buttons.map(([label, line]) => ({ label, line }));
  return [
    h(
      "div.buttons.actions",
      [...(inLesson ?? []), ...actions].map((action) => lineButton({ ...action, main: false })),
      invite && button(say("browser.invite"), { "data-open": "invite" }),
      lessons.map(({ game, title }) =>
        button(say("browser.learn-game", { game: title }), { "data-learn": game }),
      ),
    ),
    preferences(),
    view.checks.length > 0 &&
      h("p.faint", [view.table, view.checks[0]].filter(Boolean).join(" · ")),
    role === "guest" && trust(say("web.trust")),
    h("p.faint.keys", say("browser.keys")),
  ];
}

/** @param {Sheet} sheet */
function answer({ lines, choices, document }) {
  return [
    lines.map((line) => h("p.told", prose(line))),
    choices.map(({ label, line, send, chosen, chance, detail }) =>
      h(
        "button.choice",
        { [send ? "data-submit" : "data-type"]: line, "aria-current": chosen && "true" },
        h("span", prose(label)),
        chance !== null && h("b", `${Math.round(100 * chance)}%`),
        detail && h("small", prose(detail)),
        chance !== null && h("meter", { value: chance, "aria-hidden": "true" }),
      ),
    ),
    document.length > 0 && h("article", document.map(written)),
  ];
}

/**
 * @param {Markup} markup
 * @returns {Child}
 */
function written(markup) {
  if (typeof markup === "string") return markup;
  const [tag, ...children] = markup;
  return h(tag, children.map(written));
}
