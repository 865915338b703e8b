"""Spends: sent by a player, settled by the worker, and approved where the rules ask for it."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

import rules
from larp.accounts.models import Actor
from larp.characters import ledger, mails, spend_windows
from larp.characters.access import DIRECTING, is_in_scope, may_see, require_director, require_player
from larp.characters.models import WAITING, Character, Spend, SpendState
from larp.characters.rule_refusals import (
    LONGEST_REASON,
    bad_input_refused,
    check_storable,
    checked_key,
    require_playable,
)
from larp.characters.sheet_changes import SheetChange, changes_between
from larp.characters.sheets import balances_of, creation_of, sheet_of
from larp.database import LARGEST_ID, Json, add, lock, session
from larp.events.rights import Scope, require
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.jobs import outbox
from rules.character_files import MAX_MONTAGE
from rules.words import joined

SETTLE = "spend.settle"


@dataclass(frozen=True)
class SpendPreview:
    verdict: rules.SpendVerdict
    changes: list[SheetChange]


def submit(
    actor: Actor,
    character: Character,
    basket: rules.Basket,
    montage: str = "",
    *,
    key: str | None = None,
    assigning: bool = False,
) -> Spend:
    """Queue a basket for the worker, legal or not. The same ``key`` gives the same spend."""
    require_player(actor, character)
    key = checked_key(key)
    basket, montage = tidy_basket(character, basket, assigning=assigning), _checked_montage(montage)
    if not basket:
        raise Refused(_("The basket is empty. Put at least one purchase in it."))
    # A recast may have taken the character while this request waited for the lock.
    require_player(actor, lock(character))
    if key and (earlier := session.scalar(sa.select(Spend).filter_by(character_id=character.id, key=key))):
        if (earlier.basket, earlier.montage, earlier.assigning) != (basket, montage, assigning):
            raise Conflict(_("That key was already used for a different spend. Send this one with a new key."))
        return earlier
    require_playable(character)
    spend = Spend(
        character_id=character.id,
        sent_by_id=actor.id,
        key=key,
        basket=basket,
        montage=montage,
        assigning=assigning,
        late=_pass_window(character),
        summary=joined(", ", map(character.genre.describe, basket)),
    )
    outbox.enqueue(SETTLE, spend_id=add(spend).id)
    return spend


def settle(spend: Spend) -> None:
    """Apply, hold or refuse a queued spend. Safe to call twice."""
    character = lock(spend.character)
    # Order matters to a balance, so earlier spends go first, whichever job a worker took first.
    queued = (
        sa.select(Spend).filter_by(character_id=character.id, outcome=SpendState.QUEUED).where(Spend.id <= spend.id)
    )
    for each in session.scalars(queued.order_by(Spend.id).execution_options(populate_existing=True)).all():
        _conclude(each, approved=False)


def decide(actor: Actor, spend: Spend, *, approve: bool, comment: str = "") -> None:
    """Approve or decline. Approval judges the spend again, so it may still be refused."""
    require_director(actor, spend.character)
    if len(comment) > LONGEST_REASON:
        raise Refused(_("A comment has up to %(most)s characters.", most=LONGEST_REASON), field="comment")
    _lock_if(spend, SpendState.NEEDS_APPROVAL)
    spend.comment, spend.decided_by_id = comment.strip(), actor.id
    if approve:
        _conclude(spend, approved=True)
    else:
        spend.messages = []
        spend.drop(SpendState.DECLINED)
        mails.spend_outcome(spend, balances_of([spend.character])[spend.character_id])


def withdraw(actor: Actor, spend: Spend) -> None:
    require_player(actor, spend.character)
    _lock_if(spend, *WAITING)
    spend.messages = []
    spend.drop(SpendState.WITHDRAWN)


def save_plan(actor: Actor, character: Character, basket: rules.Basket) -> None:
    """Keep a basket for later. It need not be affordable, and reserves nothing."""
    require_player(actor, character)
    require_playable(lock(character))
    character.plan = tidy_basket(character, basket)


def spend_for(actor: Actor, spend_id: int) -> Spend:
    spend = session.get(Spend, spend_id) if 0 < spend_id <= LARGEST_ID else None
    if spend is None or not may_see(actor, spend.character):
        raise NotFound(_("There is no spend with the id %(id)s that is open to you.", id=spend_id))
    return spend


def list_waiting(character: Character) -> Sequence[Spend]:
    return _latest(character, Spend.outcome.in_(WAITING))


def list_unapplied(character: Character) -> Sequence[Spend]:
    """The latest spends that left no ledger entry."""
    return _latest(character, Spend.outcome != SpendState.APPLIED)


def _latest(character: Character, which: sa.ColumnElement[bool]) -> Sequence[Spend]:
    spends = sa.select(Spend).filter_by(character_id=character.id).where(which)
    return session.scalars(spends.order_by(Spend.id.desc()).limit(10)).all()


def awaiting_approval(actor: Actor, scope: Scope) -> sa.Select[Spend]:
    """The approval queue, oldest first."""
    require(actor, scope, *DIRECTING)
    queue = sa.select(Spend).join(Spend.character).where(is_in_scope(scope), Spend.outcome == SpendState.NEEDS_APPROVAL)
    return queue.order_by(Spend.id)


def preview_spend(spend: Spend, sheet: rules.Sheet) -> SpendPreview:
    """What a waiting spend would do to the sheet as it is now."""
    verdict = judge(spend, sheet)
    return SpendPreview(verdict, changes_between(spend.character.genre, sheet, verdict.after))


def judge(spend: Spend, sheet: rules.Sheet, *, approved: bool = False) -> rules.SpendVerdict:
    genre = spend.character.genre
    if spend.assigning:
        return genre.judge_assignment(sheet, spend.basket)
    return genre.judge_spend(sheet, spend.basket, spend.montage, approved)


def tidy_basket(character: Character, basket: rules.Basket, *, assigning: bool = False) -> list[Json]:
    """The basket as the rules write it, without what they ignore. One that is malformed or too long is refused."""
    genre = character.genre
    with bad_input_refused():
        rules.check_basket_size(basket)
        blank = genre.start(creation_of(character))
        verdict = genre.judge_assignment(blank, basket) if assigning else genre.judge_spend(blank, basket)
    tidied = list(verdict.entry.data[verdict.entry.kind])
    check_storable(tidied)
    return tidied


def _checked_montage(montage: str) -> str:
    if len(montage) > MAX_MONTAGE:
        raise Refused(_("A Training Montage has up to %(most)s characters.", most=MAX_MONTAGE), field="montage")
    check_storable(montage)
    return montage.strip()


def _pass_window(character: Character) -> bool:
    """Whether the spend is a late one."""
    if not (closed := spend_windows.closed_for(character.campaign_id)):
        return False
    if not character.late_spend_allowed:
        raise Conflict(
            _(
                "Spending is closed until after %(event)s. Save a plan, or ask the Director for a late spend.",
                event=closed[-1].name,
            )
        )
    character.late_spend_allowed = False
    return True


def _lock_if(spend: Spend, *outcomes: SpendState) -> None:
    lock(spend.character)
    session.refresh(spend)
    if spend.outcome not in outcomes:
        raise Conflict(_("That spend is no longer waiting: %(outcome)s.", outcome=spend.outcome.label.lower()))


def _conclude(spend: Spend, *, approved: bool) -> None:
    # Judged now: the sheet may have changed since the player saw the price.
    sheet = sheet_of(spend.character)
    verdict = judge(spend, sheet, approved=approved)
    spend.summary = joined(", ", (price.name for price in verdict.prices))
    if verdict.problems:
        spend.cost, spend.problems = None, rules.codes(verdict.problems)
        spend.messages = [problem.message for problem in verdict.problems]
        spend.drop(SpendState.REFUSED)
    elif verdict.approvals and not approved:
        spend.outcome, spend.cost, spend.messages = SpendState.NEEDS_APPROVAL, verdict.cost, list(verdict.approvals)
    else:
        spend.outcome, spend.cost, spend.messages = SpendState.APPLIED, verdict.cost, []
        _apply(spend, verdict)
    mails.spend_outcome(spend, verdict.after.balance if spend.outcome is SpendState.APPLIED else sheet.balance)


def _apply(spend: Spend, verdict: rules.SpendVerdict) -> None:
    character, entry = spend.character, verdict.entry
    prices = [{"name": price.name, "cost": price.cost, "note": price.note} for price in verdict.prices]
    data = {**entry.data, "prices": prices, "spend_id": spend.id, "approved": bool(verdict.approvals)}
    line = ledger.NewEntry(character, entry.kind, spend.summary, entry.amount, data, spend.comment, f"spend:{spend.id}")
    plan = list(character.plan)
    for purchase in spend.basket:
        if purchase in plan:
            plan.remove(purchase)
    character.plan = plan
    ledger.append(spend.sent_by_id, [line])
