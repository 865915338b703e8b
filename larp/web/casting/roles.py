"""An event's roles and the quotas."""

from flask import request

from larp.casting import content, quotas, roles
from larp.casting.models import Group, Role
from larp.casting.quotas import WRITERS, Bounds
from larp.casting.role_summaries import summarise_roles
from larp.casting.roles import RoleDetails
from larp.database import fetch, lock
from larp.events.models import Event
from larp.foundation.i18n import _, ngettext
from larp.story.reading import matches
from larp.story.release import states_of
from larp.ties import tie_writing
from larp.web.casting import forms
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate_list, refusals_shown_on

blueprint = pages("roles", "/events/<slug:event>/roles")


@blueprint.get("")
@staff(*WRITERS)
def index(event: Event) -> Response:
    parts, search = summarise_roles(event).values(), request.args.get("q", "")[:100]
    stored = {role.id: role for role in roles.roles_of(event)}
    written = [(part, stored[part.id]) for part in parts if part.written and part.id in stored]
    found = [
        (part, role)
        for part, role in written
        if matches(search, part.title, part.kind, str(role.need.label), role.writer, role.status)
    ]
    open_roles: dict[tuple[str, str], list[object]] = {}
    for part in parts:
        if not part.written:
            open_roles.setdefault((part.faction, part.archetype), []).append(part)
    context = {"any_written": bool(written), "paged": paginate_list(found), "open_roles": open_roles}
    return page("casting/roles.html", event=event, topics=content.topic_names(event), **context)


@blueprint.route("/new", methods=["GET", "POST"])
@staff(*WRITERS)
def add(event: Event) -> Response:
    written = request.args.get("kind") != "open"
    form = forms.role_form(event, RoleDetails("", "", written))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            details = roles.with_usual_content(event, forms.details_in(form, written=written))
            [role] = roles.add_roles(me(), event, [details])
            return done(_("The role is added."), "roles.edit", event=event, role_id=role.id)
    return page("casting/role.html", event=event, form=form, role=None, written=written)


@blueprint.route("/<int:role_id>", methods=["GET", "POST"])
@staff(*WRITERS)
def edit(event: Event, role_id: int) -> Response:
    _lock_to_save(event)
    role = fetch(Role, role_id, event_id=event.id)
    form = forms.role_form(event, roles.details_of(role))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            details = forms.details_in(form, written=role.written)
            if roles.is_regrouped(role, details):
                details = roles.with_usual_content(event, details)
            roles.edit_role(me(), event, role, details)
            return done(_("The role is saved."), "roles.edit", event=event, role_id=role.id)
    tied = states_of(me(), event, tie_writing.ties_of(me(), event, role.character_id or 0))
    context = {"parts": summarise_roles(event), "ties": tied, "topics": content.topic_names(event)}
    return page("casting/role.html", event=event, form=form, role=role, written=role.written, **context)


@blueprint.post("/<int:role_id>/remove")
@staff(*WRITERS)
def remove(event: Event, role_id: int) -> Response:
    roles.remove_role(me(), event, fetch(Role, role_id, event_id=event.id))
    return done(_("The role is removed."), "roles.index", event=event)


@blueprint.post("/open-seats")
@staff(*WRITERS)
def open_seats(event: Event) -> Response:
    if request.form.get("remove"):
        count = roles.remove_open_seats(me(), event)
        message = ngettext("%(num)s open role is removed.", "%(num)s open roles are removed.", count)
    else:
        count = roles.restore_open_seats(me(), event)
        message = ngettext("%(num)s open role is added.", "%(num)s open roles are added.", count)
    return done(message, "roles.index", event=event)


@blueprint.route("/quotas", methods=["GET", "POST"])
@staff(*WRITERS)
def edit_quotas(event: Event) -> Response:
    _lock_to_save(event)
    names, stored = quotas.group_names(event.genre), quotas.quotas_of(event)
    form = forms.quota_form(names, stored)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            typed = {key: forms.bounds_in(form, key) for key in names}
            changed = {key: bounds for key, bounds in typed.items() if bounds != stored.get(key, Bounds())}
            quotas.set_quotas(me(), event, changed)
            return done(_("The quotas are saved."), "roles.edit_quotas", event=event)
    groups = {group: {key: name for (its, key), name in names.items() if its is group} for group in Group}
    return page("casting/quotas.html", event=event, form=form, groups=groups)


def _lock_to_save(event: Event) -> None:
    # Before the stored values are read, so that of two writers who save at one moment the second is asked.
    if request.method == "POST":
        lock(event)
