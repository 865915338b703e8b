from io import BytesIO

import pytest
import sqlalchemy as sa
from PIL import ExifTags, Image, ImageCms

from larp.accounts.models import HOST
from larp.database import count_rows, session
from larp.event_lifecycle.creating import clone_event
from larp.event_lifecycle.editing import delete_event
from larp.events.campaigns import EventDetails
from larp.events.models import EventState
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.web.website.site import Site
from larp.website import pages, pictures, resizing
from larp.website.models import Picture, PublicPage, Website
from larp.website.pictures import Place
from larp.website.websites import website_of
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.runs import another_run
from tests.support.website import furnish, noise, upload


def opened(content):
    return Image.open(BytesIO(content))


def address(event, key, size="small"):
    return f"/events/{event.slug}/pictures/{key}-{size}.webp"


def test_a_photo_is_turned_upright_and_loses_its_place_and_camera(app):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Tell-tale"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (41.0, 45.0, 0.0)}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = upload((1200, 900), exif=exif, xmp=b"<x>Tell-tale</x>", icc_profile=profile)
    assert b"Tell-tale" in photo
    assert opened(photo).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    resized = resizing.resize_cover(photo)
    assert (opened(resized.large).size, opened(resized.small).size) == ((900, 1200), (800, 1067))
    for each in (resized.small, resized.large):
        assert b"Tell-tale" not in each
        assert not opened(each).getexif()


@pytest.mark.slow
def test_the_worst_picture_stays_within_its_bytes(app):
    resized = resizing.resize_cover(noise((1700, 1100)))
    assert len(resized.small) <= 60_000
    assert len(resized.large) <= 200_000


@pytest.mark.parametrize(
    ("given", "grey"),
    [(("PNG", "I;16", 32768), 128), (("JPEG", "CMYK", (0, 0, 0, 127)), 128), (("PNG", "LA", (0, 0)), 255)],
)
def test_unusual_kinds_of_picture_keep_their_look(app, given, grey):
    shown = opened(resizing.resize_illustration(upload((20, 20), *given)).large)
    assert shown.convert("L").getpixel((5, 5)) == pytest.approx(grey, abs=4)


@pytest.mark.parametrize(("ink", "is_ground_dark"), [("white", True), ("black", False)])
def test_a_transparent_logo_gets_a_ground_that_it_shows_on(app, ink, is_ground_dark):
    logo, written = Image.new("RGBA", (64, 64)), BytesIO()
    logo.paste(ink, (24, 24, 40, 40))
    logo.save(written, "PNG")
    assert (opened(resizing.resize_logo(written.getvalue()).large).getpixel((0, 0))[0] < 128) == is_ground_dark


@pytest.mark.parametrize(
    ("file", "description", "cause"),
    [
        (b"<svg/>", "A temple", "not a picture"),
        (b"", "A temple", "not a picture"),
        (upload()[:900], "A temple", "not a picture"),
        (upload((200, 100)), "A temple", "200 pixels wide"),
        (upload(), " ", "Say what the picture shows"),
    ],
    ids=["drawing", "empty", "cut short", "tiny", "undescribed"],
)
def test_a_bad_cover_is_refused_with_its_cause_and_the_old_one_stays(app, file, description, cause):
    furnish(event := make.event())
    with pytest.raises(Refused, match=cause):
        pictures.place_picture(HOST, event, Place.COVER, file, description)
    assert Site.of(event).cover.description == "A round temple"


def test_only_an_organiser_changes_pictures_and_only_an_owner_the_clubs(app):
    event = make.event()
    for actor, where in ((make.staff(event, "director"), event), (make.staff(event, "organiser"), None)):
        with pytest.raises(Forbidden):
            pictures.place_picture(actor, where, Place.LOGO, upload(), "A wreath")


def test_a_draft_events_pictures_are_for_its_staff_and_are_not_kept_by_browsers(client):
    furnish(event := make.event(state=EventState.DRAFT))
    paths = [address(event, website_of(event).cover), f"/events/{event.slug}/preview.jpg"]
    organiser = client(make.staff(event, "organiser"))
    assert [organiser.get(each).headers["Cache-Control"] for each in paths] == ["no-store"] * 2
    assert [organiser.get(each).mimetype for each in paths] == ["image/webp", "image/jpeg"]
    assert {browser.get(each).status_code for each in paths for browser in (client(), client(make.account()))} == {404}
    event.state = EventState.OPEN
    assert [client().get(each).status_code for each in paths] == [200, 200]


def test_a_picture_is_public_only_while_a_published_page_shows_it(client):
    picture = furnish(event := make.event())
    path = address(event, picture.key)
    assert client().get(path).status_code == 200
    for text, published in ((picture.line, False), ("No picture.", True)):
        pages.save_page(HOST, event, "setting", title="Setting", text=text, published=published)
        assert client().get(path).status_code == 404
        assert client(make.staff(event, "organiser")).get(path).status_code == 200


def test_a_replaced_or_removed_picture_is_gone_from_the_database_and_the_page(app):
    picture = furnish(event := make.event())
    pictures.place_picture(HOST, event, Place.COVER, upload(), "Another temple")
    pictures.remove_picture(HOST, event, picture.key)
    assert session.scalars(sa.select(Picture.description)).all() == ["Another temple"]
    assert pages.get_page(None, event, "setting").text == "# The villa\nBy the sea."


def test_pages_hold_only_so_many_pictures(app, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 1)
    furnish(event := make.event())
    with pytest.raises(Conflict, match="at most 1"):
        pictures.add_illustration(HOST, event, upload(), "One more")


@on_both_databases
def test_a_clone_has_its_own_copy_and_deleting_takes_everything(client):
    key = furnish(event := make.event()).key
    original = client().get(address(event, key)).data
    values = {name: getattr(event, name) for name in EventDetails.__dataclass_fields__}
    clone = clone_event(HOST, event, EventDetails(**values | {"slug": "again"}))
    clone.state = EventState.OPEN
    delete_event(HOST, event, event.slug)
    assert address(clone, key) in client().get("/events/again/about/setting").text
    assert client().get(address(clone, key)).data == original
    delete_event(HOST, clone, "again")
    assert [count_rows(sa.select(model.id)) for model in (Website, PublicPage, Picture)] == [0, 0, 0]


@on_both_databases
def test_runs_share_one_website_which_outlives_the_first_of_them(client):
    furnish(first := make.event())
    second = another_run(first)
    pages.save_page(HOST, second, None, title="Costume", text="A tunic.")
    assert "A tunic." in client().get(f"/events/{first.slug}/about/costume").text
    assert client().get("/").text.count("Keep the fire lit") == 2
    delete_event(HOST, first, first.slug)
    assert "A round temple" in client().get(f"/events/{second.slug}").text
