// What the last move did on the grid, and what the picked one would do, from comparing two grids.

import { h } from "../../dom.js";
import { picture } from "../art.js";
import { signed } from "../players.js";
import { painting } from "./portraits.js";

/** @import { Fighter, Holding, Square } from "./data.js" */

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
export function report({ land, creature }, past, was, rows) {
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
export function forecast({ land, creature }, outlook, then) {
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

/**
 * If a creature has tapped where it stood, and an enemy has lost life: its cell, and which way.
 * @param {Square[][]} past
 * @param {Square[][]} rows
 */
export function blowIn(past, rows) {
  const placed = past.flatMap((row, y) =>
    row.flatMap(({ name, creature }, x) => (creature ? [{ name, creature, x, y }] : [])),
  );
  const striker = placed.find(({ creature, x, y }) => {
    const now = rows[y][x].creature;
    return now?.slot === creature.slot && now.tapped && !creature.tapped;
  });
  const victim = placed.find(
    ({ creature }) =>
      creature.seat !== striker?.creature.seat &&
      (sameIn(rows, creature)?.life ?? 0) < creature.life,
  );
  if (!(striker && victim)) return null;
  const [right, north] = [victim.x - striker.x, victim.y - striker.y].map(Math.sign);
  return { from: striker.name, right, north };
}
