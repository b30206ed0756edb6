// Elements from plain calls. A string always becomes text, so nothing is ever read as markup.

/** @typedef {Node | string | number | null | undefined | boolean} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * An HTML element: `h("p.note", { lang: "en" }, "Hello")`.
 * @param {string} tag with its classes
 * @param {...(Attributes | Child)} parts
 */
export function h(tag, ...parts) {
  const [name, ...classes] = tag.split(".");
  return fill(document.createElement(name), classes, parts);
}

/**
 * The same in SVG.
 * @param {string} tag
 * @param {...(Attributes | Child)} parts
 */
export function s(tag, ...parts) {
  const [name, ...classes] = tag.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), classes, parts);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {unknown[]} parts
 */
function fill(element, classes, parts) {
  if (classes.length) element.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part instanceof Node) element.append(part);
    else if (part && typeof part === "object") describe(element, Object.entries(part));
    else if (part === 0 || (part && part !== true)) element.append(String(part));
  }
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {[string, Attributes[string]][]} attributes
 */
function describe(element, attributes) {
  for (const [name, value] of attributes) {
    if (value === false || value === null || value === undefined) continue;
    const text = value === true ? "" : String(value);
    if (name === "class") element.classList.add(...text.split(" ").filter(Boolean));
    else if (name.startsWith("--")) element.style.setProperty(name, text);
    else element.setAttribute(name, text);
  }
}
