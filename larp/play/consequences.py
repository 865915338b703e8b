"""What Morra's table does to a character: Consequences, recovery, Flaws and Final Death."""

from collections.abc import Sequence
from dataclasses import dataclass

from larp.accounts.models import Actor
from larp.characters import lifecycle
from larp.characters.access import require_director
from larp.characters.models import Character, LedgerEntry, Standing
from larp.database import lock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _en
from larp.play import call_sheets, rolls
from larp.play.ledger_entries import TableRecord, record, sheet_as
from larp.play.models import Roll
from rules.errors import parse
from rules.morra import harm
from rules.morra.inputs import MorraHappening, Suffered
from rules.morra.sheet import MorraSheet


@dataclass(frozen=True)
class Blow:
    """Consequences as they are dealt, and what softens them."""

    name: str
    attribute: str
    points: int
    condition: str = "wound"
    note: str = ""
    # Specializations, each as its trait and name.
    spent: Sequence[tuple[str, str]] = ()
    shielded: bool = False


def preview_blow(sheet: MorraSheet, blow: Blow) -> TableRecord:
    """What a blow would do. Nothing is judged or written."""
    dealt = {key: getattr(blow, key) for key in Suffered.model_fields}
    data = harm.suffering_data(sheet, parse(Suffered, dealt), blow.spent, blow.shielded)
    happening, after = parse(MorraHappening, data), sheet.copy()
    harm.apply(after, happening)
    facts = {"name": blow.name, "attribute": sheet.book.trait_name(blow.attribute)}
    points = happening.suffer.points if happening.suffer else 0
    said = (
        [_en("%(name)s: %(attribute)s −%(points)s", points=points, **facts)]
        if points
        else [_en("%(name)s: no harm", **facts)]
    )
    if points < blow.points:
        said.append(_en("softened from %(points)s", points=blow.points))
    if blow.spent:
        said.append(_en("spent %(names)s", names=", ".join(harm.specialization_name(sheet, *s) for s in blow.spent)))
    if blow.attribute in harm.knocked_out(after):
        said.append(_en("Knocked Out"))
    return TableRecord(data, "; ".join(said))


def take_consequence(
    actor: Actor, character: Character, blow: Blow, key: str, cause: Roll | None = None
) -> LedgerEntry:
    """Record a Consequence, or worsen one that the character has. ``cause``, a roll, deals it only once."""
    if cause:
        key = rolls.claim_harm_key(actor, cause, character, key, lambda made: call_sheets.outcome_of(made).succeeded)
    return record(actor, character, MorraSheet, key, lambda sheet: preview_blow(sheet, blow))


def recover(actor: Actor, character: Character, name: str, points: int, key: str) -> LedgerEntry:
    summary = _en("Recovered %(points)s from %(name)s", points=points, name=name)
    return _record(actor, character, key, TableRecord({"recover": {"name": name, "points": points}}, summary))


def make_flaw(actor: Actor, character: Character, name: str, flaw: str, key: str) -> LedgerEntry:
    """Turn a Consequence into a Flaw. It keeps its penalty, but no longer counts towards Knocked Out."""
    summary = _en("%(name)s became the Flaw %(flaw)s", name=name, flaw=flaw)
    return _record(actor, character, key, TableRecord({"convert": {"name": name, "flaw": flaw}}, summary))


def begin_story(actor: Actor, character: Character, key: str) -> LedgerEntry:
    """Reset a character for the next story of the same event. An event's closing award does the same."""
    require_director(actor, character)
    return _record(actor, character, key, TableRecord({"new_story": True}, _en("A new story: specializations return")))


def final_death(actor: Actor, character: Character, carry_percent: int, reason: str) -> None:
    """End a character's story with its death. Safe to call twice."""
    require_director(actor, character)
    if lock(character).standing is Standing.DEAD:
        return
    if not harm.knocked_out(sheet_as(MorraSheet, character)):
        raise Conflict(
            _("Final Death is for a character who is Knocked Out. For another ending, use the Director's tools.")
        )
    lifecycle.retire(actor, character, dead=True, carry_percent=carry_percent, reason=reason)


def undo_death(actor: Actor, character: Character) -> None:
    """Bring back a character whose Final Death was a mistake. Safe to call twice."""
    require_director(actor, character)
    if lock(character).standing is Standing.DEAD:
        lifecycle.bring_back(actor, character, _en("Undone at the table"))


def _record(actor: Actor, character: Character, key: str, made: TableRecord) -> LedgerEntry:
    return record(actor, character, MorraSheet, key, lambda _sheet: made)
