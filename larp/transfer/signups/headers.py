"""Guessing what one column holds, from its header and a sample of its cells."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from larp.consent.limits import SIDES
from larp.transfer.signups import statuses
from larp.transfer.signups.cell_kinds import ADDRESS, has_refusal, is_calibration, is_step, mostly, says_something
from larp.transfer.signups.column_targets import (
    FLAG_FIELDS,
    IGNORED,
    NAME_FIELDS,
    OTHER_LABELS,
    SignupField,
    SignupLayout,
    Target,
)
from larp.transfer.signups.topics import Topics
from larp.transfer.signups.words import (
    Options,
    by_translation,
    fold,
    has_symbol,
    is_tick,
    means,
    mentions,
    rank_in,
    vocabulary,
)

# How sure a guess is. Where two columns claim one field, the surer has it.
BY_VALUES, BY_KEYWORD, BY_PHRASE, EXACT, BY_TITLE = 0, 1, 900, 1000, 2000


class Guess(NamedTuple):
    target: Target
    sureness: int = BY_KEYWORD


def is_plain_wish(header: str) -> bool:
    """Whether it has only the words of a wish. No list of the ways of saying "not" could be complete."""
    words = vocabulary().words["wish-words"]
    return not has_symbol(header) and all(word.isdigit() or words.equal(word) for word in fold(header).split())


class HeaderGuesser:
    def __init__(self, form: SignupLayout, headers: Sequence[str] = ()) -> None:
        self._form = form
        self._archetypes = Options(form.archetypes)
        self._factions = Options(form.factions)
        self._titles = {fold(title): target for title, target in form.titles.items()}
        titled = ((target, title) for title, target in {**OTHER_LABELS, **form.titles}.items())
        self._translated = by_translation(titled, form.translations)
        self.topics = Topics(form.topics, form.translations)
        self._has_grid = len({self.topics.named_in(header) for header in headers} - {None}) > 2

    def recognises(self, header: str) -> bool:
        return len(header) < 300 and not ADDRESS.fullmatch(header) and self._by_header(header, ()) is not None

    def guess(self, header: str, values: Sequence[str], taken: Sequence[Target] = ()) -> Guess:
        """Guess what one column holds. `taken` has the guesses for the columns before it."""
        if own := self._question(header, taken):
            return own
        guess = self._by_header(header, values)
        if guess and self._fits(guess.target, header, values):
            return guess
        return self._by_values(header, values) or Guess(IGNORED)

    def lists_wishes(self, values: Sequence[str]) -> bool:
        return mostly(values, self._lists(self._archetypes)) or mostly(values, self._lists(self._factions))

    def _question(self, header: str, taken: Sequence[Target]) -> Guess | None:
        for question in self._form.questions:
            target = Target(SignupField.QUESTION, question.id)
            if header and header == question.numbered_title:
                return Guess(target, BY_TITLE)
            titles = (question.title, *self._form.translations.get(question.title, ()))
            if fold(header) in map(fold, titles) and target not in taken:
                # An organiser's question that is titled like a standard one takes the second such column.
                standard = self._by_header(header, ())
                is_standard = (
                    standard and standard.sureness >= BY_PHRASE and standard.target.field is not SignupField.QUANTITY
                )
                if not (standard and is_standard) or standard.target in taken:
                    return Guess(target, BY_TITLE)
        return None

    def _fits(self, target: Target, header: str, values: Sequence[str]) -> bool:
        """Whether the cells bear the header out."""
        if target.field in NAME_FIELDS:
            is_other = mostly(values, lambda v: not any(map(str.isalpha, v)) or is_tick(v) or ADDRESS.fullmatch(v))
            return not (is_other or re.search("[#№]", header) or mentions("people", header) or _warns(header))
        if target.field is SignupField.EMAIL:
            return not values or (any("@" in value for value in values) and not _warns(header))
        if target.field is SignupField.PLAY_WITH:
            is_wish = is_plain_wish(header) or (self._translated.get(fold(header)) == target and not has_symbol(header))
            return is_wish and not self.lists_wishes(values) and not mostly(values, _is_yes)
        if target.field in FLAG_FIELDS:
            is_other = self.lists_wishes(values) or mostly(values, self.topics.is_list)
            return not is_other and (mentions("people", header) or not mostly(values, _is_yes_or_number))
        if target.field is SignupField.QUANTITY:
            return not values or mostly(
                values, lambda value: re.match(r"\d", value) or not mentions("admission", value)
            )
        return target.field is not SignupField.NEVER or not mostly(values, self.topics.is_list)

    def _by_header(self, header: str, values: Sequence[str]) -> Guess | None:
        # Microsoft Forms numbers a question that is titled like one of its own columns: "Name2".
        folded = re.sub(r"(?<=[a-z]{4})\d$", "", re.sub(r"\be mail", "email", fold(header)))
        if target := self._titles.get(folded):
            return Guess(target, EXACT + 1)
        rules = vocabulary().headers
        for field, (exact, _, _) in rules.items():
            if (position := exact.position(folded)) is not None:
                return Guess(Target(SignupField(field)), EXACT - position)
        # After the vocabulary, which knows that "Nombre" beside "Apellidos" is only half a name.
        if target := self._translated.get(fold(header)):
            return Guess(target, BY_PHRASE)
        if means("more-people", header):
            return Guess(Target(SignupField.QUANTITY, "guests"))
        if target := self._comfort(header, values) or self._wish(header, values):
            return Guess(target)
        if key := statuses.ticked_by(header):
            return Guess(Target(SignupField.STATUS, key))
        # "Nombre de billets" is no name.
        for field in sorted(rules, key=lambda field: field != SignupField.QUANTITY):
            _, keywords, unless = rules[field]
            if keywords.within(folded) and not unless.within(folded):
                return Guess(Target(SignupField(field)), BY_PHRASE - 1 if keywords.equal(folded) else BY_KEYWORD)
        return None

    def _comfort(self, header: str, values: Sequence[str]) -> Target | None:
        topic = self.topics.named_in(header)
        if not topic or mostly([value for value in values if says_something(value)], self.topics.is_list):
            return None
        is_scale = self._has_grid or mostly(values, is_step) or (bool(values) and 2 * len(set(values)) <= len(values))
        is_other = vocabulary().headers[SignupField.HEALTH][1].within(fold(header)) or mentions("terms", header)
        is_other = is_other or mentions("not-a-topic", header)
        is_gender = mostly(values, lambda value: means("gender", value)) and not mostly(values, is_tick)
        is_alone = self.topics.one(header) and not is_gender
        if is_alone or is_calibration(header, values) or (is_scale and not is_other and not is_gender):
            side = next((side for side in SIDES if mentions(side, header)), None)
            return Target(SignupField.COMFORT, f"{topic}:{side}" if side else topic)
        return None

    def _wish(self, header: str, values: Sequence[str]) -> Target | None:
        """A column about Archetypes or factions: a list, one rank, or one option to tick or rank."""
        archetype, faction = self._archetypes.named_in(header), self._factions.named_in(header)
        of_archetypes, of_factions = mentions("archetype", header), mentions("faction", header)
        if (archetype or faction) and mostly(values, lambda value: is_tick(value) or rank_in(value)):
            of_archetypes, of_factions = of_archetypes or bool(archetype), of_factions or bool(faction)
        if not (of_archetypes or of_factions) or fold(header).startswith("cast "):
            return None
        if mentions("negation", header):
            return Target(SignupField.NEVER, archetype or faction or "")
        if of_factions and not archetype:
            return Target(SignupField.FACTIONS, faction or "")
        return Target(SignupField.ARCHETYPES, archetype or self._rank(header))

    def _by_values(self, header: str, values: Sequence[str]) -> Guess | None:
        # Google Forms has called the address "Username", in every language.
        is_anothers = vocabulary().headers[SignupField.EMAIL][2].within(fold(header)) or mentions("people", header)
        if not is_anothers and mostly(values, ADDRESS.fullmatch):
            return Guess(Target(SignupField.EMAIL), BY_VALUES)
        if fold(header).startswith("cast "):
            return None
        target = self._listed_wishes(header, values) or self.topics.list_meant_by(header, values)
        if not target and statuses.are_statuses(header, values):
            target = Target(SignupField.STATUS)
        if not target and _are_products(values):
            target = Target(SignupField.TICKET)
        return Guess(target, BY_VALUES) if target else None

    def _listed_wishes(self, header: str, values: Sequence[str]) -> Target | None:
        for field, options in ((SignupField.ARCHETYPES, self._archetypes), (SignupField.FACTIONS, self._factions)):
            if not mostly(values, self._lists(options)):
                continue
            if mentions("negation", header):
                return Target(SignupField.NEVER)
            # Without a rank or a word that we know, a list of Archetypes may as well be refusals as wishes.
            if rank := self._rank(header):
                return Target(field, rank if field is SignupField.ARCHETYPES else "")
        return None

    def _rank(self, header: str) -> str:
        rank = rank_in(header)
        return str(rank) if rank and rank <= len(self._form.archetypes) else ""

    @staticmethod
    def _lists(options: Options) -> Callable[[str], bool]:
        return lambda value: len(value) < 500 and bool(options.several(value)[0])


def _warns(header: str) -> bool:
    """Whether a header with "name" or "email" in it may ask for somebody else's. Brackets do not count."""
    return has_refusal(re.sub(r"\(.*", "", header)) and not mentions("goes-by", header)


def _is_yes(value: str) -> bool:
    return means("ticked", value)


def _is_yes_or_number(value: str) -> bool:
    return _is_yes(value) or value[0].isdigit()


def _are_products(values: Sequence[str]) -> bool:
    short = [value for value in set(values) if len(value.split()) <= 4]
    tickets = {value for value in short if mentions("admission", value)}
    goods = {value for value in short if mentions("merchandise", value)} - tickets
    return bool(tickets and goods) and mostly(values, (tickets | goods).__contains__)
