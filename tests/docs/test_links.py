"""The manual holds together: links and pictures resolve, and nothing is left that no page leads to."""

import re
from itertools import pairwise

from tests.support.live import ROOT
from tests.support.manual import PAGES, tokens_of

LARGEST_PICTURE = 100_000


def targets_of(page):
    for token in tokens_of(page):
        if token.type.startswith("html"):
            yield from re.findall(r'(?:src|href)="(.+?)"', token.content)
        elif target := token.attrs.get("href") or token.attrs.get("src"):
            yield target


def links():
    """Each link within the project: the page that has it, the file that it leads to, and its anchor."""
    for page in PAGES:
        for path, _, anchor in (each.partition("#") for each in targets_of(page) if "://" not in each):
            yield page, (page.parent / path).resolve() if path else page, anchor


def anchors_of(page):
    """As GitHub makes them from headings."""
    tokens = tokens_of(page)
    headings = (title.content for opening, title in pairwise(tokens) if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_picture_leads_to_a_file_and_a_heading_that_exist():
    anchors = {page: anchors_of(page) for page in PAGES}
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page, file, anchor in links()
        if not file.exists() or (anchor and anchor not in anchors[file])
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    assert set(others) - {file for page, file, _anchor in links() if page == readme} == set()


def test_every_picture_is_shown_and_small():
    pictures = set(ROOT.glob("docs/images/*"))
    assert pictures == {file for _page, file, _anchor in links() if file.suffix in (".png", ".jpg")}
    assert [each.name for each in pictures if each.stat().st_size > LARGEST_PICTURE] == []


def test_every_path_in_the_checkout_that_a_page_names_exists():
    spans = {each.content for page in PAGES for each in tokens_of(page) if each.type == "code_inline"}
    paths = [each for each in spans if re.fullmatch(r"(larp|rules|worker|tests|docs|deploy|benchmarks)/[\w./]*", each)]
    assert paths
    assert [each for each in paths if not (ROOT / each).exists()] == []
