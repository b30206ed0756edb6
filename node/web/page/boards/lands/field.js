// The grid: lands and creatures, what the last move did to them, and what the picked one would.

import { h } from "../../dom.js";
import { say } from "../../words.js";
import { picture } from "../art.js";
import { colourOf, signed } from "../players.js";
import { kinSign, marks, painting, stat, target } from "./portraits.js";

/** @import { Attributes } from "../../dom.js" */
/** @import { Battlefield, Fighter, Holding, Square, Table } from "./data.js" */

/** @type {Record<string, string>} The signs of the actions that have none under their own name. */
const SIGNS = { shoot: "shot", heal: "mend", use: "special" };

/**
 * One's own lands are at the bottom.
 * @param {Table} table
 * @param {Battlefield} before
 */
export function field(table, before) {
  const { rows, outlook } = table.board;
  const past = table.typed ? rows : before.rows;
  const drawn = rows.map((row, y) =>
    row.map((square, x) => {
      const news = outlook
        ? forecast(square, outlook, outlook[y][x])
        : report(square, past, past[y][x], rows);
      return cell(
        table,
        square,
        Number(y >= rows.length / 2),
        y === 1 || y === rows.length - 2,
        news,
      );
    }),
  );
  return h("section.grid", table.seat ? drawn : drawn.reverse());
}

/**
 * @param {Table} table
 * @param {Square} square
 * @param {number} seat whose half it is in
 * @param {boolean} isHome
 * @param {import("../../dom.js").Child} news
 */
function cell(table, square, seat, isHome, news) {
  const { name, land, creature } = square;
  const deed = table.board.deeds[name];
  return h(
    "div.square",
    target(table, name, describe(table, square, seat)),
    { class: land ? "shore" : isHome && "home", "data-look": !!(land || creature) && name },
    colourOf(seat),
    !land && h("small.place", name),
    land && holding(land),
    creature &&
      fighter(table, creature, {
        key: creature.slot,
        "data-piece": `creature ${creature.slot}`,
        "data-from": `camp ${creature.seat}`,
      }),
    deed &&
      !table.board.outlook &&
      h("span.deed", { "data-deed": deed }, picture(SIGNS[deed] ?? deed)),
    news,
  );
}

/**
 * @param {Table} table
 * @param {Square} square
 * @param {number} seat
 */
function describe({ names }, { name, land, creature }, seat) {
  const piece = land ?? creature;
  if (!piece) return name;
  const { life, full_life: full, tapped } = piece;
  return [
    name,
    names[creature?.seat ?? seat],
    piece.name,
    creature && say("lands.look.attack", { attack: creature.attack }),
    life ? say("lands.look.life", { life, full }) : say("lands.look.destroyed"),
    life && (land?.output ?? creature?.abilities[0]),
    life && tapped && say("lands.look.tapped"),
    creature?.stunned && say("lands.look.stunned"),
    land?.threatened && say("board.threatened"),
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Holding} land */
function holding({ name, life, full_life, tapped, threatened, produces, portrait }) {
  if (!life) return h("div.land.fallen", painting({ ...portrait, name: "rubble" }));
  return h(
    "div.land",
    { class: tapped && "tapped" },
    painting(portrait),
    h("span.title", name),
    marks(portrait),
    h(
      "span.output",
      produces.map(([amount], n) => kinSign(portrait.kins[n], amount)),
    ),
    stat("life", life, life < full_life),
    threatened ? h("b.state.threat", "!") : tapped && h("span.state", picture("tapped")),
  );
}

/**
 * @param {Table} table
 * @param {Fighter} creature
 * @param {Attributes} attributes
 */
function fighter(table, creature, attributes) {
  const { name, seat, attack, life, full_life, tapped, stunned, portrait } = creature;
  return h(
    "div.creature",
    { class: tapped && "tapped", "data-side": seat === (table.seat ?? 0) ? "near" : "far" },
    colourOf(seat),
    attributes,
    painting(portrait),
    h("span.title", name),
    marks(portrait),
    stat("attack", attack),
    stat("life", life, life < full_life),
    tapped && h("span.state", picture(stunned ? "stunned" : "tapped")),
  );
}

/**
 * @param {Square[][]} rows
 * @param {Fighter | null} creature
 */
function sameIn(rows, creature) {
  return (
    creature && rows.flat().find((square) => square.creature?.slot === creature.slot)?.creature
  );
}

/**
 * What the last move did here.
 * @param {Square} square
 * @param {Square[][]} past
 * @param {Square} was
 * @param {Square[][]} rows
 */
function report({ land, creature }, past, was, rows) {
  const lost = !sameIn(rows, was.creature) && was.creature;
  return [
    lost && h("div.lost", { key: `lost ${lost.slot}` }, painting(lost.portrait)),
    change(was.land ?? sameIn(past, creature), land ?? creature),
  ];
}

/**
 * What the picked move would do here.
 * @param {Square} square
 * @param {Square[][]} outlook
 * @param {Square} then
 */
function forecast({ land, creature }, outlook, then) {
  const survivor = then.land ?? sameIn(outlook, creature);
  const comer = then.creature?.slot !== creature?.slot && then.creature;
  const isDoomed = land ? land.life > 0 && !survivor?.life : creature && !survivor;
  return [
    comer && h("div.comer", { key: "comer" }, painting(comer.portrait)),
    isDoomed ? h("span.doomed", picture("gone")) : change(land ?? creature, survivor),
    land && !land.tapped && survivor?.tapped && !isDoomed && h("span.state.due", picture("tapped")),
  ];
}

/**
 * @param {Holding | Fighter | null | undefined} from
 * @param {Holding | Fighter | null | undefined} to
 */
function change(from, to) {
  if (!(from && to)) return null;
  const life = to.life - from.life;
  const attack = "attack" in from && "attack" in to ? to.attack - from.attack : 0;
  const text = attack ? `${signed(attack)}/${signed(life)}` : signed(life);
  const tone = life < 0 || attack < 0 ? "loss" : "gain";
  return !!(life || attack) && h(`b.change.${tone}`, { key: `${text} ${to.life}` }, text);
}
