"""A player's own characters; and for staff, those of an event or campaign, with their waiting spends."""

from collections import defaultdict

from flask import request
from sqlalchemy.orm import joinedload

from larp.characters import character_search, free_changes, ledger, lifecycle, spend_windows, spends
from larp.characters.access import DIRECTING, SEEING
from larp.characters.models import Character, Spend, Standing
from larp.characters.sheets import balances_of, sheets_of
from larp.events.models import Event
from larp.events.rights import Scope
from larp.foundation.i18n import _, ngettext
from larp.foundation.text import fingerprint
from larp.web.characters.forms import BudgetForm, BulkAwardForm
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on
from larp.web.kit.urls import id_in

blueprint = pages("characters")
SPENDS_A_PAGE = 20


@blueprint.get("/characters")
@signed_in
def mine() -> Response:
    paged = paginate(lifecycle.characters_of(me()))
    return page("characters/mine.html", paged=paged, balances=balances_of(paged.items))


@blueprint.get("/events/<slug:event>/characters")
@blueprint.get("/campaigns/<slug:campaign>/characters")
@staff(*SEEING)
def index(**at: Scope) -> Response:
    return _list(BulkAwardForm(), at)


@blueprint.post("/events/<slug:event>/characters")
@blueprint.post("/campaigns/<slug:campaign>/characters")
@staff(*DIRECTING)
def award(**at: Scope) -> Response:
    [scope], form = at.values(), BulkAwardForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            ids, key = None if form.everyone.data else _ticked(), fingerprint(form.data)
            count = ledger.award_many(me(), scope, ids, form.amount.data or 0, form.reason.data, key=key)
            said = ngettext("%(num)s character has the award.", "%(num)s characters have the award.", count)
            return done(said, "characters.index", tone="success", **at)
    return _list(form, at)


@blueprint.route("/events/<slug:event>/characters/budget", methods=["GET", "POST"])
@blueprint.route("/campaigns/<slug:campaign>/characters/budget", methods=["GET", "POST"])
@staff(*DIRECTING)
def budget(**at: Scope) -> Response:
    [scope], form = at.values(), BudgetForm()
    form.budget.choices = choices({each.id: each.name for each in scope.genre.budgets})
    changes = None
    if form.validate_on_submit():
        with refusals_shown_on(form):
            if request.form.get("previewed") == form.budget.data:
                count = free_changes.change_budget(me(), scope, form.budget.data, form.reason.data)
                said = ngettext("%(num)s character changed Budget.", "%(num)s characters changed Budget.", count)
                return done(said, "characters.index", tone="success", **at)
            changes = free_changes.budget_changes(me(), scope, form.budget.data)
    alike = defaultdict(list)
    for character, changed in (changes or {}).items():
        alike[tuple(changed)].append(character.name)
    return page("characters/budget.html", form=form, previewed=changes is not None, alike=alike)


@blueprint.get("/events/<slug:event>/spends")
@blueprint.get("/campaigns/<slug:campaign>/spends")
@staff(*DIRECTING)
def approvals(**at: Scope) -> Response:
    [scope] = at.values()
    queue = spends.awaiting_approval(me(), scope).options(joinedload(Spend.character).joinedload(Character.player))
    paged = paginate(queue, SPENDS_A_PAGE)
    sheets = sheets_of(spend.character for spend in paged.items)
    campaign, events = (scope.campaign, [scope]) if isinstance(scope, Event) else (scope, scope.events)
    return page(
        "characters/approvals.html",
        paged=paged,
        proposals={spend.id: spends.preview_spend(spend, sheets[spend.character_id]) for spend in paged.items},
        closed=spend_windows.closed_for(campaign.id),
        to_come=[event for event in events if event.state in spend_windows.TO_COME],
    )


@blueprint.post("/events/<slug:event>/spends/window")
@staff(*DIRECTING)
def window(event: Event) -> Response:
    (spend_windows.open_window if request.form.get("open") else spend_windows.close_window)(me(), event)
    said = _("Spending is closed.") if spend_windows.closed_for(event.campaign_id) else _("Spending is open.")
    return done(said, "characters.approvals", event=event)


def _ticked() -> list[int]:
    return [key for key in map(id_in, request.form.getlist("character")) if key]


def _list(form: BulkAwardForm, at: dict[str, Scope]) -> Response:
    [scope], asked = at.values(), request.args
    found = character_search.find_characters(
        me(), scope, asked.get("search", ""), asked.get("faction", ""), asked.get("standing", "")
    )
    paged = paginate(found.options(joinedload(Character.player)))
    balances, ticked = balances_of(paged.items), _ticked()
    context = {"at": at, "genre": scope.genre, "standings": Standing, "balances": balances, "ticked": ticked}
    coming = (
        (each for each in scope.events if each.state in spend_windows.TO_COME)
        if not isinstance(scope, Event)
        else [scope]
    )
    bring_into = min(coming, key=lambda each: each.starts_at, default=None)
    return page("characters/index.html", form=form, paged=paged, bring_into=bring_into, **context)
