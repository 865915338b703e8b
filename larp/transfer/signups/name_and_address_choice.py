"""Choosing, among a sheet's names and addresses, the attendee's own and the name that they go by."""

import re
from collections.abc import Collection, Mapping
from enum import IntEnum

from larp.transfer.signups.cell_kinds import is_written_like_a_name, mostly
from larp.transfer.signups.column_targets import IGNORED, SignupField, Target
from larp.transfer.signups.headers import BY_KEYWORD, BY_VALUES, EXACT, Guess
from larp.transfer.signups.words import fold, means, mentions
from larp.transfer.tables import Table

GUESSED_FIELDS = (
    SignupField.NAME,
    SignupField.GIVEN_NAME,
    SignupField.FAMILY_NAME,
    SignupField.EMAIL,
    SignupField.BUYER_EMAIL,
)
_SAMPLE_ROWS = 200


class ColumnOwner(IntEnum):
    """Whose name or address a column holds. The highest is used."""

    BUYER = 0
    ACCOUNT = 1
    LEGAL = 2
    NICKNAME = 3
    PLAIN = 4
    ATTENDEE = 5
    GOES_BY = 6
    SAID = 7


class IdentityColumns:
    """Settles the columns that were guessed to be names or addresses. Those in `said` stay as they are."""

    def __init__(self, table: Table, guesses: Mapping[int, Guess], said: Collection[int]) -> None:
        self._table, self._guesses, self._said = table, guesses, said
        self._fields = {index: guess.target.field for index, guess in guesses.items()}
        self._whose = {index: self._judge(index) for index in guesses}
        self.targets = {index: guesses[index].target if index in said else IGNORED for index in guesses}
        self.rivals: list[int] = []
        """Columns that may as well hold the name as the one that was chosen."""
        self.is_formal = False
        """Whether only a legal name, or an account's, was found."""
        self._choose_addresses()
        self._find_lone_half()
        self._choose_names()

    def _judge(self, index: int) -> ColumnOwner:
        header = self._table.headers[index]
        own = re.sub(r"\(.*", "", header) or header
        if mentions("goes-by", own) or (self._guesses[index].sureness == EXACT + 1 and not means("attendee", header)):
            return ColumnOwner.GOES_BY
        if self._is_the_accounts(index):
            return ColumnOwner.ACCOUNT
        if self._fields[index] is SignupField.BUYER_EMAIL or mentions("buyer", own):
            return ColumnOwner.BUYER
        # "Name (the one you go by, not your legal name)"
        if mentions("goes-by", header) and not mentions("legal", own):
            return ColumnOwner.GOES_BY
        if mentions("legal", header):
            return ColumnOwner.LEGAL
        if mentions("nickname", own):
            return ColumnOwner.NICKNAME
        return ColumnOwner.ATTENDEE if mentions("attendee", own) and not means("attendee", own) else ColumnOwner.PLAIN

    def _is_the_accounts(self, index: int) -> bool:
        """Microsoft Forms puts the address and name of whoever is signed in after the time, and numbers their twins."""
        headers = [fold(header) for header in self._table.headers]
        before = index - (1 if self._fields[index] is SignupField.EMAIL else 2)
        is_placed = before >= 0 and self._fields.get(before + 1) is SignupField.EMAIL
        if is_placed and (means("completion-time", headers[before]) or (before == 2 and headers[0] == "id")):
            return True
        return not {f"{headers[index]}1", f"{headers[index]}2"}.isdisjoint(headers)

    def _rank(self, index: int) -> ColumnOwner:
        return ColumnOwner.SAID if index in self._said else self._whose[index]

    def _candidates(self, *fields: SignupField) -> list[int]:
        """The best first."""

        def merit(index: int) -> tuple[bool, bool, ColumnOwner, int]:
            # An empty column of attendees' addresses still tells that the other one is the buyers'.
            is_telling = self._fields[index] is SignupField.EMAIL and self._whose[index] is ColumnOwner.ATTENDEE
            is_filled = index in self._table.filled_columns or is_telling
            return index in self._said, is_filled, self._rank(index), self._guesses[index].sureness

        return sorted((index for index, field in self._fields.items() if field in fields), key=merit, reverse=True)

    def _place(self, index: int, field: SignupField) -> None:
        if index not in self._said and Target(field) not in self.targets.values():
            self.targets[index] = Target(field)

    def _choose_addresses(self) -> None:
        candidates = self._candidates(SignupField.EMAIL, SignupField.BUYER_EMAIL)
        for index in candidates:
            if self._rank(index) is not ColumnOwner.BUYER:
                self._place(index, SignupField.EMAIL)
        # With no address of their own, an attendee has the buyer's. Two on one address are asked about.
        for index in candidates[:1]:
            self._place(index, SignupField.EMAIL)
        for index in candidates:
            is_known = self._whose[index] <= ColumnOwner.ACCOUNT or self._guesses[index].sureness > BY_KEYWORD
            if self.targets[index] == IGNORED and is_known:
                self._place(index, SignupField.BUYER_EMAIL)

    def _find_lone_half(self) -> None:
        """ "Name" beside "Vorname" is a family name, and "Nombre" beside "Apellidos" a given one."""
        for index in self._candidates(SignupField.NAME):
            alike = self._candidates(SignupField.GIVEN_NAME, SignupField.FAMILY_NAME)
            halves = [each for each in alike if self._whose[each] == self._whose[index]]
            header = self._table.headers[index]
            if len(halves) != 1 or index in self._said or (" " in fold(header) and not mentions("attendee", header)):
                continue
            pairs = zip(self._table.column(halves[0]), self._table.column(index), strict=True)
            if not any(half and half in whole for half, whole in pairs):
                is_given = self._fields[halves[0]] is SignupField.GIVEN_NAME
                self._fields[index] = SignupField.FAMILY_NAME if is_given else SignupField.GIVEN_NAME

    def _choose_names(self) -> None:
        usable = [
            index
            for index in self._candidates(SignupField.NAME, SignupField.GIVEN_NAME, SignupField.FAMILY_NAME)
            if self._rank(index) is not ColumnOwner.BUYER
        ]
        usable = [index for index in usable if index in self._said or not self._holds_codes(index)] or usable
        if not usable:
            return
        # Of equals, a whole name comes before its halves.
        best = max(usable[:1] + [each for each in usable if self._is_equal(each, usable[0])], key=self._is_whole)
        self.is_formal = self._rank(best) <= ColumnOwner.LEGAL
        if self._fields[best] is SignupField.NAME:
            self._place(best, SignupField.NAME)
        for index in (each for each in usable if each != best or not self._is_whole(best)):
            if self._may_stand_in(index, best):
                self._place_spare(index)
        if self._rank(best) is not ColumnOwner.SAID:
            self.rivals = [index for index in usable if self._is_rival(index, best)]

    def _is_whole(self, index: int) -> bool:
        return self._fields[index] is SignupField.NAME

    def _is_equal(self, index: int, other: int) -> bool:
        is_sure = self._guesses[index].sureness > BY_KEYWORD and index in self._table.filled_columns
        return is_sure and self._rank(index) == self._rank(other)

    def _may_stand_in(self, index: int, best: int) -> bool:
        """Whether it is the same person's, and so will do where the best column is blank."""
        whose = self._whose[index]
        if self._is_whole(index) and whose is ColumnOwner.PLAIN and self._guesses[index].sureness <= BY_KEYWORD:
            return False
        if not self._is_whole(index) and whose == self._whose[best]:
            return True
        # Beside an attendee's name, a plain one is the buyer's.
        has_attendee = ColumnOwner.ATTENDEE in (
            self._whose[each] for each in self._candidates(SignupField.NAME, SignupField.GIVEN_NAME)
        )
        is_theirs = whose is ColumnOwner.ATTENDEE or (whose is ColumnOwner.PLAIN and not has_attendee)
        is_other_half = not self._is_whole(best) and self._fields[index] not in (SignupField.NAME, self._fields[best])
        return whose is ColumnOwner.LEGAL or (is_theirs and (self._whose[best] is ColumnOwner.GOES_BY or is_other_half))

    def _place_spare(self, index: int) -> None:
        if self._is_whole(index):
            self._place(index, SignupField.LEGAL_NAME)
            return
        self._place(index, self._fields[index])
        if self.targets[index] == IGNORED and self._fields[index] is SignupField.GIVEN_NAME:
            self._place(index, SignupField.LEGAL_GIVEN_NAME)

    def _is_rival(self, index: int, best: int) -> bool:
        if index == best or index in self._said or self.targets[index] != IGNORED:
            return False
        is_vague = self._whose[index] is ColumnOwner.PLAIN and BY_VALUES < self._guesses[index].sureness <= BY_KEYWORD
        if not is_vague and self._whose[index] != self._whose[best]:
            return False
        chosen = [each for each, target in self.targets.items() if target != IGNORED and "name" in target.field]
        return any(
            not set(fold(cell).split()) <= set(fold(" ".join(row.cells[each] for each in chosen)).split())
            for row in self._table.rows[:_SAMPLE_ROWS]
            if is_written_like_a_name(cell := row.cells[index], fewest_words=1)
        )

    def _holds_codes(self, index: int) -> bool:
        values = [cell for row in self._table.rows[:_SAMPLE_ROWS] if (cell := row.cells[index])]
        return mostly(
            values, lambda value: (" " not in value and re.search(r"\d", value)) or means("not-a-name", value)
        )
