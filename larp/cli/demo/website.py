"""The demo's public pages: the club's, and each event's."""

import re
from pathlib import Path

import sqlalchemy as sa
import yaml

from larp.accounts.models import HOST
from larp.cli.demo import art
from larp.club.details import locked_club
from larp.database import Json, session
from larp.events.models import Campaign, Event
from larp.website.colours import USUAL_ACCENT
from larp.website.pages import save_page
from larp.website.pictures import Place, add_illustration, place_picture
from larp.website.websites import WebsiteDetails, save_website

VILLA = "An aqueduct crosses dry hills towards a temple, under a pale sun"


def write_websites(campaign: Campaign) -> None:
    words = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    club, noon = locked_club(), art.landscape(art.NOON, 6)
    club.name, club.contact = words["club"]["name"], words["club"]["contact"]
    save_website(HOST, None, WebsiteDetails(tagline=words["club"]["tagline"], pitch=_unwrapped(words["club"]["pitch"])))
    place_picture(HOST, None, Place.COVER, noon, VILLA)
    place_picture(HOST, None, Place.LOGO, art.wreath(USUAL_ACCENT), "A laurel wreath")
    _write_pages(None, words["club"]["pages"], "")
    covers = {
        "lupercalia": art.landscape(art.NIGHT, 1, stars=160),
        "ides-of-march": art.landscape(art.DAWN, 2),
        "saturnalia": art.landscape(art.DUSK, 3, stars=50),
        "floralia": art.landscape(art.SPRING, 4, flowers=700),
    }
    for event in session.scalars(sa.select(Event).filter_by(campaign_id=campaign.id)).all():
        own = words["events"][event.slug]
        opening, _gap, notice = event.description.partition("\n\n")
        details = WebsiteDetails(
            tagline=own["tagline"],
            accent=own["accent"],
            pitch=f"{opening}\n\n{_unwrapped(words['pitch'])}\n\n{notice}",
            safety_note=words["safety_note"],
            shows_factions=True,
            shows_teasers=True,
        )
        save_website(HOST, event, details)
        place_picture(HOST, event, Place.COVER, covers[event.slug], own["cover"])
        # One is enough to show it, and each costs a moment.
        line = add_illustration(HOST, event, noon, VILLA).line if event.slug == "ides-of-march" else ""
        _write_pages(event, words["pages"], line)


def _write_pages(event: Event | None, pages: Json, picture_line: str) -> None:
    for title, text in pages.items():
        save_page(HOST, event, None, title=title, text=_unwrapped(text.format(picture=picture_line)))


def _unwrapped(text: str) -> str:
    """In our Markdown a new line is a line break, and the file's lines are wrapped."""
    return re.sub(r"(?m)^([^#\n].*)\n(?=\w)", r"\1 ", text).strip()
