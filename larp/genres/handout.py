"""The printed Genre sheet: what this Genre adds to its game, for players to read."""

import tempfile
from pathlib import Path

import rules
from larp.database import Json
from larp.events.models import STRENGTHS
from larp.foundation.i18n import _
from larp.genres.switch_characters import usual_budget
from larp.jobs.progress import ignore_progress
from larp.printing import pdf
from larp.printing.models import Paper
from rules.games import workshop_for
from rules.pack import Data, GenrePack
from rules.pack_review import unfinished_schema


def genre_sheet(genre: rules.Genre, paper: Paper) -> bytes:
    """A PDF. It is made from the public reference, so it holds nothing that is not released."""
    heading = {
        "document": genre.name,
        "paper": paper.value,
        "style": genre.pack.print_style,
        "accent": genre.accent,
        "credit": genre.credit,
        "pitch": genre.pitch,
        "aside": _("Genre sheet, version %(version)s", version=genre.version),
    }
    sections = [_content(genre), *_own_sections(genre)]
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder) / "sheet.pdf"
        pdf.typeset(
            pdf.PrintDocument("genre", {}, sections, len(sections), len(sections)), heading, target, ignore_progress
        )
        return target.read_bytes()


def _content(genre: rules.Genre) -> Json:
    age = _("From the age of %(age)s.", age=genre.minimum_age) if genre.minimum_age else ""
    entries = [_entry(genre.rating or _("Not rated"), "\n".join((age, *genre.notices)), [])]
    for each in genre.ingredients:
        opting = _("Yes") if each.avoidable else _("No")
        facts = [(_("How strong"), STRENGTHS[each.strength]), (_("Can be avoided"), opting)]
        entries.append(_entry(each.name, each.summary, facts))
    return {"name": _("Rating and content"), "entries": entries}


def _own_sections(genre: rules.Genre) -> list[Json]:
    own = _items(genre.pack)
    standard = _items(unfinished_schema(genre.game).model_validate(workshop_for(genre.game).blank()))
    changed = {key for key, item in own if (key, item) not in standard}
    unchanged = {key for key, _item in own} - changed - {usual_budget(genre)}
    sections = []
    for section in genre.reference():
        entries = [
            _entry(each.name, each.summary, [(fact.label, fact.value) for fact in each.facts])
            for each in section.entries
            if each.id not in unchanged
        ]
        if entries:
            sections.append({"name": section.name, "entries": entries})
    return sections


def _items(pack: GenrePack) -> set[tuple[str, str]]:
    """Everything with an id, as its id and its JSON."""
    groups = [pack, *(value for _name, value in pack if isinstance(value, Data))]
    return {
        (item.id, item.model_dump_json())
        for group in groups
        for _name, value in group
        if isinstance(value, tuple)
        for item in value
        if not isinstance(item, str)
    }


def _entry(name: str, text: str, facts: list[tuple[str, str]]) -> Json:
    return {"name": name, "paragraphs": [line for line in text.splitlines() if line.strip()], "facts": facts}
