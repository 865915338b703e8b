"""The demo's invented people and their answers, the same on every run."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from larp.accounts.models import HOST, Account
from larp.consent.limits import LIMITS
from larp.database import session
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.text import fold
from larp.lodging.models import BedWish
from larp.registration.models import Payment, Registration
from larp.registration.tickets import tickets_of
from larp.signup.applying import Applicant, sign_up_many
from rules import Genre

GIVEN = {
    "she/her": "Ada Aiko Amara Anouk Beatriz Carmen Chiara Dagny Eleni Esme Farah Freya Hana Ilse Imani Inès Jolanta "
    "Katja Leila Maëlle Marta Mei Nadia Niamh Oona Priya Rosa Saskia Tamar Zoë",
    "he/him": "Anders Arjun Bao Björn Cormac Dario Emeka Felix Goran Hamid Hugo Idris Ivo Jonas Kenji Lucian Mateo "
    "Milan Nils Omar Paweł Rafael Ruben Seán Tariq Theo Tomáš Umberto Viktor Yusuf",
    "they/them": "Alex Ari Ash Avery Blake Cam Devin Eden Jules Kai Kit Lior Lou Morgan Noor Quinn Remy Robin Sam Wren",
}
FAMILY = (
    "Abara Adler Alder Amsel Aranda Bakker Banerjee Bellweather Bianchi Brandt Castellan Chevalier Çelik Dahl Dey "
    "Demir Duarte Eklund Falk Farrow Ferreira Galloway Grimaldi Haddad Halloran Hartig Hayashi Holm Ibarra Iyer Jansen "
    "Kaminski Karras Keane Kovács Lindqvist Lisowska Maddox Marchetti Mbeki Moreau Nakamura Nyberg Okafor Olander "
    "Ortega Pajari Petrakis Quill Rahman Ravenna Reyes Rowntree Salonen Sandoval Sørlie Tamura Thorne Toivonen Ulrich "
    "Valente Varga Vesely Wainwright Whitlock Xavier Yilmaz Zeller Zielinska Zoric"
)
DIETS = ("",) * 9 + ("Vegetarian", "Vegetarian", "Vegan", "Gluten-free", "Nut allergy (severe)", "Halal")
HEALTH = ("",) * 12 + ("Asthma; the inhaler is in my pouch.", "Type 1 diabetes.", "Migraines from flashing light.")
NO_STAIRS = "No stairs, please."
ACCESS = ("",) * 18 + (NO_STAIRS, "I lip-read, so I need light at night scenes.")
COMFORT = ("want",) * 2 + ("fine",) * 5 + ("ask",) * 2 + ("off-screen", "no")


@dataclass(frozen=True)
class DemoPerson:
    account: Account
    # Columns of their registration.
    answers: dict[str, object]
    comfort: dict[str, str]
    archetype: str
    faction: str


def invent_people(genre: Genre, count: int) -> list[DemoPerson]:
    """Return this many invented people. The first has the address player@example.org."""
    random = Random(753)
    names = [(f"{g} {f}", pronouns) for pronouns, some in GIVEN.items() for g in some.split() for f in FAMILY.split()]
    random.shuffle(names)
    people = [_person(genre, random, number, *names[number]) for number in range(count)]
    session.add_all(person.account for person in people)
    session.flush()
    return people


def sign_up(event: Event, people: Sequence[DemoPerson]) -> list[Registration]:
    """Give everyone a place. A few have yet to pay or accept, so that the dashboard and the door have work."""
    # Neither the first player nor the first packet in the box is held, since those are what a visitor tries first.
    later = sorted(people[1:], key=lambda each: fold(each.account.name))
    unsigned, unpaid = ({each.account for each in some} for some in (later[29::40], later[19::20]))
    applicants = [Applicant(each.account, each.answers, each.comfort, each.account not in unsigned) for each in people]
    registrations, price = sign_up_many(HOST, event, applicants), tickets_of(event)[0].price
    for registration in registrations:
        if registration.account not in unpaid:
            session.add(Payment(event_id=event.id, registration_id=registration.id, amount=price))
        if registration.access_needs == NO_STAIRS:
            session.add(BedWish(registration_id=registration.id, step_free=True))
    return registrations


def _person(genre: Genre, random: Random, number: int, name: str, pronouns: str) -> DemoPerson:
    archetypes = random.sample([each.id for each in genre.archetypes], 4)
    factions = random.sample([each.id for each in genre.factions], 3)
    comfort = {each.id: random.choice(COMFORT) for each in genre.ingredients}
    # Nobody asks first for a role that their own limits rule out.
    for topic, strength in genre.seat_content(factions[0], archetypes[0]).items():
        if LIMITS[comfort[topic]] < strength:
            comfort[topic] = "fine"
    answers = {
        "pronouns": pronouns,
        "born": date(1968, 1, 1) + timedelta(days=random.randrange(35 * 365)),
        "diet": random.choice(DIETS),
        "health": random.choice(HEALTH),
        "access_needs": random.choice(ACCESS),
        # This range of numbers is set aside for fiction.
        "emergency_contact": f"07700 900{number % 1000:03}",
        "wished_archetypes": archetypes[:3],
        "refused_archetypes": archetypes[3:] if random.random() < 0.3 else [],
        "wished_factions": sorted(factions[: random.randint(1, 3)]),
    }
    email = f"player-{number + 1}@example.org" if number else "player@example.org"
    account = Account(email=email, name=name, proven_at=clock.now())
    return DemoPerson(account, answers, comfort, archetypes[0], factions[0])
