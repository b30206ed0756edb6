"""Drawing a screen, and noting whatever text does not find room on it."""

import sys

from node.console.toolkit import canvas as toolkit
from node.console.toolkit.canvas import Canvas, width
from node.view.language import say


class Ruler:
    def __init__(self, monkeypatch):
        self._lost = []
        self._fit, self._put = toolkit.fit, Canvas.put
        monkeypatch.setattr(Canvas, "put", lambda *given, **more: self._watch_put(*given, **more))
        for name, module in list(sys.modules.items()):
            if name.startswith("node.") and getattr(module, "fit", None) is self._fit:
                monkeypatch.setattr(module, "fit", self._watch_fit)

    def draw(self, screen, size):
        """Its rows, and the texts that were cut short, fell off an edge or were written over."""
        self._lost = []
        screen.draw(canvas := Canvas(*size))
        return canvas.lines(), {text.strip() for text in self._lost if any(map(str.isalpha, text))}

    def _watch_fit(self, text, cells):
        if width(say(text).rstrip()) > cells:
            self._lost.append(say(text))
        return self._fit(text, cells)

    def _watch_put(self, canvas, x, y, text, *looks, **more):
        words = say(text).rstrip()
        if not (0 <= y < canvas.height and 0 <= x <= canvas.width - width(words)):
            self._lost.append(words)
        elif (
            under := "".join(cell.text for cell in canvas.rows[y][x : x + width(words)])
        ) != words:
            self._lost.append(under)
        return self._put(canvas, x, y, text, *looks, **more)
