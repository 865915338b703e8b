"""Seeing what another version would do to a campaign, and moving to it."""

from collections.abc import Mapping

from flask import request
from wtforms import BooleanField, HiddenField

from larp.characters.access import DIRECTING
from larp.events.models import Campaign
from larp.foundation.i18n import _, _l
from larp.genres import price_differences, switching
from larp.genres.sources import source_named
from larp.genres.switch_characters import GROUPS, names_of, new_budget
from larp.web.genres.labels import LABELS
from larp.web.kit.access import staff
from larp.web.kit.fields import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate_list, refusals_shown_on

blueprint = pages("genre_moves", "/campaigns/<slug:campaign>/genres")


class MoveForm(Form):
    preview_digest = HiddenField()
    accept = BooleanField(_l("I choose that these characters lose what is marked"))
    rebuild = BooleanField(
        _l("Let their players rebuild"),
        default=True,
        description=_l("Once you approve a rebuild, all that the character spent is refunded at the price paid."),
    )


@blueprint.route("/move", methods=["GET", "POST"])
@staff(*DIRECTING)
def move(campaign: Campaign) -> Response:
    content, form = source_named(me(), request.args.get("to", "")).content, MoveForm()
    chosen = _replacements_in(request.args)
    changed = chosen | _replacements_in(request.form)
    if changed != chosen or "preview" in request.form:
        said = (
            None
            if "preview" in request.form
            else _("You changed a replacement, so nothing has moved. Read this first.")
        )
        asked = {f"{group}:{key}": value for (group, key), value in changed.items()}
        return done(said, ".move", tone="warning", campaign=campaign, to=request.args["to"], **asked)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            accept, rebuild = form.accept.data, form.rebuild.data
            new = switching.switch_genre(
                me(), campaign, content, chosen, form.preview_digest.data or "", accept=accept, rebuild=rebuild
            ).new
            said = _("The campaign now plays %(name)s, version %(version)s.", name=new.name, version=new.version)
            return done(said, "genres.index", campaign=campaign)
    planned = switching.preview(me(), campaign, content, chosen)
    if planned.preview_digest != form.preview_digest.data:
        form.accept.data = False
    form.preview_digest.data = planned.preview_digest
    budget = new_budget(planned.old, planned.new)
    return page(
        "genres/move.html",
        campaign=campaign,
        form=form,
        move=planned,
        paged=paginate_list(planned.effects),
        options={group: names_of(planned.new, group) for group in GROUPS},
        prices=price_differences.price_changes(planned.old, planned.new),
        numbers={
            LABELS[key]: values for key, values in price_differences.number_changes(planned.old, planned.new).items()
        },
        budget=next((each.name for each in planned.new.budgets if each.id == budget), None),
    )


def _replacements_in(sent: Mapping[str, str]) -> dict[tuple[str, str], str]:
    pairs = ((name.partition(":"), value) for name, value in sent.items())
    return {(group, key): value for (group, _colon, key), value in pairs if group in GROUPS}
