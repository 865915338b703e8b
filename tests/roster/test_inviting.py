from datetime import timedelta

import pytest

from larp.accounts.models import HOST
from larp.events.models import EventState
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden
from larp.registration.models import Status
from larp.registration.terms import terms_of
from larp.roster import inviting
from larp.roster.reply_to_and_opt_outs import set_unsubscribed
from larp.signup import applying, early_access
from tests.support import make
from tests.support.registration import mails_to, sign_up, ticket


@pytest.fixture
def earlier(app):
    return make.event(name="Lupercalia", starts_at=clock.now() - timedelta(days=300), state=EventState.PLAYED)


@pytest.fixture
def event(earlier):
    return make.event(earlier.campaign)


def test_last_events_players_sign_up_first_and_everyone_else_on_the_day(earlier, event, client, wait):
    veteran, stranger = make.registration(earlier, "Livia"), make.account()
    organiser = client(make.staff(event, "organiser", whole_campaign=True))
    base, opening = f"/events/{event.slug}", event.local(clock.now() + timedelta(days=3))
    organiser.post(f"{base}/places/invitations/opening", data={"public_from": f"{opening:%Y-%m-%dT%H:%M}"})
    assert terms_of(event).public_from == opening.replace(second=0, microsecond=0)
    assert "Lupercalia (1 to invite)" in organiser.get(f"{base}/places/invitations").text
    organiser.post(f"{base}/places/invitations", data={"earlier": earlier.id, "message": "Salve {name}!"})
    [invitation] = mails_to(veteran)
    assert invitation.body.startswith("Salve Livia!")
    assert f"{opening:%H:%M} (Europe/Rome)" in invitation.body
    assert "You are invited" in client(veteran.account).get(base).text
    assert "Invited? Sign in" in client().get(base).text
    assert "Sign-up opens to everyone on" in client(stranger).get(f"{base}/sign-up").text
    with pytest.raises(Conflict, match="opens to everyone"):
        applying.start_signup(stranger, event)
    assert sign_up(client, event, veteran.account).status is Status.CONFIRMED
    assert inviting.count_invited(event) == (1, 1)
    wait(days=3)
    assert sign_up(client, event, stranger).status is Status.CONFIRMED


def test_only_those_who_had_a_place_are_invited_and_only_once(earlier, event):
    player, here, quiet = (make.registration(earlier) for _ in range(3))
    crew = make.registration(earlier, ticket_type=ticket(earlier, "Crew", plays=False))
    removed = make.registration(earlier, status=Status.CANCELLED, removed=True)
    make.registration(event, person=here.account)
    set_unsubscribed(quiet.account, earlier, True)
    assert [inviting.invite(HOST, event, earlier, "", with_crew=each) for each in (False, True)] == [2, 1]
    assert [len(mails_to(each)) for each in (player, crew, here, quiet, removed)] == [1, 1, 0, 0, 0]
    assert [early_access.is_invited(each.account, event) for each in (quiet, removed)] == [True, False]


def test_inviting_needs_an_open_event_and_an_organiser_of_both(earlier, event):
    make.registration(earlier)
    organiser = make.staff(event, "organiser")
    assert (inviting.earlier_events(organiser, event), inviting.earlier_events(HOST, event)) == ([], [earlier])
    with pytest.raises(Forbidden):
        inviting.invite(organiser, event, earlier, "")
    event.state = EventState.DRAFT
    with pytest.raises(Conflict, match="while the event is open"):
        inviting.invite(HOST, event, earlier, "")
