"""What a rota's sheet would change, and making those changes through the services that the pages use."""

from dataclasses import dataclass, replace

from larp import audit
from larp.accounts.models import Actor
from larp.crew import duties, mails, shifts
from larp.crew.duties import DutyState
from larp.crew.models import Duty, Shift, ShiftKind
from larp.crew.rota import Rota
from larp.crew.shifts import MOST_SHIFTS, ShiftDetails
from larp.crew.times import span_of, when
from larp.database import lock
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint, fold
from larp.registration.models import Registration
from larp.story.scenes import A_DAY
from larp.transfer.rota.columns import KIND
from larp.transfer.rota.reading import ListedShift, RotaSheet
from larp.transfer.sheets import Corrections, File, ImportProblem, chosen_columns, remember_columns


@dataclass
class ShiftChange:
    row: int
    # None for a new one.
    shift: Shift | None
    details: ShiftDetails
    joining: list[Registration]
    # Only those whom an earlier import put there.
    leaving: list[Duty]

    @property
    def outcome(self) -> str:
        if self.shift is None:
            return "new"
        return "changed" if self.joining or self.leaving or self.details != shifts.details_of(self.shift) else "same"


@dataclass
class RotaPlan:
    sheet: RotaSheet
    changes: list[ShiftChange]

    @property
    def digest(self) -> str:
        return fingerprint(
            [
                (vars(each.details), [who.id for who in each.joining], [duty.id for duty in each.leaving])
                for each in self.changes
            ]
        )


def plan_import(actor: Actor, event: Event, file: File, said: Corrections) -> RotaPlan:
    """Changes nothing, and looks at no limit or flag: a preview must not be a way to try people out."""
    require(actor, event, Staff.ORGANISER)
    require_turned_on(event, EventFeature.SHIFTS)
    sheet, stored = RotaSheet(event, file, said), Rota(event).shifts
    matched = _match(sheet.shifts, stored)
    changes = [_change(sheet, listed, shift) for listed, shift in zip(sheet.shifts, matched, strict=True)]
    if len(stored) + matched.count(None) > MOST_SHIFTS:
        raise Refused(_("An event has at most %(most)s shifts, parts and meals.", most=MOST_SHIFTS), field="file")
    _note_clashes(sheet)
    return RotaPlan(sheet, changes)


def import_rota(actor: Actor, event: Event, file: File, said: Corrections, digest: str) -> list[str]:
    """Import what was previewed. Return a line for each person who could not be put on their shift."""
    plan = plan_import(actor, lock(event), file, said)
    if not plan.sheet.is_settled:
        raise Refused(_("Settle what stops the import first. Until then, nothing is imported."))
    if plan.digest != digest:
        raise Conflict(_("The rota differs from the last preview, so nothing was imported yet. Check it again."))
    news: list[mails.News] = []
    for duty in (duty for change in plan.changes for duty in change.leaving):
        news += [(duty.registration, mails.REMOVED, duty.shift)] if duty.is_told else []
        duties.remove_duty(actor, duty)
    saved = _save_shifts(actor, event, plan.changes)
    wanted = [(shift, person) for shift, change in zip(saved, plan.changes, strict=True) for person in change.joining]
    rota, left_out = Rota(event), []
    # Nobody adds others to a shift that they are on, so the importer comes last.
    for shift, person in sorted(wanted, key=lambda pair: pair[1].account_id == actor.id):
        if why_not := _place(actor, rota, shift, person, news):
            left_out.append(f"{shift.name}, {when(event, shift.slot)}: {why_not}")
    mails.tell_people(event, news)
    remember_columns(event, KIND, plan.sheet.table, chosen_columns(plan.sheet.table, said))
    audit.record("shift.imported", actor.id, event_id=event.id, shifts=len(saved))
    return left_out


def _save_shifts(actor: Actor, event: Event, changes: list[ShiftChange]) -> list[Shift]:
    edits = {
        each.shift: each.details for each in changes if each.shift and each.details != shifts.details_of(each.shift)
    }
    if edits:
        shifts.edit_shifts(actor, event, edits)
    return [each.shift or shifts.add_shift(actor, event, each.details) for each in changes]


def _place(actor: Actor, rota: Rota, shift: Shift, person: Registration, news: list[mails.News]) -> str | None:
    try:
        state = duties.assign_in(actor, rota, shift, person)
    except Conflict as refusal:
        return refusal.message
    if (duty := shift.duty_of(person.id)) is None:
        return _("Putting %(name)s on it is not allowed.", name=person.name)
    duty.imported = True
    if state is DutyState.SETTLED:
        news.append((person, mails.ADDED, shift))
    return None


def _match(listed: list[ListedShift], stored: list[Shift]) -> list[Shift | None]:
    """The same name at the same place and time; or else the only one of that name left on its day, which has moved."""
    exact = {(fold(each.name), fold(each.slot.place), each.slot.starts): each for each in stored}
    found = [
        exact.pop((fold(each.details.name), fold(each.details.place), each.details.starts), None) for each in listed
    ]
    left: dict[tuple[str, int], tuple[list[int], list[Shift]]] = {}
    for index, each in enumerate(listed):
        if found[index] is None:
            left.setdefault((fold(each.details.name), each.details.starts // A_DAY), ([], []))[0].append(index)
    for shift in exact.values():
        left.setdefault((fold(shift.name), shift.slot.starts // A_DAY), ([], []))[1].append(shift)
    for indices, candidates in left.values():
        if len(indices) == len(candidates) == 1:
            found[indices[0]] = candidates[0]
    return found


def _change(sheet: RotaSheet, listed: ListedShift, shift: Shift | None) -> ShiftChange:
    held, details = shift.duties if shift else [], listed.details
    names_people = not {"people", "job"}.isdisjoint(sheet.columns)
    leaving = [each for each in held if names_people and each.imported and each.registration not in listed.people]
    joining = [each for each in listed.people if not (shift and shift.duty_of(each.id))]
    if shift:
        before = shifts.details_of(shift)
        place = details.place if "place" in sheet.columns else before.place
        hours = before if shift.scene else replace(before, place=place, starts=details.starts, ends=details.ends)
        details = replace(hours, brief=details.brief or before.brief)
    if details.kind is ShiftKind.MEAL:
        return ShiftChange(listed.row, shift, details, [], [])
    needed = max(len(held) - len(leaving) + len(joining), len(listed.people) + len(listed.strangers))
    if 0 < listed.places < needed:
        message = _("It has more people than places, so it gets %(count)s places.", count=needed)
        sheet.problems.append(ImportProblem(listed.row, "", message))
    places = max(listed.places or details.places, needed)
    return ShiftChange(listed.row, shift, replace(details, places=places), joining, leaving)


def _note_clashes(sheet: RotaSheet) -> None:
    last: dict[Registration, ListedShift] = {}
    for listed in sorted(sheet.shifts, key=lambda each: each.details.starts):
        for person in listed.people:
            other = last.setdefault(person, listed)
            if other is not listed and span_of(sheet.event, other.details).overlaps(
                span_of(sheet.event, listed.details)
            ):
                message = _(
                    "%(name)s is also in row %(row)s at that time, and gets only one of the two.",
                    name=person.name,
                    row=other.row,
                )
                sheet.problems.append(ImportProblem(listed.row, "", message))
            last[person] = max(other, listed, key=lambda each: each.details.ends)
