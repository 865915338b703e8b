"""Consequences on a sheet: taking them, spending specializations, recovering, Knocked Out, and making Flaws of them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.errors import BadInput, parse, quoted
from rules.ledger import Json
from rules.morra.inputs import Flaw, MorraHappening, Suffered
from rules.morra.pack import Consequence
from rules.morra.sheet import MorraSheet
from rules.morra.table import softened
from rules.verdicts import ProblemCode, RuleProblem
from rules.words import bracketed, say

MOST_POINTS = 1000


def faction_consequences(sheet: MorraSheet) -> tuple[Consequence, ...]:
    """The standing Consequences of the character's faction, which cannot be recovered from."""
    faction = sheet.book.factions.get(sheet.creation.faction)
    return faction.consequences if faction else ()


def consequences(sheet: MorraSheet) -> list[Consequence | Suffered]:
    return [*faction_consequences(sheet), *sheet.consequences]


def load(sheet: MorraSheet, attribute: str) -> int:
    return sum(each.points for each in consequences(sheet) if each.attribute == attribute)


def knocked_out(sheet: MorraSheet) -> list[str]:
    """The Attributes whose Consequences exceed their final rating."""
    if not consequences(sheet):
        return []
    ratings, spared = sheet.ratings, {each.chosen for each in sheet.held if each.quality.prevents_knock_out}
    return [key for key in sheet.book.attributes if key not in spared and load(sheet, key) > ratings.get(key, 0)]


def excess(sheet: MorraSheet, attribute: str) -> int:
    """How many points of Consequences must come off this Attribute to bring them within its rating."""
    return max(0, load(sheet, attribute) - sheet.ratings.get(attribute, 0))


def shared_out(sheet: MorraSheet, name: str, points: int, sharers: int) -> Suffered:
    """Collateral Damage: what each of some other Leads takes of a Consequence. It is not softened a second time."""
    if (old := find(sheet, name)) is None:
        raise BadInput("", say("There is no Consequence from play called %(name)s.", name=quoted(name)))
    if old.attribute not in knocked_out(sheet):
        raise BadInput("", say("Others can take a share only of a Consequence that Knocks the character Out."))
    if points * sharers > old.points:
        raise BadInput(
            "",
            say(
                "%(name)s is at %(rating)s, so %(number)s cannot be shared out.",
                name=quoted(old.name),
                rating=old.points,
                number=points * sharers,
            ),
        )
    share = {"name": f"Collateral: {old.name}"[:200], "points": points, "condition": old.condition}
    return parse(Suffered, {"attribute": old.attribute, **share})


def shed_after_act(sheet: MorraSheet) -> Iterator[tuple[str, str, int]]:
    """What one who cannot be Knocked Out recovers when an act ends: down to one point short of their rating.

    Gives the Quality's name, a Consequence and the points that come off it, the latest first.
    """
    for holding in sheet.held:
        if holding.quality.prevents_knock_out and (over := excess(sheet, holding.chosen)):
            left = over + 1
            for each in reversed(sheet.consequences):
                if each.attribute == holding.chosen and left > 0:
                    yield holding.quality.name, each.name, min(left, each.points)
                    left -= each.points


def halved_by(sheet: MorraSheet, attribute: str) -> str:
    """The name of a Quality that halves this Attribute's Consequences, if one is held."""
    halving = (each for each in sheet.held if each.quality.halves_consequences and each.chosen == attribute)
    return next((each.quality.name for each in halving), "")


def unspent(sheet: MorraSheet) -> list[tuple[str, str]]:
    """The specializations that are left, each as its trait and name. A slot never filled in has no name."""
    left = []
    for trait, slots in sheet.slots().items():
        spent = [name for of, name in sheet.expended if of == trait]
        names = [name for name in sheet.details.specializations.get(trait, ()) if name not in spent]
        left += [(trait, name) for name in [*names, *[""] * slots][: max(0, slots - len(spent))]]
    return left


def specialization_name(sheet: MorraSheet, trait: str, name: str) -> str:
    return bracketed(name or say("Unnamed"), sheet.book.trait_name(trait))


def find(sheet: MorraSheet, name: str) -> Suffered | None:
    return next((each for each in sheet.consequences if _same(each.name, name)), None)


