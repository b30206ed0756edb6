// The page has no words of its own: the server sends them all, in the reader's language.

/** @type {Record<string, string>} */
let words = {};

/** @param {Record<string, string>} byCode */
export function learnWords(byCode) {
  words = byCode;
}

/**
 * @param {string} code of a sentence in `node/web/words.py` or `board_words.py`
 * @param {Record<string, string | number>} [places]
 */
export function say(code, places = {}) {
  return (words[code] ?? code).replace(/\{(\w+)\}/g, (_, name) => String(places[name]));
}
