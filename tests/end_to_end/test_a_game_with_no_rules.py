"""Nothing about rules reaches the people of a game that has none: no page, download, mail or print."""

import re
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import pytest
import sqlalchemy as sa
from bs4 import BeautifulSoup

from larp.accounts.models import HOST
from larp.casting import roles
from larp.casting.roles import RoleDetails
from larp.characters import ledger
from larp.checkin import scans
from larp.checkin.acts import ActOrigin
from larp.consent import calibration
from larp.consent.agreements import current_agreement
from larp.database import session
from larp.event_lifecycle.closing import close_event
from larp.mail.models import Mail
from larp.printing.access import staff_products
from larp.story import downtime, pitches
from larp.story.models import DowntimeKind, PitchKind
from larp.transfer.example_game import load_example
from tests.support import casting, characters, door, make, own_game, printing, story, transfer
from tests.support.consent import flag, report
from tests.support.registration import fill_in, sign_up
from tests.support.walk import Walker, routes_of
from tests.support.world import ROLES

OF_RULES = {
    "XP": r"\bXP\b",
    "sheet": r"(?<!sign-up )(?<!Google )(?<!run )\bsheets?\b",
    "builder": r"\b(re)?buil(d|ds|der)\b",
    "dice": r"\b(dice|rolls?)\b",
    "spend": r"(?<!event )\bspend(s|ing)?\b",
    "Genre": r"\bGenres?\b",
    "Archetype": r"\bArchetypes?\b",
    "the rules": r"\bthe rules\b",
    "campaign": r"\bcampaigns?\b",
}
FACTION = {"faction": r"\bfactions?\b"}
# These offer the other games, or to add what the event lacks.
CHOOSING = re.compile(r"/new-event$|/roles/groups$|^/static/|^/rules")


def text_of(page):
    """What is read, or read aloud."""
    labels = [
        tag[name] for name in ("aria-label", "title", "placeholder", "data-confirm") for tag in page(**{name: True})
    ]
    return " ".join([*page.get_text(" ").split(), *labels])


def crawl(browser, *starts):
    """The text of each page and download that links lead to. Of pages that differ only in an id, one is read."""
    texts, shapes, waiting = {}, set(), list(starts)
    while waiting:
        path = waiting.pop(0)
        shape = re.sub(r"\d+|(?<==)[^&]*", "", path)
        if shape in shapes or CHOOSING.search(path):
            continue
        shapes.add(shape)
        response = browser.get(path, follow_redirects=True, buffered=True)
        assert response.status_code == 200, path
        texts[path] = response.text if response.mimetype == "text/csv" else ""
        if response.mimetype == "text/html":
            page = BeautifulSoup(response.text, "html.parser")
            texts[path] = text_of(page)
            links = (urlsplit(urljoin(response.request.path, tag["href"])) for tag in page("a", href=True))
            waiting += [link._replace(fragment="").geturl() for link in links if not link.scheme]
    return texts


def play(event, client, run_jobs):
    """Runs an event from sign-up to its close. Gives all that anyone could read, by where it was."""
    staff = make.staff(event, *(role for role in ROLES if role != "second-contact"), whole_campaign=True)
    version = current_agreement(event).version
    player, newcomer = sign_up(client, event, version=version), make.account()
    calibration.save_answers(HOST, player, {each.topic: "fine" for each in event.ingredients})
    others = [casting.player(event, diet="No nuts", health="Asthma") for _ in range(7)]
    fill_in(client(newcomer), event, version=version)
    at = f"/events/{event.slug}"
    read = {f"newcomer {path}": text for path, text in crawl(client(newcomer), f"{at}/sign-up/review").items()}
    read |= {f"uncast {path}": text for path, text in crawl(client(player.account), f"{at}/me").items()}

    character = casting.publish(event)[player].character
    if event.genre.has_sheets:
        ledger.award(HOST, character, 50, "For the rehearsal")
        characters.spent(character, "body")
    story.scene(event, "The toast", announced=True)
    pitches.make_pitch(player.account, event, PitchKind.STORY, "A twist", "A storm", confidential=False)
    downtime.send(player.account, player, DowntimeKind.LETTER, "Dear all", "I am coming.")
    flag(others[0], "Somebody Else")
    report(others[1].account, event, "The stairs are dark.")
    transfer.imported(event, "Name,Email,Date of birth\nQuin Late,late@example.org,1980-02-20\n")
    scans.scan(staff, event, door.qr_of(player), ActOrigin("first"))
    assert door.on_site(event) == {player.id}
    for product in staff_products(staff, event):
        if product != "calibration-cards":
            read[f"print {product}"] = printing.text_of(printing.printed(event, product))
    for who, person in (("staff", staff), ("player", player.account)):
        read |= {f"{who} {path}": text for path, text in crawl(client(person), "/", at).items()}

    close_event(HOST, event)
    run_jobs()
    read["closed"] = text_of(BeautifulSoup(client(player.account).get(f"{at}/me").text, "html.parser"))
    return read | {f"mail {each.id}": f"{each.subject} {each.body}" for each in session.scalars(sa.select(Mail))}


