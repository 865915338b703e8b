"""The demo's campaign: one event played, one cast and two open."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from larp.accounts.models import HOST, Account
from larp.books import expenses
from larp.casting import solver_runs
from larp.characters import ledger, lifecycle, spends
from larp.characters.game_parts import suggester_of
from larp.characters.models import Character
from larp.characters.sheets import sheet_of
from larp.checkin.arrivals import admit_many
from larp.cli.demo import debrief, props, story, table, website
from larp.cli.demo.people import DemoPerson, invent_people, sign_up
from larp.cli.demo.rota import plan_rota
from larp.cli.demo_cleanup import NAME, SLUG
from larp.consent.cases import report_incident
from larp.consent.limits import limits_from
from larp.consent.models import FlagKind
from larp.consent.raising_flags import raise_flags
from larp.consent.report_readers import Readers
from larp.database import add, session
from larp.event_lifecycle.closing import close_event
from larp.event_lifecycle.creating import create_event
from larp.events.campaigns import EventDetails, change_state, start_campaign
from larp.events.models import Campaign, Event, EventState, Staff, StaffGrant
from larp.events.rights import accounts_with_role
from larp.foundation import clock
from larp.genres import drafts as genre_drafts
from larp.jobs.models import Job
from larp.jobs.progress import Progress
from larp.lodging import beds, rooms
from larp.lodging.models import RoomKind
from larp.lodging.written_needs import BedNeed
from larp.mail.models import Mail, MailState
from larp.recasting import recast
from larp.registration.instalments import set_plan
from larp.registration.price_steps import PriceStep
from larp.registration.terms import terms_of
from larp.registration.tickets import tickets_of
from rules import Offer

LAST_EVENT = "saturnalia"
STAFF = {
    Staff.ORGANISER: "Octavia Lund",
    Staff.DIRECTOR: "Dov Castellane",
    Staff.CASTER: "Cassie Aumont",
    Staff.SAFETY: "Safiya Brook",
    Staff.SECOND_CONTACT: "Conor Idris",
    Staff.MEDIC: "Meddy Torvald",
    Staff.KITCHEN: "Kitto Parr",
    Staff.DOOR: "Dorrit Vane",
    Staff.TREASURER: "Tressa Quill",
}
LOGINS = [f"{name}@example.org" for name in (*STAFF, "player")]
PLAYER_XP = 12
UNTRAINED = ("transport", "bushcraft", "stunts", "crime")
ZONE = ZoneInfo("Europe/Rome")
INVENTED = "This is a demo. The event and everyone in it are invented."


def create(players: int, progress: Progress) -> None:
    """Create the demo's campaign, events and people. It commits as it goes."""
    campaign = start_campaign(HOST, SLUG, NAME, "mystical-rome")
    staff = {role: _hire(campaign, role, name) for role, name in STAFF.items()}
    progress(0, "Inventing people")
    *people, absentee = invent_people(campaign.genre, players + 1)
    progress(10, "Playing Lupercalia")
    _play_lupercalia(campaign, [*people[: 1 + players // 2], absentee], staff[Staff.DIRECTOR])
    progress(50, "Casting the Ides of March")
    _prepare_the_ides(campaign, people, staff[Staff.DIRECTOR])
    genre_drafts.start(staff[Staff.DIRECTOR], campaign, "Mystical Ostia", "mystical-rome")
    blurb = "For one week the masters serve and the enslaved give orders. Someone means to make it last."
    _add_event(campaign, LAST_EVENT, "Saturnalia", blurb, weeks=20, capacity=150)
    _open_floralia(campaign)
    progress(90, "Drawing the covers")
    website.write_websites(campaign)
    session.commit()
    # Invented people get no mail, even where it is set up. They read it on their own pages.
    session.execute(sa.delete(Job))
    session.execute(sa.update(Mail).values(state=MailState.KEPT))
    session.commit()
    progress(100, "Done")


def _hire(campaign: Campaign, role: Staff, name: str) -> Account:
    account = add(Account(email=f"{role}@example.org", name=name, proven_at=clock.now()))
    account.may_start_campaigns = account.owns_site = role is Staff.ORGANISER
    add(StaffGrant(account_id=account.id, campaign_id=campaign.id, role=role))
    return account


def _add_event(
    campaign: Campaign, slug: str, name: str, blurb: str, *, weeks: int, capacity: int, price: int = 0
) -> Event:
    today = clock.now().date()
    friday = datetime.combine(today + timedelta(weeks=weeks, days=4 - today.weekday()), time(18), ZONE)
    details = EventDetails(
        slug=slug,
        name=name,
        description=f"{blurb}\n\n*{INVENTED}*",
        venue="Villa Immaginaria, near Ostia",
        time_zone=ZONE.key,
        starts_at=friday,
        ends_at=friday + timedelta(hours=44),
        capacity=capacity,
        minimum_age=campaign.genre.minimum_age,
        rating=campaign.genre.rating,
    )
    event = create_event(HOST, campaign, details)
    event.seed = 44
    tickets_of(event)[0].price = price
    if price:
        terms = terms_of(event)
        terms.payment_instructions, terms.remind_after_days = "Pay the treasurer, and quote your reference.", 0
    change_state(HOST, event, EventState.OPEN)
    return event


def _open_floralia(campaign: Campaign) -> None:
    blurb = "Six days of flowers, farce and hares let loose in the Circus. Something in the garlands is growing."
    event = _add_event(campaign, "floralia", "Floralia", blurb, weeks=32, capacity=150, price=18500)
    deposit = PriceStep(amount=6000)
    set_plan(HOST, event, [deposit], rest_due_on=event.first_day - timedelta(weeks=4), days_to_pay=14)
    terms_of(event).payment_instructions = "This account is only an example. Send nothing to it."
    terms_of(event).account_holder, terms_of(event).iban = "The Invented Club", "DE89370400440532013000"
    for name, amount in (("Venue", 1_200_000), ("Food", 900_000), ("Props", 300_000)):
        expenses.save_budget_line(HOST, event, None, name=name, amount=amount)


def _cast(event: Event) -> None:
    recast.publish(HOST, event, solver_runs.new_draft(HOST, event))


def _play_lupercalia(campaign: Campaign, people: Sequence[DemoPerson], director: Account) -> None:
    blurb = "The wolf-priests run, and this year something runs with them."
    event = _add_event(campaign, "lupercalia", "Lupercalia", blurb, weeks=2, capacity=len(people), price=4500)
    player, *others, absentee = people
    _give_plain_character(campaign, player)
    story.write_roles(event, director, sign_up(event, people)[1:], "lupercalia")
    _cast(event)
    admit_many(HOST, event)
    event.starts_at, event.ends_at = (moment - timedelta(weeks=6) for moment in (event.starts_at, event.ends_at))
    close_event(director, event)
    debrief.hold_debrief(event)
    characters = lifecycle.active_characters(campaign, [each.account.id for each in people])
    own = characters[player.account.id]
    ledger.award(director, own, PLAYER_XP - sheet_of(own).balance, "Outran the wolf, and told it well")
    for spender in others[:12]:
        _spend(spender, characters[spender.account.id], needing_approval=False)
    ledger.award(director, characters[absentee.account.id], 30, "Wrote the chronicle")
    _spend(absentee, characters[absentee.account.id], needing_approval=True)
    session.commit()


def _give_plain_character(campaign: Campaign, player: DemoPerson) -> None:
    """One with cheap Skills left to buy, at their usual prices, and no companion."""
    genre, limits = campaign.genre, limits_from(player.comfort)
    for seed in count():
        creation = genre.new_creation({"archetype": player.archetype, "faction": player.faction}, seed, limits)
        sheet = genre.replay(creation)
        if any(map(sheet.ratings.get, UNTRAINED)) or suggester_of(genre).suggest_companions(creation, seed):
            continue
        first_levels = [each for each in genre.offers(sheet) if each.purchase.get("raise") in UNTRAINED]
        if all(each.price == each.list_price and not each.locked for each in first_levels):
            lifecycle.create_character(campaign, creation, player.account.id)
            return


def _spend(person: DemoPerson, character: Character, *, needing_approval: bool) -> None:
    genre, sheet = character.genre, sheet_of(character)

    def suits(offer: Offer) -> bool:
        verdict = genre.judge_spend(sheet, [offer.purchase])
        return not verdict.problems and bool(verdict.approvals) == needing_approval

    if offer := next(filter(suits, genre.offers(sheet)), None):
        spends.settle(spends.submit(person.account, character, [offer.purchase]))


def _prepare_the_ides(campaign: Campaign, people: Sequence[DemoPerson], director: Account) -> None:
    blurb = "The Senate meets at dawn. Three factions have each been promised the same knife."
    event = _add_event(campaign, "ides-of-march", "Ides of March", blurb, weeks=4, capacity=len(people), price=6000)
    registrations = sign_up(event, people)
    newcomers = registrations[2 + len(people) // 2 :][:12]
    for number, (one, other) in enumerate(zip(newcomers[::2], newcomers[1::2], strict=False)):
        raise_flags(one.account, one, FlagKind.PLAY_WITH if number % 2 else FlagKind.KEEP_APART, other.name)
        if number % 2:
            raise_flags(other.account, other, FlagKind.PLAY_WITH, one.name)
    report = "The steps down to the cistern were unlit last time, and I nearly fell."
    report_incident(
        people[-1].account, event, report, Readers([each.id for each in accounts_with_role(event, Staff.SAFETY)])
    )
    rooms.add_rooms(HOST, event, rooms.RoomDetails(name="Atrium", kind=RoomKind.ROOM, beds=4, step_free=True), 2)
    rooms.add_rooms(HOST, event, rooms.RoomDetails(name="Tent", kind=RoomKind.TENT, beds=8), 2 + len(people) // 8)
    beds.fill_beds(HOST, event, {each.id: BedNeed.NOTHING for each in registrations})
    parts = story.write_roles(
        event, director, [each for each in registrations[1 + len(people) // 2 :] if each not in newcomers[::2]]
    )
    _cast(event)
    story.write_story(event, director, parts, registrations)
    props.add_props(event, director, parts, registrations)
    # Moves nobody, and tells players of the ties just released.
    _cast(event)
    debrief.ask_about_travel(event)
    table.set_a_scene(event, director, people[0].account)
    plan_rota(event, registrations)
