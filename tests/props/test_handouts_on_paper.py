from dataclasses import replace

import pytest

from larp.accounts.models import HOST
from larp.database import session
from larp.events.features import turn_feature
from larp.events.models import EventFeature
from larp.foundation.errors import NotFound, Refused
from larp.printing.badge_codes import badge_status
from larp.printing.models import Product
from larp.printing.packet_contents import contents_of
from larp.printing.props import label_status
from larp.printing.selection import PrintFilter
from larp.printing.staleness import stale_ids
from larp.props import labels
from larp.props.inventory import PropDetails, save_prop
from larp.registration.codes import find_code
from larp.story import pages, revisions
from larp.story.models import PageKind
from larp.story.release import release
from tests.support import story
from tests.support.printing import codes_in, pdf_of, picture_of, printed, text_of, texts_of


def handout(play, title="The will", body="All goes to the cook.", **details):
    return story.page(play.event, title, body, kind=PageKind.HANDOUT, **details)


def holders(event):
    return {key for key, packet in contents_of(event).items() if any(text.handout for text in packet.texts)}


def test_a_handout_has_a_sheet_of_its_own_that_names_nobody(play):
    handout(play, to=[play.ada])
    handout(play, "A map", "North is up.", to=[play.ada])
    pdf = pdf_of(printed(play.event, search="Ada"))
    *private, will, back, map_, last = texts_of(pdf)
    assert len(private) % 2 == 0
    assert all("Ada Quill" in each and "cook" not in each for each in private)
    assert "All goes to the cook." in will
    assert "North is up." in map_
    assert not any("Ada Quill" in each or "Notes" in each for each in (will, back, map_, last))
    assert len([code for page in pdf for code in codes_in(picture_of(page))]) == 1


def test_a_long_handout_runs_on_to_its_end(play):
    handout(play, body="A line of the will.\n\n" * 90 + "Signed.", to=[play.ada])
    assert text_of(printed(play.event, search="Ada")).count("A line of the will.") == 90


def test_only_the_packet_that_holds_a_handout_goes_stale(play):
    event, ada = play.event, play.ada.registration_id
    turn_feature(HOST, event, EventFeature.PROPS, on=False)
    printed(event)
    turn_feature(HOST, event, EventFeature.PROPS)
    save_prop(HOST, event, PropDetails("Key", character_ids=[play.bo.character_id], in_envelopes=True))
    letter = handout(play, to=[play.ada], released=False)
    assert stale_ids(event) == set()
    release(HOST, event, [letter])
    assert stale_ids(event) == {ada}
    printed(event)
    assert stale_ids(event) == set()
    pages.write_page(HOST, event, replace(revisions.details_of(letter, pages.PageDetails), body="Nothing."), letter)
    assert stale_ids(event) == {ada}


def test_a_handout_follows_its_role_and_goes_when_the_feature_does(play):
    letter = handout(play, to=[play.ada])
    assert holders(play.event) == {play.ada.registration_id}
    successor = play.bo.registration
    session.delete(play.bo)
    session.flush()
    play.ada.registration = successor
    session.flush()
    assert holders(play.event) == {successor.id}
    turn_feature(HOST, play.event, EventFeature.PROPS, on=False)
    assert letter.released
    assert holders(play.event) == set()


def test_a_handout_past_its_readers_limits_is_not_released(play):
    letter = handout(play, to=[play.bo], content={"torture": 2}, released=False)
    assert release(HOST, play.event, [letter]) == [letter]
    assert holders(play.event) == set()


def test_an_envelopes_label_lists_what_is_inside_and_gives_away_no_secret_or_limit(play):
    event, hers = play.event, {"character_ids": [play.ada.character_id]}
    handout(play, to=[play.ada])
    handout(play, "The rack", content={"torture": 2})
    save_prop(HOST, event, PropDetails("Poison", public_name="A vial", in_envelopes=True, **hers))
    save_prop(HOST, event, PropDetails("Forged seal", in_envelopes=True, **hers))
    save_prop(HOST, event, PropDetails("Throne", **hers))
    text = text_of(printed(event, Product.LABELS))
    assert "Inside: Packet with 1 handout · A vial (Prop 1) · Prop 2 B Bo Marsh" in text
    assert text.endswith("Inside: Packet")
    packing = text_of(printed(event, Product.PACKING_LIST))
    for secret in ("Poison", "Forged seal", "Throne"):
        assert secret in packing
        assert secret not in text
    assert packing.count("Ada Quill") == 2


def test_a_props_label_holds_its_code_and_only_its_public_name(play):
    with pytest.raises(Refused, match="No prop has a label"):
        printed(play.event, Product.PROP_LABELS)
    prop = save_prop(HOST, play.event, PropDetails("Poison", public_name="A vial", has_label=True))
    save_prop(HOST, play.event, PropDetails("Throne"))
    run = printed(play.event, Product.PROP_LABELS)
    assert codes_in(picture_of(pdf_of(run)[0], dpi=150)) == [labels.url_of(prop)]
    assert text_of(run) == "A vial PROP 1 Scan it with your phone's camera."
    assert find_code(labels.url_of(prop)) is None
    turn_feature(HOST, play.event, EventFeature.PROPS, on=False)
    with pytest.raises(NotFound):
        printed(play.event, Product.PROP_LABELS)


def test_a_label_goes_stale_when_its_envelope_changes_and_only_it_is_printed_again(play, client):
    event, browser, warning = play.event, client(play.director), "Envelope labels that are out of date: 1."
    printed(event, Product.LABELS)
    assert (label_status(event).stale, badge_status(event).printed) == (set(), set())
    save_prop(HOST, event, PropDetails("Key", character_ids=[play.bo.character_id], in_envelopes=True))
    assert warning in browser.get(f"{play.url}/printing").text
    text = text_of(printed(event, Product.LABELS, which=PrintFilter.DUE))
    assert ("Bo Marsh" in text, "Ada Quill" in text) == (True, False)
    assert warning not in browser.get(f"{play.url}/printing").text
