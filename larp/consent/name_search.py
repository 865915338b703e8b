"""Finding the people whom a typed name may mean. A directory's names, and those looked up in it, are folded."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import cached_property

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.database import session
from larp.events.models import Event, StaffGrant
from larp.foundation.text import fold, one_line
from larp.registration.models import Registration

NEAR = 0.75
MOST_SUGGESTIONS = 5
# How far behind the closest name another may be, in matching words, and still be as good a guess.
AS_CLOSE = 0.3
# A first name in a sentence must be nearer than in a list of names, where every word is meant as one.
NEAR_IN_A_TEXT = 0.8
_BETWEEN_NAMES = re.compile(r"[;/&+、]| (?:and|or|und|oder|och|og|et) ")
_COMMA = re.compile(r"[,，،](?!\s*(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)


def split_names(line: str) -> list[str]:
    """The names on one line, as typed. Two words around a comma stay together, since "Cruz, Juan" may be one."""
    names = []
    for part in _BETWEEN_NAMES.split(one_line(line)):
        listed = [each.strip() for each in _COMMA.split(part) if fold(each)]
        names += [part.strip()] if len(listed) == 2 and " " not in "".join(listed) else listed
    return names


def may_be_several(typed: str) -> bool:
    return bool(_COMMA.search(typed) or _BETWEEN_NAMES.search(typed))


class Directory:
    """Accounts by every name they go by."""

    def __init__(self, names: Iterable[tuple[int, str]]) -> None:
        self.accounts: dict[str, set[int]] = defaultdict(set)
        for account_id, name in names:
            self.accounts[name].add(account_id)

    def exactly(self, typed: str) -> set[int]:
        return self.accounts.get(typed, set())

    def likeness(self, typed: str) -> dict[int, float]:
        """For each account with a name like this one, about how many words the two share."""
        typed_words = _words(typed)
        near = {word: max((_nearness(word, other) for other in typed_words), default=0) for word in self._by_word}
        names = {name for word, score in near.items() if score for name in self._by_word[word]}
        by_name = {name: sum(near[word] for word in _words(name)) for name in names}
        by_name |= {name: len(_words(name)) for name in self._run_together.get("".join(typed_words), ())}
        scores: dict[int, float] = {}
        for name, score in by_name.items():
            scores.update({each: max(score, scores.get(each, 0)) for each in self.accounts[name]})
        return scores

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        return self._names_by(_words)

    @cached_property
    def _run_together(self) -> dict[str, list[str]]:
        return self._names_by(lambda name: ["".join(_words(name))])

    def _names_by(self, keys_of: Callable[[str], list[str]]) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self.accounts:
            for key in filter(None, keys_of(name)):
                names[key].append(name)
        return names

    def suggestions(self, typed: str) -> list[int]:
        """The few accounts with the likest names, the best first."""
        scores = self.likeness(typed)
        return sorted(scores, key=lambda each: (-scores[each], each))[:MOST_SUGGESTIONS]

    def closest(self, typed: str) -> set[int]:
        """Those whom a name most probably means."""
        scores = self.likeness(typed)
        best = max(scores.values(), default=0)
        return self.exactly(typed) or {each for each, score in scores.items() if score >= best - AS_CLOSE}

    def resembling(self, typed: str) -> set[int]:
        """Those whom a name could mean: it has one of their words, or nothing but slips and initials of them."""

        def resembles(words: list[str], typed_words: list[str]) -> bool:
            near = [each for each in typed_words if any(_nearness(each, word) for word in words)]
            rest = set(typed_words).difference(near, (word[0] for word in words))
            return "".join(words) == "".join(typed_words) or bool(near and (not rest or set(near) & set(words)))

        readings = [_words(each) for each in {typed, *_COMMA.split(typed)}]
        return self._whose(lambda name: any(resembles(_words(name), each) for each in readings))

    def mentioned_in(self, text: str) -> set[int]:
        """Those whose whole name is in a text."""
        folded = fold(text)
        return self._whose(lambda name: _holds(folded, name))

    def alluded_to_in(self, text: str) -> set[int]:
        """Those of whose name a text has any part, or whose first name it has with a slip."""
        folded = fold(text)
        written = set(_words(folded))

        def alludes(first: str, *others: str) -> bool:
            parts = [first, *(word for word in others if len(word) > 2)]
            is_misspelt = any(_nearness(first, word) >= NEAR_IN_A_TEXT for word in written if word[0] == first[0])
            return is_misspelt or any(_holds(folded, part) for part in parts if len(part) > 1)

        return self._whose(lambda name: alludes(*_words(name) or [name]))

    def _whose(self, is_wanted: Callable[[str], bool]) -> set[int]:
        return {each for name, account_ids in self.accounts.items() if name and is_wanted(name) for each in account_ids}


def directory(campaign_id: int, only: Iterable[int] | None = None) -> Directory:
    """Everyone who has signed up for one of a campaign's events or is on its staff, or just some of them."""
    registered = sa.select(Registration.account_id, Registration.folded_name, Account.name)
    registered = registered.join(Registration.account).join(Registration.event).where(Event.campaign_id == campaign_id)
    staff = sa.select(Account.id, Account.name).join(StaffGrant, StaffGrant.account_id == Account.id)
    staff = staff.where(StaffGrant.campaign_id == campaign_id)
    if only is not None:
        wanted = Account.id.in_(list(only))
        registered, staff = registered.where(wanted), staff.where(wanted)
    names = [(account_id, fold(name)) for account_id, name in session.execute(staff)]
    for account_id, folded_name, account_name in session.execute(registered):
        names += [(account_id, folded_name), (account_id, fold(account_name))]
    return Directory(names)


def _holds(text: str, name: str) -> bool:
    # Only Latin letters mark a word's edge, because other scripts may be written without spaces.
    return name in text and bool(re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text))


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", name)


def _nearness(word: str, other: str) -> float:
    if word == other:
        return 1 if len(word) > 1 else 0
    if min(len(word), len(other)) >= 3 and (word.startswith(other) or other.startswith(word)):
        return NEAR
    # Most words have too few letters in common to be worth comparing.
    if 2 * (len(word) - len(set(word).difference(other))) < NEAR * (len(word) + len(other)):
        return 0
    ratio = SequenceMatcher(None, word, other).ratio()
    return ratio if ratio >= NEAR else 0
