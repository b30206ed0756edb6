// The log of the game, with the chat in it.

import { h } from "./dom.js";
import { state } from "./state.js";
import { button, iconButton, prose } from "./widgets.js";
import { say } from "./words.js";

/** @import { LogLine, TableMessage } from "./messages.js" */

const USUAL_LINES = 120;

/** @param {TableMessage} table */
export function talk({ role }) {
  const start = state.flags.has("whole-log") ? 0 : Math.max(0, state.log.length - USUAL_LINES);
  const label = say("browser.say");
  return h(
    "section.talk",
    { key: "talk", "aria-label": say("browser.talk") },
    h("h2", say("browser.talk")),
    h(
      "div.scroll",
      { tabindex: 0 },
      h(
        "ol.log",
        state.log.slice(start).map((line, n) => logLine(line, start + n)),
      ),
      start > 0 &&
        role !== "board" &&
        button(say("browser.whole-log"), { "data-flag": "whole-log" }),
    ),
    role !== "board" &&
      h(
        "form",
        { id: "chat", "data-clears": true },
        h("input", {
          name: "text",
          "aria-label": label,
          placeholder: label,
          autocomplete: "off",
          enterkeyhint: "send",
          maxlength: 500,
        }),
        iconButton("send", say("browser.send"), { disabled: !state.isOnline }),
      ),
  );
}

/**
 * @param {LogLine} line
 * @param {number} key
 */
export function logLine({ text, tone }, key) {
  return h("li", { key, "data-tone": tone }, tone === "chat" ? text : prose(text));
}