def suffering_data(
    sheet: MorraSheet, blow: Suffered, spent: Sequence[tuple[str, str]] = (), shielded: bool = False
) -> Json:
    """The data of the entry for a blow, once softened. ``shielded`` is another's protection, which halves it too."""
    halved = shielded or bool(halved_by(sheet, blow.attribute))
    if len(spent) > (worth := softened(blow.points, 0, halved)):
        raise BadInput(
            "",
            say(
                "Each specialization removes 1 point, and there is only %(worth)s to remove. Spend fewer.", worth=worth
            ),
        )
    data: Json = {"expend": {trait: [name for of, name in spent if of == trait] for trait, _name in spent}}
    if points := softened(blow.points, len(spent), halved):
        data["suffer"] = blow.model_dump() | {"points": points}
    return data


def apply(sheet: MorraSheet, happening: MorraHappening) -> None:
    """Change the sheet in place by a play entry. A Consequence that it no longer has is skipped."""
    kept = () if happening.new_story else sheet.expended
    sheet.expended = (*kept, *((trait, name) for trait, names in happening.expend.items() for name in names))
    if new := happening.suffer:
        old = find(sheet, new.name)
        worse = {"points": new.points + old.points, "note": new.note or old.note} if old else {}
        _replace(sheet, old, new.model_copy(update=worse))
    if happening.recover and (old := find(sheet, happening.recover.name)):
        left = old.points - happening.recover.points
        _replace(sheet, old, old.model_copy(update={"points": left}) if left > 0 else None)
    if happening.convert and (old := find(sheet, happening.convert.name)):
        _replace(sheet, old, None)
        kept_as = {"attribute": old.attribute, "points": old.points, "condition": old.condition}
        sheet.flaws.append(Flaw.model_validate({"flaw": happening.convert.flaw, **kept_as}))


def problems(sheet: MorraSheet, happening: MorraHappening) -> Iterator[RuleProblem]:
    left = unspent(sheet)
    for spent in ((trait, name) for trait, names in happening.expend.items() for name in names):
        if spent in left:
            left.remove(spent)
        else:
            yield RuleProblem(
                ProblemCode.BAD_CHOICE,
                say("%(name)s is not there to spend in this story.", name=specialization_name(sheet, *spent)),
            )
    if happening.suffer:
        yield from _suffering_problems(sheet, happening.suffer)
    for change in (happening.recover, happening.convert):
        if change and not find(sheet, change.name):
            yield RuleProblem(
                ProblemCode.UNKNOWN, say("There is no Consequence from play called %(name)s.", name=quoted(change.name))
            )
    if (recovery := happening.recover) and (old := find(sheet, recovery.name)) and recovery.points > old.points:
        yield RuleProblem(
            ProblemCode.BAD_CHOICE,
            say(
                "%(name)s is at %(rating)s, so %(number)s cannot come off.",
                name=quoted(old.name),
                rating=old.points,
                number=recovery.points,
            ),
        )
    if happening.convert and _lasting(sheet, happening.convert.flaw):
        yield RuleProblem(
            ProblemCode.DUPLICATE,
            say("%(name)s is on the sheet already. Choose another name.", name=quoted(happening.convert.flaw)),
        )


def _suffering_problems(sheet: MorraSheet, new: Suffered) -> Iterator[RuleProblem]:
    old = find(sheet, new.name)
    if new.attribute not in sheet.book.attributes:
        yield RuleProblem(ProblemCode.UNKNOWN, say("%(name)s is not an Attribute.", name=quoted(new.attribute)))
    elif _lasting(sheet, new.name) or (old and old.attribute != new.attribute):
        yield RuleProblem(
            ProblemCode.DUPLICATE, say("%(name)s is on the sheet already. Choose another name.", name=quoted(new.name))
        )
    elif old and old.points + new.points > MOST_POINTS:
        yield RuleProblem(
            ProblemCode.ABOVE_CAP, say("A Consequence has at most %(most)s points.", most=Decimal(MOST_POINTS))
        )


def _lasting(sheet: MorraSheet, name: str) -> bool:
    names = [*(flaw.flaw for flaw in sheet.flaws), *(each.name for each in faction_consequences(sheet))]
    return any(_same(each, name) for each in names)


def _same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def _replace(sheet: MorraSheet, old: Suffered | None, new: Suffered | None) -> None:
    changed = [new if each is old else each for each in sheet.consequences] if old else [*sheet.consequences, new]
    sheet.consequences = tuple(each for each in changed if each)
