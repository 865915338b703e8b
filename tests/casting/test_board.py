import re

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.accounts.models import HOST, Account
from larp.audit.models import AuditEntry
from larp.casting import drafts, moves, quotas, solver_runs
from larp.casting.board import Board
from larp.casting.models import Draft, Group, Role
from larp.casting.quotas import Bounds
from larp.consent import calibration
from larp.consent.models import Case, CaseKind
from larp.consent.raising_flags import raise_flags
from larp.consent.visibility import desk_view_for
from larp.database import session
from larp.events.models import Event
from larp.foundation.errors import Conflict, Forbidden
from larp.jobs.models import Job
from larp.jobs.progress import Cancelled
from tests.support import casting, make
from tests.support.app import counted_queries, on_both_databases


class Stage:
    """Three players, each with their first wishes, of whom Ada will not play slavery."""

    def __init__(self):
        self.event = event = make.event()
        self.caster = make.staff(event, "caster")
        self.ada = casting.player(event, "Ada Fenn", archetype="clergy", faction="liberti", limits={"slavery": "no"})
        self.ben = casting.player(event, "Ben Oake", archetype="artisan", faction="plebeians")
        self.cai = casting.player(event, "Cai Rusk", archetype="merchant", faction="collegia")
        self.draft = solver_runs.new_draft(HOST, event)
        self.url = f"/events/{event.slug}/casting/drafts/{self.draft.id}"

    def faction_of(self, player):
        return session.get(Role, casting.seats(self.draft)[player.id]).faction

    def tried(self, player, faction, actor=None):
        board = Board(actor or self.caster, self.event, self.draft)
        return moves.try_move(board, {player.id: board.best_role_in(player.id, faction).id})

    def make(self, effect, actor=None, **options):
        return moves.make_move(
            actor or self.caster, self.event, self.draft, effect.move, effect.preview_digest, **options
        )


@pytest.fixture
def stage(app):
    return Stage()


def test_a_caster_solves_drags_types_locks_undoes_and_publishes(stage, browse):
    quotas.set_quotas(HOST, stage.event, {(Group.FACTION, "collegia"): Bounds(0, 1)})
    page = browse(stage.caster)
    page.goto(f"/events/{stage.event.slug}/casting")
    page.get_by_role("button", name="Cast the players").click()
    dialog = page.get_by_role("dialog")

    def card(name):
        return page.locator(".seat", has_text=name)

    def band(faction):
        return page.locator(f".band[data-faction={faction}]")

    card("Ada Fenn").drag_to(band("slaves").get_by_role("heading"))
    expect(dialog).to_contain_text("above the limit of 0")
    expect(dialog.get_by_role("button", name="Make the move")).to_have_count(0)
    page.keyboard.press("Escape")

    card("Ben Oake").drag_to(card("Ada Fenn"))
    expect(dialog).to_contain_text("The disappointment score rises by 8")
    dialog.get_by_role("button", name="Make the move").click()
    expect(band("liberti")).to_contain_text("Ben Oake")
    page.get_by_role("button", name="Undo").click()
    expect(band("liberti")).to_contain_text("Ada Fenn")

    page.wait_for_load_state()
    card("Ada Fenn").focus()
    for key in ("Space", "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowDown", "Space"):
        page.keyboard.press(key)
    dialog.get_by_role("button", name="Change the quota and move").press("Enter")
    expect(band("collegia")).to_contain_text("at most 2")
    expect(card("Ada Fenn")).to_be_focused()

    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("The first wish of Ada Fenn was Clergy · Liberti")
    dialog.get_by_role("button", name="Lock in this role").click()
    expect(card("Ada Fenn")).to_contain_text("Locked")
    page.get_by_role("button", name="Cast the unlocked again").click()
    expect(page.get_by_text("Best possible")).to_be_visible()
    page.get_by_role("link", name="Review and publish").click()
    page.get_by_role("button", name="Publish the cast").click()
    expect(page.get_by_text("3 players were told")).to_be_visible()
    assert casting.published(stage.event)[stage.ada].role.faction == "collegia"


def test_a_flag_refuses_a_move_without_a_name_and_only_the_rest_of_the_safety_team_hears(stage, client):
    raise_flags(stage.ben.account, stage.ben, "keep-apart", "Cai Rusk")
    make.staff(stage.event, "safety", person=stage.cai.account)
    safety = make.staff(stage.event, "safety")
    shown = client(stage.caster).post(f"{stage.url}/try", data={"player": stage.ben.id, "faction": "collegia"}).text
    assert "This placement is not allowed" in shown
    assert "Cai" not in shown
    assert "kept apart" not in shown
    assert "kept apart" in client(stage.ben.account).get(f"/events/{stage.event.slug}/me").text
    assert "Cai Rusk" in client(stage.caster).get(stage.url).text

    def logged_for(member):
        seen = desk_view_for(member, stage.event).cases()
        return session.scalars(sa.select(Case.reporter_id).filter_by(kind=CaseKind.REFUSED_MOVE).where(seen)).all()

    assert logged_for(safety) == [stage.caster.id]
    assert logged_for(stage.cai.account) == []


