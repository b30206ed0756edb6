// The living room: the tiles on the floor, and in its corners the common goals and the bag.

import { h } from "../../dom.js";
import { say } from "../../words.js";
import { picture } from "../art.js";

/** @import { Attributes } from "../../dom.js" */
/** @import { GoalCard, LivingRoom, Table } from "./data.js" */
/** @typedef {{ name: string, tile: string }} Spot */

/**
 * @param {string} letter
 * @param {Attributes} attributes
 */
export function tile(letter, attributes) {
  return h("div.tile", { "data-tile": letter }, attributes, picture(letter));
}

/** @param {LivingRoom} board */
export function spotsOf({ cells, floor }) {
  return cells.map((row, y) => row.map((name, x) => ({ name, tile: floor[y][x].trim() })));
}

/** @param {Spot} spot */
export function pieceOn({ name, tile }) {
  return `${name} ${tile}`;
}

/** @param {Table} table */
export function room(table) {
  const { goals, bag, last_round } = table.board;
  const spots = spotsOf(table.board);
  const margin = spots.findIndex((row) => row.some((spot) => spot.tile));
  const side = spots.length - 2 * margin;
  const used = spots
    .slice(margin, margin + side)
    .flatMap((row) => row.slice(margin, margin + side));
  return h(
    "section.room",
    h("div.goals", goals.map(goalCard)),
    h(
      "div.floor",
      { "--side": side },
      used.map((spot) => (spot.tile ? place(table, spot) : h("div"))),
    ),
    h(
      "button.bag",
      { "data-look": "bag", "data-piece": "bag", "aria-label": say("board.bag", { n: bag }) },
      picture("bag"),
      h("b", bag),
    ),
    last_round && h("p.last-round", say("board.last-round")),
  );
}

/**
 * @param {Table} table
 * @param {Spot} spot
 */
function place(table, spot) {
  if (spot.tile === ".") return h("div.spot");
  const order = table.chosen.indexOf(spot.name) + 1;
  const target = table.target(spot.name, `${spot.name} ${table.board.tiles[spot.tile]}`, !order);
  const motion = { "data-piece": pieceOn(spot), "data-from": "bag" };
  return h(
    "div.spot",
    tile(spot.tile, {
      ...target,
      ...motion,
      class: table.myTurn && !target["data-pick"] && "shut",
    }),
    h("small.cell", { "aria-hidden": "true" }, spot.name),
    order > 0 && h("b.order", { "aria-hidden": "true" }, order),
  );
}

/** @param {GoalCard} goal */
function goalCard({ title, meaning, picture: rows, tokens }) {
  return h(
    "button.goal",
    { "data-look": "goals" },
    h(
      "span.pattern",
      [...rows.join("")].map((sign) => picture(sign)),
    ),
    h("b", title),
    h("span.meaning", meaning),
    h(
      "span.tokens",
      tokens.map((points) => h("span.token", { key: points }, points)),
    ),
  );
}
