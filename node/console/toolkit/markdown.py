"""A Markdown page as rows of a given width. This module is slow to import."""

from collections.abc import Iterator, Sequence

from markdown_it.tree import SyntaxTreeNode

from node.console.toolkit.canvas import pad, width
from node.console.toolkit.widgets import Row, Span, marked, paragraph, wrap_marked
from node.view.markdown import page_tree

_MEASURE = 88  # the most cells for a line of prose


def markdown_rows(text: str, cells: int) -> list[Row]:
    page = page_tree(text)
    return [row for block in page.children for row in ([], *_rows(block, cells))][1:]


def _rows(block: SyntaxTreeNode, cells: int) -> Iterator[Row]:
    match block.type:
        case "heading":
            yield from paragraph(_text(block), cells, "class:title class:accent")
        case "paragraph":
            yield from map(marked, wrap_marked(_text(block), min(cells, _MEASURE), 0))
        case "list_item":
            mark = f"{block.info}{block.markup} "
            inner = min(cells, _MEASURE) - len(mark)
            for row in (row for child in block.children for row in _rows(child, inner)):
                yield [Span(mark), *row]
                mark = " " * len(mark)
        case "table":
            yield from _table(
                [row.children for part in block.children for row in part.children], cells
            )
        case "fence" | "code_block" | "html_block":
            for line in block.content.splitlines():
                yield from paragraph(f"    {line}", cells)
        case _:
            for child in block.children:
                yield from _rows(child, cells)


def _table(rows: Sequence[Sequence[SyntaxTreeNode]], cells: int) -> Iterator[Row]:
    """Quotes stand for backticks, as a line that is too long is broken as plain text."""
    texts = [[_text(cell).replace("`", "'") for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*texts, strict=True)]
    head, *body = (" │ ".join(map(pad, row, widths)).rstrip() for row in texts)
    for line in (head, "─┼─".join("─" * column for column in widths), *body):
        yield from paragraph(line, cells)


def _text(block: SyntaxTreeNode) -> str:
    return " ".join(block.children[0].content.split())
