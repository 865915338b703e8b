from larp.characters.models import SpendState
from tests.support.characters import character, spent


def test_a_quality_that_would_weaken_a_directors_flaw_waits_for_approval(event, director, client):
    who = character(event, xp=40)
    flaw = {"name": "Fear of lions", "attribute": "soul", "points": 2, "condition": "trigger", "reason": "The games"}
    assert client(director).post(f"/characters/{who.id}/direct/flaw", data=flaw).status_code == 303
    assert spent(who, {"quality": "clown"}).outcome is SpendState.APPLIED
    waiting = spent(who, {"quality": "no-fear"})
    assert (waiting.outcome, "Fear of lions" in waiting.messages[0]) == (SpendState.NEEDS_APPROVAL, True)
