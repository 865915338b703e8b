"""A plan for importing roles, in words: what each role has now, and what it would have."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from larp.casting import content, quotas, roles
from larp.casting.models import Group
from larp.casting.role_fields import fields_of
from larp.casting.roles import RoleDetails
from larp.events.game_words import kind_words
from larp.foundation.i18n import _, _l, ngettext
from larp.ties.tie_writing import TieDetails
from larp.transfer.roles.planning import RoleChange, RoleImportPlan
from larp.transfer.roles.tie_changes import read_by_first

OUTCOMES = {"new": _l("New"), "changed": _l("Changed"), "unchanged": _l("Unchanged")}


class Difference(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class RoleDifferences:
    title: str
    # One of `OUTCOMES`.
    outcome: str
    differences: list[Difference]
    # None for a role that is not in the file, and is touched only through a tie.
    change: RoleChange | None


def differences_in(plan: RoleImportPlan) -> list[RoleDifferences]:
    """List what would change: for every role in the files, then for those whose side of a tie changes."""
    wording, found = _Wording(plan), []
    tied = wording.ties()
    for key, change in plan.roles.items():
        before, after = wording.role(change.before), wording.role(change.after)
        listed = [Difference(label, before.get(label, ""), after.get(label, "")) for label in after | before]
        listed = [each for each in listed if each.before != each.after] + (
            tied.pop(key[0], []) if len(key) == 1 else []
        )
        if change.role and change.role.character and roles.needs_new_sheet(plan.event, change.role, change.after):
            listed.append(Difference(_("Sheet"), "", _("A new suggestion")))
        outcome = "new" if change.role is None else "changed" if listed else "unchanged"
        title = change.after.name or " · ".join(
            filter(None, (after[kind_words(plan.event.genre).label], after[_("Faction")]))
        )
        found.append(RoleDifferences(title, outcome, listed, change))
    return found + [RoleDifferences(plan.names[key], "changed", listed, None) for key, listed in tied.items() if listed]


def notes_on(plan: RoleImportPlan) -> list[str]:
    """What whoever imports should know, though nothing is wrong."""
    notes, known = [], {each.title: each.for_player for each in fields_of(plan.event)}
    news = {title: for_player for title, for_player in plan.fields.items() if known.get(title) != for_player}
    if titles := [title for title, for_player in news.items() if for_player]:
        notes.append(_("Each player will read these fields of their own role: %(titles)s.", titles=", ".join(titles)))
    if titles := [title for title, for_player in news.items() if not for_player]:
        notes.append(_("These fields are kept for staff, and are in no packet: %(titles)s.", titles=", ".join(titles)))
    for group, label in ((Group.FACTION, _("Factions")), (Group.ARCHETYPE, kind_words(plan.event.genre).labels)):
        if added := [name for (its, _key), name in plan.new_groups.names.items() if its is group]:
            notes.append(_("%(groups)s that this adds: %(names)s.", groups=label, names=", ".join(added)))
    given = {key[0] for key in plan.roles}
    absent = [name for key, name in plan.names.items() if key not in given]
    if absent and len(absent) < len(given) and not plan.blocked:
        message = ngettext(
            "%(num)s role is not in the file, and stays. If you renamed it, remove it on its page: %(names)s.",
            "%(num)s roles are not in the file, and stay. If you renamed one, remove it on its page: %(names)s.",
            len(absent),
            names=", ".join(absent[:20]) + ", …" * (len(absent) > 20),
        )
        notes.append(message)
    return notes


class _Wording:
    def __init__(self, plan: RoleImportPlan) -> None:
        self._plan = plan
        self._groups, self._topics = (
            quotas.group_names(plan.event.genre) | plan.new_groups.names,
            content.topic_names(plan.event),
        )

    def role(self, details: RoleDetails | None) -> dict[str, str]:
        if details is None:
            return {}
        return {
            _("Name"): details.name,
            _("Faction"): self._groups.get((Group.FACTION, details.faction), ""),
            _("House"): self._groups.get(quotas.house_key(details.faction, details.house), ""),
            kind_words(self._plan.event.genre).label: self._groups.get((Group.ARCHETYPE, details.archetype), ""),
            _("Seats"): "" if details.written or details.seats is None else str(details.seats),
            _("Need"): str(details.need.label) if details.need else "",
            _("Writer"): details.writer,
            _("Status"): details.status,
            _("Content"): ", ".join(content.describe_content(details.content, self._topics)),
            _("Teaser"): details.teaser,
            _("Backstory"): details.backstory,
            _("Secrets"): details.secrets,
        } | {f"“{title}”": text for title, text in details.fields.items()}

    def ties(self) -> dict[str, list[Difference]]:
        """By the folded name of the role that reads them."""
        found: dict[str, list[Difference]] = defaultdict(list)
        for change in self._plan.ties:
            one, other = change.pair
            found[one] += self._side(other, change.before, change.after)
            found[other] += self._side(one, *(each and each.reversed() for each in (change.before, change.after)))
        return found

    def _side(self, other: str, before: TieDetails | None, after: TieDetails | None) -> Iterator[Difference]:
        if (old := self._tie(before)) != (new := self._tie(after)):
            yield Difference(_("Tie to %(name)s", name=self._plan.names[other]), old, new)

    def _tie(self, details: TieDetails | None) -> str:
        if details is None:
            return ""
        text = read_by_first(details)
        words = _("(Does not know of it)") if text is None else text or _("(No words)")
        return " · ".join([words, *content.describe_content(details.content, self._topics)])
