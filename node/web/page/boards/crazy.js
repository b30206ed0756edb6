// Crazy Development's board: the rivals, the middle of the table, and one's own side.

import { h } from "../dom.js";
import { gallery } from "./art.js";
import { controls } from "./crazy/controls.js";
import { fortune } from "./crazy/fortunes.js";
import { middle } from "./crazy/middle.js";
import { PICTURES } from "./crazy/pictures.js";
import { rivalsOf } from "./players.js";

/** @import { Development, Table } from "./crazy/data.js" */

const artwork = gallery(PICTURES);

/**
 * @param {Table} table
 * @param {{ board: Development } | null} before
 */
export function draw(table, before) {
  const player = (/** @type {number} */ seat) => fortune(table, seat, (before ?? table).board);
  return h(
    "div.tabletop.crazy",
    { "data-players": table.names.length, class: table.seat === null && "watched" },
    artwork,
    h("div.rivals", rivalsOf(table).map(player)),
    middle(table),
    table.seat !== null && [player(table.seat), controls(table, table.seat)],
  );
}

/** @param {Table} table */
export function prompt(table) {
  return table.board.prompt;
}
