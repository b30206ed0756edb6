// My Shelfie's board: the living room, and a bookshelf for each player.

import { h } from "../dom.js";
import { say } from "../words.js";
import { gallery } from "./art.js";
import { rivalsOf } from "./players.js";
import { PICTURES } from "./shelfie/pictures.js";
import { room } from "./shelfie/room.js";
import { bookshelf } from "./shelfie/shelves.js";

/** @import { LivingRoom, Table } from "./shelfie/data.js" */

const artwork = gallery(PICTURES);

/**
 * @param {Table} table
 * @param {{ board: LivingRoom } | null} before
 */
export function draw(table, before) {
  const shelf = (/** @type {number} */ seat) => bookshelf(table, seat, (before ?? table).board);
  const rivals = rivalsOf(table);
  return h(
    "div.tabletop.shelfie",
    { "data-rivals": rivals.length, class: table.seat === null && "watched" },
    artwork,
    room(table),
    h("div.shelves", table.seat !== null && shelf(table.seat), h("div.rivals", rivals.map(shelf))),
  );
}

/** @param {Table} table */
export function prompt(table) {
  return table.chosen.length ? say("board.tap-column") : say("board.tap-tiles");
}