def mentions(read, words):
    return sorted(
        (word, where, text[max(found.start() - 50, 0) : found.end() + 50])
        for where, text in read.items()
        for word, pattern in words.items()
        if (found := re.search(pattern, text, re.IGNORECASE))
    )


@pytest.mark.slow
def test_a_chamber_game_never_mentions_rules_factions_or_campaigns(client, run_jobs):
    event = own_game.one_off()
    load_example(HOST, event)
    event.capacity = 20
    read = play(event, client, run_jobs)
    assert sum(where.startswith("mail") for where in read) >= 8
    assert "You have carried the island" in read["print packets"]
    assert {f"staff /events/{event.slug}/{rest}" for rest in ("casting", "door", "printing", "roles")} <= read.keys()
    assert not (found := mentions(read, OF_RULES | FACTION)), "\n".join(map(str, found))


@pytest.mark.slow
def test_nor_do_rules_come_in_with_the_organisers_own_groups_and_open_seats(client, run_jobs):
    event = own_game.one_off()
    roles.add_roles(HOST, event, [RoleDetails("", "", False, "")])
    own_game.add_factions(event, "Upstairs", "Downstairs")
    own_game.add_kinds(event, "Leader", "Follower")
    read = play(event, client, run_jobs)
    assert "Downstairs" in read["print door-list"]
    assert not (found := mentions(read, OF_RULES)), "\n".join(map(str, found))


@pytest.mark.slow
def test_the_same_walk_finds_every_one_of_those_words_in_a_game_with_rules(client, run_jobs):
    found = mentions(play(make.event(), client, run_jobs), OF_RULES | FACTION)
    assert {word for word, _where, _text in found} == {*OF_RULES, *FACTION}
    assert {"staff", "player", "newcomer", "print", "mail"} <= {where.split()[0] for _word, where, _text in found}


@pytest.mark.slow
def test_no_address_of_a_character_or_the_event_breaks_or_speaks_of_rules_when_it_is_typed_in(app):
    event = own_game.one_off()
    load_example(HOST, event)
    player = casting.player(event)
    placed = casting.publish(event)[player]
    ids = {"event": event.slug, "event_id": event.id, "campaign": event.campaign.slug, "role_id": placed.role_id}
    ids |= {"character_id": placed.character_id, "registration_id": player.id}
    people = {"player": player.account, "staff": make.staff(event, *ROLES, whole_campaign=True)}
    walker, read = Walker(app, SimpleNamespace(ids=ids, people=people)), {}
    for route in routes_of(app):
        is_harmless = route.method == "GET" or "character_id" in route.rule.arguments
        if is_harmless and set() < route.rule.arguments <= ids.keys():
            for who in people:
                response = walker.open(who, walker.path(route), route.method)
                assert response.status_code < 500, route
                if response.status_code == 200 and response.mimetype == "text/html":
                    read[f"{who} {route}"] = text_of(BeautifulSoup(response.text, "html.parser"))
    assert len(read) > 50
    of_rules = {word: pattern for word, pattern in OF_RULES.items() if word != "campaign"}
    assert not (found := mentions(read, of_rules)), "\n".join(map(str, found))
