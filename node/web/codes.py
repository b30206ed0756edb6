"""QR codes, for a terminal and for a page."""

from io import BytesIO

import segno

_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def code_rows(link: str) -> tuple[str, ...]:
    """To be drawn dark on light: two rows of the code to a line, with the margin around it."""
    rows = [*segno.make_qr(link).matrix_iter()]
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
    return tuple("".join(_HALVES[cell] for cell in zip(*pair, strict=True)) for pair in pairs)


def code_picture(link: str) -> bytes:
    picture = BytesIO()
    segno.make_qr(link).save(picture, "svg", light="white", omitsize=True)
    return picture.getvalue()
