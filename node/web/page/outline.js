// A board for any game: its description, with its cards to pick and its moves as buttons.

import { h } from "./dom.js";
import { avatar } from "./widgets.js";

/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Detail As in `node/view/outline.py`.
 * @property {string} key
 * @property {string} text
 * @property {{ word: string, rank: string, suit: string }[]} cards
 * @property {number} unseen
 * @property {string[][]} rows
 */

/**
 * @typedef {object} Outline
 * @property {number | null} mover
 * @property {Detail[]} table
 * @property {Detail[][]} seats
 * @property {Detail | null} hand
 * @property {[string, string][]} buttons
 */

/** @param {Table<unknown>} table */
export function draw(table) {
  /** @type {Outline} */
  const { mover, seats, hand, buttons, table: middle } = table.outline;
  const players = table.names.map((name, seat) =>
    h(
      "section.panel.player",
      { "aria-current": seat === mover && "true" },
      h("h2", avatar(name, seat), h("bdi", name)),
      seats[seat].map((each) => detail(each, table, false)),
    ),
  );
  return h(
    "div.outline",
    h("div.players", players),
    h(
      "div.middle",
      middle.map((each) => detail(each, table, true)),
    ),
    hand && h("div.panel.hand", detail(hand, table, true)),
    h(
      "div.buttons",
      buttons.map(([words, name]) => h("button.button", table.target(name, words), words)),
    ),
  );
}

/**
 * @param {Detail} detail
 * @param {Table<unknown>} table
 * @param {boolean} isLarge
 */
function detail({ key, text, cards, unseen, rows }, table, isLarge) {
  const faces = cards.map(({ word, rank, suit }) =>
    h("span.card", table.target(word, word), { "data-suit": suit }, h("b", rank), suit),
  );
  const backs = unseen > 0 && h("span.card.back", { role: "img", "aria-label": text }, unseen);
  const hasCards = cards.length > 0 || (isLarge && backs);
  return h(
    "div.detail",
    h("small", key),
    rows.length ? grid(rows) : hasCards ? h("div.cards", faces, backs) : h("span", text),
  );
}

/** @param {string[][]} rows */
function grid(rows) {
  const cells = rows.map((row) => row.map((cell) => h("td", cell)));
  return h(
    "table.grid",
    cells.map((row) => h("tr", row)),
  );
}
