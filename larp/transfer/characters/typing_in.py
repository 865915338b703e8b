"""One character of a running campaign, typed in. It is read as a sheet of one row."""

from collections.abc import Mapping

from larp.accounts.models import Actor
from larp.characters import lifecycle
from larp.characters.access import DIRECTING
from larp.characters.models import LEAD, Character
from larp.database import lock
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.recasting.changing_players import candidates
from larp.transfer.characters.columns import CharacterColumns, choices_for
from larp.transfer.characters.importing import import_characters
from larp.transfer.characters.planning import CharacterChange, CharacterImportPlan, CharacterOutcome, judge_changes
from larp.transfer.characters.players import SheetPlayer
from larp.transfer.characters.rows import RowReader
from larp.transfer.roles.questions import Questions
from larp.transfer.tables import Row, Table


def type_in(
    actor: Actor, event: Event, cells: Mapping[str, str], account_id: int | None = None, *, keep: bool = False
) -> tuple[Character, list[str]]:
    """Bring in the character, and give it with any notes on it. ``cells`` are by what a column would hold."""
    require(actor, lock(event), *DIRECTING)
    labels = {key: label for group in choices_for(event.genre).values() for key, label in group.items()}
    row = Row(1, tuple(cells.values()))
    columns = CharacterColumns(Table(tuple(labels[key] for key in cells), (row,)), list(cells), {}, {})
    plan = CharacterImportPlan(event, cells["character"], columns, Questions({}))
    read = RowReader(event.genre, columns, plan.questions).read(row)
    read.kept = keep
    plan.changes.append(change := CharacterChange(read, _player(actor, event, account_id) if account_id else None))
    judge_changes(actor, plan)
    if blocking := [*read.faults, *plan.blocking]:
        raise Refused(" ".join(dict.fromkeys(each.message.removeprefix(f"{read.name}: ") for each in blocking)))
    if change.outcome is not CharacterOutcome.NEW:
        raise Conflict(_("There is a character called %(name)s already.", name=read.name), field="character")
    if account_id and cells.get("kind", LEAD) == LEAD and lifecycle.active_characters(event.campaign, [account_id]):
        message = _("A player has one Lead at a time, and this one has another. Take that one back first.")
        raise Conflict(message, field="player")
    import_characters(actor, plan)
    assert change.existing, "the import gives each new change its character"
    return change.existing, [each.message for each in plan.problems]


def _player(actor: Actor, event: Event, account_id: int) -> SheetPlayer:
    if (registration := candidates(actor, [event]).get(account_id)) is None:
        raise Refused(_("Choose someone who has signed up."), field="player")
    return SheetPlayer(registration.name, account_id=account_id)
