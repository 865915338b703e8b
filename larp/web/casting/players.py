"""What a player sees of casting: teasers and wishes, their role, and the cast list."""

from flask import request
from markupsafe import Markup
from werkzeug.exceptions import BadRequest
from wtforms import BooleanField

from larp.casting import cast_check, content, preferences, publishing
from larp.casting.cast_list import cast_list
from larp.casting.models import RoleReply
from larp.characters.lifecycle import active_characters
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.registration.lookup import own_registration
from larp.registration.models import SIGNED_UP, Registration
from larp.registration.terms import is_upcoming, takes_sign_ups
from larp.story.reading import own_story
from larp.web.casting.forms import form_of
from larp.web.casting.ranking import rank_fields, ranks_in, role_ranks_form
from larp.web.kit.access import signed_in
from larp.web.kit.form import require_unchanged
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, fragment, page, pages, paginate_list, refusals_shown_on

blueprint = pages("my_role", "/events/<slug:event>")

TEASERS_A_PAGE = 20


def role_card(registration: Registration) -> Markup | None:
    event = registration.event
    if registration.status not in SIGNED_UP or not registration.ticket_type.plays:
        return None
    context: dict[str, object] = {"can_wish": takes_sign_ups(event)}
    if placement := publishing.placement_of(registration):
        fitting, beyond = preferences.roles_within_limits(me(), registration)
        part = next(each for each in (*fitting, *beyond) if each.id == placement.role_id)
        context |= {"part": part, "fits": part in fitting, "story": own_story(me(), registration)}
        context |= {"topics": content.topic_names(event, for_players=True), "can_reply": is_upcoming(event)}
        context |= {"showable": preferences.showable_at(event), "shown": preferences.preference_of(registration).shown}
    teasers = preferences.has_roles_to_rank(event)
    if not (placement or teasers or event.genre.has_sheets or preferences.has_roles(event)):
        return None
    return fragment("casting/_card.html", event=event, placement=placement, has_teasers=teasers, **context)


@blueprint.route("/me/roles", methods=["GET", "POST"])
@signed_in
def teasers(event: Event) -> Response:
    registration = own_registration(me(), event)
    fitting, beyond = preferences.roles_within_limits(me(), registration)
    offered = [part for part in fitting if part.has_teaser]
    paged, ranks = paginate_list(offered, TEASERS_A_PAGE), preferences.ranks_of(registration)[0]
    # What was sent counts even if the pages have shifted since, and what was not sent is left alone.
    asked = [part for part in offered if part in paged.items or f"role:{part.id}" in request.form]
    form = role_ranks_form(asked, ranks)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            preferences.rank_roles(me(), registration, ranks_in(form, "role"))
            number = min(paged.number + 1, paged.last)
            return done(_("Your wishes are saved."), "my_role.teasers", event=event, page=number)
    context = {
        "hidden": sum(part.has_teaser for part in beyond),
        "topics": content.topic_names(event, for_players=True),
    }
    return page("casting/teasers.html", event=event, form=form, paged=paged, is_open=takes_sign_ups(event), **context)


@blueprint.route("/me/wishes", methods=["GET", "POST"])
@signed_in
def wishes(event: Event) -> Response:
    registration, genre = own_registration(me(), event), event.genre
    _roles, archetypes, factions = preferences.ranks_of(registration)
    fields = rank_fields("archetype", ((a.id, a.name) for a in genre.archetypes), archetypes, len(genre.archetypes))
    fields |= rank_fields("faction", ((f.id, f.name) for f in genre.factions), factions, len(genre.factions))
    wants_new = preferences.preference_of(registration).wants_new_character
    brought = active_characters(event.campaign, [me().id]).get(me().id)
    if brought and not publishing.placement_of(registration):
        label = _("Give me a new character instead of %(name)s", name=brought.name)
        fields["new_character"] = BooleanField(label, default=wants_new)
    form = form_of(fields)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            wants_new = form["new_character"].data if "new_character" in form else wants_new
            ranks = ranks_in(form, "archetype"), ranks_in(form, "faction")
            preferences.rank_groups(me(), registration, *ranks, new_character=wants_new)
            return done(_("Your wishes are saved."), "me.show", event=event)
    fitting, beyond = preferences.roles_within_limits(me(), registration)
    within = {name for part in fitting for name in (f"archetype:{part.archetype}", f"faction:{part.faction}")}
    context = {"within": within, "has_teasers": any(part.has_teaser for part in (*fitting, *beyond))}
    return page("casting/wishes.html", event=event, form=form, is_open=takes_sign_ups(event), **context)


@blueprint.post("/me/role")
@signed_in
def reply(event: Event) -> Response:
    messages = {
        RoleReply.ACCEPTED: _("The role is yours."),
        RoleReply.WANTS_ANOTHER: _("The casters will look for another role. We will write when they have one."),
    }
    if request.form["reply"] not in messages:
        raise BadRequest
    answer = RoleReply(request.form["reply"])
    preferences.reply(me(), own_registration(me(), event), request.form.get("role", 0, int), answer)
    return done(messages[answer], "me.show", event=event)


@blueprint.post("/me/cast-list")
@signed_in
def show_me(event: Event) -> Response:
    registration = own_registration(me(), event)
    require_unchanged(shown=preferences.preference_of(registration).shown)
    preferences.show_on_cast_list(me(), registration, request.form.getlist("shown"))
    return done(_("The cast list shows what you ticked."), "my_role.cast", event=event)


@blueprint.get("/cast")
@signed_in
def cast(event: Event) -> Response:
    paged = paginate_list(cast_list(me(), event))
    return page("casting/cast_list.html", event=event, paged=paged, published=cast_check.is_published(event))
