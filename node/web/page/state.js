// All that the page knows, and what each message from the server does to it.

import { learnWords } from "./words.js";

/** @import * as M from "./messages.js" */

export const state = {
  isOnline: true,
  lang: "",
  /** @type {Record<string, string>} */ languages: {},
  /** @type {M.Door | null} */ door: null,
  /** @type {M.Closed | null} */ closed: null,
  /** @type {M.TableMessage | null} */ table: null,
  /** @type {M.LogLine[]} */ log: [],
  unread: 0, // lines of chat
  /** @type {M.Sheet | "menu" | "talk" | "invite" | null} */ sheet: null,
  /** @type {M.Reviewing | M.Findings | null} */ review: null,
  /** @type {M.Position | null} */ position: null,
  /** @type {number | null} */ reviewee: null,
  /** @type {Set<string>} */ flags: new Set(), // tabs and folds
  uncovered: "", // who last took a shared device
};

export const wide = matchMedia("(min-width: 900px) and (min-height: 500px)");

/** @param {M.Message} message */
export function absorb(message) {
  switch (message.type) {
    case "words":
      learnWords(message.words);
      state.lang = message.lang;
      state.languages = message.languages;
      break;
    case "door":
      state.door = message;
      break;
    case "closed":
      state.closed = message;
      state.sheet = null;
      break;
    case "table":
      follow(message);
      break;
    case "log":
      if (message.reset) state.log = [];
      else state.unread += message.lines.filter(({ tone }) => tone === "chat").length;
      state.log = state.log.concat(message.lines);
      break;
    case "sheet":
      state.sheet = message;
      break;
    case "review":
      state.review &&= message;
      break;
    case "position":
      state.position = state.review && message;
      break;
  }
}

/** @param {M.TableMessage} table */
function follow(table) {
  const before = state.table;
  if (table.phase !== before?.phase) {
    state.flags.clear();
    state.review = state.position = state.reviewee = null;
  }
  const isHint = typeof state.sheet === "object" && state.sheet?.kind === "hints";
  const changesHands = table.cover && table.cover !== state.uncovered;
  if ((isHint && !table.my_turn) || changesHands) state.sheet = null;
  if (changesHands) state.uncovered = "";
  state.table = table;
  state.closed = null;
}

/** Whose turn it is at a shared device, until they have taken it. */
export function coveredFor() {
  const name = state.table?.cover;
  return name && name !== state.uncovered ? name : "";
}

/**
 * Flags named `group:name` exclude the others of their group.
 * @param {string} flag
 */
export function toggle(flag) {
  const { flags } = state;
  if (flags.delete(flag)) return;
  const group = flag.slice(0, flag.indexOf(":") + 1);
  for (const other of flags) if (group && other.startsWith(group)) flags.delete(other);
  flags.add(flag);
}
