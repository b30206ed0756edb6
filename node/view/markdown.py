"""A Markdown page as a tree, for any front end to lay out. This module is slow to import."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.tree import SyntaxTreeNode

_WIDE_BREAK = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n *(?=[\u3000-\u9fff\uff00-\uffef])")


def page_tree(text: str) -> SyntaxTreeNode:
    parser = MarkdownIt().enable("table")
    parser.core.ruler.before("inline", "wide_breaks", _join_wide_lines)
    return SyntaxTreeNode(parser.parse(text))


def _join_wide_lines(state: StateCore) -> None:
    """The end of a line of prose stands for a space, but not between Chinese characters."""
    for token in state.tokens:
        if token.type == "inline":
            token.content = _WIDE_BREAK.sub("", token.content)
