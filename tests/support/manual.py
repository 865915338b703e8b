"""Reading the manual: its pages, their code blocks and their tables."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

from tests.support.live import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
MARKDOWN = MarkdownIt("commonmark").enable("table")
VARIABLE = re.compile(r"\b(?:LARP_[A-Z_]+|DATABASE_URL|REDIS_URL)\b")


@dataclass(frozen=True)
class Block:
    language: str
    file_name: str | None
    text: str


def page_named(name):
    (page,) = (each for each in PAGES if each.name == name)
    return page


def text_of(name):
    return page_named(name).read_text("utf-8")


def tokens_of(page):
    """Every token of the page, those inside paragraphs too."""
    return [each for token in MARKDOWN.parse(page.read_text("utf-8")) for each in (token, *(token.children or ()))]


def blocks_of(page):
    fences = (token for token in tokens_of(page) if token.type in ("fence", "code_block"))
    labelled = ((re.fullmatch(r'(\w*)(?: title="(.+)")?', fence.info), fence.content) for fence in fences)
    return [Block(label[1], label[2], text) for label, text in labelled]


def rows_of(text):
    """The cells of each row of the text's tables, below their headers."""
    bodies = re.findall(r"^\|(?:---\|)+\n((?:\|.*\n?)+)", text, re.MULTILINE)
    rows = (row for body in bodies for row in body.splitlines())
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in rows]


def variables_in(files):
    return {name for file in files if file.is_file() for name in VARIABLE.findall(file.read_text("utf-8"))}
