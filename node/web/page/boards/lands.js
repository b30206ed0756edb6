// Five Lands' board: the grid, the two players beside it, the hand and the buttons.

import { h } from "../dom.js";
import { colourOf } from "../widgets.js";
import { say } from "../words.js";
import { picture } from "./art.js";
import { castSpell, hand, reading } from "./lands/cards.js";
import { field } from "./lands/field.js";
import { artwork } from "./lands/portraits.js";
import { nameplate } from "./players.js";
import { target } from "./target.js";

/** @import { Battlefield, Table } from "./lands/data.js" */

const FAMINE_NEAR = 3; // turns

/**
 * @param {Table} table
 * @param {{ board: Battlefield } | null} before
 */
export function draw(table, before) {
  const near = table.seat ?? 0;
  const past = (before ?? table).board;
  return h(
    "div.tabletop.lands",
    artwork,
    field(table, past),
    camp(table, 1 - near, "far"),
    hand(table, 1 - near),
    orders(table),
    camp(table, near, "near"),
    reading(table),
    hand(table, near),
    castSpell(table, past),
  );
}

/** @param {Table} table */
export function prompt(table) {
  return table.board.prompt;
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {string} side
 */
function camp(table, seat, side) {
  const { hand_size, deck_size, turns_to_famine, resource } = table.board.camps[seat];
  return h(
    `button.camp.${side}`,
    { "data-look": `@${seat}`, ...colourOf(seat) },
    nameplate(table, seat, !!resource),
    h(
      "span.counts",
      count("cards", hand_size, say("board.hand", { n: hand_size })),
      count("deck", deck_size, say("board.deck", { n: deck_size })),
    ),
    turns_to_famine <= FAMINE_NEAR &&
      h("small.famine", say("board.famine", { n: turns_to_famine })),
    resource && purse(...resource),
  );
}

/**
 * @param {string} sign
 * @param {number} number
 * @param {string} label
 */
function count(sign, number, label) {
  return h("span", { role: "img", "aria-label": label, title: label }, picture(sign), number);
}

/**
 * @param {number} left
 * @param {number} full
 */
function purse(left, full) {
  const gems = Array.from({ length: full }, (_, n) => h("i", { class: n >= left && "used" }));
  const label = say("lands.panel.resource", { left, full });
  return h("span.purse", { role: "img", "aria-label": label }, h("b.cost", left), h("span", gems));
}

/** @param {Table} table */
function orders(table) {
  const { buttons, round_number } = table.board;
  return h(
    "section.orders",
    h("small", say("board.round", { n: round_number })),
    Object.entries(buttons).map(([word, label]) =>
      h("button", target(table, word, label), { key: word }, label),
    ),
  );
}
