// Cards, resources and buildings.

import { h } from "../../dom.js";
import { picture } from "../art.js";

/** @import { Attributes } from "../../dom.js" */
/** @import { Built, CardFace } from "./data.js" */

/**
 * @param {CardFace} face
 * @param {Attributes} [attributes]
 */
export function card({ label, suit, rank, is_wild }, attributes = {}) {
  const sign = () => (suit === null ? h("b", "?") : picture(`suit${suit}`));
  return h(
    "div.card",
    { role: "img", "aria-label": label, "data-suit": suit, class: is_wild && "wild" },
    attributes,
    h("span.index", rank && h("b", rank), sign()),
    h("span.pip", is_wild ? picture("suit4") : sign()),
  );
}

/**
 * So much of each resource, less those of which there is none.
 * @param {number[]} goods
 */
export function heap(goods) {
  return goods.map((units, n) => units > 0 && h("span.heap", units, picture(`goods${n}`)));
}

/**
 * @param {Built} built
 * @param {Attributes} [attributes]
 */
export function building({ name, kind, faces, odds, produced }, attributes = {}) {
  const ranks = faces.length > 2 ? [{ ...faces[0], rank: `4×${faces[0].rank}` }] : faces;
  return h(
    "div.building",
    { role: "img", "aria-label": name, "data-suit": kind, class: produced && "produced" },
    attributes,
    picture(`kind${kind}`),
    h(
      "span.ranks",
      ranks.map(({ rank, is_wild }) => h("b", { class: is_wild && "wild" }, rank)),
    ),
    h("small", odds),
  );
}
