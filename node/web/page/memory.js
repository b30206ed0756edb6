// What this browser remembers between visits. One that blocks storage just forgets.

/** @typedef {"language" | "theme" | "name" | "seat"} Key */

/** @type {Partial<Record<Key, string>>} */
const kept = {};

/** @param {Key} key */
export function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return kept[key] ?? "";
  }
}

/**
 * @param {Key} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    kept[key] = value;
  }
}
