"""An uploaded skill list: what it would change in a campaign's draft, and saving it there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

import rules
from larp.accounts.models import Actor
from larp.database import Json, lock
from larp.events.models import Campaign
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint
from larp.genres import drafts, switching
from larp.genres.models import Edition, GenreDraft
from larp.transfer.sheets import Corrections, File, chosen_columns, remember_columns, remembered_columns
from larp.transfer.skill_lists import ReadList, blank_list, fields_in, list_table, read_list, read_list_table
from rules.games import spreadsheet_game

KIND = "skills"
TARGET, NEW_LIST, REMOVED = "list", "new", "-"
"""The key of the question which list the file replaces, one answer to it, and the answer for a skill that is gone."""
MOST_RENAMINGS = 30
NAMES_OFFERED = 20


@dataclass(frozen=True)
class Renaming:
    """A skill that the file lacks, and the file's new names, any of which may be its own."""

    key: str
    name: str
    candidates: list[str]
    answer: str


@dataclass(frozen=True)
class SkillChange:
    name: str
    outcome: str
    """One of "new", "changed" and "removed"."""
    cells: list[tuple[str, str, str]]
    """A header, with its cell before and after."""


@dataclass(frozen=True)
class ListPlan:
    campaign: Campaign
    lists: list[GenreDraft]
    draft: GenreDraft | None
    """The one of ``lists`` that it replaces."""
    base: Json
    found: ReadList
    renamings: list[Renaming]
    corrected: dict[int, str]

    @property
    def digest(self) -> str:
        return fingerprint([self.draft and self.draft.id, self.base])

    @property
    def changes(self) -> list[SkillChange]:
        """Removals first, as they can cost a character something."""
        order = ("removed", "changed", "new")
        found = () if self.found.blocked else _changes(_cells_by_id(self.base), _cells_by_id(self.found.content))
        return sorted(found, key=lambda each: order.index(each.outcome))


def example_id() -> str:
    """The built-in skill list, which a campaign plays until it has its own."""
    workshop = spreadsheet_game()[0]
    return next(each for each in rules.builtin_ids() if rules.load_genre(each).workshop is workshop)


def plan_list(actor: Actor, campaign: Campaign, file: File, said: Corrections) -> ListPlan:
    """Read the file against the list that the campaign plays, or its latest, unless ``said`` names another."""
    blank = blank_list(file.name)
    lists = [each for each in drafts.drafts_of(actor, campaign) if each.game == blank["game"]]
    usual = [each for each in lists if each.content["id"] == campaign.genre.id] or lists
    wanted = said.answers.get(TARGET) or (str(usual[-1].id) if usual else NEW_LIST)
    draft = next((each for each in lists if str(each.id) == wanted), None)
    base, table = draft.content if draft else blank, read_list_table(file, said)
    fields = fields_in(table, said, remembered_columns(campaign, KIND, table))
    found = read_list(table, fields, base)
    renamings = [] if found.blocked else _renamings(base, found.content, said.answers)
    if renamed := {each.key: each.answer for each in renamings if each.answer != REMOVED}:
        found = read_list(table, fields, base, renamed)
    return ListPlan(campaign, lists, draft, base, found, renamings, chosen_columns(table, said))


def save_list(actor: Actor, plan: ListPlan, seen: str, name: str, numbers: Json) -> GenreDraft:
    """Store the skills. ``seen`` is the previewed plan's digest; ``name`` and ``numbers`` are for a new list."""
    if plan.found.blocked:
        raise Refused(_("The list has mistakes, so nothing was saved. Mend the file and upload it again."))
    if seen != plan.digest or (plan.draft and drafts.lock_content(actor, plan.draft) != plan.base):
        raise Conflict(_("The list has changed since this preview, so nothing was saved yet. Check it again."))
    remember_columns(plan.campaign, KIND, plan.found.table, plan.corrected)
    if plan.draft:
        drafts.save_content(plan.draft, plan.found.content)
        return plan.draft
    named = {"id": drafts.id_for(name), "name": name, "numbers": numbers}
    return drafts.add_draft(actor, plan.campaign, plan.found.content | named)


def play_if_unused(actor: Actor, campaign: Campaign, edition: Edition) -> bool:
    """Move a campaign that has no event yet to this version, if no character would notice. Says whether it moved."""
    if lock(campaign).events:
        return False
    planned = switching.preview(actor, campaign, edition.pack.content, {})
    if planned.effects or planned.obstacles:
        return False
    switching.switch_genre(
        actor, campaign, edition.pack.content, {}, planned.preview_digest, accept=False, rebuild=False
    )
    return True


def _renamings(before: Json, after: Json, answers: Mapping[str, str]) -> list[Renaming]:
    old, new = ({each["id"]: each["name"] for each in _skills(content)} for content in (before, after))
    fresh = [name for key, name in new.items() if key not in old]
    gone = [(key, name) for key, name in old.items() if key not in new] if fresh else []
    renamings = []
    for key, name in gone[:MOST_RENAMINGS]:
        candidates = get_close_matches(name, fresh, n=NAMES_OFFERED, cutoff=0)
        answer = answers.get(f"skill:{key}", "")
        renamings.append(Renaming(key, name, candidates, answer if answer in candidates else REMOVED))
    return renamings


def _skills(content: Json) -> list[Json]:
    return list(content[spreadsheet_game()[1].path])


def _cells_by_id(content: Json) -> dict[str, dict[str, str]]:
    headers, rows = list_table(content)
    cells = (dict(zip(headers, map(str, row), strict=True)) for row in rows)
    return {skill["id"]: own for skill, own in zip(_skills(content), cells, strict=True)}


def _changes(old: dict[str, dict[str, str]], new: dict[str, dict[str, str]]) -> Iterator[SkillChange]:
    for key in new | old:
        was, now = old.get(key, {}), new.get(key, {})
        cells = [(header, was.get(header, ""), now.get(header, "")) for header in now | was]
        if differing := [each for each in cells if each[1] != each[2]]:
            name = next(iter((now or was).values()))
            outcome = "changed" if was and now else "new" if now else "removed"
            yield SkillChange(name, outcome, [each for each in differing if each[1:] not in (("", name), (name, ""))])
