"""An event's or campaign's menu, in the order of the work. Each person sees the entries whose routes they may use."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sqlalchemy as sa
from flask import g, request, url_for

from larp.casting.models import ContentRequest
from larp.database import has_rows
from larp.event_lifecycle.stages import Stage, stage_of
from larp.events.models import Campaign, Event, EventState, Staff
from larp.events.rights import roles_of
from larp.events.runs import runs_of
from larp.foundation.i18n import _, _l
from larp.registration.models import Registration
from larp.web.kit.access import may_use, my_roles
from larp.web.kit.identity import me

# The first group has no heading and is always in view, so keep it short. A stage's group opens when it is due.
EVENT_MENU: dict[Stage | str, dict[str, str]] = {
    "": {
        "dashboard.show": _l("Dashboard"),
        "roster.index": _l("Roster"),
        "payments.index": _l("Payments"),
        "letters.index": _l("Mail"),
        "cases.index": _l("Safety desk"),
        "reports.new": _l("Report an incident"),
    },
    Stage.SET_UP: {
        "setup.checklist": _l("Set-up"),
        "form.index": _l("Sign-up form"),
        "tickets.index": _l("Tickets"),
        "agreement.edit": _l("Agreement"),
        "safety_words.edit": _l("Safety words"),
        "event_site_editor.edit": _l("Website"),
        "translations.edit": _l("Translations"),
        "staff.index": _l("Staff"),
    },
    Stage.SIGN_UP: {
        "places.index": _l("Places"),
        "runs.index": _l("Runs"),
        "imports.index": _l("Import"),
        "exports.index": _l("Export"),
        "limits.index": _l("Limits"),
    },
    Stage.CASTING: {
        "roles.index": _l("Roles"),
        "casting.index": _l("Trial casts"),
        "publishing.published": _l("Published cast"),
        "content_review.index": _l("Content to release"),
        "publishing.clashes": _l("Who moves"),
    },
    _l("Story and characters"): {
        "writing.index": _l("Writing"),
        "characters.index": _l("Characters"),
        "review.index": _l("Sheets to review"),
        "characters.approvals": _l("Spending"),
        "pitches.index": _l("Writer's Room"),
        "downtime.index": _l("Letters and downtime"),
    },
    Stage.PREPARING: {
        "rooms.index": _l("Rooms"),
        "shifts.index": _l("Shifts"),
        "props.index": _l("Props"),
        "printing.index": _l("Printing"),
    },
    Stage.PLAY: {
        "door.scan": _l("Door scanner"),
        "door_desk.on_site": _l("Who is on site"),
        "shifts.timeline": _l("Run sheet"),
        "play.index": _l("At the table"),
        "dashboard.kitchen": _l("Kitchen"),
        "dashboard.medic": _l("Medic"),
    },
    Stage.AFTER: {
        "surveys.index": _l("Surveys"),
        "closing.show": _l("Close the event"),
        "retention.periods": _l("Erasing private answers"),
    },
}
# After the stages, with the ways to the campaign.
MORE = {
    "event.show": _l("Public page"),
    "me.show": _l("Your own page"),
    "failed_jobs.index": _l("Failed background work"),
}
CAMPAIGN_MENU = {
    "campaign.show": _l("Events"),
    "genres.index": _l("Genres"),
    "characters.index": _l("Characters"),
    "review.index": _l("Sheets to review"),
    "characters.approvals": _l("Spending"),
}
# A menu of up to this many links has nothing folded.
FEW_LINKS = 12


@dataclass(frozen=True)
class Link:
    # Comparing it would translate it.
    label: str = field(compare=False)
    url: str


@dataclass(frozen=True)
class LinkGroup:
    heading: str
    links: list[Link]
    is_due: bool = False


@dataclass(frozen=True)
class Menu:
    groups: list[LinkGroup]

    @property
    def links(self) -> list[Link]:
        return [link for group in self.groups for link in group.links]

    @cached_property
    def current(self) -> Link | None:
        """The entry that this page is, or is under."""
        # Every page of an event is under its public one.
        top = url_for("event.show", event=g.event) if "event" in g and request.blueprint != "event" else None
        above = [link for link in self.links if link.url != top and f"{request.path}/".startswith(f"{link.url}/")]
        return max(above, key=lambda link: len(link.url), default=None)

    def is_open(self, group: LinkGroup) -> bool:
        """One group is open: the one that holds this page, or else the one that is due."""
        in_use = next((each for each in self.groups if each.heading and self.current in each.links), None)
        return len(self.links) <= FEW_LINKS or (group is in_use if in_use else group.is_due)


def menu() -> Menu | None:
    """The menu for the event or campaign in the URL. Only staff have one."""
    if not my_roles():
        return None
    groups = _event_groups(g.event) if "event" in g else _campaign_groups(g.campaign)
    return Menu([group for group in groups if group.links])


def _event_groups(event: Event) -> list[LinkGroup]:
    due = stage_of(event)
    groups = [
        LinkGroup(str(key.label if isinstance(key, Stage) else key), _links(entries, event=event), key is due)
        for key, entries in EVENT_MENU.items()
    ]
    return [*groups, LinkGroup(_("More"), _links(MORE, event=event) + _ways_up(event.campaign))]


def _campaign_groups(campaign: Campaign) -> list[LinkGroup]:
    ahead = [event for event in campaign.events if event.state in (EventState.DRAFT, EventState.OPEN)]
    ways_down = [Link(each.name, url_for("dashboard.show", event=each)) for each in ahead]
    return [LinkGroup("", _links(CAMPAIGN_MENU, campaign=campaign)), LinkGroup(_("Coming up"), ways_down)]


def _links(entries: dict[str, str], **scope: Any) -> list[Link]:
    return [Link(label, url_for(endpoint, **scope)) for endpoint, label in entries.items() if _offered(endpoint)]


def _offered(endpoint: str) -> bool:
    if endpoint == "me.show":
        return has_rows(sa.select(Registration).filter_by(account_id=me().id, event_id=g.event.id))
    if endpoint in ("dashboard.show", "pitches.index") and my_roles() == {Staff.TREASURER}:
        # Their dashboard is the books, and the Writer's Room is theirs only as a player.
        return False
    if endpoint == "dashboard.show" and my_roles() == {Staff.DOOR}:
        return False
    if endpoint == "runs.index":
        return may_use(endpoint) and len(runs_of(g.event)) > 1
    if endpoint == "content_review.index":
        return may_use(endpoint) and has_rows(sa.select(ContentRequest).filter_by(event_id=g.event.id, sent=True))
    return may_use(endpoint)


def _ways_up(campaign: Campaign) -> list[Link]:
    """A campaign's pages are for those who hold a role for the whole of it."""
    held = roles_of(me(), campaign)
    ways = {"campaign.show": _("The campaign's events"), "genres.index": _("Genres")}
    if campaign.one_off:
        del ways["campaign.show"]
    return [Link(label, url_for(each, campaign=campaign)) for each, label in ways.items() if may_use(each, held)]
