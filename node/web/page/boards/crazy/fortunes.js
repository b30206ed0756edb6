// What each player has: resources, cards and buildings.

import { h } from "../../dom.js";
import { colourOf } from "../../widgets.js";
import { picture } from "../art.js";
import { nameplate, signed } from "../players.js";
import { target } from "../target.js";
import { building, card } from "./pieces.js";

/** @import { Built, Development, HeldCard, Stock, Table } from "./data.js" */

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Development} before
 */
export function fortune(table, seat, before) {
  const {
    role,
    stocks,
    cards,
    buildings,
    hand_count,
    hand_size,
    target: owner,
  } = table.board.fortunes[seat];
  const was = before.fortunes[seat] ?? table.board.fortunes[seat];
  const isMine = seat === table.seat;
  const points = stocks[stocks.length - 1];
  const isAside =
    table.board.trade.length > 0 && !table.board.trade.some((side) => side.seat === seat);
  return h(
    "section.fortune",
    { key: seat, "--progress": points.units / (points.goal ?? 1), ...colourOf(seat) },
    { class: isMine ? "mine" : isAside && "aside" },
    h(
      "div.owner",
      target(table, owner, `${table.names[seat]}, ${hand_size}`),
      { "data-look": `@${seat}` },
      nameplate(table, seat, !!role),
      h(
        "span.held",
        h(
          "i.card.back",
          { key: hand_count, "data-piece": `held ${seat} ${hand_count}` },
          { "data-from": hand_count > was.hand_count && "deck" },
        ),
        hand_size,
      ),
    ),
    h(
      "div.stocks",
      stocks.map((stock, n) => pile(table, stock, n, stock.units - was.stocks[n].units)),
    ),
    h(
      "div.estate",
      buildings.map((built) =>
        standing(table, built, isMine ? built.target.replace("building", "card") : `seat ${seat}`),
      ),
      !isMine &&
        cards.length > 0 &&
        h(
          "div.known",
          cards.map((held) => inHand(table, held)),
        ),
    ),
  );
}

/**
 * @param {Table} table
 * @param {HeldCard} held
 */
export function inHand(table, { target: name, word, face, is_spent }) {
  return card(face, {
    ...target(table, name, face.label),
    key: name,
    class: is_spent && "spent",
    "data-look": word,
    "data-piece": name,
    "data-from": "deck",
  });
}

/**
 * @param {Table} table
 * @param {Stock} stock
 * @param {number} resource
 * @param {number} gained by the last move
 */
function pile(table, { target: name, name: label, units, goal, change }, resource, gained) {
  const shown = table.typed ? change : gained;
  return h(
    "div.stock",
    target(table, name, `${label} ${units}`),
    { class: !units && "none", title: label },
    picture(`goods${resource}`),
    h("b", units, goal && h("small", `/${goal}`)),
    shown !== 0 &&
      h("span.change", { key: `${units} ${shown}`, class: shown < 0 && "loss" }, signed(shown)),
  );
}

/**
 * @param {Table} table
 * @param {Built} built
 * @param {string} from the piece that a new one comes out of
 */
function standing(table, built, from) {
  const label = [built.name, built.odds, built.produced].filter(Boolean).join(", ");
  return building(built, {
    ...target(table, built.target, label),
    key: built.target,
    "data-look": built.word,
    "data-piece": built.target,
    "data-from": from,
  });
}