def test_a_move_is_judged_again_when_it_is_made(stage):
    effect = stage.tried(stage.ben, "slaves")
    assert not effect.refusals
    calibration.save_answers(HOST, stage.ben, {"slavery": "ask"})
    assert stage.make(effect, change_quotas=True).refusals
    assert stage.faction_of(stage.ben) == "plebeians"


def test_undo_never_takes_a_player_back_past_a_limit(stage):
    stage.make(stage.tried(stage.ben, "slaves"))
    stage.make(stage.tried(stage.ben, "liberti"))
    calibration.save_answers(HOST, stage.ben, {"slavery": "no"})
    assert moves.undo(stage.caster, stage.event, stage.draft).refusals
    assert stage.faction_of(stage.ben) == "liberti"


def test_a_quota_changes_only_when_the_caster_says_so(stage):
    quotas.set_quotas(HOST, stage.event, {(Group.FACTION, "plebeians"): Bounds(1, 5)})
    effect = stage.tried(stage.ben, "liberti")
    assert stage.make(effect).quota_faults
    assert stage.make(effect, change_quotas=True) is None
    assert quotas.quotas_of(stage.event)[Group.FACTION, "plebeians"] == Bounds(0, 5)


@pytest.mark.parametrize(("since", "after_undo"), [(None, Bounds(1, 5)), (Bounds(0, 9), Bounds(0, 9))])
def test_undo_restores_the_quota_that_a_move_changed_unless_it_was_changed_since(stage, client, since, after_undo):
    key = Group.FACTION, "plebeians"
    quotas.set_quotas(HOST, stage.event, {key: Bounds(1, 5)})
    stage.make(stage.tried(stage.ben, "liberti"), change_quotas=True)
    quotas.set_quotas(HOST, stage.event, {key: since} if since else {})
    shown = client(stage.caster).post(f"{stage.url}/undo", follow_redirects=True).text
    assert ("so it stays" if since else "The quota of Plebeians is as it was") in shown
    assert stage.faction_of(stage.ben) == "plebeians"
    assert quotas.quotas_of(stage.event)[key] == after_undo


def test_undo_from_a_stale_tab_leaves_a_later_step_alone(stage):
    stage.make(stage.tried(stage.ben, "slaves"))
    seen = drafts.last_step(stage.caster, stage.draft).id
    stage.make(stage.tried(stage.cai, "liberti"))
    with pytest.raises(Conflict, match="Nothing was undone"):
        moves.undo(stage.caster, stage.event, stage.draft, seen)
    assert stage.faction_of(stage.cai) == "liberti"


def test_nobody_tries_moves_of_their_own_registration(stage, client):
    own = make.staff(stage.event, "caster", person=stage.ada.account)
    browser, role = client(own), casting.seats(stage.draft)[stage.ada.id]
    for path, data in [
        ("try", {"player": stage.ada.id, "faction": "collegia"}),
        ("try", {"player": stage.ben.id, "name": "ada fenn"}),
        (f"players/{stage.ada.id}/lock", {"locked": "yes", "role": role}),
        (f"players/{stage.ada.id}/weight", {"weight": 5}),
    ]:
        assert browser.post(f"{stage.url}/{path}", data=data).status_code == 403
    with pytest.raises(Forbidden):
        stage.make(stage.tried(stage.ada, "collegia"), own)
    assert "Why this role" in client(stage.caster).get(f"{stage.url}/players/{stage.ada.id}").text
    assert "Why this role" not in browser.get(f"{stage.url}/players/{stage.ada.id}").text


@on_both_databases
def test_of_two_casters_who_move_one_player_at_once_one_is_told_and_other_moves_stand(stage, at_once):
    wanted = [(stage.ben, "liberti"), (stage.ben, "slaves"), (stage.cai, "liberti")]
    effects = [stage.tried(*each) for each in wanted]
    rows = (Account, stage.caster.id), (Event, stage.event.id), (Draft, stage.draft.id)
    results = at_once(
        3, lambda n: moves.make_move(*(session.get(*r) for r in rows), effects[n].move, effects[n].preview_digest)
    )
    assert sorted(isinstance(each, Conflict) for each in results[:2]) == [False, True]
    assert stage.faction_of(stage.ben) == wanted[results.index(None)][1]
    assert stage.faction_of(stage.cai) == "liberti"


