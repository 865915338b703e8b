"""The Genre workshop's steps, and where each part of a pack is edited."""

import re
from dataclasses import dataclass, field, replace
from functools import cache

from larp.foundation.errors import NotFound
from larp.foundation.i18n import _, _l
from larp.genres.field_shapes import model_at
from rules.games import workshop_for

# By path in the pack: the list's heading, and the words on its button.
LISTS = {
    "ingredients": (_l("Content topics"), _l("Add a topic")),
    "budgets": (_l("Budgets"), _l("Add a Budget")),
    "support_levels": (_l("Levels of Supporting Character"), _l("Add a level")),
    "supporting_cast": (_l("Ready Supporting Characters"), _l("Add a Supporting Character")),
    "archetypes": (_l("Archetypes"), _l("Add an Archetype")),
    "skills": (_l("Skills"), _l("Add a Skill")),
    "attributes": (_l("Attributes"), _l("Add an Attribute")),
    "equipment": (_l("Equipment"), _l("Add an item")),
    "special_items": (_l("MacGuffins for suggested characters"), _l("Add a kind of MacGuffin")),
    "factions": (_l("Factions"), _l("Add a faction")),
    "qualities": (_l("Qualities"), _l("Add a Quality")),
    "talents": (_l("Talents"), _l("Add a Talent")),
    "events": (_l("Backstory events"), _l("Add an event")),
    "lore": (_l("Pages"), _l("Add a page")),
    "name_styles": (_l("Name styles"), _l("Add a name style")),
    "calls": (_l("Calls to Adventure"), _l("Add a Call")),
    "quirks": (_l("Quirks"), _l("Add a Quirk")),
    "tropes": (_l("Background Tropes"), _l("Add a Trope")),
    "crossovers": (_l("Notes on crossovers"), _l("Add a note")),
    "references": (_l("Reference material"), _l("Add reference material")),
    "quick_reference": (_l("The packet's quick reference"), _l("Add a passage")),
    "magic.ecosystems": (_l("Levels of magic"), _l("Add a level of magic")),
    "magic.schools": (_l("Schools of magic"), _l("Add a school")),
    "magic.laws": (_l("Laws of magic"), _l("Add a law")),
    "magic.modifiers": (_l("Spell modifiers"), _l("Add a modifier")),
    "plot_threads": (_l("Plot threads"), _l("Add a plot thread")),
    "upgrade_paths": (_l("◆ Upgrade paths"), _l("Add an upgrade path")),
    "approvals": (_l("◆ Purchases that need approval"), _l("Add an approval")),
    "switches": (_l("Switches"), _l("Add a switch")),
}


@dataclass(frozen=True)
class WorkshopStep:
    key: str
    title: str
    guide: str
    lists: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    # The part of the pack that holds the fields, if not the pack itself.
    group: str = ""
    # In place of those in LISTS.
    headings: dict[str, tuple[str, str]] = field(default_factory=dict)


