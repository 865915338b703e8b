"""The factions and kinds of role that a file names and the game lacks, where they are the organiser's own."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches

from larp.casting import groups
from larp.casting.models import Group
from larp.casting.quotas import Key
from larp.casting.roles import RoleDetails
from larp.events.game_words import kind_words
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold, one_line
from larp.transfer.roles.headers import is_word
from larp.transfer.roles.questions import Questions

# No id has a space in it.
ADD, NO_GROUP = "add it", "no group"
_ALIKE = 0.85


class NewGroups:
    """``names`` has those that importing would add, in the file's order."""

    def __init__(self, event: Event, questions: Questions) -> None:
        self._genre, self._questions = event.genre, questions
        self.names: dict[Key, str] = {}
        self._read: dict[tuple[Group, str], str] = {}

    def read(self, group: Group, cell: str) -> str:
        """The id that a cell stands for, or "" for none. A new name is added, unless it may be a slip for another."""
        name = one_line(cell)
        if (group, fold(name)) not in self._read:
            self._read[group, fold(name)] = self._meaning(group, name)
        return self._read[group, fold(name)]

    def without(self, details: RoleDetails) -> RoleDetails:
        """The details as they can be checked before the new groups exist."""
        faction = "" if (Group.FACTION, details.faction) in self.names else details.faction
        archetype = "" if (Group.ARCHETYPE, details.archetype) in self.names else details.archetype
        return replace(details, faction=faction, archetype=archetype)

    def _meaning(self, group: Group, name: str) -> str:
        known = {each.id: each.name for each in groups.groups_in(self._genre, group)}
        known |= {key: added for (its, key), added in self.names.items() if its is group}
        ids = {fold(each): key for key, each in known.items()}
        if fold(name) in ids or not fold(name) or is_word("no", name):
            return ids.get(fold(name), "")
        if len(name) > groups.LONGEST_GROUP_NAME:
            raise Refused(_("Use up to %(most)s characters.", most=groups.LONGEST_GROUP_NAME), field=group)
        # Taking a slip for a second faction could seat together two players who are kept apart.
        near = get_close_matches(_bare(name), {_bare(each): each for each in ids}, n=1, cutoff=_ALIKE)
        answer = self._ask(group, name, known, likely=None if near else ADD)
        if answer is None:
            other = next(each for each in known.values() if _bare(each) == near[0])
            message = _(
                "“%(name)s” is much like “%(other)s”. Say whether it is that one, or “add it”.", name=name, other=other
            )
            raise Refused(message, field=group)
        if answer != ADD:
            return "" if answer == NO_GROUP else answer
        if len(known) >= groups.MOST_GROUPS:
            raise Refused(_("The list holds up to %(most)s.", most=groups.MOST_GROUPS), field=group)
        key = groups.new_group_id(self._genre, name, [key for _group, key in self.names])
        self.names[group, key] = name
        return key

    def _ask(self, group: Group, name: str, known: Mapping[str, str], *, likely: str | None) -> str | None:
        options = {ADD: _("Add it"), **known, NO_GROUP: _("None")}
        meanings = {"add": ADD, "none": NO_GROUP} | {fold(each): key for key, each in known.items()}
        many = _("factions") if group is Group.FACTION else kind_words(self._genre).many
        question = _("These are not among your %(groups)s. Add them?", groups=many)

        def understand(answer: str) -> str | None:
            return answer if answer in options else meanings.get(fold(answer))

        return self._questions.ask(name, question, lambda: options, understand, group, likely)


def _bare(name: str) -> str:
    return fold(name).removeprefix("the ")
