// A player's bookshelf, with the personal goal's wishes drawn in the nooks that they are for.

import { h } from "../../dom.js";
import { colourOf } from "../../widgets.js";
import { say } from "../../words.js";
import { nameplate } from "../players.js";
import { pieceOn, spotsOf, tile } from "./room.js";

/** @import { Bookshelf, LivingRoom, Table } from "./data.js" */
/** @import { Spot } from "./room.js" */
/** @typedef {{ tile: string, wanted: string, landing: boolean }} Nook */

/**
 * @param {Table} table
 * @param {number} seat
 * @param {LivingRoom} before
 */
export function bookshelf(table, seat, before) {
  const { total, points } = table.board.shelves[seat];
  const rows = nooksOf(table.board.shelves[seat]);
  const isMine = seat === table.seat;
  const isOpen = table.flag(`shelf:${seat}`);
  const taken = takenFrom(table, before);
  const columns = rows[0].map((_, x) => {
    const nooks = rows.map((row, y) => {
      const was = before.shelves[seat]?.rows[y][x];
      const from = row[x].landing || was === "." ? origin(taken, row[x].tile) : undefined;
      return nook(row[x], `${seat} ${x} ${y}`, from);
    });
    const label = columnLabel(table, x, rows.map((row) => row[x]).reverse());
    const number = isMine && h("small.cell", { "aria-hidden": "true" }, x + 1);
    return h("div.column", table.target(isMine ? `${x + 1}` : "", label), nooks, number);
  });
  const flag = { "data-flag": `shelf:${seat}` };
  return h(
    "section.bookshelf",
    { key: seat, class: `${isMine ? "mine" : ""} ${isOpen ? "open" : ""}`, ...colourOf(seat) },
    h(
      "button.crown",
      { ...flag, "aria-expanded": String(isOpen) },
      nameplate(table, seat, seat === table.board.mover),
      h("b.total", { key: total }, total, points.includes(null) && h("small", "+?")),
    ),
    h("div.case", !(isMine && table.typed) && flag, columns),
    winnings(table, seat),
  );
}

/** @param {Bookshelf} shelf */
function nooksOf({ rows, wanted, landing }) {
  return rows.map((row, y) =>
    [...row].map((tile, x) => {
      const lands = landing[y][x] !== ".";
      return { tile: lands ? landing[y][x] : tile, wanted: wanted[y][x], landing: lands };
    }),
  );
}

/**
 * The tiles that are picked, or else those that the last move took.
 * @param {Table} table
 * @param {LivingRoom} before
 */
function takenFrom({ board, chosen }, before) {
  const now = spotsOf(board).flat();
  if (chosen.length) return now.filter((spot) => chosen.includes(spot.name));
  return spotsOf(before)
    .flat()
    .filter((spot, n) => spot.tile !== "." && spot.tile !== now[n].tile);
}

/**
 * Uses up one of the tiles that were taken.
 * @param {Spot[]} taken
 * @param {string} letter
 */
function origin(taken, letter) {
  const at = taken.findIndex((spot) => spot.tile === letter);
  return at < 0 ? undefined : pieceOn(taken.splice(at, 1)[0]);
}

/**
 * @param {Nook} nook
 * @param {string} id
 * @param {string | undefined} from
 */
function nook({ tile: letter, wanted, landing }, id, from) {
  const isEmpty = letter === ".";
  const age = landing ? "landing" : from && "fresh";
  return h(
    "div.nook",
    !isEmpty && tile(letter, { key: "tile", class: age, "data-piece": id, "data-from": from }),
    wanted === letter
      ? !isEmpty && h("i.met")
      : wanted !== "." && tile(wanted, { class: isEmpty ? "wish" : "missed" }),
  );
}

/**
 * @param {Table} table
 * @param {number} x
 * @param {Nook[]} nooks from the bottom
 */
function columnLabel({ board: { tiles } }, x, nooks) {
  const names = nooks.map(({ tile, wanted }) => {
    const name = tiles[tile] ?? say("board.empty");
    return wanted === "." ? name : say("board.wanted", { tile: name, wanted: tiles[wanted] });
  });
  return say("board.column", { n: x + 1, tiles: names.join(", ") });
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function winnings({ board }, seat) {
  const { points, tokens } = board.shelves[seat];
  return [
    h(
      "div.tokens",
      seat === board.first && h("span.first", say("board.first")),
      tokens.map(
        (won, n) => won > 0 && h("span.token", { key: n, title: board.goals[n].title }, won),
      ),
    ),
    h(
      "dl.parts",
      board.parts.map((part, n) => [h("dt", part), h("dd", points[n] ?? "?")]),
    ),
  ];
}
