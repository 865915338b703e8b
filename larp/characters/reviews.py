"""Submitting a draft sheet, and the Director's approving it or returning it with notes."""

import sqlalchemy as sa
from sqlalchemy.orm import contains_eager

import rules
from larp import audit
from larp.accounts.models import HOST, Actor
from larp.characters import drafts, ledger, lifecycle, mails, originals, rebuilds, starting
from larp.characters.access import DIRECTING, is_in_scope, may_direct, require_director, require_player
from larp.characters.draft_models import DraftStage, SheetDraft
from larp.characters.models import Character
from larp.characters.rule_refusals import bad_input_refused, check_storable, refuse_for
from larp.characters.sheet_changes import SheetChange, changes_between
from larp.characters.sheets import creation_of, entries_of, sheet_of
from larp.database import Json, lock, session
from larp.events.rights import Scope, require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint
from rules.genre import unreversed

LONGEST_NOTES = 4000


def submit(actor: Actor, character: Character) -> None:
    """Send a player's draft to the Director. One that the staff made is approved at once."""
    if (sent := drafts.saved_draft(actor, lock(character))) and sent.stage is DraftStage.SUBMITTED:
        return
    draft = drafts.open_draft(actor, character)
    _check(draft)
    if draft.player_id is None:
        _bring_into_force(actor, draft)
        mails.sheet_changed(character)
    else:
        draft.stage, draft.submitted_at, draft.before_suggestion = DraftStage.SUBMITTED, clock.now(), None
        _log("character.submit", actor, character)
        mails.sheet_submitted(character, draft.creation["name"])


def withdraw(actor: Actor, character: Character) -> None:
    require_player(actor, character)
    draft = drafts.saved_draft(actor, lock(character))
    if draft is None or draft.stage is not DraftStage.SUBMITTED:
        raise Conflict(_("This sheet is no longer with the Director."))
    draft.stage = DraftStage.DRAFT


def players_draft(actor: Actor, character: Character) -> SheetDraft | None:
    require_director(actor, character)
    theirs = drafts.is_current(), Character.id == character.id, SheetDraft.player_id.is_not(None)
    return session.scalar(sa.select(SheetDraft).where(*theirs).execution_options(populate_existing=True))


def digest_of_draft(draft: SheetDraft) -> str:
    """Return a digest of the draft that the Director is shown, so that no other is approved in its place."""
    return fingerprint([draft.id, draft.creation, draft.story])


def decide(actor: Actor, character: Character, mark: str, *, approve: bool, notes: str = "") -> None:
    require_director(actor, character)
    notes = notes.strip()
    if len(notes) > LONGEST_NOTES:
        raise Refused(_("Notes have up to %(most)s characters.", most=LONGEST_NOTES), field="notes")
    check_storable(notes)
    draft = players_draft(actor, lock(character))
    if draft is None or draft.stage is not DraftStage.SUBMITTED:
        raise Conflict(_("This sheet is no longer waiting. It was decided, or its player took it back."))
    if mark != digest_of_draft(draft):
        raise Conflict(_("The player has changed this sheet since you opened it. Read it again."))
    if approve:
        _check(draft)
        _bring_into_force(actor, draft)
        mails.sheet_approved(character, notes)
    elif notes:
        draft.stage, draft.notes = DraftStage.RETURNED, notes
        # It was sent in time, so a check-in since then must not stop the player from mending it.
        character.rebuild_allowed = character.rebuild_allowed or not character.may_rebuild
        _log("character.return", actor, character)
        mails.sheet_returned(character, notes)
    else:
        raise Refused(_("Say what the player should change."), field="notes")


def list_drafts(actor: Actor, scope: Scope, *stages: DraftStage) -> sa.Select[SheetDraft]:
    """Drafts at these stages, the longest waiting first."""
    require(actor, scope, *DIRECTING)
    found = (
        sa.select(SheetDraft)
        .join(Character)
        .where(drafts.is_current(), is_in_scope(scope), SheetDraft.stage.in_(stages))
    )
    found = found.options(contains_eager(SheetDraft.character).joinedload(Character.player))
    return found.order_by(SheetDraft.submitted_at.nulls_last(), SheetDraft.id)


def changes_in(character: Character, creation: Json) -> list[SheetChange]:
    """How these choices differ from the approved ones."""
    if character.creation is None:
        return []
    genre = character.genre
    before, after = genre.start(creation_of(character)), genre.start(creation)
    old, new = (
        {_("Name"): view.name} | {fact.label: fact.value for fact in view.facts}
        for view in map(genre.view, (before, after))
    )
    facts = [SheetChange(name, old.get(name, ""), new.get(name, "")) for name in new | old]
    return [fact for fact in facts if fact.before != fact.after] + changes_between(genre, before, after)


def refund_for(character: Character, creation: Json) -> int:
    """What approving these choices would give back."""
    if character.creation is None or not rebuilds.is_rebuild(character, creation):
        return 0
    opening = rebuilds.opening_after(character, creation_of(character), creation)
    undone = (rules.EntryKind.SPEND, rules.EntryKind.OPENING)
    paid = sum(entry.amount for entry in unreversed(entries_of(character)) if entry.kind in undone)
    return (opening.amount if opening else 0) - paid


def replay_imported_history(draft: SheetDraft) -> rules.FileReport:
    """Return the rules' report on the draft together with the history that was imported for it."""
    character = draft.character
    with bad_input_refused():
        return rules.check_file(drafts.choices_in(character, draft) | {"history": draft.history}, character.genre)


def _check(draft: SheetDraft) -> None:
    character = draft.character
    creation = drafts.choices_in(character, draft)
    refuse_for(character.genre.judge_creation(creation).problems)
    if not creation.get("name"):
        raise Refused(_("Give the character a name first."))
    if character.creation is None:
        starting.check_room_for(character)


def _bring_into_force(actor: Actor, draft: SheetDraft) -> None:
    character = draft.character
    creation = drafts.choices_in(character, draft)
    original = originals.as_written(character) if character.written and draft.player_id else None
    # A new backstory or new details alone are no rebuild, and must not undo what was bought.
    if character.creation is None or rebuilds.is_rebuild(character, creation):
        history = replay_imported_history(draft).entries if draft.history else None
        # The right is already checked, and a caster has it for a written character.
        director = actor if may_direct(actor, character) else HOST
        lifecycle.install_creation(director, character, creation, history, drawn_at=draft.created_at)
    else:
        details = rebuilds.merged_details(character, creation, draft.created_at)
        ledger.append(actor.id, rebuilds.details_lines(character, sheet_of(character), details))
    character.backstory, character.rebuild_allowed = draft.story, False
    if original:
        originals.keep_original(character, original)
    session.delete(draft)
    _log("character.approve", actor, character)


def _log(action: str, actor: Actor, character: Character) -> None:
    audit.record(action, actor.id, subject_id=character.player_id, campaign_id=character.campaign_id, id=character.id)
