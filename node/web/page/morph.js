// Brings the document up to date in place, so that focus, scrolling and a tap under way survive.

/**
 * Gives `parent` children like these, keeping those of its own that have the same tag and `key`.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function morph(parent, wanted) {
  /** @type {Node[]} */
  const spare = [...parent.childNodes];
  const children = wanted.map((fresh) => {
    const at = spare.findIndex((old) => identity(old) === identity(fresh));
    return at < 0 ? fresh : update(spare.splice(at, 1)[0], fresh);
  });
  for (const old of spare) parent.removeChild(old);
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("key") ?? node.id}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (isStyled(old) && isStyled(fresh)) {
    // The content policy refuses a style attribute, but not the same through the style object.
    if (old.style.cssText !== fresh.style.cssText) old.style.cssText = fresh.style.cssText;
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (name !== "style" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morph(old, [...fresh.childNodes]);
  } else old.nodeValue = fresh.nodeValue;
  return old;
}

/** @param {Node} node */
function isStyled(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}
