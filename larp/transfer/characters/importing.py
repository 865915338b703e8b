"""Bringing in a sheet's characters, all of them or none, and taking them out again."""

from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Account, Actor
from larp.casting.models import Placement, Role
from larp.characters import bringing_in, lifecycle
from larp.characters.access import DIRECTING, is_in_scope
from larp.characters.bringing_in import Arrival
from larp.characters.draft_models import SheetDraft
from larp.characters.ledger import lock_all
from larp.characters.models import Appearance, Character
from larp.database import Json, add, lock, session
from larp.events.models import Event, EventState, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration.models import Registration
from larp.story.models import DowntimeMessage
from larp.ties.models import Tie
from larp.transfer import undoing
from larp.transfer.character_models import CharacterImport
from larp.transfer.characters.columns import KIND
from larp.transfer.characters.planning import CharacterChange, CharacterImportPlan, CharacterOutcome, owner_among
from larp.transfer.models import Import, ImportedPerson
from larp.transfer.sheets import remember_columns, store_corrections
from larp.transfer.signup_import import import_sheet

# What other people have built on a character.
_USES = (
    *(Placement.character_id, Role.character_id, SheetDraft.character_id, DowntimeMessage.character_id),
    *(Tie.character_id, Tie.other_character_id),
)


@dataclass(frozen=True)
class UndoneImport:
    staying: list[str]
    """The names of the characters that have been used since."""
    places_stay: bool


def import_characters(actor: Actor, plan: CharacterImportPlan, *, invite: bool = True) -> CharacterImport | None:
    """Carry out a plan made under the event's lock, and give each change its character. None if nothing changed."""
    require(actor, event := plan.event, *DIRECTING)
    if plan.blocking:
        raise Refused(_("%(problem)s Nothing was imported.", problem=plan.blocking[0]))
    if event.state is EventState.ARCHIVED:
        raise Conflict(_("%(event)s is archived, so nobody can be imported into it.", event=event.name))
    signups = plan.players.signups and import_sheet(actor, plan.players.signups.sheet, invite=invite).record
    effects = _write(actor, plan)
    if not (signups or any(effects.values())):
        return None
    audit.record("import.characters", actor.id, event_id=event.id, added=len(effects["added"]))
    return add(
        CharacterImport(
            event_id=event.id,
            actor_id=actor.id,
            signups_id=signups.id if signups else None,
            file_name=plan.file_name[:200],
            answers={key: each.chosen for key, each in plan.questions.asked.items() if each.chosen},
            effects=effects | {"columns": remember_columns(event, KIND, plan.columns.table, plan.columns.corrected)},
        )
    )


def _write(actor: Actor, plan: CharacterImportPlan) -> Json:
    event, emails = plan.event, [each.player.email for each in plan.changes if each.player]
    accounts = dict(session.execute(sa.select(Account.email, Account.id).where(Account.email.in_(emails))).all())

    def arrival(change: CharacterChange) -> Arrival:
        read, player = change.read, change.player
        owner = owner_among(plan, change) if read.owner else None
        assert read.opening, "a row that cannot be read blocks the import"
        player_id = player.account_id or accounts[player.email] if player else None
        whose = owner.existing if owner else None
        return Arrival(read.opening, player_id, read.standing, read.backstory, read.secrets, read.noted, whose)

    lock_all(Character.id.in_([each.existing.id for each in plan.changes if each.existing]))
    corrected = {
        str(each.existing.id): bringing_in.correct(actor, each.existing, arrival(each))
        for each in plan.changes
        if each.existing and each.outcome is CharacterOutcome.CORRECTED
    }
    given = {each.existing.id: arrival(each).player_id for each in plan.changes if each.existing and each.gains_player}
    lifecycle.hand_over(given)
    new = [each for each in plan.changes if each.outcome is CharacterOutcome.NEW]
    for batch in ([each for each in new if not each.read.owner], [each for each in new if each.read.owner]):
        for change, character in zip(batch, bringing_in.bring_in(actor, event, list(map(arrival, batch))), strict=True):
            change.existing = character
    there = set(session.scalars(sa.select(Appearance.character_id).filter_by(event_id=event.id)))
    known = [each.existing for each in plan.changes if each.existing and each.outcome is not CharacterOutcome.LEFT]
    appearing = [each for each in known if each.id not in there and each.owner_id is None]
    lifecycle.add_to_event([*appearing, *(each for each in known if each.id in given)], event)
    return {
        "added": [each.existing.id for each in new if each.existing],
        "corrected": corrected,
        "given": list(given),
        "appearing": [each.id for each in appearing],
    }


