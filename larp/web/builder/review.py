"""The Director's side: the queue of submitted sheets, one sheet's review, and the staff's own characters."""

from flask import request
from wtforms import HiddenField

from larp.characters import portraits, reviews, starting
from larp.characters.access import DIRECTING, character_for, grants_of
from larp.characters.draft_models import DraftStage
from larp.characters.drafts import choices_in
from larp.characters.game_parts import builder_of
from larp.characters.models import Character
from larp.events.rights import Scope
from larp.foundation.i18n import _, _l
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import Form, ParagraphField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on

blueprint = pages("review")


class SheetDecisionForm(Form):
    mark = HiddenField()
    notes = ParagraphField(_l("Notes for the player"), description=_l("Needed if you return it. They go by mail too."))


@blueprint.route("/events/<slug:event>/sheets", methods=["GET", "POST"])
@blueprint.route("/campaigns/<slug:campaign>/sheets", methods=["GET", "POST"])
@staff(*DIRECTING)
def index(**at: Scope) -> Response:
    [scope] = at.values()
    builder_of(scope.genre)
    if request.method == "POST":
        character = starting.start_for_staff(me(), scope, request.form.get("kind", ""))
        return done(None, "builder.start", character_id=character.id)
    waiting = "unfinished" not in request.args
    stages = [DraftStage.SUBMITTED] if waiting else [DraftStage.DRAFT, DraftStage.RETURNED]
    paged = paginate(reviews.list_drafts(me(), scope, *stages))
    return page(
        "builder/queue.html",
        scope=scope,
        waiting=waiting,
        paged=paged,
        changes={each.id: reviews.changes_in(each.character, each.creation) for each in paged.items if waiting},
        kinds=starting.unowned_kinds(scope.genre),
    )


@blueprint.route("/characters/<int:character_id>/review", methods=["GET", "POST"])
@signed_in
def show(character_id: int) -> Response:
    character, form = character_for(me(), character_id), SheetDecisionForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            approve = "approve" in request.form
            reviews.decide(me(), character, form.mark.data or "", approve=approve, notes=form.notes.data)
            said = _("%(name)s is approved.", name=character.name) if approve else _("Returned, with your notes.")
            return _to_queue(said, character)
    if (draft := reviews.players_draft(me(), character)) is None:
        return _to_queue(_("%(name)s has no sheet waiting for review.", name=character.name), character)
    genre, creation = character.genre, choices_in(character, draft)
    form.mark.data = reviews.digest_of_draft(draft)
    return page(
        "builder/review.html",
        form=form,
        genre=genre,
        character=character,
        draft=draft,
        view=genre.view(genre.start(creation)),
        verdict=genre.judge_creation(creation),
        changes=reviews.changes_in(character, creation),
        refund=reviews.refund_for(character, creation),
        portrait=portraits.portrait_path(character),
    )


def _to_queue(message: str, character: Character) -> Response:
    """The widest queue that the viewer directs."""
    directed = [event for role, event in grants_of(me(), character) if role in DIRECTING]
    scope = {"campaign": character.campaign} if None in directed else {"event": directed[-1]}
    return done(message, "review.index", **scope)
