"""The Writer's Room."""

from wtforms import BooleanField, RadioField

from larp.characters.access import DIRECTING
from larp.database import fetch
from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.story import incentives, pitches
from larp.story.models import Comment, Incentive, Pitch, PitchKind, Ruling
from larp.story.size_limits import LONGEST_NOTE
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, TextField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on

blueprint = pages("pitches", "/events/<slug:event>/writers-room")


class PitchForm(Form):
    kind = RadioField(
        _l("It is about"), choices=choices({each.value: each.label for each in PitchKind}), default=PitchKind.STORY
    )
    title = TextField(_l("The idea, in a line"), required=True)
    body = ParagraphField(_l("What would change, and why it would be fun"), required=True, longest=LONGEST_NOTE)
    confidential = BooleanField(_l("It would spoil a secret: show it only to the Directors"))


class CommentForm(Form):
    body = ParagraphField(_l("Your comment"), required=True, longest=LONGEST_NOTE)
    counter_pitch = BooleanField(_l("It is a counter-pitch: another idea, or other terms"))


class PitchDecisionForm(Form):
    ruling = RadioField(
        _l("The pitch is"), choices=choices({each.value: each.label for each in Ruling if each is not Ruling.WITHDRAWN})
    )
    decision = ParagraphField(_l("What was agreed, or why not"), longest=LONGEST_NOTE)
    incentives = CheckboxesField(
        _l("Incentives"),
        choices=choices({each.value: each.label for each in Incentive}),
        description=_l("The award is paid now. The others go in the ledger as promises, for you to keep in play."),
    )
    character_ids = CheckboxesField(_l("Who gets them"), coerce=int)


@blueprint.get("")
@signed_in
def index(event: Event) -> Response:
    paged = paginate(pitches.pitches_for(me(), event))
    names = pitches.bylines(me(), event, (each.author_id for each in paged.items))
    return page("story/pitches.html", event=event, paged=paged, names=names, counts=pitches.comment_counts(paged.items))


@blueprint.route("/new", methods=["GET", "POST"])
@signed_in
def add(event: Event) -> Response:
    pitches.require_room_access(me(), event)
    form = PitchForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            words = PitchKind(form.kind.data), form.title.data, form.body.data
            pitch = pitches.make_pitch(me(), event, *words, confidential=form.confidential.data)
            return done(_("Your pitch is in."), "pitches.show", event=event, pitch_id=pitch.id)
    return page("story/new_pitch.html", event=event, form=form)


@blueprint.route("/<int:pitch_id>", methods=["GET", "POST"])
@signed_in
def show(event: Event, pitch_id: int) -> Response:
    pitch, form = pitches.pitch_for(me(), event, pitch_id), CommentForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            remark = pitches.comment(me(), event, pitch, form.body.data, counter_pitch=form.counter_pitch.data)
            return done(None, "pitches.show", event=event, pitch_id=pitch.id, _anchor=f"comment-{remark.id}")
    comments = pitches.comments_on(pitch)
    speakers = list(dict.fromkeys([pitch.author_id, *(each.author_id for each in comments)]))
    names = pitches.bylines(me(), event, [*speakers, pitch.settled_by_id])
    # Those who keep their names to themselves can still be told apart within one discussion.
    names = {key: _("Player %(number)s", number=number) for number, key in enumerate(speakers, 1) if key} | names
    context = {"comments": comments, "names": names, "offered": list(map(Incentive, pitch.incentives))}
    return page("story/pitch.html", event=event, pitch=pitch, form=form, **context)


@blueprint.route("/<int:pitch_id>/settle", methods=["GET", "POST"])
@staff(*DIRECTING)
def settle(event: Event, pitch_id: int) -> Response:
    pitch = fetch(Pitch, pitch_id, event_id=event.id)
    present = incentives.eligible_characters(event, pitch)
    form = PitchDecisionForm(data={"character_ids": [each.id for each in present if present[each] == pitch.author_id]})
    form.character_ids.choices = choices({each.id: each.name for each in present})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            offered = [Incentive(each) for each in form.incentives.data or ()]
            ruling = Ruling(form.ruling.data), form.decision.data
            pitches.settle(me(), event, pitch, *ruling, offered, form.character_ids.data or ())
            return done(_("The pitch is settled."), "pitches.show", event=event, pitch_id=pitch.id)
    return page("story/settle.html", event=event, pitch=pitch, form=form)


@blueprint.post("/<int:pitch_id>/withdraw")
@signed_in
def withdraw(event: Event, pitch_id: int) -> Response:
    pitches.withdraw(me(), event, pitches.pitch_for(me(), event, pitch_id))
    return done(_("Your pitch is withdrawn."), "pitches.index", event=event)


@blueprint.post("/<int:pitch_id>/hide")
@staff(*DIRECTING)
def hide(event: Event, pitch_id: int) -> Response:
    pitches.hide(me(), event, fetch(Pitch, pitch_id, event_id=event.id))
    return done(_("Only its author and the Directors see it now."), "pitches.show", event=event, pitch_id=pitch_id)


@blueprint.post("/<int:pitch_id>/comments/<int:comment_id>/remove")
@signed_in
def remove_comment(event: Event, pitch_id: int, comment_id: int) -> Response:
    pitch = pitches.pitch_for(me(), event, pitch_id)
    pitches.remove_comment(me(), event, fetch(Comment, comment_id, pitch_id=pitch.id))
    return done(_("The comment is removed."), "pitches.show", event=event, pitch_id=pitch.id)
