import mimetypes
from datetime import UTC, datetime

import pytest

from larp.app import create_app
from larp.printing.rich_text import blocks
from larp.web.kit.templating import rich
from tests.support import make


@pytest.mark.parametrize("text", ["5*3*2", "2**3**2", "(a)*(b)*(c)", "f*ck this sh*t", "5 * 3 * 2", "a_b_c", "5%*2*3"])
def test_a_star_in_a_word_or_a_sum_stays_a_star_on_pages_and_in_packets(text):
    assert rich(text) == f"<p>{text}</p>\n"
    assert blocks(text)[0]["spans"] == [(text, False, False, False)]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*Roma* and (**Ostia**)", "<em>Roma</em> and (<strong>Ostia</strong>)"),
        ("*pay 5*3 now*", "<em>pay 5*3 now</em>"),
        ("**R**oma", "<strong>R</strong>oma"),
        ("这是**秘密**的", "这是<strong>秘密</strong>的"),
    ],
)
def test_emphasis_that_was_meant_is_kept(text, html):
    assert rich(text) == f"<p>{html}</p>\n"


def test_a_page_of_no_event_shows_times_where_its_reader_plays(app, client):
    person = make.registration(make.event(time_zone="Europe/Warsaw")).account
    make.event(time_zone="Asia/Tokyo")
    make.mail(person, "Salve", "Text").created_at = datetime(2026, 7, 1, 22, 30, tzinfo=UTC)
    assert "Thu 2 Jul 2026, 00:30 CEST" in client(person).get("/messages").text


def test_a_script_is_served_as_one_whatever_the_system_calls_it(app):
    mimetypes.add_type("text/plain", ".js")
    served = create_app(app.config["SETTINGS"]).test_client().get("/static/js/page.js")
    assert served.mimetype == "text/javascript"
    served.close()
