"""One event with something of everything in it, and a marker planted in each thing that is not for everyone.

To cover a new feature, make its rows in a method of ``World``, put their ids in ``ids``, and plant a marker from
``MARKERS`` in any text that is restricted.
"""

import re
import subprocess
from io import BytesIO
from pathlib import Path

import pypdfium2
import sqlalchemy as sa
from PIL import Image

from larp import print_runs
from larp.accounts import links, tokens
from larp.accounts.models import HOST, ApiToken
from larp.books import expenses
from larp.casting import drafts as casts
from larp.casting import role_fields
from larp.characters import drafts, ledger, portraits
from larp.checkin import scans
from larp.checkin.acts import ActOrigin
from larp.consent import calibration, casework, flag_review
from larp.consent.agreements import record_paper_signature
from larp.crew import duties
from larp.database import Base, add, session
from larp.events import staffing
from larp.events.models import EventFeature, Staff
from larp.events.rights import Privacy, grants_at
from larp.foundation.settings import settings
from larp.genres.drafts import start as start_genre
from larp.genres.editing import add_item
from larp.lodging import beds, rooms, wishes
from larp.lodging.models import RoomKind
from larp.play import call_sheets, consequences, dramatic_moments
from larp.play.consequences import Blow
from larp.play.dramatic_moments import DramaticMoment
from larp.play.models import ActStage
from larp.printing.models import PacketPart, Paper, Product
from larp.printing.selection import Selection
from larp.printing.setup import save_setup
from larp.props.inventory import PropDetails, save_prop
from larp.registration import answers, codes, payments, standard_form
from larp.registration.form_models import QuestionKind
from larp.registration.models import Draw, ErasedPayer
from larp.registration.money_models import DiscountCode
from larp.registration.place_models import SharedCap
from larp.roster import notes, reply_to_and_opt_outs, saved_views
from larp.roster.filters import RosterFilter
from larp.signup import handover
from larp.story import downtime, pitches
from larp.story.models import Audience, DowntimeKind, DowntimeMessage, PageKind, PitchKind
from larp.transfer.role_models import RoleImport
from larp.website.pages import save_page
from tests.support import (
    casting,
    characters,
    crew,
    door,
    make,
    registration,
    statements,
    story,
    surveys,
    transfer,
    website,
)
from tests.support.character_sheets import brought_in
from tests.support.consent import flag, report
from tests.support.printing import texts_of

ROLES = [role.value for role in Staff]
GENERAL_STAFF = [role for role in ROLES if role != "treasurer"]
# Who may see each marker: the table in docs/safety.md, written out again so that it checks the code.
CONTACT = "player organiser safety medic"
CHARACTER = "organiser director caster"
MARKERS = {
    "name": " ".join(["player", *ROLES]),
    "pronouns": " ".join(["player", *GENERAL_STAFF]),
    "address": CONTACT,
    "phone": CONTACT,
    "remark": CONTACT,
    "payment": f"{CONTACT} treasurer",
    "health": "player medic",
    "emergency": "player medic",
    "access": "player organiser caster medic",
    "diet": "player organiser medic kitchen",
    # Answers to the organiser's own questions, one of each kind.
    "askedcontact": CONTACT,
    "askedwishes": "player organiser director caster",
    "askedcalibration": "player caster safety",
    "askedflags": "player safety",
    "askedhealth": "player medic",
    "askedaccess": "player organiser caster medic",
    "askeddiet": "player organiser medic kitchen",
    "surveyed": "player organiser director caster",
    "surveyedhealth": "player medic",
    "recap": "player organiser director",
    "flag": "player safety",
    "report": "player safety",
    # What someone else said of the player, and the team's note on it.
    "accusation": "safety",
    "note": "safety",
    "secret": f"player {CHARACTER}",
    "backstory": f"player {CHARACTER}",
    "montage": f"player {CHARACTER}",
    "letter": "player organiser director",
    "pitch": "player organiser director",
    # In a role that nobody has been given, and in what is not released.
    "unpublished": CHARACTER,
    # In a Genre's plot thread that is not released.
    "thread": "campaign-organiser campaign-director",
}
ASKED = [Privacy(name.removeprefix("asked")) for name in MARKERS if name.startswith("asked")]
_MARKER = re.compile(f"zq({'|'.join(MARKERS)})qz", re.IGNORECASE)


def marker(name):
    assert name in MARKERS, f"Say in MARKERS who may see “{name}”."
    return f"zq{name}qz"


def markers_in(content):
    text = content.decode("latin-1") if isinstance(content, bytes) else content
    return {name.lower() for name in _MARKER.findall(text)}


