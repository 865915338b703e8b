"""All that a player or the door sees, in the made-up language of ``tests/support/marked_language.py``."""

import json
import re
from datetime import timedelta
from gettext import NullTranslations

import pytest
import sqlalchemy as sa
from bs4 import BeautifulSoup
from flask import message_flashed, template_rendered

import rules
from larp.accounts.models import HOST
from larp.consent import calibration
from larp.database import Base, session
from larp.foundation.catalogues import current_catalogue
from larp.foundation.languages import in_language
from larp.mail.models import Mail
from larp.printing.models import Product
from larp.registration import mails
from larp.registration.cancellation_fees import set_policy
from larp.registration.instalments import set_plan
from larp.registration.models import Registration, Status
from larp.registration.price_steps import PriceStep
from larp.registration.prices import set_later_prices
from larp.registration.tickets import tickets_of
from tests.support import make, printing
from tests.support.live import PHONE
from tests.support.marked_language import MARKED, is_marked, marked
from tests.support.runs import another_run
from tests.support.specimens import ON_PHONES, VARIANTS, Collection, off_the_walk
from tests.support.walk import routes_of
from tests.support.who_may import WHO_MAY, line_of

pytestmark = pytest.mark.slow

# Each row of these is written for one reader, in their language.
FOR_ONE_READER = {"mail", "acceptance", "submission"}
# These hold our own words, which excuse nothing.
OUR_WORDS = {*FOR_ONE_READER, "agreement", "ingredient", "job", "audit_entry"}
NAMES = "Dramatis English EUR UTC CET CEST IBAN Europe Rome"
SHOWN_ATTRIBUTES = ("alt", "aria-label", "placeholder", "title", "hx-confirm", "data-offline-message")
_NOT_WORDS = re.compile(r"\S*[/@]\S*|\b[A-Z0-9]{5}-\s?[A-Z0-9]{5}|\b\w*\d\w*\b|\{\w+\}")
_HAS_WORDS = re.compile("[A-Za-z]{2}")
_LATIN_PHRASE = re.compile(r"[A-Za-z][A-Za-z' ]+[A-Za-z]")


def rows_by_table():
    session.flush()
    return {table.name: repr([*map(tuple, session.execute(table.select()))]) for table in Base.metadata.sorted_tables}


class Proofreader:
    """Finds Latin words that are not the event's own: what people typed, and the game's names and lore."""

    def __init__(self):
        theirs = " ".join(text for name, text in rows_by_table().items() if name not in OUR_WORDS)
        theirs += repr([rules.builtin_pack(each) for each in rules.builtin_ids()])
        self.theirs = " ".join(re.findall(r"[A-Za-z']+", f"{theirs} {NAMES}".replace("\\n", " ").replace("\\'", "'")))
        self.theirs = " " + re.sub(r"(?<!\w)'|'(?!\w)", "", self.theirs) + " "

    def unmarked(self, text):
        phrases = _LATIN_PHRASE.findall(_NOT_WORDS.sub("|", " ".join(text.replace("’", "'").split())))
        return {each for each in phrases if f" {each} " not in self.theirs}

    def unmarked_on(self, html):
        page = BeautifulSoup(html, "html.parser")
        texts = [tag[name] for name in SHOWN_ATTRIBUTES for tag in page.select(f"[{name}]")]
        for tag in page.select("[data-words]"):
            texts += json.loads(tag["data-words"]).values()
        for tag in page.select("script, code, kbd, textarea"):
            tag.decompose()
        return self.unmarked("|".join([*texts, *page.stripped_strings]).replace("|", " | "))


class Everything(Collection):
    """Also keeps each answer, and not only one page of a kind."""

    def __init__(self):
        super().__init__()
        self.answers, self.flashed, self.gaps = [], [], Gaps()

    def keep(self, visitor, response, variant=None):
        if (
            visitor in ON_PHONES
            and self.rendered
            and response.mimetype == "text/html"
            and '<html lang="en">' not in response.text
        ):
            self.answers.append(response)
            return super().keep(visitor, response, variant)
        self.rendered.clear()
        return response

    def note_flash(self, _app, message, **_more):
        self.flashed.append(str(message))


