"""Starting a campaign, and adding its events."""

import rules
from larp.event_lifecycle.creating import create_event
from larp.events.campaigns import require_founder, start_campaign_in
from larp.events.models import Campaign, Staff
from larp.foundation.i18n import _
from larp.genres.drafts import start_campaign_on
from larp.genres.sources import source_named, sources_for, without_copies
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.setup.forms import CampaignForm, EventForm

blueprint = pages("campaign")


@blueprint.route("/new-campaign", methods=["GET", "POST"])
@signed_in
def start() -> Response:
    require_founder(me())
    genres = [rules.load_genre(genre_id) for genre_id in rules.builtin_ids()]
    form = CampaignForm()
    built_in = {genre.id: f"{genre.name} ({genre.rating}). {genre.pitch}" for genre in genres}
    form.genre.choices = choices(
        built_in | {each.key: each.label for each in without_copies(sources_for(me())) if each.digest}
    )
    if form.validate_on_submit():
        with refusals_shown_on(form):
            source, slug = source_named(me(), form.genre.data), form.chosen_slug()
            if source.edition:
                campaign = start_campaign_on(me(), source.edition, slug, form.name.data)
            else:
                campaign = start_campaign_in(me(), slug, form.name.data, source.content)
            return done(_("The campaign is started. Now add its first event."), "campaign.add_event", campaign=campaign)
    return page(
        "kit/form_page.html",
        form=form,
        title=_("Start a campaign"),
        intro=_("A campaign plays one Genre over one event or many. Characters and their XP carry on between them."),
        submit=_("Start it"),
    )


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
            return done(None, "setup.checklist", event=event)
    intro = _("It starts as a draft that only staff can see.")
    return page("setup/event_form.html", form=form, title=_("Add an event"), intro=intro, submit=_("Add it"))
