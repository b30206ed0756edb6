// Slides each piece from where it was, so that the eye can follow a move.

const SLIDE = { duration: 450, easing: "cubic-bezier(.2, .7, .2, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A piece has a `data-piece`. A new one may name in `data-from` the piece that it comes out of.
 * @param {Element} board
 * @param {() => void} redraw
 */
export function withMotion(board, redraw) {
  if (stillness.matches || document.hidden) return redraw();
  const before = places(board);
  redraw();
  for (const [id, { piece, box }] of places(board)) {
    const was = before.get(id) ?? before.get(piece.getAttribute("data-from") ?? "");
    if (!was) continue;
    const x = was.box.x + was.box.width / 2 - box.x - box.width / 2;
    const y = was.box.y + was.box.height / 2 - box.y - box.height / 2;
    if (Math.hypot(x, y) < 8) continue;
    const start = { translate: `${x}px ${y}px`, zIndex: 9 };
    piece.animate([start, { translate: "0 0", zIndex: 9 }], SLIDE);
  }
}

/** @param {Element} board */
function places(board) {
  const pieces = [...board.querySelectorAll("[data-piece]")];
  const placed = pieces.map((piece) => ({ piece, box: piece.getBoundingClientRect() }));
  const shown = placed.filter(({ box }) => box.width);
  return new Map(shown.map((each) => [each.piece.getAttribute("data-piece"), each]));
}
