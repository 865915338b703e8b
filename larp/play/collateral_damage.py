"""Morra's Collateral Damage: other Leads take a share of a Consequence, to keep a character in the story."""

from collections.abc import Sequence
from functools import partial

from larp.accounts.models import Actor
from larp.characters import ledger, reversals
from larp.characters.access import require_director
from larp.characters.models import LEAD, Character
from larp.characters.rule_refusals import bad_input_refused
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _en
from larp.play import rolls
from larp.play.ledger_entries import TableRecord, earlier_entry, record, sheet_as
from rules.morra import harm
from rules.morra.inputs import MorraHappening, Suffered
from rules.morra.sheet import MorraSheet


def plan_shares(actor: Actor, character: Character, name: str, leads: Sequence[Character], points: int) -> Suffered:
    """What each of ``leads`` would take. It writes in their ledgers, so it is for a Director of them all."""
    require_director(actor, character)
    rolls.require_others(actor, character, None, leads)
    if not leads:
        raise Refused(_("Choose the Leads who agree to take a share."), field="leads")
    for lead in leads:
        if lead.kind != LEAD:
            raise Refused(_("%(name)s is not a Lead, so cannot take a share.", name=lead.name), field="leads")
        if harm.knocked_out(sheet_as(MorraSheet, lead)):
            raise Refused(_("%(name)s is Knocked Out, so cannot take a share.", name=lead.name), field="leads")
    with bad_input_refused():
        return harm.shared_out(sheet_as(MorraSheet, character), name, points, len(leads))


def preview_shares(actor: Actor, character: Character, name: str, leads: Sequence[Character], points: int) -> str:
    """Who would be Knocked Out afterwards, in words. Nothing is written."""
    share = plan_shares(actor, character, name, leads, points)
    if left := max(0, harm.excess(sheet_as(MorraSheet, character), share.attribute) - points * len(leads)):
        said = [_("%(name)s is still Knocked Out, by %(points)s.", name=character.name, points=left)]
    else:
        said = [_("%(name)s stays in the story.", name=character.name)]
    for lead in leads:
        after = sheet_as(MorraSheet, lead).copy()
        harm.apply(after, MorraHappening(suffer=share))
        if harm.knocked_out(after):
            said.append(_("It Knocks %(name)s Out.", name=lead.name))
    return " ".join(said)


def share_out(actor: Actor, character: Character, name: str, leads: Sequence[Character], points: int, key: str) -> None:
    """Move ``points`` to each Lead, as a pair of entries that are undone together. One ``key`` shares once."""
    require_director(actor, character)
    ledger.lock_all(Character.id.in_([character.id, *(each.id for each in leads)]))
    keys = {lead: f"{reversals.PAIRED}{lead.id}:{key}" for lead in leads}
    if any(earlier_entry(character, each) for each in keys.values()):
        return
    share = plan_shares(actor, character, name, leads, points)
    for lead, pair in keys.items():
        facts = {"points": points, "name": name}
        relief = _en("%(lead)s took %(points)s of %(name)s", lead=lead.name, **facts)
        burden = _en("Took %(points)s of %(name)s for %(other)s", other=character.name, **facts)
        record(actor, character, MorraSheet, pair, partial(_fixed, TableRecord({"recover": facts}, relief)))
        record(actor, lead, MorraSheet, pair, partial(_fixed, TableRecord({"suffer": share.model_dump()}, burden)))


def _fixed(made: TableRecord, _sheet: MorraSheet) -> TableRecord:
    return made
