"""The mail that a character's player and Directors get. Its words are lazy, so that each gets their own language."""

from collections.abc import Sequence
from typing import cast

import sqlalchemy as sa
from flask_babel import LazyString

from larp import mail
from larp.accounts.models import Account
from larp.accounts.writing_to import writing_to
from larp.characters.access import DIRECTING, grants_over, plays
from larp.characters.models import Character, Spend, SpendState
from larp.database import session
from larp.foundation.i18n import _l
from larp.foundation.languages import (
    translate_notice,
)
from larp.foundation.settings import settings


def spend_outcome(spend: Spend, balance: int) -> None:
    character = spend.character
    facts = {"name": character.name, "balance": character.genre.in_currency(balance)}
    subject = {
        SpendState.APPLIED: _l("%(name)s: your spend is applied", **facts),
        SpendState.NEEDS_APPROVAL: _l("%(name)s: your spend is waiting for the Director", **facts),
        SpendState.REFUSED: _l("%(name)s: your spend was refused", **facts),
        SpendState.DECLINED: _l("%(name)s: the Director declined your spend", **facts),
    }[spend.outcome]
    comment = spend.comment and _l("The Director says: %(comment)s", comment=spend.comment)
    left = _l("You have %(balance)s.", **facts)
    if spend.outcome is not SpendState.APPLIED:
        left = _l("Nothing has been spent. You have %(balance)s.", **facts)
    _tell_player(character, subject, spend.summary, *spend.messages, comment, left)
    if spend.outcome is SpendState.NEEDS_APPROVAL:
        subject = _l("%(name)s has a spend for you to approve", **facts)
        _tell_directors(character, subject, spend.summary, *spend.messages, path=f"/spends/{spend.id}")


def spend_reversed(character: Character, summary: str, reason: str, balance: int) -> None:
    subject = _l("%(name)s: the Director reversed a spend", name=character.name)
    left = _l("You have %(balance)s.", balance=character.genre.in_currency(balance))
    _tell_player(character, subject, summary, _l("The Director says: %(comment)s", comment=reason), left)


def late_spend_allowed(character: Character, allowed: bool) -> None:
    if not allowed:
        _tell_player(character, _l("%(name)s: you may no longer spend late", name=character.name))
        return
    subject = _l("%(name)s: you may make one late spend", name=character.name)
    _tell_player(character, subject, _l("Spending is closed, but the Director will take one more basket from you."))


def rebuild_allowed(character: Character, allowed: bool) -> None:
    if not allowed:
        _tell_player(character, _l("%(name)s: you may no longer rebuild", name=character.name))
        return
    subject = _l("%(name)s: you may rebuild", name=character.name)
    _tell_player(character, subject, _l("Once the Director approves the new build, all you have spent is refunded."))


def retired(character: Character, reason: str, carried: int) -> None:
    subject = _l("%(name)s: the story has ended", name=character.name)
    left = _l("Your next character starts with %(amount)s.", amount=character.genre.in_currency(carried))
    _tell_player(character, subject, reason, left if carried else "")


def brought_back(character: Character, reason: str) -> None:
    subject = _l("%(name)s: the story goes on", name=character.name)
    correction = _l("The character is active again, with the sheet as it was. Nothing is carried on to another.")
    _tell_player(character, subject, reason, correction)


def given(character: Character, reason: str) -> None:
    _tell_player(character, _l("%(name)s is now yours to play", name=character.name), reason)


def taken_back(character: Character, reason: str) -> None:
    if character.player and (mail.is_set_up() or plays(character.player, character)):
        # Without the usual link: the sheet is closed to them from now on.
        with writing_to(character.player) as reader:
            reader.send(_l("%(name)s is no longer yours to play", name=character.name), reason)


def tell_of_inventions(character: Character, invented: Sequence[str]) -> None:
    subject = _l("%(name)s has something of the player's own", name=character.name)
    advice = _l("It stands unless you reverse the entry in the ledger.")
    _tell_directors(character, subject, *invented, advice, path="/ledger")


def sheet_submitted(character: Character, name: str) -> None:
    _tell_directors(character, _l("%(name)s: a sheet for you to review", name=name), path="/review")


def sheet_approved(character: Character, notes: str) -> None:
    said = notes and _l("The Director says: %(comment)s", comment=notes)
    _tell_player(character, _l("%(name)s: your sheet is approved", name=character.name), said)


def sheet_returned(character: Character, notes: str) -> None:
    subject = _l("%(name)s: the Director returned your sheet", name=character.name)
    _tell_player(character, subject, notes, _l("Change it in the builder, then submit it again."))


def sheet_overtaken(character: Character, why: str) -> None:
    _tell_player(character, _l("The sheet that you submitted is back with you"), _later(why))


def sheet_changed(character: Character) -> None:
    _tell_player(character, _l("%(name)s: the staff changed your sheet", name=character.name))


def tell_of_replacement(character: Character) -> None:
    """Tell a player that their sheet changed. No mail holds limits, so it does not say what went, or why."""
    subject = _l("%(name)s: your sheet has changed", name=character.name)
    _tell_player(character, subject, _l("Some of what was suggested for you has been replaced, to suit your answers."))


def advise_checking_sheet(character: Character) -> None:
    subject = _l("%(name)s: have a look at your sheet", name=character.name)
    advice = _l("Something on it may not suit your new answers. You chose it, so nothing has been changed.")
    _tell_player(character, subject, advice, _l("Change it in the builder, or ask the Director for a rebuild."))


def rules_changed(character: Character, changes: Sequence[str]) -> None:
    subject = _l("%(name)s: a change of rules reaches your sheet", name=character.name)
    _tell_player(character, subject, *map(_later, changes), _l("What you paid in the past stays as it was."))


def _tell_player(character: Character, subject: str, *paragraphs: str) -> None:
    # Without mail, the message would be read by whoever has the account, proven or not.
    if character.player and (mail.is_set_up() or plays(character.player, character)):
        with writing_to(character.player) as reader:
            reader.send(subject, *paragraphs, _link(character))


def _tell_directors(character: Character, subject: str, *paragraphs: str, path: str) -> None:
    """The Directors, or the organisers where there is none."""
    for role in DIRECTING:
        granted = [grant.account_id for grant in grants_over(character) if grant.role is role]
        if accounts := session.scalars(sa.select(Account).where(Account.id.in_(granted))).all():
            for account in accounts:
                with writing_to(account) as reader:
                    reader.send(subject, *paragraphs, _link(character, path))
            return


def _later(notice: str) -> str:
    return cast(str, LazyString(translate_notice, notice))


def _link(character: Character, path: str = "") -> str:
    return f"{settings().base_url}/characters/{character.id}{path}"
