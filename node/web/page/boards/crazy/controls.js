// What a player moves with: the hand, what it could build, a pad of further choices, and the verbs.

import { h } from "../../dom.js";
import { say } from "../../words.js";
import { picture } from "../art.js";
import { target } from "../target.js";
import { inHand } from "./fortunes.js";
import { PICTURES } from "./pictures.js";
import { building, heap } from "./pieces.js";

/** @import { PadKey, Project, Table } from "./data.js" */

const FEW_CARDS = 8;
const MANY_CARDS = 18; // two rows

/**
 * @param {Table} table
 * @param {number} seat
 */
export function controls(table, seat) {
  const { cards } = table.board.fortunes[seat];
  const size = cards.length > MANY_CARDS ? "huge" : cards.length > FEW_CARDS && "big";
  return [
    table.board.pad ? pad(table, table.board.pad) : projects(table),
    h(
      "section.hand",
      { key: "hand", "aria-label": say("caption.hand"), class: size },
      cards.map((held) => inHand(table, held)),
    ),
    h(
      "section.verbs",
      { key: "verbs" },
      Object.entries(table.board.buttons).map(([name, label]) => verb(table, name, label)),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {string} name
 * @param {string} label
 */
function verb(table, name, label) {
  const word = table.board.verbs[name];
  return h(
    "button.verb",
    target(table, name, label),
    { key: name, class: !table.board.ready.includes(name) && "idle" },
    word in PICTURES && picture(word),
    h("span", label),
  );
}

/** @param {Table} table */
function projects(table) {
  return h(
    "section.projects",
    { key: "projects", "aria-label": say("board.could-build") },
    table.board.projects.map((each) => project(table, each)),
    h(
      "div.tables",
      h("button", { "data-look": "costs" }, say("board.costs")),
      h("button", { "data-look": "odds" }, say("board.odds")),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Project} project
 */
function project(table, { target: name, building: plan, cost, payable }) {
  return h(
    "div.project",
    target(table, name, `${say("board.could-build")}: ${plan.name} ${plan.odds}`),
    { key: name, class: !payable && "idle", "data-look": "builds" },
    building(plan),
    h("span.cost", h("b", plan.odds), h("span", heap(cost))),
  );
}

/**
 * @param {Table} table
 * @param {{ caption: string, keys: PadKey[] }} pad
 */
function pad(table, { caption, keys }) {
  const buttons = keys.map(({ target: name, label, text, suit }) =>
    h("button", target(table, name, label), { "data-suit": suit }, text || picture(`suit${suit}`)),
  );
  return h("section.pad", { key: "pad" }, h("small", caption), h("div", buttons));
}
