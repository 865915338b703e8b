"""Starting a campaign, and adding its events."""

import rules
from larp.event_lifecycle.creating import create_event
from larp.events.campaigns import continue_as_campaign, free_slug, require_founder, start_campaign, start_campaign_in
from larp.events.models import Campaign, Staff
from larp.foundation.i18n import _
from larp.genres.drafts import start_campaign_on
from larp.genres.sources import source_named, sources_for, without_copies
from larp.transfer.example_game import load_example
from larp.transfer.skill_list_import import example_id
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.setup.forms import CampaignForm, EventForm, GameChoice, OneOffForm

blueprint = pages("campaign")
EXAMPLE = "the-last-ferry"
OWN_LIST = "own-list"


@blueprint.route("/new-event", methods=["GET", "POST"])
@signed_in
def start_one_off() -> Response:
    require_founder(me())
    form = OneOffForm()
    example = _("An example with no rules: The Last Ferry, a chamber game with eight written roles, ready to cast.")
    games = _games()
    form.genre.choices = choices({rules.NO_RULES: games[rules.NO_RULES], EXAMPLE: example} | games)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            slug = free_slug(form.name.data, form["starts_at"].data.year)
            campaign = _start(form, slug, form.name.data)
            campaign.one_off = True
            event = create_event(me(), campaign, form.details(slug, campaign.genre))
            if form.genre.data == EXAMPLE:
                load_example(me(), event)
            if form.genre.data == OWN_LIST:
                return done(
                    _("The event is created. Now bring its skill list."), "skill_sheets.index", campaign=campaign
                )
            return done(None, "setup.checklist", event=event)
    return page("setup/new_event.html", form=form)


@blueprint.route("/new-campaign", methods=["GET", "POST"])
@signed_in
def start() -> Response:
    require_founder(me())
    form = CampaignForm()
    form.genre.choices = choices(_games())
    if form.validate_on_submit():
        with refusals_shown_on(form):
            campaign = _start(form, form.chosen_slug(), form.name.data)
            if form.genre.data == OWN_LIST:
                return done(
                    _("The campaign is started. Now bring its skill list."), "skill_sheets.index", campaign=campaign
                )
            return done(_("The campaign is started. Now add its first event."), "campaign.add_event", campaign=campaign)
    return page(
        "kit/form_page.html",
        form=form,
        title=_("Start a campaign"),
        intro=_("A campaign plays one game over several events. Its characters carry on between them."),
        submit=_("Start it"),
    )


def _games() -> dict[str, str]:
    genres = [rules.load_genre(genre_id) for genre_id in rules.builtin_ids()]
    return (
        {rules.NO_RULES: _("No rules. Your own story and roles, with nothing to build, buy or roll.")}
        | {OWN_LIST: _("Your own skill list. Upload a spreadsheet of skills with their prices.")}
        | {genre.id: f"{genre.name} ({genre.rating}). {genre.pitch}" for genre in genres}
        | {each.key: each.label for each in without_copies(sources_for(me())) if each.digest}
    )


def _start(form: GameChoice, slug: str, name: str) -> Campaign:
    if form.genre.data in (rules.NO_RULES, EXAMPLE):
        return start_campaign(me(), slug, name, rules.NO_RULES)
    source = source_named(me(), example_id() if form.genre.data == OWN_LIST else form.genre.data)
    if source.edition:
        return start_campaign_on(me(), source.edition, slug, name)
    return start_campaign_in(me(), slug, name, source.content)


@blueprint.get("/campaigns/<slug:campaign>")
@staff(*Staff)
def show(campaign: Campaign) -> Response:
    return page("setup/campaign.html", campaign=campaign)


@blueprint.route("/campaigns/<slug:campaign>/new-event", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def add_event(campaign: Campaign) -> Response:
    form = EventForm(rating=campaign.genre.rating, minimum_age=campaign.genre.minimum_age)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            event = create_event(me(), campaign, form.details(form.chosen_slug()))
            continue_as_campaign(me(), campaign)
            return done(None, "setup.checklist", event=event)
    intro = _("It starts as a draft that only staff can see.")
    if campaign.one_off:
        intro = _(
            "With this event, %(name)s becomes a campaign: events in one world, which share their game, "
            "characters and flags.",
            name=campaign.name,
        )
    return page("setup/event_form.html", form=form, title=_("Add an event"), intro=intro, submit=_("Add it"))
