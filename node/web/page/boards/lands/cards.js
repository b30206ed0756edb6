// Cards: a hand, the one that is being read, and a spell that has just been cast.

import { h } from "../../dom.js";
import { say } from "../../words.js";
import { target } from "../target.js";
import { kinSign, marks, painting, stat } from "./portraits.js";

/** @import { Attributes } from "../../dom.js" */
/** @import { Battlefield, HandCard, Table } from "./data.js" */

/**
 * @param {HandCard} card
 * @param {Attributes} attributes
 * @param {number} [copies]
 */
function face(
  { name, type, cost, need, attack, life, abilities, portrait },
  attributes,
  copies = 1,
) {
  return h(
    "div.card",
    { "data-type-of": type },
    attributes,
    painting(portrait),
    h("span.price", h("b.cost", cost), kinSign(portrait.kins[0], need)),
    copies > 1 && h("b.copies", `×${copies}`),
    h("span.title", name),
    type === "spell"
      ? h("small.gist", abilities[0])
      : [marks(portrait), stat("attack", attack), stat("life", life)],
  );
}

/** @param {HandCard} card */
function describe({ name, type, cost, need, kin, attack, life, abilities }) {
  const price = say("lands.look.numbers", { cost, need: `${need} ${kin}` });
  return [name, price, type !== "spell" && `${attack}/${life}`, abilities[0]]
    .filter(Boolean)
    .join(", ");
}

/**
 * The cards of it that are known, cheapest first. Copies lie on one another.
 * @param {Table} table
 * @param {number} seat
 */
export function hand(table, seat) {
  const { cards } = table.board.camps[seat];
  const isMine = seat === table.seat;
  const kinds = [...new Map(cards.map((card) => [card.target, card])).values()];
  const faces = kinds
    .sort((a, b) => a.cost - b.cost)
    .map((card) => {
      const isIdle = isMine && table.myTurn && !table.board.ready.includes(card.target);
      const attributes = {
        ...target(table, isMine ? card.target : "", describe(card)),
        key: card.target,
        tabindex: 0,
        class: isIdle && "idle",
        "data-look": card.portrait.name,
        "data-piece": `${seat} ${card.target}`,
        "data-from": `seat ${seat}`,
      };
      return face(card, attributes, cards.filter((each) => each.target === card.target).length);
    });
  const side = seat === (table.seat ?? 0) ? "near" : "far";
  return h(`section.hand.${side}`, { "aria-label": isMine && say("caption.hand") }, faces);
}

/**
 * The picked card's text, or else what the cards in sight do.
 * @param {Table} table
 */
export function reading({ board: { subject, notes } }) {
  if (!subject) {
    const lines = notes.map(({ name, rules }) => h("p", h("b", name), " ", rules.join(" ")));
    return h("section.notes", { key: "notes", tabindex: 0 }, lines);
  }
  return h(
    "section.reading",
    { key: "reading", tabindex: 0 },
    painting(subject.portrait),
    h(
      "div",
      subject.rules.length > 0 && h("p", h("b", subject.name), " ", subject.rules.join(" ")),
      h("p.numbers", subject.numbers),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Battlefield} before
 */
export function castSpell({ board }, before) {
  return board.camps.map(({ spells }, seat) => {
    const earlier = before.camps[seat].spells;
    const spell = spells.find((card, n) => card.target !== earlier[n]?.target);
    const isNew = spell && spells.length === earlier.length + 1;
    const attributes = {
      key: `cast ${seat} ${spells.length}`,
      class: "cast",
      "aria-hidden": "true",
    };
    return isNew && face(spell, attributes);
  });
}