def test_undo_leaves_another_casters_later_move_alone(stage):
    other = make.staff(stage.event, "caster")
    stage.make(stage.tried(stage.ben, "slaves"))
    stage.make(stage.tried(stage.ben, "liberti", other), other)
    with pytest.raises(Conflict):
        moves.undo(stage.caster, stage.event, stage.draft)


def test_a_move_made_while_the_solver_runs_stands_and_the_result_is_a_new_draft(stage):
    pending = [stage.tried(stage.ben, "liberti")]

    def meanwhile(_percent, _note):
        if pending:
            stage.make(pending.pop())
            session.commit()

    assert solver_runs.solve_again(HOST, stage.event, stage.draft, progress=meanwhile) != stage.draft
    assert stage.faction_of(stage.ben) == "liberti"


def test_a_cancelled_solve_saves_nothing(stage, client, run_jobs):
    def cancelled(_percent, _note):
        raise Cancelled

    with pytest.raises(Cancelled):
        solver_runs.new_draft(HOST, stage.event, name="Stopped", progress=cancelled)
    browser = client(stage.caster)
    job_page = browser.post(f"/events/{stage.event.slug}/casting", data={"name": "Queued", "seconds": 10}).location
    browser.post(f"{job_page}/cancel")
    run_jobs()
    assert session.scalar(sa.select(Job.state).filter_by(task=solver_runs.SOLVE)) == "cancelled"
    assert drafts.drafts_of(stage.event) == [stage.draft]


def test_drafts_are_compared_by_who_differs(stage, client):
    drafts.copy_draft(HOST, stage.event, stage.draft)
    stage.make(stage.tried(stage.ben, "liberti"))
    shown = client(stage.caster).get(f"/events/{stage.event.slug}/casting/compare").text
    assert "1 player differs" in shown
    assert re.search("Ben Oake.*Artisan · Plebeians.*Artisan · Liberti", shown)


def test_a_player_who_fits_nowhere_blocks_nobody_and_is_explained(stage, client):
    lost = casting.player(stage.event, "Dov Pell", refused_factions=[each.id for each in stage.event.genre.factions])
    solver_runs.solve_again(HOST, stage.event, stage.draft)
    browser = client(stage.caster)
    assert len(casting.seats(stage.draft)) == 3
    assert "Add a role that Dov Pell can play" in browser.get(f"{stage.url}/players/{lost.id}").text
    demand = browser.get(f"/events/{stage.event.slug}/casting/demand").text
    assert re.search(r"Dov Pell.*Fits no role", demand, re.DOTALL)
    assert "Ada Fenn" in browser.get(stage.url).text
    assert "Ada Fenn" not in demand
    assert re.findall(r">(\w*)(?:</a>)?</td>", demand.partition("<bdi>Slaves")[2])[:5] == ["0", "0", "2", "", "Any"]
    assert session.scalar(sa.select(AuditEntry).filter_by(action="read.calibration", actor_id=stage.caster.id))


def test_a_larger_board_is_paged_and_makes_no_more_queries(stage, client, monkeypatch):
    def open_board(query=""):
        with counted_queries() as queries:
            return browser.get(stage.url + query).text.count("data-player="), len(queries)

    browser = client(stage.caster)
    _cards, queries = open_board()
    for _ in range(45):
        make.registration(stage.event)
    assert open_board() == (3 + 45, queries)
    monkeypatch.setattr("larp.web.casting.board.CARDS_A_PAGE", 45)
    assert open_board()[0] == 3 + 40
    assert open_board("?only=archetype:clergy")[0] == 1
    assert open_board("?faction=-")[0] == 45
    assert open_board("?q=oake")[0] == 1


def test_a_tampered_form_is_refused_and_changes_nothing(stage, client):
    before, browser, huge = casting.seats(stage.draft), client(stage.caster), "9" * 20
    for path, data in [
        ("try", {"player": "x"}),
        ("try", {"faction": "nowhere"}),
        ("try", {"role": huge}),
        ("try", {"other": "0"}),
        ("try", {}),
        ("move", {"role": huge, "preview_digest": ""}),
        ("move", {"player": huge, "role": "0", "preview_digest": ""}),
        ("undo", {}),
        ("rename", {"name": " "}),
    ]:
        assert 400 <= browser.post(f"{stage.url}/{path}", data={"player": stage.ada.id} | data).status_code < 500
    assert casting.seats(stage.draft) == before
