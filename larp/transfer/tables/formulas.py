"""Keeping text in a CSV file from running as a formula, in a way that can be undone."""

import re

# After a semicolon too: where that is the list separator, Excel starts a new cell there even in a comma file.
_LIVE = re.compile(r"""(^|;)(?='*[\s"]*[=+\-@＝＋－＠])""")
_DEFUSED = re.compile(r"""(^|;)'(?='*[\s"]*[=+\-@＝＋－＠])""")
_QUOTED = re.compile(r'="([^"]*)"')


def escape_formula(text: str) -> str:
    return _LIVE.sub(r"\1'", text)


def unescape_formula(text: str) -> str:
    """Return the text that a cell stands for: without our apostrophe, or the ``="007"`` that keeps a bank's zeros."""
    if quoted := _QUOTED.fullmatch(text):
        return quoted[1]
    return _DEFUSED.sub(r"\1", text) if "'" in text else text
