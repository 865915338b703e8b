"""What the kitchen and the medic need to know of those who are coming."""

from collections import Counter
from dataclasses import dataclass

from larp.accounts.models import Actor
from larp.events.models import Event
from larp.events.rights import Privacy, open_answers
from larp.foundation.text import fold
from larp.registration.models import Registration, Status
from larp.roster.columns import RosterColumn
from larp.roster.filters import RosterFilter
from larp.roster.listing import Roster, RosterRow


@dataclass(frozen=True)
class CareList:
    columns: list[RosterColumn]
    # Only those who have said something.
    lines: list[RosterRow]
    coming: int

    def tally(self, column: RosterColumn) -> list[tuple[str, int]]:
        """Whole answers, counted. None is split or merged: "no nuts, or soy" is not two diets."""
        texts = [text for line in self.lines if (text := line.text(column))]
        spelling = {fold(text): text for text in reversed(texts)}
        return [(spelling[folded], count) for folded, count in Counter(map(fold, texts)).most_common()]


def kitchen_list(actor: Actor, event: Event) -> CareList:
    open_answers(actor, event, Privacy.DIET)
    return _care_list(Roster(actor, event), (), (Privacy.DIET,))


def medic_list(actor: Actor, event: Event) -> CareList:
    roster = Roster(actor, event)
    roster.shown_columns(RosterFilter(column=("health",)))
    return _care_list(roster, ("born", "room"), (Privacy.HEALTH, Privacy.DIET, Privacy.ACCESS))


def _care_list(roster: Roster, beside: tuple[str, ...], kinds: tuple[Privacy, ...]) -> CareList:
    told = [column for kind in kinds for column in roster.columns.values() if column.privacy is kind]
    columns = roster.shown_columns(RosterFilter(column=(*beside, *(column.key for column in told))))
    lines = roster.lines(columns, [Registration.status == Status.CONFIRMED])
    return CareList(columns, [line for line in lines if any(map(line.text, told))], len(lines))
