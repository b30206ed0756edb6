// Puts the state on the screen, at once but only once a frame, and tells screen readers the news.

import { h } from "./dom.js";
import { closedScene, doorScene } from "./door.js";
import { frame } from "./frame.js";
import { recall } from "./memory.js";
import { create, morph } from "./morph.js";
import { withMotion } from "./motion.js";
import { sheet } from "./sheets.js";
import { coveredFor, state, wide } from "./state.js";
import { whenArtistComes } from "./table.js";

/** @import { Message } from "./messages.js" */

const dark = matchMedia("(prefers-color-scheme: dark)");
const [app, dialog, announcer] = /** @type {[HTMLElement, HTMLDialogElement, HTMLElement]} */ ([
  ...document.querySelectorAll("#app, dialog, #announcer"),
]);
const MOST_ANNOUNCED = 30;

let waiting = { isAhead: false };
let [isDue, isDrawn] = [false, false]; // in this frame

/** @param {{ isAhead: boolean }} [draft] */
export function redraw(draft = waiting) {
  waiting = draft;
  isDue = true;
  if (isDrawn) app.ariaBusy = "true";
  else draw();
}

function draw() {
  [isDue, isDrawn] = [false, true];
  requestAnimationFrame(() => {
    isDrawn = false;
    if (isDue) draw();
  });
  describeRoot();
  if (!state.lang) return;
  if (wide.matches || state.sheet === "talk") state.unread = 0;
  withMotion(app, () => morph(app, scene()));
  drawSheet();
  for (const control of document.querySelectorAll("[data-choose]")) {
    // An attribute cannot set a control that a person has touched.
    if (!control.matches(":active"))
      Object.assign(control, { value: control.getAttribute("data-value") });
  }
  app.ariaBusy = String(!state.isOnline || (!!state.table && !state.closed && waiting.isAhead));
}

/** Only with what has changed, as every element would be styled anew. */
function describeRoot() {
  const root = document.documentElement;
  const theme = recall("theme") || (dark.matches ? "dark" : "light");
  const wanted = { lang: state.lang, "data-theme": theme, "data-role": state.table?.role ?? "" };
  for (const [name, value] of Object.entries(wanted)) {
    if (root.getAttribute(name) !== value) root.setAttribute(name, value);
  }
}

function scene() {
  if (state.closed) return [closedScene(state.closed)];
  if (state.table) return frame(state.table);
  return state.door ? [doorScene(state.door)] : [];
}

function drawSheet() {
  const content = state.closed || coveredFor() ? null : sheet();
  morph(dialog, content ? [content] : []);
  if (content && !dialog.open) dialog.showModal();
  if (!content && dialog.open) dialog.close();
}

/**
 * Before the state absorbs it. The title and the buzz are for a person who is looking elsewhere.
 * @param {Message} message
 */
export function announce(message) {
  if (message.type === "log" && !message.reset) {
    for (const { text } of message.lines) speak(text);
  }
  if (message.type !== "table") return;
  const { status, title, result } = message.view;
  const before = state.table?.view;
  document.title = status.your_turn ? `▶ ${status.text}` : title || "nodealer";
  if (status.your_turn && !before?.status.your_turn) speak(status.text);
  if (result && !before?.result) speak(result.verdict);
  if (message.rings && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

/** @param {string} text */
function speak(text) {
  announcer.append(create(h("p", text.replaceAll("`", ""))));
  if (announcer.children.length > MOST_ANNOUNCED) announcer.firstChild?.remove();
}

function dismiss() {
  state.sheet = null;
  redraw();
}

dialog.addEventListener("close", () => dialog.hasChildNodes() && dismiss());
dialog.addEventListener("click", ({ target }) => target === dialog && dismiss());
for (const query of [dark, wide]) query.addEventListener("change", () => redraw());
whenArtistComes(redraw);
