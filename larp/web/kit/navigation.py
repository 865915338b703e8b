"""An event's or campaign's menu. Each person sees the entries whose routes they may use."""

from dataclasses import dataclass

import sqlalchemy as sa
from flask import g, request, url_for

from larp.casting.models import ContentRequest
from larp.database import has_rows
from larp.events.models import Campaign, EventState, Staff
from larp.events.rights import roles_of
from larp.events.runs import runs_of
from larp.foundation.i18n import _, _l
from larp.registration.models import Registration
from larp.web.kit.access import may_use, my_roles
from larp.web.kit.identity import me

EVENT_MENU: dict[str, dict[str, str]] = {
    _l("Event"): {
        "dashboard.show": _l("Dashboard"),
        "runs.index": _l("Runs"),
        "event.show": _l("Public page"),
        "me.show": _l("Your own page"),
        "reports.new": _l("Report an incident"),
    },
    _l("People"): {
        "roster.index": _l("Roster"),
        "places.index": _l("Places"),
        "payments.index": _l("Payments"),
        "letters.index": _l("Mail"),
        "rooms.index": _l("Rooms"),
        "imports.index": _l("Import"),
        "exports.index": _l("Export"),
    },
    _l("Casting"): {
        "roles.index": _l("Roles"),
        "casting.index": _l("Drafts"),
        "publishing.published": _l("Published cast"),
        "content_review.index": _l("Content to release"),
    },
    _l("Characters"): {
        "characters.index": _l("Characters"),
        "review.index": _l("Sheets"),
        "characters.approvals": _l("Spends"),
        "closing.show": _l("Close and award"),
    },
    _l("Story"): {
        "writing.index": _l("Writing"),
        "pitches.index": _l("Writer's Room"),
        "downtime.index": _l("Letters and downtime"),
    },
    _l("Safety"): {
        "cases.index": _l("Safety desk"),
        "publishing.clashes": _l("Who moves"),
        "limits.index": _l("Limits"),
    },
    _l("On the day"): {
        "printing.index": _l("Printing"),
        "door.scan": _l("Door scanner"),
        "door_desk.on_site": _l("Who is on site"),
        "play.index": _l("At the table"),
        "dashboard.kitchen": _l("Kitchen"),
        "dashboard.medic": _l("Medic"),
    },
    _l("Set-up"): {
        "setup.checklist": _l("Checklist"),
        "staff.index": _l("Staff"),
        "form.index": _l("Sign-up form"),
        "tickets.index": _l("Tickets"),
        "agreement.edit": _l("Agreement"),
        "safety_words.edit": _l("Safety words"),
        "retention.periods": _l("Keeping answers"),
        "failed_jobs.index": _l("Failed jobs"),
    },
}
CAMPAIGN_MENU: dict[str, dict[str, str]] = {
    _l("All events"): {
        "campaign.show": _l("Events"),
        "genres.index": _l("Genres"),
        "characters.index": _l("Characters"),
        "review.index": _l("Sheets"),
        "characters.approvals": _l("Spends"),
    },
}


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool


def menu() -> dict[str, list[Link]]:
    """The menu for the event or campaign in the URL, by heading. Only staff have one."""
    if not my_roles():
        return {}
    entries, scope = (EVENT_MENU, {"event": g.event}) if "event" in g else (CAMPAIGN_MENU, {"campaign": g.campaign})
    urls = {
        endpoint: url_for(endpoint, **scope) for group in entries.values() for endpoint in group if _offered(endpoint)
    }
    here = max((url for url in urls.values() if request.path.startswith(url)), key=len, default=None)
    links = {
        str(heading): [
            Link(label, urls[endpoint], urls[endpoint] == here) for endpoint, label in group.items() if endpoint in urls
        ]
        for heading, group in entries.items()
    }
    links |= _ways_up(g.event.campaign) if "event" in g else _ways_down(g.campaign)
    return {heading: group for heading, group in links.items() if group}


def _offered(endpoint: str) -> bool:
    if endpoint == "me.show":
        return has_rows(sa.select(Registration).filter_by(account_id=me().id, event_id=g.event.id))
    if endpoint in ("dashboard.show", "pitches.index") and my_roles() == {Staff.TREASURER}:
        # Their dashboard is the books, and the Writer's Room is theirs only as a player.
        return False
    if endpoint == "runs.index":
        return may_use(endpoint) and len(runs_of(g.event)) > 1
    if endpoint == "content_review.index":
        return may_use(endpoint) and has_rows(sa.select(ContentRequest).filter_by(event_id=g.event.id, sent=True))
    if endpoint == "closing.show":
        # Where it awards nothing, the set-up checklist leads to it.
        return may_use(endpoint) and g.event.genre.has_sheets
    return may_use(endpoint)


def _ways_up(campaign: Campaign) -> dict[str, list[Link]]:
    """A campaign's pages are for those who hold a role for the whole of it."""
    held = roles_of(me(), campaign)
    ways = {"campaign.show": _("All its events"), "genres.index": _("Genres")}
    if campaign.one_off:
        del ways["campaign.show"]
    return {
        _("The game") if campaign.one_off else _("Campaign"): [
            Link(label, url_for(endpoint, campaign=campaign), current=False)
            for endpoint, label in ways.items()
            if may_use(endpoint, held)
        ]
    }


def _ways_down(campaign: Campaign) -> dict[str, list[Link]]:
    ahead = [event for event in campaign.events if event.state in (EventState.DRAFT, EventState.OPEN)]
    return {_("Coming up"): [Link(each.name, url_for("dashboard.show", event=each), current=False) for each in ahead]}
