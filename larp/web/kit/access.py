"""The access rule that every route must declare. Services check again, and more finely."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import Flask, current_app, g, request

from larp.club.owners import require_owner
from larp.events import rights
from larp.events.campaigns import campaign_named, event_named, no_such_event
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, EventState, Staff
from larp.web.kit.game_pages import has_page, require_page
from larp.web.kit.identity import me, viewer

View = TypeVar("View", bound=Callable[..., object])


@dataclass(frozen=True)
class AccessRule:
    needs_account: bool
    # Any one of these, for the event or campaign in the URL.
    roles: tuple[Staff, ...] = ()
    needs_owner: bool = False

    def __call__(self, view: View) -> View:
        view.__dict__["access"] = self
        return view


public = AccessRule(needs_account=False)
signed_in = AccessRule(needs_account=True)
site_owners = AccessRule(needs_account=True, needs_owner=True)
_LIBRARY_ROUTES = {"static": public, "openapi.spec": public}


def staff(*roles: Staff) -> AccessRule:
    """Those with one of these roles, or when none is named, with any role but the treasurer's."""
    return AccessRule(needs_account=True, roles=roles or rights.GENERAL_STAFF)


def install(app: Flask) -> None:
    app.before_request(_enforce)


def rule_of(app: Flask, endpoint: str) -> AccessRule | None:
    return _LIBRARY_ROUTES.get(endpoint) or getattr(app.view_functions[endpoint], "access", None)


def check_every_route_has_a_rule(app: Flask) -> None:
    for route in app.url_map.iter_rules():
        rule = rule_of(app, route.endpoint)
        if rule is None:
            raise RuntimeError(f"{route} does not say who may use it: add @public, @signed_in or @staff(...).")
        if rule.roles and route.arguments.isdisjoint({"event", "campaign"}):
            raise RuntimeError(f"{route} is for staff, but names no event or campaign that they would be staff of.")


def my_roles() -> frozenset[Staff]:
    """The viewer's staff roles for the event or campaign in the URL."""
    if "roles" not in g:
        account, scope = viewer(), g.get("event") or g.get("campaign")
        g.roles = rights.roles_of(account, scope) if account and scope else frozenset()
    roles: frozenset[Staff] = g.roles
    return roles


def may_use(endpoint: str, roles: frozenset[Staff] | None = None) -> bool:
    """Whether to offer a link to this route: to a holder of ``roles``, or within the event or campaign in the URL."""
    rule = rule_of(current_app, endpoint)
    if rule is None or (rule.needs_account and viewer() is None) or (rule.needs_owner and not me().owns_site):
        return False
    if (scope := g.get("event") or g.get("campaign")) and not has_page(scope.genre, endpoint):
        return False
    if (feature := _feature_of(endpoint)) and "event" in g and not g.event.uses(feature):
        return False
    return not rule.roles or not (my_roles() if roles is None else roles).isdisjoint(rule.roles)


def _feature_of(endpoint: str) -> EventFeature | None:
    return getattr(current_app.blueprints.get(endpoint.partition(".")[0]), "feature", None)


def _enforce() -> None:
    if request.endpoint is None or request.view_args is None:
        return
    rule = rule_of(current_app, request.endpoint) or signed_in
    if rule.needs_account:
        me()
    if rule.needs_owner:
        require_owner(me())
    if "campaign" in request.view_args:
        g.campaign = request.view_args["campaign"] = campaign_named(request.view_args["campaign"])
    if "event" in request.view_args:
        request.view_args["event"] = _enter(event_named(request.view_args["event"]))
    if scope := g.get("event") or g.get("campaign"):
        require_page(scope.genre, request.endpoint)
    if (feature := _feature_of(request.endpoint)) and "event" in g:
        require_turned_on(g.event, feature)
    if not may_use(request.endpoint):
        rights.require(me(), g.get("event") or g.campaign, *rule.roles)


def _enter(event: Event) -> Event:
    g.event = event
    if event.state is EventState.DRAFT and not my_roles():
        if (account := viewer()) and rights.roles_given(account, event):
            raise rights.NeedsSecondFactor
        raise no_such_event(g.pop("event").slug)
    return event
