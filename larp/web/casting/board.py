"""The casting board. Without scripts, a card leads to a page with the same forms that dragging fills in."""

from flask import flash, request
from werkzeug.exceptions import BadRequest

from larp.casting import cast_changes, drafts, moves, preferences, quotas
from larp.casting.board import Board
from larp.casting.board_layout import UNCAST
from larp.casting.empty_roles import explain_empty_role, explain_empty_roles
from larp.casting.models import Draft
from larp.casting.moves import CastMove, MoveEffect
from larp.database import fetch
from larp.events.models import Event, Staff
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.models import Registration
from larp.web.kit.access import staff
from larp.web.kit.form import require_unchanged
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate_list

blueprint = pages("board", "/events/<slug:event>/casting/drafts/<int:draft_id>")

CARDS_A_PAGE = 300
# In an event too large for one page.
CARDS_A_BAND = 40
CANDIDATES = 10


@blueprint.get("")
@staff(Staff.CASTER)
def show(event: Event, draft_id: int) -> Response:
    board = _board(event, draft_id)
    snapshot, bands = board.snapshot, board.layout.bands(request.args.get("q", ""), request.args.get("only", ""))
    opened = next((band for band in bands if band.key == request.args.get("faction")), None)
    return _page(
        "casting/board.html",
        board,
        bands=bands,
        opened=opened,
        paged=opened and paginate_list(opened.players, CARDS_A_PAGE),
        most=CARDS_A_PAGE if sum(len(band.players) for band in bands) <= CARDS_A_PAGE else CARDS_A_BAND,
        empty_roles=explain_empty_roles(board),
        tally=board.layout.tally,
        stale=drafts.is_stale(board.draft, snapshot),
        same_inputs=board.draft.inputs == snapshot.inputs,
        faults=board.layout.faults[: cast_changes.MOST_REASONS],
        last_step=drafts.last_step(me(), board.draft),
    )


@blueprint.get("/news")
@staff(Staff.CASTER)
def news(event: Event, draft_id: int) -> Response:
    """Polled by an open board."""
    draft = fetch(Draft, draft_id, event_id=event.id)
    if draft.version == request.args.get("version", type=int):
        return Response(status=204)
    return page("casting/_news.html", event=event, draft=draft, view=_view())


@blueprint.get("/players/<int:registration_id>")
@staff(Staff.CASTER)
def player(event: Event, draft_id: int, registration_id: int) -> Response:
    board = _board(event, draft_id)
    entrant, registration = board.entrant(registration_id), fetch(Registration, registration_id)
    context = {"entrant": entrant, "registration": registration, "preference": preferences.preference_of(registration)}
    return _page(
        "casting/player.html", board, heaviest=preferences.HEAVIEST, refused=board.refused_by(entrant.id), **context
    )


@blueprint.get("/roles/<int:role_id>")
@staff(Staff.CASTER)
def role(event: Event, draft_id: int, role_id: int) -> Response:
    board = _board(event, draft_id)
    if (part := board.snapshot.parts.get(role_id)) is None:
        raise NotFound(_("That role has been removed."))
    empty = None if board.layout.holders[role_id] else explain_empty_role(board, part, CANDIDATES)
    return _page("casting/empty_role.html", board, part=part, empty=empty)


@blueprint.post("/try")
@staff(Staff.CASTER)
def try_move(event: Event, draft_id: int) -> Response:
    board = _board(event, draft_id)
    return _effect(board, moves.try_move(board, _asked_for(board)))


@blueprint.post("/move")
@staff(Staff.CASTER)
def move(event: Event, draft_id: int) -> Response:
    draft, form = fetch(Draft, draft_id, event_id=event.id), request.form
    players, roles = form.getlist("player", int), form.getlist("role", int)
    if not 0 < len(players) == len(roles) <= 2:
        raise BadRequest
    wanted = {player: role or None for player, role in zip(players, roles, strict=True)}
    if effect := moves.make_move(
        me(), event, draft, wanted, form["preview_digest"], change_quotas="change_quotas" in form
    ):
        return _effect(Board(me(), event, draft), effect)
    return _back(_("Moved."), event, draft_id, players[0])


@blueprint.post("/players/<int:registration_id>/lock")
@staff(Staff.CASTER)
def set_lock(event: Event, draft_id: int, registration_id: int) -> Response:
    draft, locked = fetch(Draft, draft_id, event_id=event.id), request.form["locked"] == "yes"
    moves.set_lock(me(), event, draft, registration_id, request.form.get("role", 0, int), locked=locked)
    return _back(_("Locked.") if locked else _("Unlocked."), event, draft_id, registration_id)


@blueprint.post("/players/<int:registration_id>/weight")
@staff(Staff.CASTER)
def set_weight(event: Event, draft_id: int, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    require_unchanged(weight=preferences.preference_of(registration).weight)
    preferences.set_weight(me(), registration, request.form.get("weight", type=int))
    return _back(_("The weight is saved. It counts the next time that you cast."), event, draft_id, registration_id)


@blueprint.post("/undo")
@staff(Staff.CASTER)
def undo(event: Event, draft_id: int) -> Response:
    undoing = moves.undo(me(), event, fetch(Draft, draft_id, event_id=event.id), request.form.get("step", type=int))
    names = quotas.group_names(event.genre)
    for key in undoing.restored:
        flash(_("The quota of %(name)s is as it was.", name=names[key]), "info")
    for key in undoing.left:
        flash(_("The quota of %(name)s has been changed since, so it stays.", name=names.get(key, key[1])), "warning")
    if refusals := undoing.refusals:
        flash(" ".join([_("That step can no longer be undone."), *refusals[: cast_changes.MOST_REASONS]]), "error")
    return _back(None if refusals else _("Undone."), event, draft_id)


def _asked_for(board: Board) -> CastMove:
    form = request.form
    player = board.entrant(form.get("player", 0, int)).id
    if "faction" in form:
        role = None if form["faction"] == UNCAST else board.best_role_in(player, form["faction"]).id
        return moves.to_role(board, player, role)
    if "other" in form:
        return moves.swap(board, player, board.entrant(form.get("other", 0, int)).id)
    if "name" in form:
        named = [each.id for each in board.snapshot.entrants.values() if each.folded_name == fold(form["name"])]
        if len(named) != 1:
            raise Refused(_("No player, or more than one, has exactly that name. Drag one card onto the other."))
        return moves.swap(board, player, named[0])
    if (role := form.get("role", type=int)) is None:
        raise BadRequest
    return moves.to_role(board, player, role or None)


def _board(event: Event, draft_id: int) -> Board:
    return Board(me(), event, fetch(Draft, draft_id, event_id=event.id))


def _effect(board: Board, effect: MoveEffect) -> Response:
    return _page("casting/effect.html", board, effect=effect)


def _page(template: str, board: Board, **context: object) -> Response:
    shared = {"board": board, "snapshot": board.snapshot, "draft": board.draft, "view": _view()}
    names = quotas.group_names(board.event.genre)
    return page(template, event=board.event, names=names, **shared, **context)


def _view() -> dict[str, str]:
    """The search, filter and page, which every link and form of the board carries along."""
    return {key: request.args[key] for key in ("q", "only", "faction", "page") if key in request.args}


def _back(message: str | None, event: Event, draft_id: int, player: int | None = None) -> Response:
    return done(message, "board.show", event=event, draft_id=draft_id, _anchor=player and f"player-{player}", **_view())
