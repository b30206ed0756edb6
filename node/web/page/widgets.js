// The small parts that every screen is made of.

import { h, s } from "./dom.js";
import { recall } from "./memory.js";
import { state } from "./state.js";
import { say } from "./words.js";

/** @import { Attributes, Sketch } from "./dom.js" */
/** @import { Button, Choice } from "./messages.js" */

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  talk: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8 9h8M8 12.500h5",
  close: "M6 6l12 12M18 6 6 18",
  send: "M12 20V5M5 11l7-7 7 7",
  earlier: "M15 5l-7 7 7 7",
  later: "M9 5l7 7-7 7",
  check: "M4 13l5 5L20 6",
  warning: "M12 3 2 20h20zM12 10v4M12 17v.1",
  crown: "M4 18 3 7l5 4 4-7 4 7 5-4-1 11z",
  shield: "M12 3 4 6v6c0 4 3 8 8 9 5-1 8-5 8-9V6zM9 12l2 2 4-4",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return s(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    s("path", { d: ICONS[name] }),
  );
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {Attributes} intent
 */
export function iconButton(name, label, intent) {
  return h("button.round", { key: name, "aria-label": label, title: label }, intent, icon(name));
}

/**
 * @param {string} label
 * @param {Attributes} intent
 * @param {boolean} [isMain]
 */
export function button(label, intent, isMain = false) {
  return h(
    "button.button",
    { key: Object.keys(intent)[0], class: isMain && "main" },
    intent,
    label,
  );
}

/** @param {Button} offer */
export function lineButton({ label, line, main }) {
  return button(label, { "data-submit": line, key: line }, main);
}

/**
 * @param {string} label
 * @param {string} intent that gets the chosen line
 * @param {Choice[]} choices
 * @param {string} [unlisted] what is shown if none of them is chosen
 */
export function chooser(label, intent, choices, unlisted) {
  const chosen = choices.find((choice) => choice.is_chosen)?.line;
  return h(
    "select",
    { "aria-label": label, "data-choose": intent, "data-value": chosen ?? "" },
    chosen === undefined && h("option", { value: "", disabled: true }, unlisted),
    choices.map((choice) => h("option", { value: choice.line }, choice.label)),
  );
}

/**
 * @param {string} label
 * @param {Sketch | string} control
 */
export function field(label, control) {
  return h("label.field", h("span", label), control);
}

export function preferences() {
  const themes = {
    "": say("browser.theme-auto"),
    light: say("browser.theme-light"),
    dark: say("browser.theme-dark"),
  };
  /** @type {(label: string, intent: string, names: Record<string, string>, now: string) => Sketch} */
  const choice = (label, intent, names, now) => {
    const named = Object.entries(names);
    const choices = named.map(([line, label]) => ({ label, line, is_chosen: line === now }));
    return field(label, chooser(label, intent, choices));
  };
  return h(
    "div.fields",
    choice(say("browser.language"), "language", state.languages, state.lang),
    choice(say("browser.theme"), "colours", themes, recall("theme")),
  );
}

/**
 * A sentence in which backticks mark a move or a command.
 * @param {string} text
 * @param {(typed: string) => Sketch} [mark]
 */
export function prose(text, mark = (typed) => h("code", typed)) {
  return text.split("`").map((part, index) => (index % 2 ? mark(part) : part));
}

/** @param {number} seat */
export function colourOf(seat) {
  return { "--seat": `var(--seat-${seat % 4})` };
}

/**
 * @param {string} name
 * @param {number} seat
 */
export function avatar(name, seat) {
  const look = { ...colourOf(seat), class: !name && "free" };
  return h("span.avatar", look, { "aria-hidden": "true" }, [...name][0]?.toUpperCase());
}

/** @param {string} address */
export function invitation(address) {
  return h(
    "figure.invitation",
    h("img", { src: "/invite.svg", alt: say("browser.code") }),
    h("figcaption", h("strong", say("browser.scan")), h("code", address)),
  );
}

/** @param {string} text */
export function trust(text) {
  return h("p.trust", icon("shield"), h("span", text));
}