def history(event: Event) -> sa.Select[CharacterImport]:
    records = sa.select(CharacterImport).filter_by(event_id=event.id).order_by(CharacterImport.id.desc())
    return records.options(joinedload(CharacterImport.actor))


def undoable(event: Event) -> CharacterImport | None:
    """The event's latest import that stands, since each builds on those before it."""
    return session.scalar(history(event).where(CharacterImport.undone_at.is_(None)).limit(1))


def undo(actor: Actor, record: CharacterImport) -> UndoneImport:
    """Take back all that it did, apart from the characters that have been used since, and their players' places."""
    require(actor, record.event, *DIRECTING)
    event = lock(record.event)
    if undoable(event) is not record:
        raise Conflict(_("Only the latest import can be undone, and only once."))
    signups = session.get(Import, record.signups_id) if record.signups_id else None
    if signups and not signups.undone_at:
        require(actor, event, Staff.ORGANISER)
    effects = record.effects
    characters = lock_all(
        Character.id.in_([*effects["added"], *map(int, effects["corrected"]), *effects["given"]]),
        is_in_scope(event.campaign),
    )
    used = _used(characters, event)
    free = [each for each in characters if each.id not in used]
    for character in (each for each in free if str(each.id) in effects["corrected"]):
        bringing_in.put_back(actor, character, effects["corrected"][str(character.id)])
    lifecycle.hand_over({each.id: None for each in free if each.id in effects["given"]})
    cast = sa.select(Placement.character_id).filter_by(event_id=event.id)
    leaving = Appearance.character_id.in_(set(effects["appearing"]) - used), Appearance.character_id.not_in(cast)
    session.execute(sa.delete(Appearance).filter_by(event_id=event.id).where(*leaving))
    bringing_in.remove([each for each in free if each.id in effects["added"]])
    staying = [each for each in characters if each.id in used]
    undoes_places = signups is not None and undoing.undoable(event) is signups
    if signups and undoes_places:
        theirs = sa.select(Registration.id).where(Registration.account_id.in_([each.player_id for each in staying]))
        noted = sa.delete(ImportedPerson).filter_by(import_id=signups.id)
        session.execute(noted.where(ImportedPerson.registration_id.in_(theirs)))
        undoing.undo(actor, signups)
    store_corrections(event, effects["columns"])
    record.undone_at, record.answers = clock.now(), {}
    record.effects = {"added": effects["added"], "corrected": dict.fromkeys(effects["corrected"])}
    audit.record("import.undone", actor.id, event_id=event.id)
    return UndoneImport([each.name for each in staying], places_stay=bool(signups and not signups.undone_at))


def _used(characters: list[Character], event: Event) -> set[int]:
    """Those that have a history, a part or a tie by now. An owner and its companions stay or go together."""
    ids = {each.id for each in characters}
    used = ids - bringing_in.untouched(characters)
    for column in _USES:
        used.update(key for key in session.scalars(sa.select(column).where(column.in_(ids))) if key)
    elsewhere = sa.select(Appearance.character_id).where(Appearance.event_id != event.id)
    first_here = (
        sa.select(sa.func.min(Appearance.id)).filter_by(event_id=event.id).where(Appearance.character_id.in_(ids))
    )
    used.update(ids & set(session.scalars(elsewhere.where(Appearance.id > first_here.scalar_subquery()))))
    family = session.execute(sa.select(Character.id, Character.owner_id).where(Character.owner_id.in_(ids))).all()
    used.update(owner for key, owner in family if owner and (key in used or key not in ids))
    return used | {key for key, owner in family if owner in used}
