// The grid, and the lands and creatures on it.

import { h } from "../../dom.js";
import { colourOf } from "../../widgets.js";
import { say } from "../../words.js";
import { picture } from "../art.js";
import { target } from "../target.js";
import { blowIn, forecast, report } from "./changes.js";
import { kinSign, marks, painting, stat } from "./portraits.js";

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
  const { rows, outlook, deeds } = table.board;
  const past = table.typed ? rows : before.rows;
  const blow = blowIn(past, rows);
  const lunge = blow && {
    class: "striking",
    "--right": blow.right,
    "--down": table.seat ? blow.north : -blow.north,
  };

  /**
   * @param {Square} square
   * @param {number} x
   * @param {number} y
   */
  function cell(square, x, y) {
    const { name, land, creature } = square;
    const seat = Number(y >= rows.length / 2);
    const deed = !outlook && deeds[name];
    return h(
      "div.square",
      target(table, name, describe(table, square, seat)),
      { class: land ? "shore" : [1, rows.length - 2].includes(y) && "home", ...colourOf(seat) },
      (land || creature) && { "data-look": name, tabindex: 0 },
      land ? holding(land) : h("small.place", name),
      creature && fighter(table, creature, (name === blow?.from && lunge) || {}),
      deed && h("span.deed", { "data-deed": deed }, picture(SIGNS[deed] ?? deed)),
      outlook ? forecast(square, outlook, outlook[y][x]) : report(square, past, past[y][x], rows),
    );
  }

  const drawn = rows.map((row, y) => row.map((square, x) => cell(square, x, y)));
  return h("section.grid", table.seat ? drawn : drawn.reverse());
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
  const { name, seat, attack, life, full_life, tapped, stunned, slot, portrait } = creature;
  return h(
    "div.creature",
    { class: tapped && "tapped", "data-side": seat === (table.seat ?? 0) ? "near" : "far" },
    { key: slot, "data-piece": `creature ${slot}`, "data-from": `seat ${seat}` },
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
