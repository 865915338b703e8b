"""The mail that a character's player and Directors get."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp import mail
from larp.accounts.addresses import mail_account
from larp.accounts.models import Account
from larp.characters.access import DIRECTING, grants_over, plays
from larp.characters.models import Character, Spend, SpendState
from larp.database import session
from larp.foundation.i18n import _
from larp.foundation.settings import settings


def spend_outcome(spend: Spend, balance: int) -> None:
    character = spend.character
    facts = {"name": character.name, "balance": balance, "currency": character.genre.currency}
    subject = {
        SpendState.APPLIED: _("%(name)s: your spend is applied", **facts),
        SpendState.NEEDS_APPROVAL: _("%(name)s: your spend is waiting for the Director", **facts),
        SpendState.REFUSED: _("%(name)s: your spend was refused", **facts),
        SpendState.DECLINED: _("%(name)s: the Director declined your spend", **facts),
    }[spend.outcome]
    comment = spend.comment and _("The Director says: %(comment)s", comment=spend.comment)
    left = _("You have %(balance)s %(currency)s.", **facts)
    if spend.outcome is not SpendState.APPLIED:
        left = _("Nothing has been spent.") + " " + left
    _tell_player(character, subject, spend.summary, *spend.messages, comment, left)
    if spend.outcome is SpendState.NEEDS_APPROVAL:
        subject = _("%(name)s has a spend for you to approve", **facts)
        _tell_directors(character, subject, spend.summary, *spend.messages, path=f"/spends/{spend.id}")


def spend_reversed(character: Character, summary: str, reason: str, balance: int) -> None:
    subject = _("%(name)s: the Director reversed a spend", name=character.name)
    left = _("You have %(balance)s %(currency)s.", balance=balance, currency=character.genre.currency)
    _tell_player(character, subject, summary, _("The Director says: %(comment)s", comment=reason), left)


def late_spend_allowed(character: Character, allowed: bool) -> None:
    if not allowed:
        _tell_player(character, _("%(name)s: the leave to spend late is taken back", name=character.name))
        return
    subject = _("%(name)s: you may make one late spend", name=character.name)
    _tell_player(character, subject, _("Spending is closed, but the Director will take one more basket from you."))


def rebuild_allowed(character: Character, allowed: bool) -> None:
    if not allowed:
        _tell_player(character, _("%(name)s: the leave to rebuild is taken back", name=character.name))
        return
    subject = _("%(name)s: you may rebuild", name=character.name)
    _tell_player(character, subject, _("Once the Director approves the new build, all you have spent is refunded."))


def retired(character: Character, reason: str, carried: int) -> None:
    subject = _("%(name)s: the story has ended", name=character.name)
    currency = character.genre.currency
    left = _("Your next character starts with %(amount)s %(currency)s.", amount=carried, currency=currency)
    _tell_player(character, subject, reason, left if carried else "")


def brought_back(character: Character, reason: str) -> None:
    subject = _("%(name)s: the story goes on", name=character.name)
    correction = _("The character is active again, with the sheet as it was. Nothing is carried on to another.")
    _tell_player(character, subject, reason, correction)


def given(character: Character, reason: str) -> None:
    _tell_player(character, _("%(name)s is now yours to play", name=character.name), reason)


def taken_back(character: Character, reason: str) -> None:
    if character.player and (mail.is_set_up() or plays(character.player, character)):
        # Without the usual link: the sheet is closed to them from now on.
        mail_account(character.player, _("%(name)s is no longer yours to play", name=character.name), reason)


def tell_of_inventions(character: Character, invented: Sequence[str]) -> None:
    subject = _("%(name)s has something of the player's own", name=character.name)
    advice = _("It stands unless you reverse the entry in the ledger.")
    _tell_directors(character, subject, *invented, advice, path="/ledger")


def sheet_submitted(character: Character, name: str) -> None:
    _tell_directors(character, _("%(name)s: a sheet for you to review", name=name), path="/review")


def sheet_approved(character: Character, notes: str) -> None:
    said = notes and _("The Director says: %(comment)s", comment=notes)
    _tell_player(character, _("%(name)s: your sheet is approved", name=character.name), said)


def sheet_returned(character: Character, notes: str) -> None:
    subject = _("%(name)s: the Director returned your sheet", name=character.name)
    _tell_player(character, subject, notes, _("Change it in the builder, then submit it again."))


def sheet_overtaken(character: Character, why: str) -> None:
    _tell_player(character, _("The sheet that you submitted is back with you"), why)


def sheet_changed(character: Character) -> None:
    _tell_player(character, _("%(name)s: the staff changed your sheet", name=character.name))


def tell_of_replacement(character: Character) -> None:
    """Tell a player that their sheet changed. No mail holds limits, so it does not say what went, or why."""
    subject = _("%(name)s: your sheet has changed", name=character.name)
    _tell_player(character, subject, _("Some of what was suggested for you has been replaced, to suit your answers."))


def advise_checking_sheet(character: Character) -> None:
    subject = _("%(name)s: have a look at your sheet", name=character.name)
    advice = _("Something on it may not suit your new answers. You chose it, so nothing has been changed.")
    _tell_player(character, subject, advice, _("Change it in the builder, or ask the Director for a rebuild."))


def rules_changed(character: Character, changes: Sequence[str]) -> None:
    subject = _("%(name)s: a change of rules reaches your sheet", name=character.name)
    _tell_player(character, subject, "\n".join(changes), _("What you paid in the past stays as it was."))


def _tell_player(character: Character, subject: str, *paragraphs: str) -> None:
    # Without mail, the message would be read by whoever has the account, proven or not.
    if character.player and (mail.is_set_up() or plays(character.player, character)):
        mail_account(character.player, subject, _body(character, paragraphs))


def _tell_directors(character: Character, subject: str, *paragraphs: str, path: str) -> None:
    """The Directors, or the organisers where there is none."""
    for role in DIRECTING:
        granted = [grant.account_id for grant in grants_over(character) if grant.role is role]
        if accounts := session.scalars(sa.select(Account).where(Account.id.in_(granted))).all():
            for account in accounts:
                mail_account(account, subject, _body(character, paragraphs, path))
            return


def _body(character: Character, paragraphs: Sequence[str], path: str = "") -> str:
    return "\n\n".join([*filter(None, paragraphs), f"{settings().base_url}/characters/{character.id}{path}"])
