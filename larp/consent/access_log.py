"""Who has read or changed restricted answers, as far as one member of the safety team may know."""

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp.audit.models import AuditEntry
from larp.consent import calibration, casework, flag_review, flags
from larp.consent.models import Case, Flag
from larp.consent.visibility import DeskView
from larp.events.models import Staff, StaffGrant
from larp.events.rights import DESK
from larp.foundation.i18n import _, _l

_STAFFING = {"staff.granted": _l("Gave a role"), "staff.removed": _l("Took a role away")}
_OPEN_TO_THE_TEAM = {
    "read.calibration": _l("Read limits"),
    "read.health": _l("Read health notes"),
    calibration.CHANGED: _l("Changed their limits"),
    calibration.IMPORTED: _l("Imported limits, or undid an import"),
    "safety.role_changed": _l("Changed a role's content"),
    "safety.tie_changed": _l("Changed a tie between characters"),
    "safety.part_changed": _l("Changed a crew part's content"),
    "safety.plot_changed": _l("Changed a plot's content, or whom it involves"),
}
_COPIES = {"read.backup": _l("Downloaded a backup"), "read.campaign-export": _l("Exported the whole campaign")}
_ON_A_FLAG_OR_CASE = {
    flag_review.READ: _l("Read"),
    flag_review.MATCHED: _l("Matched"),
    flag_review.DISMISSED: _l("Dismissed a similar name"),
    flag_review.SEEN: _l("Marked as seen"),
    flags.RAISED: _l("Raised"),
    casework.NOTED: _l("Added a note"),
    casework.DECIDED: _l("Decided"),
    casework.CLOSED: _l("Closed"),
    casework.REOPENED: _l("Reopened"),
    casework.RESTRICTED: _l("Kept someone out"),
    casework.ERASED: _l("Erased a case"),
}
# Who may read belongs with who did.
IS_READING = AuditEntry.action.startswith("read.") | AuditEntry.action.in_(_STAFFING)


def entries(desk_view: DeskView) -> sa.Select[AuditEntry]:
    """Select the log, newest first, without entries on flags or cases that this member may not see."""
    event, action, appointment = desk_view.event, AuditEntry.action, aliased(AuditEntry)
    flag, case, role = (AuditEntry.detail[name].as_string() for name in ("flag", "case", "role"))
    here = AuditEntry.event_id == event.id
    whole_campaign = AuditEntry.event_id.is_(None) & (AuditEntry.campaign_id == event.campaign_id)
    # That a second contact has looked at all would tell a member that something is about the team.
    second_contacts = sa.select(appointment.subject_id).where(
        appointment.campaign_id == event.campaign_id,
        appointment.subject_id.is_not(None),
        appointment.detail["role"].as_string() == Staff.SECOND_CONTACT,
    )
    by_team = AuditEntry.actor_id.is_(None) | AuditEntry.actor_id.not_in(
        second_contacts.union(
            sa.select(StaffGrant.account_id).filter_by(role=Staff.SECOND_CONTACT, campaign_id=event.campaign_id)
        )
    )
    in_sight = sa.or_(
        flag.in_(sa.select(Flag.key).where(desk_view.flags())),
        case.in_(sa.select(Case.key).where(desk_view.cases())),
        AuditEntry.detail["reader"].as_integer() == desk_view.account_id,
        (action == flag_review.READ) & flag.is_(None) & case.is_(None) & AuditEntry.subject_id.is_(None) & by_team,
    )
    shown = sa.or_(
        here & action.in_(_OPEN_TO_THE_TEAM),
        whole_campaign & action.in_(_COPIES),
        here & action.in_(_ON_A_FLAG_OR_CASE) & in_sight,
        (here | whole_campaign) & action.in_(_STAFFING) & role.in_([*DESK, Staff.MEDIC, Staff.CASTER]),
    )
    return sa.select(AuditEntry).where(shown).order_by(AuditEntry.id.desc())


def describe(entry: AuditEntry) -> str:
    if entry.action in _STAFFING:
        return f"{_STAFFING[entry.action]}: {Staff(entry.detail['role']).label}"
    if entry.action == flag_review.READ and not entry.detail:
        return _("Read a list of flags or cases")
    return str((_OPEN_TO_THE_TEAM | _COPIES | _ON_A_FLAG_OR_CASE)[entry.action])