class Gaps(NullTranslations):
    """Is asked for what the catalogue lacks, which means that a file is wrongly listed as for staff only."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return message

    def upgettext(self, _context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        self.asked.add(singular)
        return super().ngettext(singular, plural, count)


def furnish(event):
    """Give the event the terms that only some have, since players read those too."""
    soon, later = (event.first_day - timedelta(days=days) for days in (3, 2))
    ticket = tickets_of(event)[0]
    ticket.price = 9000
    set_later_prices(HOST, event, ticket, [PriceStep(soon, 12000)])
    set_plan(HOST, event, [PriceStep(percent=20), PriceStep(soon, 2000)], rest_due_on=later, days_to_pay=7)
    set_policy(HOST, event, [PriceStep(soon, percent=50), PriceStep(later, percent=100)], for_everyone=True)


def in_several_runs(everything, world, client):
    first = make.event()
    furnish(first)
    another_run(first)
    for path in ("", "/sign-up"):
        answer = client(world.people["player"]).get(f"/events/{first.slug}{path}", follow_redirects=True)
        assert everything.keep("player", answer, "runs").status_code == 200


@pytest.fixture
def seen(app, world, walker, client, request, monkeypatch):
    everything = Everything()
    with in_language(MARKED):
        monkeypatch.setattr(current_catalogue(), "_fallback", everything.gaps)
    with (
        template_rendered.connected_to(everything.note, app),
        message_flashed.connected_to(everything.note_flash, app),
    ):
        off_the_walk(everything, world, client)
        furnish(world.event)
        session.commit()
        everything.flashed.clear()
        everything.gaps.asked.clear()
        in_several_runs(everything, world, client)
        request.getfixturevalue("nothing_is_kept")
        for route in (each for each in routes_of(app) if not each.rule.rule.startswith("/api/")):
            for visitor in WHO_MAY[line_of(route)].intersection(ON_PHONES):
                if visitor == "door" and "door" not in route.endpoint and "ticket" not in route.endpoint:
                    continue
                answer = everything.keep(visitor, walker.visit(visitor, route))
                assert answer.status_code < 500, route
                assert answer.mimetype != "text/html" or '<html lang="en">' not in answer.text, f"{route} is in English"
                for values, query in VARIANTS.get(route.endpoint, []) if route.method == "GET" else []:
                    path = walker.path(route, **values) + query
                    everything.keep(visitor, walker.open(visitor, path), path)
    return everything


def test_no_page_has_untranslated_words(seen):
    proofreader, faults = Proofreader(), {}
    for answer in seen.answers:
        faults |= dict.fromkeys(proofreader.unmarked_on(answer.text), answer.request.path)
    for message in seen.flashed:
        faults |= dict.fromkeys(proofreader.unmarked(message), "a flashed message")
    faults |= dict.fromkeys(filter(_HAS_WORDS.search, seen.gaps.asked), "not in the catalogue")
    assert len(seen.answers) > 100
    assert any(marked("A deposit of") in answer.text for answer in seen.answers)
    assert not faults, "\n".join(f"{where}: {phrase}" for phrase, where in faults.items())


def test_no_page_is_wider_than_a_phone(seen, showcase, tabs):
    page, faults = tabs.open(showcase.address, device=PHONE, service_workers="block"), []
    for specimen in seen.kinds.values():
        showcase.specimen = specimen
        page.goto(specimen.response.request.path)
        if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["viewport"]["width"]:
            faults.append(f"{specimen}: {width} px")
    assert len(seen.kinds) > 50
    assert not faults, "\n".join(faults)


def test_no_mail_or_paper_has_untranslated_words_and_nothing_else_is_stored_translated(world):
    calibration.save_wishes(HOST, world.player, card=True, keep_for_next=False)
    for status in (*Status, Status.CONFIRMED):
        world.player.status = status
        mails.mail_status(world.player)
    theirs = sa.select(Mail).where(Mail.account_id.in_(sa.select(Registration.account_id)))
    texts = {f"mail {each.id}": f"{each.subject} | {each.body}" for each in session.scalars(theirs)}
    for product in (Product.PACKETS, Product.BADGES, Product.CALIBRATION_CARDS, Product.DOOR_LIST, Product.BLANK_SHEET):
        texts[product] = printing.text_of(printing.printed(world.event, product))
    # A page of a PDF runs its cells together, so each word is judged alone.
    proofreader = Proofreader()
    known = set(re.findall(r"\w+", proofreader.theirs.lower()))
    faults = {
        where: unknown
        for where, text in texts.items()
        if (
            unknown := {word for each in proofreader.unmarked(text) for word in re.findall(r"\w{4,}", each.lower())}
            - known
        )
    }
    assert is_marked(texts[Product.PACKETS])
    assert faults == {}
    assert {name for name, rows in rows_by_table().items() if is_marked(rows)} - FOR_ONE_READER == set()


def test_the_proofreader_finds_an_untranslated_label_and_lets_names_be(world):
    page = f"<p>{marked('Played by')} Aulus Fellow</p><button aria-label='Close the panel'>Save it now</button>"
    assert Proofreader().unmarked_on(page) == {"Close the panel", "Save it now"}
