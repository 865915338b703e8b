"""Working on a sheet in the builder. The last approved one stays in force meanwhile."""

import json

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.characters import portraits, rebuilds
from larp.characters.access import is_in_scope, plays, require_builder
from larp.characters.draft_models import DraftStage, SheetDraft
from larp.characters.drafts_after_casting import SET_BY_ROLE
from larp.characters.game_parts import builder_of, suggester_of
from larp.characters.lifecycle import events_of
from larp.characters.models import LEAD, Character, Standing, marked_by_play
from larp.characters.rule_refusals import bad_input_refused, check_storable
from larp.characters.sheets import creation_of
from larp.characters.spend_windows import TO_COME
from larp.database import Json, add, lock, session
from larp.events.rights import Scope
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from rules.content_limits import Limits

LONGEST_BACKSTORY = 20_000
LARGEST_CREATION = 100_000


def why_closed(actor: Actor, character: Character) -> str:
    """Why the actor cannot change the creation choices now. Empty when they can."""
    if character.standing is not Standing.ACTIVE:
        return _("This character has left play, so the sheet is closed.")
    if character.may_rebuild if plays(actor, character) else character.rebuild_allowed or not character.has_played:
        return ""
    if character.has_played:
        return _("This character is in play, and now grows by spending. The Director can allow a rebuild.")
    return _("This character was written for its role. The Director can allow a rebuild.")


def fixed_choices(character: Character) -> tuple[str, ...]:
    """Name the choices that casting has fixed: another Archetype or faction could break a quota or a limit."""
    if character.creation is None or character.kind != LEAD:
        return ()
    if character.written:
        return (*SET_BY_ROLE, "house") if character.creation.get("house") else SET_BY_ROLE
    cast = character.player_id is not None and any(event.state in TO_COME for event in events_of(character))
    return SET_BY_ROLE if cast else ()


def saved_draft(actor: Actor, character: Character) -> SheetDraft | None:
    require_builder(actor, character)
    own = sa.select(SheetDraft).filter_by(character_id=character.id, player_id=_author(actor, character))
    return session.scalar(own.execution_options(populate_existing=True))


def choices_in(character: Character, draft: SheetDraft | None) -> Json:
    """What the builder shows: the draft's choices, or the approved ones until there is a draft."""
    return (
        with_fixed_choices(character, draft.creation, staff=draft.player_id is None)
        if draft
        else _starting_point(character)
    )


def with_fixed_choices(character: Character, creation: Json, *, staff: bool) -> Json:
    """Return the creation with the choices that the builder may not change put back."""
    given = _given(character)
    keys = {"genre", "kind", *fixed_choices(character), *(() if staff and creation.get("budget") else ("budget",))}
    free = {key: value for key, value in creation.items() if key not in keys}
    return free | {key: value for key, value in given.items() if key in keys}


def open_draft(actor: Actor, character: Character) -> SheetDraft:
    """The actor's draft, locked for a change. The first change makes it."""
    draft = saved_draft(actor, lock(character))
    builder_of(character.genre)
    if reason := why_closed(actor, character):
        raise Conflict(reason)
    if draft and draft.stage is DraftStage.SUBMITTED:
        raise Conflict(_("This sheet is with the Director. Take it back to change it."))
    author, creation = _author(actor, character), _starting_point(character)
    return draft or add(SheetDraft(character=character, player_id=author, stage=DraftStage.DRAFT, creation=creation))


def save_choices(actor: Actor, character: Character, creation: Json, page: str = "") -> None:
    """Keep choices, legal or not, as long as they are well formed. ``page`` names the page that they come from."""
    if creation != choices_in(character, saved_draft(actor, lock(character))):
        put_choices(draft := open_draft(actor, character), creation)
        draft.saved_from = page


def put_choices(draft: SheetDraft, creation: Json) -> None:
    character = draft.character
    creation = with_fixed_choices(character, creation, staff=draft.player_id is None)
    with bad_input_refused():
        character.genre.judge_creation(creation)
    check_size(creation, LARGEST_CREATION)
    draft.creation, draft.before_suggestion, draft.saved_from = creation, None, ""
    if character.creation is None and draft.player_id == character.player_id:
        character.name = creation.get("name") or _en("Unnamed")


def check_size(value: object, most: int) -> None:
    try:
        size = len(json.dumps(value, allow_nan=False, ensure_ascii=False))
    except (ValueError, RecursionError):
        raise Refused(_("This holds a number that is not finite, or is nested too deeply.")) from None
    if size > most:
        raise Refused(_("This is too long for a sheet, which holds %(most)s characters.", most=most))
    check_storable(value)


def save_backstory(actor: Actor, character: Character, text: str, page: str = "") -> None:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > LONGEST_BACKSTORY:
        over = len(text) - LONGEST_BACKSTORY
        raise Refused(_("A backstory has up to %(most)s characters. Cut %(over)s.", most=LONGEST_BACKSTORY, over=over))
    check_storable(text)
    draft = saved_draft(actor, character)
    if text != (draft.story if draft else character.backstory):
        draft = open_draft(actor, character)
        draft.backstory, draft.saved_from = text, page


def suggest(actor: Actor, character: Character, seed: str, limits: Limits) -> None:
    """Finish the sheet around what is chosen. Asked again before any edit, it starts from the same choices."""
    draft = open_draft(actor, character)
    chosen = choices_in(character, draft) if draft.before_suggestion is None else draft.before_suggestion
    with bad_input_refused():
        put_choices(draft, suggester_of(character.genre).suggest(chosen, seed, limits))
    draft.before_suggestion = chosen


def undo_suggestion(actor: Actor, character: Character) -> None:
    draft = open_draft(actor, character)
    if draft.before_suggestion is not None:
        put_choices(draft, draft.before_suggestion)


def clear(actor: Actor, character: Character) -> None:
    """Start from a blank sheet."""
    draft = open_draft(actor, character)
    put_choices(draft, {})
    draft.history = []


def discard(actor: Actor, character: Character) -> bool:
    """Drop the actor's draft. Says whether the character, never approved and theirs alone, went with it."""
    if draft := saved_draft(actor, lock(character)):
        session.delete(draft)
        session.flush()
    theirs = character.player_id == _author(actor, character) and not character.written
    if character.creation is not None or not theirs:
        return False
    portraits.remove(actor, character)
    session.delete(character)
    return True


def is_current() -> sa.ColumnElement[bool]:
    """A condition for the drafts that could still be approved. The query must join ``Character``."""
    theirs = SheetDraft.player_id.is_(None) | (SheetDraft.player_id == Character.player_id)
    return (SheetDraft.character_id == Character.id) & theirs & (Character.standing == Standing.ACTIVE)


def is_unfinished(scope: Scope) -> sa.ColumnElement[bool]:
    """The characters with no approved sheet, or with a rebuild that is submitted or can still be."""
    played = Character.in_play | marked_by_play(Character.id)
    still_open = (SheetDraft.stage == DraftStage.SUBMITTED) | ~played | Character.rebuild_allowed
    pending = Character.creation.is_(None) | sa.exists().where(is_current(), still_open)
    return is_in_scope(scope) & (Character.standing == Standing.ACTIVE) & pending


def _author(actor: Actor, character: Character) -> int | None:
    return character.player_id if plays(actor, character) else None


def _starting_point(character: Character) -> Json:
    return _given(character) if character.creation is None else rebuilds.starting_point(character)


def _given(character: Character) -> Json:
    if character.creation is not None:
        return creation_of(character)
    kind = {} if character.kind == LEAD else {"kind": character.kind}
    return builder_of(character.genre).fill({"genre": character.genre.id, **kind}, {})
