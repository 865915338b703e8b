"""What happens to a published cast."""

import re

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting import drafts, flag_clashes, moves, preferences, roles, solver_runs
from larp.casting.board import Board
from larp.casting.models import Need, RoleReply
from larp.characters.models import Standing
from larp.consent.models import Case
from larp.database import session
from larp.foundation.errors import Conflict
from larp.mail.models import Mail
from larp.recasting import consent_changes, recast
from larp.registration import codes
from larp.registration.models import CodeKind, Status
from larp.signup import giving_places
from larp.signup.cancelling import cancel
from tests.support import casting, make
from tests.support.app import on_both_databases
from tests.support.consent import cases_for
from tests.support.printing import printed


@pytest.fixture
def mailed(run_jobs):
    """Run the jobs, and give the accounts that have been written to since the last time."""
    seen = set()

    def since():
        run_jobs()
        new = session.execute(sa.select(Mail.id, Mail.account_id).where(Mail.id.not_in(seen))).all()
        seen.update(mail_id for mail_id, _account in new)
        return {account for _mail_id, account in new}

    return since


def proposal(event):
    return next((draft for draft in drafts.drafts_of(event) if draft.proposal), None)


@on_both_databases
def test_a_drop_out_passes_place_and_role_on_and_only_those_affected_hear(app, client, mailed):
    event = make.event(capacity=3)
    caster = make.staff(event, "caster")
    roles.remove_open_seats(HOST, event)
    parts = [casting.written_role(event, name) for name in ("Livia", "Otho", "Nerva")]
    casting.tie(event, parts[0], parts[1], "Married", {})
    leaver, partner, bystander = players = [casting.player(event) for _ in parts]
    for player, role in zip(players, parts, strict=True):
        preferences.rank_roles(HOST, player, {str(role.id): 1})
    waiting = casting.player(event, "Wen Tarr", status=Status.WAITING)
    casting.publish(event)
    packets = codes.live_codes([each.id for each in players], CodeKind.PACKET)
    mailed()

    cancel(leaver.account, leaver)
    assert parts[0].character.player_id is None
    giving_places.accept_offer(waiting.account, waiting)
    assert mailed() == {leaver.account_id, waiting.account_id, caster.id}
    review = client(caster).get(f"/events/{event.slug}/casting/drafts/{proposal(event).id}/publish").text
    assert "with changed ties" in review
    assert f"{bystander.name}<" not in review

    recast.publish(caster, event, proposal(event))
    assert mailed() == {partner.account_id, waiting.account_id}
    assert parts[0].character.player_id == waiting.account_id
    assert [packets[each.id].revoked_at is not None for each in players] == [True, False, False]


@pytest.mark.slow
def test_seven_recasts_leave_one_proposal_at_a_time_and_no_heap_of_drafts(app, mailed):
    event = make.event()
    caster = make.staff(event, "caster")
    casting.player(event)
    casting.publish(event)
    for number in range(1, 8):
        casting.player(event)
        assert caster.id in mailed()
        opened = proposal(event).id
        late = casting.player(event)
        assert mailed() == set()
        assert proposal(event).id == opened
        assert late.id in casting.seats(proposal(event))
        recast.publish(caster, event, proposal(event))
        assert [draft.name for draft in drafts.drafts_of(event)] == [f"Recast {number}", "Trial cast 1"]


def test_a_proposal_keeps_a_casters_move_through_the_next_change(app, run_jobs):
    event = make.event()
    caster, ada = make.staff(event, "caster"), casting.player(event, faction="liberti")
    casting.publish(event)
    casting.player(event)
    run_jobs()
    board = Board(caster, event, proposal(event))
    effect = moves.try_move(board, {ada.id: board.best_role_in(ada.id, "plebeians").id})
    moves.make_move(caster, event, proposal(event), effect.move, effect.preview_digest)
    late = casting.player(event)
    run_jobs()
    assert [draft.name for draft in drafts.drafts_of(event)] == ["Proposed recast", "Trial cast 1"]
    assert casting.seats(proposal(event))[ada.id] == effect.move[ada.id]
    assert late.id in casting.seats(proposal(event))


@pytest.mark.parametrize("need", [Need.ESSENTIAL, Need.WANTED])
def test_casters_hear_of_a_role_that_loses_its_player_and_only_an_essential_one_moves_anyone(app, client, mailed, need):
    event = make.event()
    caster, role = make.staff(event, "caster"), casting.written_role(event, "Emperor", "liberti", need=need)
    leaver, other = casting.player(event, faction="liberti"), casting.player(event, faction="plebeians")
    casting.publish(event)
    mailed()
    cancel(leaver.account, leaver)
    assert mailed() == {leaver.account_id, caster.id}
    assert (proposal(event) and casting.seats(proposal(event))) == (
        {other.id: role.id} if need == "essential" else None
    )
    for page in ("", "/published"):
        assert "<bdi>Emperor" in client(caster).get(f"/events/{event.slug}/casting{page}").text


def test_a_packet_is_to_reprint_through_later_recasts_until_it_is_printed_again(app, client):
    event = make.event()
    caster = make.staff(event, "caster")
    ada, ben, _cai = (casting.player(event, name) for name in ("Ada Fenn", "Ben Oake", "Cai Rusk"))

    def recast_for(player):
        preferences.reply(player.account, player, casting.published(event)[player].role_id, RoleReply.WANTS_ANOTHER)
        casting.publish(event)

    def listed(heading="Packets to reprint"):
        shown = client(caster).get(f"/events/{event.slug}/casting/published").text
        return re.findall(r"<bdi>(\w+)", shown.partition(heading)[2].partition("</p>")[0])

    casting.publish(event)
    recast_for(ada)
    assert listed() == []
    printed(event)
    recast_for(ada)
    casting.player(event, "Dov Pell")
    recast_for(ben)
    assert (listed(), listed("Not printed yet")) == (["Ada", "Ben"], ["Dov"])
    printed(event, registration_id=ada.id)
    assert listed() == ["Ben"]


