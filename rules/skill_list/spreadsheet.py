"""A skill list as the rows of a spreadsheet, in both directions."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

from rules.errors import quoted
from rules.ids import loose_key, make_id, name_key
from rules.ledger import Json
from rules.optional_parts import PackSpreadsheet, SheetNote, SheetRow
from rules.skill_list.catalogue import Catalogue
from rules.skill_list.cells import DASHES, Mention, SkillNames, whole_number
from rules.skill_list.columns import CLASS_COST, HEADERS, class_in, field_of
from rules.skill_list.pack import LONGEST_CELL, MOST_CLASSES, MOST_SKILLS, CharacterClass, ListedSkill
from rules.skill_list.wording import sentence

_LONGEST = {"name": 100, "category": 100, "summary": 5_000}
_YES = ("yes", "y", "x", "true", "1", "✓", "✔", "ja", "oui", "sí", "si")
_NO = ("", "no", "n", "false", "0", "nein", "non", *DASHES)


class SkillSpreadsheet(PackSpreadsheet):
    path = "skills"

    def field_of(self, header: str) -> str:
        return field_of(header)

    def read(
        self,
        base: Json,
        headers: SheetRow,
        fields: Sequence[str],
        rows: Sequence[SheetRow],
        renamed: Mapping[str, str] | None = None,
    ) -> tuple[Json, list[SheetNote]]:
        reader = _Reader(base, headers, fields, renamed or {})
        content = reader.read(rows)
        return content, sorted(reader.notes, key=lambda note: (note.row, note.column or 0))

    def write(self, content: Json) -> tuple[list[str], list[list[str | int]]]:
        skills = [ListedSkill.model_validate(each) for each in content["skills"]]
        classes = content.get("archetypes", ())
        first = ("name", "category", "cost", "ranks", "requires", "excludes")
        last = ("approval", "summary") if any(each.approval for each in skills) else ("summary",)
        headers = [*map(HEADERS.__getitem__, first), *(f"Cost: {each['name']}" for each in classes)]
        rows = []
        for skill in skills:
            cells = dict(skill) | {"cost": _as_number(skill.cost), "ranks": _as_number(skill.ranks)}
            cells["approval"] = "yes" if skill.approval else ""
            own = (_as_number(skill.class_costs.get(each["id"], "")) for each in classes)
            rows.append([*(cells[key] for key in first), *own, *(cells[key] for key in last)])
        return [*headers, *(HEADERS[key] for key in last)], rows

    def follow_renaming(self, before: Json, after: Json) -> Json:
        old, new = ({each["id"]: each["name"] for each in content["skills"]} for content in (before, after))
        if not (changed := {key: name for key, name in new.items() if old.get(key, name) != name}):
            return after
        names = SkillNames(old)

        def spelt(mention: Mention) -> str:
            if mention.skill not in changed:
                return mention.text
            return f"{changed[mention.skill]} {mention.rank or ''}".rstrip()

        def followed(cell: str) -> str:
            clauses = names.read(str(cell))
            named = any(each.skill in changed for clause in clauses for each in clause)
            return ", ".join(" or ".join(map(spelt, clause)) for clause in clauses) if named else cell

        cells = ("requires", "excludes")
        return after | {"skills": [s | {key: followed(s[key]) for key in cells if key in s} for s in after["skills"]]}


def _as_number(cell: str) -> str | int:
    number = whole_number(cell)
    return number if number is not None and str(number) == cell else cell


class _Reader:
    def __init__(self, base: Json, headers: SheetRow, fields: Sequence[str], renamed: Mapping[str, str]) -> None:
        self.base, (self.header_row, self.headers), self.renamed = base, headers, renamed
        self.notes: list[SheetNote] = []
        self.columns: dict[str, int] = {}
        """By ``CellNote.field``."""
        names = {index: class_in(self.headers[index]) for index, field in enumerate(fields) if field == CLASS_COST}
        self.classes = dict(zip(names, _with_ids(list(names.values()), base.get("archetypes", ()), {}), strict=True))
        first: dict[tuple[str, str], int] = {}
        for index, field in enumerate(fields):
            if index in names and not (make_id(names[index]) and len(names[index]) <= _LONGEST["name"]):
                self._fault(self.header_row, index, "no-class-name")
            elif field and (other := first.setdefault((field, make_id(names.get(index, ""))), index)) != index:
                self._fault(self.header_row, index, "column-twice", other=self.headers[other])
            elif field:
                self.columns[f"{field}.{self.classes[index]['id']}" if index in names else field] = index

    def read(self, rows: Sequence[SheetRow]) -> Json:
        # A row with nothing but a category is a heading.
        telling = [index for field, index in self.columns.items() if field != "category"]
        rows = [row for row in rows if any(row[1][index] for index in telling)]
        if stops := list(self._stops(rows)):
            self.notes += [SheetNote(self.header_row, None, each) for each in stops]
            return self.base
        names = [" ".join(cells[self.columns["name"]].split()) for _number, cells in rows]
        self._check_names([number for number, _cells in rows], names)
        known = _with_ids(names, self.base.get("skills", ()), self.renamed)
        skills = [self._skill(row, each) for row, each in zip(rows, known, strict=True)]
        classes = [each for index, each in self.classes.items() if index in self.columns.values()]
        catalogue = Catalogue(
            [ListedSkill.model_construct(**each) for each in skills],
            [CharacterClass.model_construct(**each) for each in classes],
        )
        row_of = {skill["id"]: number for skill, (number, _cells) in zip(skills, rows, strict=True)}
        for notes, blocks in ((catalogue.mistakes, True), (catalogue.advice, False)):
            found = (each for each in notes if each.field != "name")
            self.notes += [SheetNote(row_of[e.skill], self.columns.get(e.field), e.message, blocks) for e in found]
        listed = "archetypes" in self.base or classes
        return self.base | {"skills": skills} | ({"archetypes": classes} if listed else {})

    def _fault(self, number: int, column: int, key: str, **values: object) -> None:
        self.notes.append(SheetNote(number, column, sentence(key, **values)))

    def _stops(self, rows: Sequence[SheetRow]) -> Iterator[str]:
        """What keeps the rows from being read at all."""
        if "name" not in self.columns:
            yield sentence("no-name-column", header=HEADERS["name"])
        elif not rows:
            yield sentence("no-rows")
        if "cost" not in self.columns and not self.classes:
            yield sentence("no-cost-column", header=HEADERS["cost"])
        if len(rows) > MOST_SKILLS:
            yield sentence("too-many-skills", most=f"{MOST_SKILLS:,}", count=f"{len(rows):,}")
        if len(self.classes) > MOST_CLASSES:
            yield sentence("too-many-classes", most=MOST_CLASSES, count=len(self.classes))

    def _check_names(self, numbers: Sequence[int], names: Sequence[str]) -> None:
        by_name: dict[str, tuple[int, str]] = {}
        by_id: dict[str, tuple[int, str]] = {}
        for number, name in zip(numbers, names, strict=True):
            key, column, shown = make_id(name), self.columns["name"], quoted(name, "")
            if not key:
                self._fault(number, column, "no-name")
            elif (twin := by_name.setdefault(name_key(name), (number, shown)))[0] != number:
                self._fault(number, column, "name-in-row", name=shown, row=twin[0])
            elif (twin := by_id.setdefault(key, (number, shown)))[0] != number:
                self._fault(number, column, "id-in-row", name=shown, other=twin[1], row=twin[0], id=quoted(key, ""))

    def _skill(self, row: SheetRow, known: Json) -> Json:
        """The row laid over what the list already says of the skill and a sheet has no column for."""
        (number, cells), own = row, dict[str, str]()
        skill = {key: value for key, value in known.items() if key in ("id", "name", "aliases", "content", "approval")}
        for field, index in self.columns.items():
            if len(cell := cells[index]) > (most := _LONGEST.get(field, LONGEST_CELL)):
                self._fault(number, index, "too-long", most=f"{most:,}")
            elif field == "approval":
                if name_key(cell) not in (*_YES, *_NO):
                    self._fault(number, index, "not-yes-or-no", text=quoted(cell, ""))
                skill[field] = name_key(cell) in _YES
            elif index in self.classes:
                own |= {self.classes[index]["id"]: cell} if cell else {}
            elif field != "name":
                skill[field] = " ".join(cell.split()) if field == "category" else cell
        return {key: value for key, value in (skill | {CLASS_COST: own}).items() if value or key in ("id", "name")}


def _with_ids(names: Sequence[str], known: Collection[Json], renamed: Mapping[str, str]) -> list[Json]:
    """An item for each name. One that the list has already keeps its id, by which ledgers know it."""
    free, items = {each["id"]: each for each in known}, dict[int, Json]()
    for key_of in (name_key, loose_key):
        ids = {key_of(renamed.get(key) or each["name"]): key for key, each in free.items()}
        for index, name in enumerate(names):
            if index not in items and (key := ids.get(key_of(name))) in free:
                items[index] = free.pop(key) | {"name": name}
    taken = {each["id"] for each in known}
    for index, name in enumerate(names):
        if index not in items:
            stem = make_id(name)
            key = next(each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem) not in taken)
            items[index] = {"id": key, "name": name}
            taken.add(key)
    return [items[index] for index in range(len(names))]
