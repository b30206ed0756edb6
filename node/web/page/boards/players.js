// How every board names a player.

import { h } from "../dom.js";
import { say } from "../words.js";

/** @import { Table } from "../table.js" */

/**
 * It holds an unseen piece, `seat N`, for that player's new pieces to fly out of.
 * @param {Table<unknown>} table
 * @param {number} seat
 * @param {boolean} isMoving
 */
export function nameplate(table, seat, isMoving) {
  const role = table.bots[seat] ? say("role.bot") : table.away[seat] && say("role.away");
  return h(
    "span.nameplate",
    isMoving && h("i.to-move", { role: "img", "aria-label": say("board.to-move") }),
    h("i.source", { "data-piece": `seat ${seat}` }),
    h("b", table.names[seat]),
    role && h("small", role),
  );
}

/**
 * The other seats, in the order of play. A spectator has them all.
 * @param {Table<unknown>} table
 */
export function rivalsOf({ names, seat }) {
  const seats = names.map((_, n) => n);
  return seat === null ? seats : [...seats.slice(seat + 1), ...seats.slice(0, seat)];
}

/**
 * A gain or a loss, with its sign.
 * @param {number} change
 */
export function signed(change) {
  return change < 0 ? `−${-change}` : `+${change}`;
}
