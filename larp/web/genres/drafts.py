"""A campaign's Genres: starting one, checking and publishing it, and taking it away as a file."""

from flask import request
from flask_wtf.file import FileField, FileRequired
from wtforms import HiddenField, RadioField

from larp.characters.access import DIRECTING
from larp.database import fetch
from larp.events.models import Campaign
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint
from larp.genres import drafts
from larp.genres.handout import genre_sheet
from larp.genres.models import Edition, GenreDraft
from larp.genres.sources import key_of, newer_built_in, sources_for, without_copies
from larp.genres.switch_characters import GROUPS, names_of
from larp.printing.models import Paper
from larp.web.genres.frame import draft_in, draft_page, url_values
from larp.web.genres.steps import steps_of
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, ParagraphField, TextField, choices
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, page, pages, refusals_shown_on
from larp.web.setup.forms import NamedForm
from rules.games import workshops
from rules.pack_file import MAX_PACK_BYTES

blueprint = pages("genres", "/campaigns/<slug:campaign>/genres")
heavy = limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])


class StartForm(Form):
    name = TextField(_l("Name"), longest=100, description=_l("For house rules, leave it empty: a copy keeps its name."))
    source = RadioField(_l("Start from"))


class ImportForm(Form):
    pack = FileField(_l("Genre file"), [FileRequired()], description=_l("JSON or YAML, up to 2 MB."))


class PublishForm(Form):
    seen = HiddenField()
    notes = ParagraphField(_l("What is new in this version"), longest=2000, render_kw={"rows": 2})


@blueprint.get("")
@staff(*DIRECTING)
def index(campaign: Campaign) -> Response:
    sources = without_copies(sources_for(me()))
    others = [each for each in sources if (each.digest or fingerprint(each.content)) != campaign.pack_digest]
    own = drafts.drafts_of(me(), campaign)
    return page(
        "genres/index.html",
        campaign=campaign,
        drafts=own,
        others=others,
        newer=newer_built_in(campaign),
        is_published=drafts.is_published,
    )


@blueprint.route("/new", methods=["GET", "POST"])
@staff(*DIRECTING)
def start(campaign: Campaign) -> Response:
    form = StartForm()
    blanks = {
        game: _("A blank skill list")
        if each.spreadsheet
        else _("Blank, on %(game)s's standard rules", game=each.game_name)
        for game, each in workshops().items()
    }
    form.source.choices = choices(
        blanks | {each.key: each.label for each in without_copies(sources_for(me(), campaign))}
    )
    if form.validate_on_submit():
        with refusals_shown_on(form):
            draft = drafts.start(me(), campaign, form.name.data, form.source.data)
            return done(
                None, "genre_steps.step", tone="success", step_key=steps_of(draft.game)[0].key, **url_values(draft)
            )
    intro = _("It is a draft: nothing changes for players until you publish it and move a campaign to it.")
    return page("kit/form_page.html", form=form, title=_("Start a Genre"), intro=intro, submit=_("Start writing"))


@blueprint.route("/import", methods=["GET", "POST"])
@staff(*DIRECTING)
@heavy
def import_file(campaign: Campaign) -> Response:
    form = ImportForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            draft = drafts.import_file(me(), campaign, form.pack.data.read(MAX_PACK_BYTES + 1))
            return done(_("It is imported, as a draft."), ".show", tone="success", **url_values(draft))
    intro = _("A file that was exported from Dramatis, or written by hand. It becomes a new draft.")
    return page("kit/form_page.html", form=form, title=_("Import a Genre"), intro=intro, submit=_("Import it"))


@blueprint.route("/<int:genre_draft_id>", methods=["GET", "POST"])
@staff(*DIRECTING)
def show(campaign: Campaign, genre_draft_id: int) -> Response:
    draft, form = draft_in(campaign, genre_draft_id), PublishForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            edition = drafts.publish(me(), draft, form.notes.data, form.seen.data or "")
            said = _("Version %(version)s is published. No campaign plays it yet.", version=edition.version)
            return done(said, ".show", tone="success", **url_values(draft))
    form.seen.data = fingerprint(draft.content)
    return draft_page("show", draft, form=form, published=drafts.is_published(draft), key_of=key_of, papers=Paper)


@blueprint.route("/<int:genre_draft_id>/new-campaign", methods=["GET", "POST"])
@staff(*DIRECTING)
@heavy
def start_campaign(campaign: Campaign, genre_draft_id: int) -> Response:
    draft, form = draft_in(campaign, genre_draft_id), NamedForm()
    if (edition := _edition(draft) or next(iter(draft.editions), None)) is None:
        return done(_("Publish a version first."), ".show", tone="warning", **url_values(draft))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            started = drafts.start_campaign_on(me(), edition, form.chosen_slug(), form.name.data)
            return done(_("The campaign is started. Now add its first event."), "campaign.add_event", campaign=started)
    title = _("Start a campaign in %(name)s, version %(version)s", name=edition.name, version=edition.version)
    intro = _("You become its organiser and Director. It gets its own copy of the Genre, with every version.")
    return page("kit/form_page.html", form=form, title=title, intro=intro, submit=_("Start it"))


@blueprint.get("/<int:genre_draft_id>/sample")
@staff(*DIRECTING)
def sample(campaign: Campaign, genre_draft_id: int) -> Response:
    draft = draft_in(campaign, genre_draft_id)
    if (genre := drafts.review_of(draft).genre) is None:
        return done(
            _("Mend the faults first. Then there can be a sample."), ".show", tone="warning", **url_values(draft)
        )
    options, seed = {group: names_of(genre, group) for group in GROUPS}, request.args.get("seed", 0, type=int)
    pairs = [
        {"faction": faction, "archetype": archetype}
        for faction in options["faction"] or [""]
        for archetype in options["archetype"] or [""]
        if request.args.get("faction") in (None, "", faction)
        and request.args.get("archetype") in (None, "", archetype)
        and genre.can_build(faction, archetype)
    ]
    view = genre.view(genre.start(genre.new_creation(pairs[seed * 7919 % len(pairs)], seed))) if pairs else None
    return draft_page("sample", draft, genre=genre, view=view, options=options, seed=seed)


@blueprint.post("/<int:genre_draft_id>/sheet")
@staff(*DIRECTING)
@heavy
def sheet(campaign: Campaign, genre_draft_id: int) -> Response:
    genre, paper = (
        drafts.build_genre(draft_in(campaign, genre_draft_id)),
        Paper.named(request.form.get("paper", Paper.A4)),
    )
    return download(genre_sheet(genre, paper), f"{genre.id}-{genre.version}.pdf")


@blueprint.get("/<int:genre_draft_id>/export")
@staff(*DIRECTING)
def export(campaign: Campaign, genre_draft_id: int) -> Response:
    draft = draft_in(campaign, genre_draft_id)
    edition = _edition(draft)
    name = f"{draft.content['id']}-{edition.version if edition else 'draft'}.json"
    return download(drafts.export_file(me(), draft, edition), name)


@blueprint.post("/<int:genre_draft_id>/delete")
@staff(*DIRECTING)
def delete(campaign: Campaign, genre_draft_id: int) -> Response:
    drafts.delete(me(), draft_in(campaign, genre_draft_id))
    return done(_("The Genre is deleted."), ".index", campaign=campaign)


def _edition(draft: GenreDraft) -> Edition | None:
    wanted = request.args.get("edition", type=int)
    return None if wanted is None else fetch(Edition, wanted, genre_draft_id=draft.id)
