// Brings the document up to date in place, so that focus, scrolling and a tap under way survive.

/** @import { Sketch } from "./dom.js" */

/** @type {WeakMap<Node, Sketch | string>} What each node was last made to be. */
const sketches = new WeakMap();

/**
 * Gives `parent` children like these, keeping those of its own that have the same tag and `key`.
 * @param {Element} parent
 * @param {(Sketch | string)[]} wanted
 */
export function morph(parent, wanted) {
  const spare = [...parent.childNodes];
  const children = wanted.map((sketch) => {
    const id = identity(sketch);
    const at = spare.findIndex((node) => identity(sketches.get(node)) === id);
    return at < 0 ? create(sketch) : update(spare.splice(at, 1)[0], sketch);
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {Sketch | string} sketch */
export function create(sketch) {
  if (typeof sketch === "string") return update(new Text(), sketch);
  return update(document.createElementNS(sketch.namespace, sketch.name), sketch);
}

/** @param {Sketch | string | undefined} sketch */
function identity(sketch) {
  if (typeof sketch !== "object") return typeof sketch;
  return `${sketch.name} ${sketch.attributes.get("key") ?? sketch.attributes.get("id")}`;
}

/**
 * @param {Node} node
 * @param {Sketch | string} sketch
 */
function update(node, sketch) {
  const old = sketches.get(node);
  if (old && isSame(old, sketch)) return node;
  sketches.set(node, sketch);
  if (typeof sketch === "string") node.nodeValue = sketch;
  else {
    const element = /** @type {HTMLElement | SVGElement} */ (node);
    describe(element, typeof old === "object" ? old.attributes : new Map(), sketch.attributes);
    morph(element, sketch.children);
  }
  return node;
}

/**
 * The content policy refuses a style attribute, but not the same through the style object.
 * @param {HTMLElement | SVGElement} element
 * @param {Map<string, string>} old
 * @param {Map<string, string>} wanted
 */
function describe(element, old, wanted) {
  for (const name of new Set([...old.keys(), ...wanted.keys()])) {
    const value = wanted.get(name);
    if (value === old.get(name)) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
    else if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/**
 * @param {Sketch | string} a
 * @param {Sketch | string} b
 * @returns {boolean}
 */
function isSame(a, b) {
  if (a === b || typeof a === "string" || typeof b === "string") return a === b;
  if (a.name !== b.name || a.attributes.size !== b.attributes.size) return false;
  for (const [name, value] of a.attributes) if (b.attributes.get(name) !== value) return false;
  return (
    a.children.length === b.children.length &&
    a.children.every((child, n) => isSame(child, b.children[n]))
  );
}
