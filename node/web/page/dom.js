// Sketches of elements, from plain calls. A string is always text, so nothing is read as markup.

/** @typedef {Sketch | string | number | null | undefined | boolean} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/** What an element is to be. It costs far less to make and to compare than the element does. */
export class Sketch {
  /** @type {Map<string, string>} With the CSS variables, whose names start with `--`. */
  attributes = new Map();
  /** @type {(Sketch | string)[]} */
  children = [];

  /**
   * @param {string} namespace
   * @param {string} tag with its classes
   */
  constructor(namespace, tag) {
    const dot = tag.indexOf(".");
    this.namespace = namespace;
    this.name = dot < 0 ? tag : tag.slice(0, dot);
    if (dot >= 0) this.attributes.set("class", tag.slice(dot + 1).replaceAll(".", " "));
  }

  /** @param {Attributes | Child | readonly (Attributes | Child)[]} part */
  add(part) {
    if (Array.isArray(part)) for (const each of part) this.add(each);
    else if (part instanceof Sketch) this.children.push(part);
    else if (part && typeof part === "object") this.#describe(/** @type {Attributes} */ (part));
    else if (part === 0 || (part && part !== true)) this.children.push(String(part));
    return this;
  }

  /** @param {Attributes} attributes */
  #describe(attributes) {
    for (const name in attributes) {
      const value = attributes[name];
      if (value === false || value === null || value === undefined) continue;
      const text = value === true ? "" : String(value);
      const classes = name === "class" && this.attributes.get(name);
      this.attributes.set(name, classes ? `${classes} ${text}` : text);
    }
  }
}

/**
 * An HTML element: `h("p.note", { lang: "en" }, "Hello")`.
 * @param {string} tag with its classes
 * @param {...(Attributes | Child)} parts
 */
export function h(tag, ...parts) {
  return new Sketch("http://www.w3.org/1999/xhtml", tag).add(parts);
}

/**
 * The same in SVG.
 * @param {string} tag
 * @param {...(Attributes | Child)} parts
 */
export function s(tag, ...parts) {
  return new Sketch("http://www.w3.org/2000/svg", tag).add(parts);
}