@pytest.mark.parametrize("cause", ["limit", "content"])
def test_a_role_that_stops_fitting_is_reported_once_and_recast(app, client, mailed, cause):
    event = make.event()
    caster, safety, director = (make.staff(event, role) for role in ("caster", "safety", "director"))
    ada = casting.player(event, faction="slaves", limits={"gore": "no"})
    casting.player(event, faction="liberti")
    placement = casting.publish(event)[ada]
    character, role, packet = placement.character, placement.role, codes.live_codes([ada.id], CodeKind.PACKET)[ada.id]
    published_page = f"/events/{event.slug}/casting/published"
    assert "Every published role is within" in client(caster).get(published_page).text
    mailed()
    if cause == "limit":
        consent_changes.calibrate(ada.account, ada, {"slavery": "off-screen"})
    else:
        form = {"faction": role.faction, "archetype": role.archetype, "topic:gore:witnessed": 1}
        url = f"/events/{event.slug}/roles/{role.id}"
        client(caster).post(url, data=form)
    assert mailed() == {caster.id, safety.id}
    told = " ".join(session.scalars(sa.select(Mail.body).where(Mail.account_id.in_([caster.id, safety.id]))))
    assert ada.name in cases_for(safety, event)[0].text
    assert ada.name not in told
    ada.pronouns = "she/her"
    assert mailed() == set()
    assert "past its player" in client(caster).get(published_page).text
    for reader in (director, make.staff(event, "organiser")):
        assert "limits" not in client(reader).get(published_page).text.partition("<main")[2]
    assert "past your limits" in client(ada.account).get(f"/events/{event.slug}/me").text

    recast.publish(caster, event, proposal(event))
    assert mailed() == {ada.account_id}
    assert casting.published(event)[ada].role != role
    assert character.standing is Standing.SHELVED
    assert packet.revoked_at


@pytest.mark.parametrize("moving", [0, 1])
def test_when_a_flag_breaks_the_cast_the_safety_team_chooses_who_moves(app, client, mailed, moving):
    event = make.event()
    pair = ada, ben = [casting.player(event, name, faction="liberti") for name in ("Ada Fenn", "Ben Oake")]
    caster, safety = make.staff(event, "caster"), make.staff(event, "safety")
    make.staff(event, "safety", "caster", person=ben.account)
    casting.publish(event)
    mailed()
    consent_changes.raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    assert mailed() == {safety.id}
    assert proposal(event) is None
    with pytest.raises(Conflict, match="safety team"):
        recast.publish(caster, event, solver_runs.new_draft(caster, event))
    url = f"/events/{event.slug}/who-moves"
    assert "Ada Fenn" not in client(ben.account).get(url).text
    assert "needs a recast" not in client(ben.account).get(f"/events/{event.slug}/casting").text
    assert "Move Ada Fenn" in client(safety).get(url).text

    choice = {"clash": flag_clashes.clashes_for(safety, event)[0].case.key, "mover": pair[moving].id}
    assert client(ben.account).post(url, data=choice).status_code == 404
    client(safety).post(url, data=choice)
    assert mailed() == {caster.id}
    recast.publish(caster, event, proposal(event))
    assert mailed() == {pair[moving].account_id}
    assert casting.published(event)[pair[1 - moving]].role.faction == "liberti"
    assert flag_clashes.clashes_for(safety, event) == []
    assert all(case.closed_at for case in session.scalars(sa.select(Case)))


def test_a_player_accepts_or_asks_for_another_and_never_gets_that_role_back(app, client, mailed):
    event = make.event()
    caster, ada = make.staff(event, "caster"), casting.player(event, archetype="clergy", faction="liberti")
    browser, url = client(ada.account), f"/events/{event.slug}/me"
    solver_runs.new_draft(HOST, event)
    assert "You have no role yet" in browser.get(url).text
    placement = casting.publish(event)[ada]
    role_id = placement.role_id
    mailed()
    browser.post(f"{url}/role", data={"role": role_id, "reply": "accepted"})
    assert mailed() == set()
    assert placement.reply is RoleReply.ACCEPTED
    browser.post(f"{url}/role", data={"role": role_id, "reply": "wants-another"})
    assert mailed() == {caster.id}
    recast.publish(caster, event, proposal(event))
    assert browser.post(f"{url}/role", data={"role": role_id, "reply": "accepted"}).status_code == 409
    assert role_id not in casting.seats(solver_runs.new_draft(HOST, event, keep_published=False)).values()


def test_the_cast_list_shows_only_what_each_has_agreed_to_and_only_to_those_coming(app, client):
    event = make.event()
    ada, ben, cai = (casting.player(event, name, pronouns="xe/xem") for name in ("Ada Fenn", "Ben Oake", "Cai Rusk"))
    cast = casting.publish(event)
    client(ada.account).post(f"/events/{event.slug}/me/cast-list", data={"shown": ["name"]})
    client(ben.account).post(f"/events/{event.slug}/me/cast-list", data={"shown": ["character"]})
    url = f"/events/{event.slug}/cast"
    shown = client(cai.account).get(url).text
    everything = [each.name for each in (ada, ben, cai, *(placement.character for placement in cast.values()))]
    assert [text for text in [*everything, "xe/xem"] if text in shown] == [ada.name, cast[ben].character.name]
    assert client(make.account()).get(url).status_code == 403
