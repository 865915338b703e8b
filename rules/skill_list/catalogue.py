"""A list's cells made into rules, with every mistake that they hold."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from rules.errors import BadInput, quoted
from rules.ids import by_loose_key, loose_key, name_key
from rules.skill_list.cells import BARE_PAIR, Mention, SkillNames, read_prices, read_ranks
from rules.skill_list.circles import find_circles
from rules.skill_list.pack import CharacterClass, ListedSkill
from rules.skill_list.wording import sentence

_LONGEST_CIRCLE_SHOWN = 8
# A longer category is split, so that no page of the builder or the reference is heavy on a phone.
LONGEST_SECTION = 60


@dataclass(frozen=True, slots=True)
class CellNote:
    skill: str
    field: str
    """Of ``ListedSkill``: "requires", or "class_costs.warrior"."""
    message: str


@dataclass(frozen=True, slots=True)
class Ladder:
    """What each rank of a skill costs one class. It has no ranks for a class that is barred."""

    prices: tuple[int, ...] = ()
    ranks: int = 0

    def price_of(self, rank: int) -> int | None:
        return self.prices[min(rank, len(self.prices)) - 1] if rank <= self.ranks else None


@dataclass
class Skill:
    listed: ListedSkill
    ladders: dict[str, Ladder] = field(default_factory=dict)
    """By class, and under "" the usual one."""
    needs: list[list[tuple[str, int]]] = field(default_factory=list)
    """One skill at its rank out of each inner list."""
    rivals: set[str] = field(default_factory=set)
    """Whichever of the two lists the other."""

    @property
    def name(self) -> str:
        return self.listed.name

    @property
    def most_ranks(self) -> int:
        return max(each.ranks for each in self.ladders.values())

    def ladder(self, class_id: str) -> Ladder:
        return self.ladders.get(class_id) or self.ladders[""]


class Catalogue:
    """Play by it only if it has no ``mistakes``."""

    def __init__(self, listed: Sequence[ListedSkill], classes: Sequence[CharacterClass]) -> None:
        self.skills = {each.id: Skill(each) for each in listed}
        self.classes = {each.id: each for each in classes}
        self.mistakes: list[CellNote] = []
        self.advice: list[CellNote] = []
        self._skill_ids = by_loose_key({key: key for key in self.skills})
        self._class_ids = by_loose_key({key: key for key in self.classes})
        self._names = SkillNames({each.id: each.name for each in listed})
        self._decimals_shown = not any(each.cost.lstrip("-").isdecimal() for each in listed)
        self._check_names(listed)
        for skill in self.skills.values():
            self._read_ladders(skill)
        unpriced = {each.skill for each in self.mistakes}
        for skill in self.skills.values():
            self._read_needs(skill, unpriced)
            self._read_rivals(skill)
        self._check_reach()

    @cached_property
    def sections(self) -> dict[str, list[Skill]]:
        """The skills under the titles of their categories. A long category is in parts, by alphabet."""
        categories: dict[str, list[Skill]] = {}
        for skill in self.skills.values():
            categories.setdefault(skill.listed.category or sentence("skills"), []).append(skill)
        sections: dict[str, list[Skill]] = {}
        for name, skills in categories.items():
            if len(skills) <= LONGEST_SECTION:
                sections.setdefault(name, []).extend(skills)
                continue
            skills.sort(key=lambda skill: loose_key(skill.name))
            for part in (skills[at : at + LONGEST_SECTION] for at in range(0, len(skills), LONGEST_SECTION)):
                title = sentence("part", category=name, first=part[0].name, last=part[-1].name)
                sections.setdefault(title, []).extend(part)
        return sections

    def skill_id(self, typed: str) -> str:
        """The id as the list spells it, for one that was typed without its accents."""
        return typed if typed in self.skills else self._skill_ids.get(loose_key(typed[:200]), typed)

    def class_id(self, typed: str) -> str:
        return typed if typed in self.classes else self._class_ids.get(loose_key(typed), typed)

    def _fault(self, at: Skill, cell: str, key: str, /, **values: object) -> None:
        self.mistakes.append(CellNote(at.listed.id, cell, sentence(key, **values)))

    @contextmanager
    def _reading(self, skill: Skill, cell: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.mistakes.append(CellNote(skill.listed.id, cell, error.cause))

    def _check_names(self, listed: Sequence[ListedSkill]) -> None:
        first: dict[str, str] = {}
        for each in listed:
            if first.setdefault(name_key(each.name), each.id) != each.id:
                self._fault(self.skills[each.id], "name", "name-twice", name=each.name)

    def _read_ladders(self, skill: Skill) -> None:
        listed, ranks = skill.listed, None
        own = {key: cell for key, cell in listed.class_costs.items() if cell}
        with self._reading(skill, "ranks"):
            ranks = read_ranks(listed.ranks)
        if not listed.cost and not (self.classes and own.keys() >= self.classes.keys()):
            self._fault(skill, "cost", "no-price")
        usual = self._prices(skill, "cost", listed.cost) if listed.cost else ()
        if ranks and len(usual) not in (0, 1, ranks):
            self.advice.append(CellNote(listed.id, "ranks", sentence("ranks-differ", ranks=ranks, prices=len(usual))))
            ranks = len(usual)
        by_class = {key: self._prices(skill, f"class_costs.{key}", cell) for key, cell in own.items()}
        for key, prices in {"": usual, **by_class}.items():
            skill.ladders[key] = Ladder(prices, (ranks or len(usual) or 1) if len(prices) == 1 else len(prices))

    def _prices(self, skill: Skill, cell: str, text: str) -> tuple[int, ...]:
        with self._reading(skill, cell):
            prices = read_prices(text, decimals_shown=self._decimals_shown)
            if len(prices) == 2 and BARE_PAIR.fullmatch(text):
                message = sentence("two-prices", text=text, listed=text.replace(",", ", "))
                self.advice.append(CellNote(skill.listed.id, cell, message))
            return prices
        return ()

    def _mentions(self, skill: Skill, cell: str, text: str) -> list[list[Mention]]:
        clauses = self._names.read(text)
        for unknown in dict.fromkeys(each.text for clause in clauses for each in clause if not each.skill):
            near = self._names.nearest(unknown)
            self._fault(skill, cell, "near-a-skill" if near else "not-a-skill", name=quoted(unknown, ""), near=near)
        return clauses

    def _read_needs(self, skill: Skill, unpriced: set[str]) -> None:
        for clause in self._mentions(skill, "requires", skill.listed.requires):
            needs = [(each.skill, 1 if each.rank is None else each.rank) for each in clause if each.skill]
            for key, rank in needs:
                other = self.skills[key]
                if key not in unpriced and not 1 <= rank <= (most := max(1, other.most_ranks)):
                    self._fault(skill, "requires", "no-such-rank", skill=other.name, rank=rank, ranks=most)
            # An unknown name may be the way out of a circle.
            skill.needs += [needs] if len(needs) == len(clause) else []

    def _read_rivals(self, skill: Skill) -> None:
        for clause in self._mentions(skill, "excludes", skill.listed.excludes):
            for key, rank in ((each.skill, each.rank) for each in clause if each.skill):
                if key == skill.listed.id:
                    self._fault(skill, "excludes", "excludes-itself")
                elif rank not in (None, 1):
                    self._fault(skill, "excludes", "excludes-rank", skill=self.skills[key].name)
                else:
                    skill.rivals.add(key)
                    self.skills[key].rivals.add(skill.listed.id)

    def _check_reach(self) -> None:
        needs = {key: [[need for need, _rank in each] for each in skill.needs] for key, skill in self.skills.items()}
        for circle in find_circles(needs):
            names = [self.skills[key].name for key in circle]
            if len(names) > _LONGEST_CIRCLE_SHOWN:
                names[_LONGEST_CIRCLE_SHOWN - 2 : -1] = ["…"]
            self._fault(self.skills[circle[0]], "requires", "circle", circle=" → ".join(names))
        for key, skill in self.skills.items():
            for clause in (each for each in needs[key] if skill.rivals.issuperset(each)):
                message = sentence("needs-rival", other=self.skills[clause[0]].name)
                self.advice.append(CellNote(key, "requires", message))