_PLAIN_STEPS = (
    WorkshopStep(
        "audience",
        _l("Audience"),
        _l("Picture the people who would love this show. Every later choice is easier once you agree on them."),
        fields=("name", "audience", "accent", "print_style", "credit"),
    ),
    WorkshopStep(
        "rating",
        _l("Rating and content"),
        _l("Rate it as a film, then list what earns that rating. Players give their limits for each topic."),
        ("ingredients",),
        ("rating", "minimum_age", "notices"),
    ),
    WorkshopStep(
        "length",
        _l("Media length"),
        _l("One evening or years? It tells players how far their characters can grow."),
        fields=("media_length",),
    ),
    WorkshopStep(
        "pitch",
        _l("Pitch"),
        _l("Write the trailer: who the players get to be, and what trouble awaits them. Give nothing away."),
        fields=("pitch",),
    ),
    WorkshopStep(
        "budget",
        _l("Budget"),
        _l("The Budget sets how mighty characters are: their starting points, and the dearest Quality in reach."),
        ("budgets", "support_levels"),
        ("budget",),
    ),
    WorkshopStep(
        "archetypes",
        _l("Archetypes"),
        _l("The kinds of lead that this story calls for, by trade, nature or place in a group. Aim for five or more."),
        ("archetypes",),
    ),
    WorkshopStep(
        "qualities",
        _l("Qualities and factions"),
        _l("Give characters sides to take, and Qualities that belong to this Genre or to one Archetype."),
        ("factions", "qualities"),
        ("beyond_human",),
    ),
    WorkshopStep(
        "attributes",
        _l("Attributes"),
        _l("Name exactly four. Between them they should cover whatever a Star of this setting might attempt."),
        ("attributes",),
    ),
    WorkshopStep(
        "skills",
        _l("Skills"),
        _l("What Stars can learn. Keep each one broad: descriptions narrow it."),
        ("skills",),
    ),
    WorkshopStep(
        "talents",
        _l("Talents"),
        _l("The feats that set a Star apart. Each has a price, and may cost something to use."),
        ("talents",),
        ("beyond_human",),
    ),
    WorkshopStep(
        "backstory",
        _l("Backstory"),
        _l("A Star takes one event from each of four stages of life. Write at least one a stage; five give a choice."),
        ("events",),
    ),
    WorkshopStep(
        "casting",
        _l("Archetypes and factions"),
        _l("These are optional. They change no rule, but give players something to wish for and be cast in."),
        ("archetypes", "factions"),
        ("goals",),
    ),
    WorkshopStep(
        "bible",
        _l("Story Bible"),
        _l(
            "What everyone in this world knows: its past, its customs, its people and places. "
            "Anyone can read these pages."
        ),
        ("lore", "name_styles"),
        ("sensitive",),
    ),
    WorkshopStep(
        "crossovers",
        _l("Crossovers"),
        _l("Borrow from another Genre. You get a copy of your own, along with whatever it needs."),
        ("crossovers",),
    ),
    WorkshopStep(
        "references",
        _l("Reference material"),
        _l("What to read and watch, what creatures there are, and how magic and technology work here."),
        ("references", "quick_reference"),
    ),
    WorkshopStep(
        "threads",
        _l("Plot threads"),
        _l("The conflicts that play can start from. Release those that players should weigh before making characters."),
        ("plot_threads",),
    ),
    WorkshopStep(
        "rulings",
        _l("Rulings"),
        _l("Prices, caps and allowances. If you change one, reword the quick reference to match."),
        group="numbers",
    ),
)
_PLAIN = {step.key: step for step in _PLAIN_STEPS}
_BIBLE, _REFERENCES, _THREADS = _PLAIN["bible"], _PLAIN["references"], _PLAIN["threads"]
# By the name that a game's Workshop gives. A step that stands in for a plain one keeps its key, which is in URLs.
_STEPS = _PLAIN | {
    "skill-adjustments": WorkshopStep(
        "skills",
        _l("Skill adjustments"),
        _l("Limit the Skills that are rare in this world, add those that it lacks, and suggest specializations."),
        ("skills", "attributes", "equipment", "special_items"),
    ),
    "bible-and-motivations": replace(
        _BIBLE, lists=(*_BIBLE.lists, "calls", "quirks", "tropes"), fields=("never_suggest", "sensitive")
    ),
    "references-and-magic": replace(
        _REFERENCES,
        lists=(*_REFERENCES.lists, "magic.ecosystems", "magic.schools", "magic.laws", "magic.modifiers"),
        fields=("switch", "ecosystem", "helpers_per_point"),
        group="magic",
    ),
    "threads-and-cast": replace(_THREADS, lists=(*_THREADS.lists, "supporting_cast")),
    "rulings-and-switches": WorkshopStep(
        "rulings",
        _l("Rulings"),
        _l(
            "Prices and caps. ◆ marks a judgement call where the book is unclear. The other such calls are a Quality's "
            "bonus to Magic, a faction's standing Consequences, and the content of factions and Archetypes."
        ),
        ("upgrade_paths", "approvals", "switches"),
        group="numbers",
    ),
    "listed-skills": WorkshopStep(
        "skills",
        _l("Skills"),
        _l("Change a skill here, or download the list, change it in a spreadsheet and upload it again."),
        ("skills",),
        headings={"skills": (_l("Skills"), _l("Add a skill"))},
    ),
    "points": WorkshopStep(
        "points", _l("Points"), _l("What a character starts with, and how fast it grows."), group="numbers"
    ),
    "classes": WorkshopStep(
        "classes",
        _l("Classes and factions"),
        _l("Both are optional. Players wish for them and are cast in them, and a class can have its own prices."),
        ("archetypes", "factions"),
        headings={"archetypes": (_l("Classes"), _l("Add a class"))},
    ),
    "about": WorkshopStep(
        "about",
        _l("About the game"),
        _l("What players read first, and how pages and packets look."),
        fields=("name", "pitch", "audience", "media_length", "accent", "print_style", "credit"),
    ),
    "setting": WorkshopStep(
        "setting",
        _l("Rules and setting"),
        _l("The rules that every packet prints, longer pages for anyone to read, and names for made-up characters."),
        ("quick_reference", "lore", "references", "plot_threads", "name_styles"),
    ),
}


@cache
def steps_of(game: str) -> tuple[WorkshopStep, ...]:
    """The game's steps in order. One that names a group and no fields edits the whole group."""
    steps = (_STEPS[name] for name in workshop_for(game).steps)
    return tuple(
        replace(step, fields=tuple(model_at(game, step.group).model_fields)) if step.group and not step.fields else step
        for step in steps
    )


def lists_of(game: str) -> dict[str, tuple[str, str]]:
    """``LISTS``, in the game's own words."""
    return LISTS | {path: words for step in steps_of(game) for path, words in step.headings.items()}


@dataclass(frozen=True)
class FieldLocation:
    """Where something is edited. ``field`` is its control's name."""

    step: WorkshopStep | None
    path: str = ""
    item_id: str = ""
    field: str = ""


def step_named(game: str, key: str) -> WorkshopStep:
    return _found(next((step for step in steps_of(game) if step.key == key), None))


def step_with(game: str, path: str) -> WorkshopStep:
    return _found(next((step for step in steps_of(game) if path in step.lists), None))


def locate_field(game: str, place: str) -> FieldLocation:
    """Return where to edit what the rules name as, for example, ``qualities[lucky].points``."""
    path, item_id, control = [*re.split(r"\[|\]\.?", place, maxsplit=2), "", ""][:3]
    group, _dot, name = path.rpartition(".")
    for step in steps_of(game):
        if path in step.lists:
            return FieldLocation(step, path, item_id, control)
        if step.group == group and name in step.fields:
            return FieldLocation(step, field=name)
    return FieldLocation(None)


def _found(step: WorkshopStep | None) -> WorkshopStep:
    if step is None:
        raise NotFound(_("This draft has no such part."))
    return step
