// The middle of the table: the deck and the dice, or the two sides of a trade.

import { h } from "../../dom.js";
import { colourOf } from "../../widgets.js";
import { say } from "../../words.js";
import { picture } from "../art.js";
import { target } from "../target.js";
import { building, card, heap } from "./pieces.js";

/** @import { Table, Throw, TradeSide } from "./data.js" */

/** @param {Table} table */
export function middle(table) {
  const { trade, gauges, deck } = table.board;
  if (trade.length) {
    const [ours, theirs] = trade.map((side) => tradeSide(table, side));
    return h("section.middle.trade", { key: "trade" }, ours, picture("offer"), theirs);
  }
  const [round, cards, ...prices] = gauges;
  return h(
    "section.middle",
    h(
      "div.card.back.deck",
      { role: "img", "aria-label": `${cards.label} ${cards.value}`, "data-piece": "deck" },
      { class: cards.low && "low" },
      picture("back"),
      h("b", deck, cards.low && "!"),
    ),
    h("div.throw", table.board.throw && roll(table.board.throw)),
    h(
      "dl.gauges",
      [round, ...prices].map(({ label, value }) => [h("dt", label), h("dd", value)]),
    ),
  );
}

/** @param {Throw} latest */
function roll({ caption, dice, harvest, goods, producers }) {
  const key = `${caption} ${dice}`;
  return [
    h("small", caption),
    h(
      "div.dice",
      { key, role: "img", "aria-label": dice.join(" ") },
      dice.map((pips, n) => picture(`face${pips}`, { class: "die", "--nth": n })),
    ),
    harvest &&
      h(
        "div.harvest",
        { key: `${key} made`, role: "img", "aria-label": harvest },
        "+",
        heap(goods),
      ),
    h(
      "ul.reasons",
      producers.map(({ name, produced }) => h("li", h("b", name), " ", produced)),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {TradeSide} side
 */
function tradeSide(table, { seat, goods, faces, buildings }) {
  const piles = goods.map(
    ({ target: less, name, units }, n) =>
      units > 0 &&
      h(
        "span.heap",
        { key: n },
        target(table, less, `${name} ${units}`),
        units,
        picture(`goods${n}`),
      ),
  );
  return h(
    "div.side",
    colourOf(seat),
    h("small", say("board.gives", { name: table.names[seat] })),
    h(
      "div.things",
      piles,
      faces.map((face) => card(face)),
      buildings.map((built) => building(built)),
    ),
  );
}