def open_to(visitor):
    """The markers that a visitor may see."""
    known_as = {visitor, visitor.removeprefix("campaign-")}
    return {name for name, readers in MARKERS.items() if known_as.intersection(readers.split())}


class World:
    """``people`` holds each visitor's account, and ``ids`` a value for each argument that a URL can have."""

    def __init__(self):
        self.event = make.event()
        self.sibling, self.foreign = make.event(self.event.campaign), make.event()
        for each in (self.event, self.sibling, self.foreign):
            each.features = list(EventFeature)
        self.ids = {"event": self.event.slug, "event_id": self.event.id, "campaign": self.event.campaign.slug}
        self.ids |= {"version": 1, "genre_id": "mystical-rome", "colour": "7a1f2b", "filename": "icon.svg"}
        self.ids |= {"act_key": "remind", "product": "badges", "ingredient_id": self.event.ingredients[0].id}
        for part in (
            self._people,
            self._answers,
            self._cast,
            self._character,
            self._story,
            self._props,
            self._crew,
            self._surveys,
            self._safety,
            self._on_site,
        ):
            part()
        self._table()
        self._genre()
        self._websites()
        session.commit()

    def _websites(self):
        picture, clubs = website.furnish(self.event), website.furnish(None)
        # One set of ids serves the addresses of both.
        clubs.key = picture.key
        save_page(HOST, None, "setting", title="Setting", text=clubs.line)
        self.ids |= {"page_slug": "setting", "picture_key": picture.key, "picture_size": "small"}
        self.ids["picture_place"] = "cover"

    def _genre(self):
        draft = start_genre(HOST, self.event.campaign, "", "current")
        thread = add_item(HOST, draft, "plot_threads", {"title": "A thread", "text": marker("thread")})
        self.ids |= {"genre_draft_id": draft.id, "step_key": "threads", "path": "plot_threads", "item_id": thread}

    def _people(self):
        event = self.event
        person = make.account(marker("name"), email=f"{marker('address')}@example.org")
        told = {"pronouns": "pronouns", "phone": "phone", "health": "health", "diet": "diet"}
        told |= {"emergency_contact": "emergency", "access_needs": "access"}
        columns = {column: marker(name) for column, name in told.items()}
        self.player = casting.player(event, person=person, limits={"torture": "off-screen"}, **columns)
        self.fellow, self.accuser = casting.player(event, "Aulus Fellow"), casting.player(event, "Tullia Wary")
        self.people = {"nobody": None, "stranger": make.account(), "player": person, "fellow": self.fellow.account}
        self.people |= {role: make.staff(event, role) for role in ROLES}
        self.people |= {f"campaign-{role}": make.staff(event, role, whole_campaign=True) for role in ROLES}
        # Roles only ever add rights, so what is closed to someone who holds them all is closed to each.
        self.people["sibling"] = make.staff(self.sibling, *ROLES)
        self.people["foreigner"] = make.staff(self.foreign, *ROLES, whole_campaign=True)
        self.people["organiser"].owns_site = True
        self.ids |= {"setup_token": "used", "campaign_id": event.campaign_id}
        self.ids["founder_id"] = make.account(may_start_campaigns=True, owns_site=True).id
        tokens.issue_token(person, "A script")
        self.ids["token_id"] = session.scalar(sa.select(ApiToken.id).filter_by(account_id=person.id))
        self.ids["unsubscribe_token"] = reply_to_and_opt_outs.token_for(person.id, event)
        self.ids["secret"] = links.make_link(make.account()).rpartition("/")[2]
        self.ids["grant_id"] = next(each.id for each in grants_at(event) if each.role is Staff.DOOR)
        link = staffing.invite(HOST, event, "new-cook@example.org", "", [Staff.DOOR]) or ""
        self.ids["invitation_secret"] = link.rpartition("/")[2]
        self.ids["invitation_id"] = next((each.id for each in staffing.list_invitations(HOST, event)), 0)
        self.ids["registration_id"] = self.player.id
        self.ids["ticket_type_id"] = registration.ticket(event, "Sponsor").id

    def _answers(self):
        event, player = self.event, self.player
        asked = {
            kind: registration.question(event, f"On {kind}", QuestionKind.LONG_TEXT, privacy=kind) for kind in ASKED
        }
        answers.file_answers(HOST, event, {player: {each: marker(f"asked{kind}") for kind, each in asked.items()}})
        standard_form.change_standard(
            HOST, event, "phone", title="Phone", hint="", mode=standard_form.QuestionMode.OPTIONAL
        )
        calibration.save_wishes(HOST, player, card=True, keep_for_next=False)
        record_paper_signature(HOST, player)
        self.ids["payment_id"] = payments.record_payment(HOST, player, 2500, note=marker("payment")).id
        statements.upload(event, statements.as_sheet(statements.Transfer("9.00", marker("payment"), marker("name"))))
        self.ids["line_id"], self.ids["statement_id"] = session.execute(
            sa.text("SELECT id, import_id FROM statement_line ORDER BY id DESC LIMIT 1")
        ).one()
        self.ids["discount_code_id"] = add(DiscountCode(event_id=event.id, code="LUPA", percent=10)).id
        self.ids["erased_payer_id"] = add(ErasedPayer(event_id=event.id, reference="RF190999")).id
        line = expenses.save_budget_line(HOST, event, None, name="Venue", amount=90000)
        hall = expenses.save_expense(HOST, event, None, description="Hall", amount=40000, spent_on=event.first_day)
        self.ids |= {"budget_line_id": line.id, "expense_id": hall.id}
        self.asked = asked
        self.ids |= {"question_id": asked[Privacy.DIET].id, "section_id": asked[Privacy.DIET].section_id}
        self.ids["draw_id"] = add(Draw(event_id=event.id, seed="1", entries=[player.id])).id
        self.handover = handover.start(self.fellow.account, self.fellow)

    def _cast(self):
        event = self.event
        placement = casting.publish(event)[self.player]
        self.character = placement.character
        one, other = (casting.written_role(event, name, secrets=marker("unpublished")) for name in ("Cato", "Fulvia"))
        tie = casting.tie(event, one, other, marker("unpublished"), {})
        self.ids["field_id"] = role_fields.add_field(HOST, event, "Fate", for_player=False).id
        placement.role.fields = {"Fate": marker("unpublished")}
        session.flush()
        self.ids |= {"role_id": one.id, "tie_id": tie.id, "draft_id": casts.drafts_of(event)[0].id}
        transfer.imported(event, "Name,Email,Date of birth\nQuintus Late,late@example.org,1980-02-20\n")
        self.ids["import_id"] = session.scalar(sa.text("SELECT max(id) FROM sheet_import"))
        self.ids["character_import_id"] = brought_in(event, "Character,Faction,Archetype\nGalba,Liberti,Merchant").id
        self.ids["role_import_id"] = add(
            RoleImport(event_id=event.id, changes={"role": {}, "tie": {}, "role_field": {}})
        ).id

    def _character(self):
        character, person, picture = self.character, self.player.account, BytesIO()
        character.secrets, character.backstory = marker("secret"), marker("backstory")
        drafts.save_backstory(person, character, f"{marker('backstory')}, retold")
        Image.new("RGB", (8, 8), "purple").save(picture, "PNG")
        portraits.save(person, character, picture.getvalue())
        entry = ledger.award(HOST, character, 1, "For the rehearsal")
        spend = characters.spent(character, "body", montage=marker("montage"))
        self.ids |= {"character_id": character.id, "entry_id": entry.id, "spend_id": spend.id}

    def _story(self):
        event, person, hidden = self.event, self.player.account, marker("unpublished")
        own = {"audience": Audience.CHARACTERS, "character_ids": [self.character.id]}
        story.page(event, "A secret", marker("secret"), **own)
        page = story.page(event, hidden, hidden, released=False, **own)
        scene = story.scene(event, hidden, character_ids=[self.character.id], announced=True, released=False)
        pitch = pitches.make_pitch(person, event, PitchKind.STORY, marker("pitch"), "A twist", confidential=True)
        comment = pitches.comment(person, event, pitch, marker("pitch"))
        message = downtime.send(person, self.player, DowntimeKind.LETTER, marker("letter"), marker("letter"))
        self.ids |= {"page_id": page.id, "scene_id": scene.id, "pitch_id": pitch.id}
        self.ids |= {"comment_id": comment.id, "downtime_id": message.id}

    def _crew(self):
        event, hidden = self.event, marker("unpublished")
        part = crew.part(event, "A guard", 40, 41, places=3, brief=marker("secret"), content={"gore": 1})
        duties.volunteer(self.player.account, event, part)
        crew.part(event, "A ghost", scene_id=self.ids["scene_id"], brief=hidden, takes_volunteers=False)
        self.ids["shift_id"] = part.id

    def _props(self):
        event, hidden, theirs = self.event, marker("unpublished"), [self.character.id]
        own = {"kind": PageKind.HANDOUT, "audience": Audience.CHARACTERS, "character_ids": theirs}
        letter = story.page(event, marker("secret"), marker("secret"), **own)
        details = PropDetails(
            "Knife", 1, "Crate", self.player.account_id, hidden, theirs, [], "", True, True, letter.id
        )
        prop = save_prop(HOST, event, details)
        self.ids |= {"prop_id": prop.id, "prop_token": prop.token}

    def _surveys(self):
        survey, player = surveys.survey(self.event), self.player
        usual, health = surveys.ask(survey, "Your role"), surveys.ask(survey, "Your health", privacy=Privacy.HEALTH)
        surveys.send(survey, id=(str(player.id),))
        surveys.answer(survey, player, {usual: marker("surveyed"), health: marker("surveyedhealth")})
        self.ids["survey_id"] = survey.id
        # The service takes none before the event has begun.
        author = {"event_id": self.event.id, "author_id": player.account_id, "character": self.character}
        add(DowntimeMessage(**author, kind=DowntimeKind.RECAP, title="", body=marker("recap")))

    def _safety(self):
        event, person = self.event, self.player.account
        flag(self.player, marker("flag"))
        self.ids["own_case_key"] = report(person, event, marker("report")).key
        against = flag(self.accuser, "The tall one", "concern", marker("accusation"))
        flag_review.match(HOST, event, against.key, person.id)
        key = session.scalar(sa.text("SELECT key FROM safety_case WHERE flag_id = :id"), {"id": against.id})
        casework.add_note(self.people["safety"], event, key, marker("note"))
        self.ids |= {"flag_key": against.key, "case_key": key}

    def _on_site(self):
        event, organiser = self.event, self.people["organiser"]
        [room] = rooms.add_rooms(HOST, event, rooms.RoomDetails(name="Atrium", kind=RoomKind.ROOM, beds=2))
        wishes.save_wish(HOST, self.player, step_free=True, share_with=["Aulus Fellow"])
        beds.give_bed(HOST, self.player, room)
        saved_views.save_view(organiser, event, "Waiting", RosterFilter(status="waiting"))
        notes.add_note(organiser, self.player, marker("remark"))
        notes.add_tags(organiser, event, [self.player], marker("remark"))
        cap = SharedCap(event_id=event.id, name="Players", capacity=90, ticket_type_ids=[self.player.ticket_type_id])
        self.ids["cap_id"] = add(cap).id
        save_setup(HOST, event, Paper.A4, list(PacketPart), released=True)
        job = print_runs.queue_print(organiser, event, Product.PACKETS, None, Selection())
        self.ticket = door.code_of(self.player)
        act = scans.scan(self.people["door"], event, codes.qr_text(door.code_of(self.accuser)), ActOrigin("first"))
        self.ids |= {"room_id": room.id, "view_id": saved_views.views_of(organiser, event)[0].id, "act_id": act.id}
        self.ids |= {"job_id": job.id, "run_id": job.arguments["run_id"], "token": self.ticket.token}

    def _table(self):
        call_sheet = call_sheets.start(HOST, self.event, marker("unpublished"), "first", conflict=marker("unpublished"))
        call_sheet.stage = ActStage.CONFLICT
        call_sheets.add_character(HOST, call_sheet, self.character, "body", "fighting", 0)
        roll = dramatic_moments.roll(
            self.player.account, self.character, DramaticMoment("body", "fighting", 10), "first"
        )
        roll.call_sheet_id = call_sheet.id
        self.blow = consequences.take_consequence(
            self.player.account, self.character, Blow("Bruised", "body", 9), "first"
        )
        self.ids |= {"call_sheet_id": call_sheet.id, "roll_id": roll.id}


def markers_by_table():
    """What each table holds, whichever database it is in."""
    session.commit()
    found = {table.name: repr([*map(tuple, session.execute(table.select()))]) for table in Base.metadata.sorted_tables}
    return {name: markers for name, text in found.items() if (markers := markers_in(text))}


def markers_by_file():
    """What each file in the data folder holds: as bytes, and for a PDF as text too."""
    found = {}
    for path in filter(Path.is_file, settings().data_dir.rglob("*")):
        # Closing one of SQLite's files would drop this process's locks on it, so another process reads them.
        content = subprocess.check_output(["cat", path]) if "sqlite3" in path.name else path.read_bytes()
        found[path.name] = markers_in(content) | (markers_in_pdf(content) if path.suffix == ".pdf" else set())
    return {name: markers for name, markers in found.items() if markers}


def markers_in_pdf(content):
    # A marker may be broken over two lines.
    return markers_in(re.sub(r"[^A-Za-z]", "", "".join(texts_of(pypdfium2.PdfDocument(content)))))
