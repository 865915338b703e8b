"""A character sheet in the words and rows that the layout prints, for any game."""

from collections.abc import Iterable
from dataclasses import replace

import rules
from larp.database import Json
from larp.foundation.i18n import _, pgettext
from larp.foundation.rule_words import colon
from rules import Feature
from rules.views import BurdenView, HeldView, PointSource, RatingView, SheetView
from rules.words import bracketed, joined, labelled, sentences

# Rows left for a pencil, on a filled sheet and on a blank one.
_SPARE_ROWS, _BLANK_ROWS = 3, 5


def sheet_words() -> Json:
    return {
        "attributes": _("Attributes"),
        "skills": _("Skills"),
        "skill": _("Skill"),
        "rating": _("Rating"),
        "armor": _("Script Armor"),
        "energy": _("Energy now"),
        "companion": _("Your companion") + colon(),
        "motivations": _("Who you are"),
    }


def sheet_data(genre: rules.Genre, view: SheetView, *, blank: bool = False) -> Json:
    """Return a sheet as data for the layout. Empty headings are left out, unless the sheet is ``blank``."""
    burdens = [(each.attribute, str(each.points), _burden(each)) for each in view.burdens]
    items = [(item.name, joined(" · ", [_kind(item.kind), in_words(item.bonuses)])) for item in view.items]
    unassigned = [(pool.name, _("%(points)s to assign", points=pool.left)) for pool in view.unassigned]
    return {
        "name": view.name,
        "facts": [(fact.label, fact.value) for fact in view.facts if fact.value or blank] + unassigned,
        "aside": _("Character sheet\nTo spend: %(balance)s", balance=genre.in_currency(view.balance)),
        "attributes": [_rating(each, spare=genre.has(Feature.SPECIALIZATIONS)) for each in view.attributes],
        "skills": [_rating(each) for each in view.skills],
        "skill-notes": _skill_notes(genre),
        "energy": genre.has(Feature.ENERGY),
        "held-title": view.held_title,
        "held": [
            {"name": each.name, "points": str(each.points), "choices": each.choices, "text": _effect(each)}
            for each in view.held
        ],
        "tables": _tables(genre, items, burdens, view.goals, _SPARE_ROWS),
        "notes": [*view.states, *view.notes],
        "details": [(fact.value, fact.label, fact.detail) for fact in view.facts if fact.detail],
        "items": [(item.name, _kind(item.kind), item.detail) for item in view.items if item.detail],
    }


def blank_sheet(genre: rules.Genre) -> Json:
    bare = genre.view(genre.start({"name": ""}))
    # A finished character has every heading that the game uses.
    groups = {"faction": genre.factions, "archetype": genre.archetypes}
    finished = genre.new_creation({key: options[0].id for key, options in groups.items() if options}, seed=0)
    headings = genre.view(genre.start(finished)).facts
    facts = tuple(replace(fact, value=fact.value if fact.label == "Genre" else "") for fact in headings)
    sheet = sheet_data(genre, replace(bare, facts=facts, held=(), unassigned=()), blank=True)
    sheet["facts"] = [
        (_("Name"), ""),
        (pgettext("the person, not the ticket", "Player"), ""),
        *sheet["facts"],
        (genre.currency, ""),
    ]
    for trait in (*sheet["attributes"], *sheet["skills"]):
        trait |= {"rating": "", "lines": [], "blanks": 2, "armor": trait["armor"] and ""}
    held = [{"name": "", "points": "", "choices": ""}] * 2 * _BLANK_ROWS
    tables = _tables(genre, [], [], (), _BLANK_ROWS)
    return sheet | {"name": genre.name, "aside": _("Character sheet"), "held": held, "tables": tables}


def in_words(bonuses: Iterable[PointSource]) -> str:
    return ", ".join(f"{bonus.name} {bonus.points:+}" for bonus in bonuses)


def _skill_notes(genre: rules.Genre) -> str:
    """The heading of the column beside a Skill's rating."""
    headings = {Feature.SPECIALIZATIONS: _("Specializations and items"), Feature.DESCRIPTIONS: _("Description")}
    return ", ".join(heading for feature, heading in headings.items() if genre.has(feature))


def _burden(burden: BurdenView) -> str:
    return joined(" ", (bracketed(burden.name, burden.kind), burden.condition))


def _kind(kind: str) -> str:
    return "" if kind == "Equipment" else kind


def _effect(held: HeldView) -> str:
    director = held.left_to_director and _("For the Director: %(what)s", what=held.left_to_director)
    return sentences(held.summary, director)


def _rating(trait: RatingView, *, spare: bool = False) -> Json:
    descriptions = [
        labelled(fact.label, fact.value) if fact.label != "Description" else fact.value for fact in trait.descriptions
    ]
    return {
        "name": trait.name,
        "rating": str(trait.rating),
        "armor": None if trait.script_armor is None else str(trait.script_armor),
        "lines": [*trait.specializations, *descriptions, *filter(None, [in_words(trait.wild_cards)])],
        "blanks": max(0, trait.slots - len(trait.specializations)) if spare else 0,
    }


def _tables(
    genre: rules.Genre,
    items: list[tuple[str, str]],
    burdens: list[tuple[str, str, str]],
    goals: Iterable[str],
    spare: int,
) -> list[Json]:
    """The lists at the foot of the sheet. Each has widths as shares, and room to write in."""

    def table(title: str, widths: tuple[int, ...], head: tuple[str, ...], rows: list[tuple[str, ...]]) -> Json:
        empty = [("",) * len(widths)] * max(1, spare + 1 - len(rows))
        return {"title": title, "widths": widths, "head": head, "rows": [*rows, *empty]}

    tables = {
        Feature.GOALS: table(_("Goals"), (1,), (), [(goal,) for goal in goals]),
        Feature.EQUIPMENT: table(_("Equipment"), (1, 1), (_("Item"), _("Wild Cards")), [*items]),
        Feature.CONSEQUENCES: table(
            _("Consequences and Flaws"), (4, 3, 8), (_("Attribute"), _("Rating"), _("Description")), [*burdens]
        ),
    }
    return [each for feature, each in tables.items() if genre.has(feature)]
