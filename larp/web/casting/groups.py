"""The organiser's own factions and kinds of role."""

from flask import request

from larp.casting import groups
from larp.casting.models import Group
from larp.casting.quotas import WRITERS
from larp.events.game_words import kind_words
from larp.events.models import Event
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _, _l
from larp.genres.removing_groups import remove_group
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, ParagraphField, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from rules.pack import Named

blueprint = pages("groups", "/events/<slug:event>/roles/groups")


class GroupForm(Form):
    name = TextField(_l("Name"), required=True, longest=groups.LONGEST_GROUP_NAME)
    description = ParagraphField(
        _l("Description"),
        longest=groups.LONGEST_DESCRIPTION,
        description=_l("Optional. Everyone reads it at sign-up, and its players' packets print it."),
        render_kw={"rows": 3},
    )


@blueprint.route("", methods=["GET", "POST"])
@staff(*WRITERS)
def index(event: Event) -> Response:
    """One page with a form for each item, and one to add to each list. The field ``which`` says which was sent."""
    own = [group for group in (Group.FACTION, Group.ARCHETYPE) if group in event.genre.own_groups]
    listed = {group: groups.groups_in(event.genre, group) for group in own}
    items = {f"{group}.{each.id if each else ''}": (group, each) for group in own for each in (*listed[group], None)}
    forms = {which: _form(which, each) for which, (_group, each) in items.items()}
    if (which := request.form.get("which", "")) and which not in forms:
        return done(_("That is no longer on the list."), "groups.index", tone="warning", event=event)
    form = forms.get(which)
    if form and form.validate_on_submit():
        with refusals_shown_on(form):
            return done(_save(event, *items[which], form), "groups.index", event=event)
    return page(
        "casting/groups.html",
        event=event,
        form=form,
        group_forms=forms,
        listed=listed,
        counts={group: groups.count_roles(event.campaign, group) for group in own},
        headings={Group.FACTION: _("Factions"), Group.ARCHETYPE: kind_words(event.genre).labels},
    )


@blueprint.post("/remove")
@staff(*WRITERS)
def remove(event: Event) -> Response:
    group, _dot, key = request.form.get("which", "").partition(".")
    if group not in event.genre.own_groups:
        raise NotFound(_("That is no longer on the list."))
    remove_group(me(), event, Group(group), key)
    return done(_("Removed."), "groups.index", event=event)


def _form(which: str, item: Named | None) -> GroupForm:
    stored = {"name": item.name, "description": item.summary} if item else None
    form = GroupForm(data=stored) if request.form.get("which") == which else GroupForm(formdata=None, data=stored)
    for field in form:
        field.id = f"{which}-{field.name}"
    return form


def _save(event: Event, group: Group, item: Named | None, form: GroupForm) -> str:
    if item is None:
        groups.add_group(me(), event, group, form.name.data, form.description.data)
        return _("Added.")
    groups.edit_group(me(), event, group, item.id, form.name.data, form.description.data)
    return _("Saved.")
