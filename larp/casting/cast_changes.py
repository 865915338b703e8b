"""What publishing a cast would change, and what stands in its way."""

from collections.abc import Sequence
from dataclasses import dataclass

from larp.casting.drafts import is_stale
from larp.casting.explanations import describe_reasons
from larp.casting.flag_clashes import awaits_choice
from larp.casting.models import Draft
from larp.casting.role_summaries import RoleSummary
from larp.casting.snapshot import Cast, Snapshot
from larp.consent.flags import has_unseen
from larp.events.models import Event, EventState, Staff
from larp.events.rights import accounts_with_role
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint

MOST_REASONS = 8


class EmptyRoles(Conflict):
    """The act leaves out roles that the story needs. It goes ahead when asked for again with a yes."""


@dataclass(frozen=True)
class CastChange:
    """One person who would be told. Where the two roles are the same, only their ties change."""

    player: int
    old_role: int | None
    new_role: int | None
    ties: list[str]

    @property
    def moves(self) -> bool:
        return self.old_role != self.new_role


def changes_of(snapshot: Snapshot, cast: Cast) -> list[CastChange]:
    holder = {role: player for player, role in cast.items()}
    changes = []
    for player in sorted(cast.keys() | snapshot.published.keys()):
        old_role, told = snapshot.published.get(player, (None, []))
        role = cast.get(player)
        tied = snapshot.parts[role].told_ties if role else {}
        ties = sorted(f"{tie}:{holder[other]}" for other, tie in tied.items() if other in holder)
        if (role, ties) != (old_role, told):
            changes.append(CastChange(player, old_role, role, ties))
    return changes


def digest_of_changes(snapshot: Snapshot, cast: Cast, changes: Sequence[CastChange]) -> str:
    """Return a digest of the changes that a caster reviewed, so that exactly those are published."""
    parts = (snapshot.parts[change.new_role] for change in changes if change.new_role)
    brought = (snapshot.entrants[change.player].brought for change in changes if change.player in snapshot.entrants)
    empty = [(part.id, part.need) for part in snapshot.unplayed(cast)]
    return fingerprint([changes, [(part.faction, part.archetype) for part in parts], list(brought), empty])


def titles_of(parts: Sequence[RoleSummary]) -> str:
    """Name the first few of these roles in one line, each with how much the story needs it."""
    titles = [f"{part.title} ({str(part.need.label).lower()})" for part in parts[:MOST_REASONS]]
    rest = len(parts) - len(titles)
    return ", ".join([*titles, _("and %(count)s more", count=rest)] if rest else titles)


def is_over(event: Event) -> bool:
    return event.state in (EventState.PLAYED, EventState.ARCHIVED)


def reasons_not_to_publish(event: Event, draft: Draft, snapshot: Snapshot, cast: Cast) -> list[str]:
    """Return a sentence for each reason why the draft cannot be published."""
    found = []
    if awaits_choice(event, snapshot.undecided) or has_unseen(event):
        desk = event.url("/safety")
        found.append(_("The safety team or the second contact has something to look at first, on %(desk)s.", desk=desk))
        if not accounts_with_role(event, Staff.SAFETY):
            found.append(_("Nobody is on the safety team yet: an organiser can give someone that role under Staff."))
    if is_over(event) and snapshot.published:
        found.append(_("The event is closed, so its cast stays as it was played."))
    if is_stale(draft, snapshot):
        found.append(_("The players or their answers have changed since this trial cast was made. Update it first."))
    return found + describe_reasons(snapshot, snapshot.violations(cast))[:MOST_REASONS]
