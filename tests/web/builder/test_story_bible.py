"""The Story Bible is public, and its secrets are the Director's."""

import pypdfium2

from larp.genres.handout import genre_sheet
from larp.printing.models import Paper
from tests.support import make
from tests.support.printing import texts_of

SECRET = "Atlanteans"


def test_anyone_reads_the_bible_and_only_a_director_its_secrets(app, client):
    event = make.event()
    url = f"/campaigns/{event.campaign.slug}/rules"
    readers = {
        "nobody": client(),
        "player": client(make.registration(event).account),
        "caster": client(make.staff(event, "caster")),
        "another campaign's": client(make.staff(make.event(), "director")),
        "director": client(make.staff(event, "director")),
    }
    pages = (f"{url}?section=secrets", f"{url}?section=plot-threads", f"{url}?section=setting", f"{url}?search=Three")
    assert [who for who, browser in readers.items() if any(SECRET in browser.get(each).text for each in pages)] == [
        "director"
    ]
    assert SECRET not in readers["director"].get("/rules/mystical-rome?section=secrets").text
    assert "Tarquin" in readers["nobody"].get(f"{url}?search=Sibylline").text
    assert "The missing grain" in readers["nobody"].get(f"{url}?section=plot-threads").text


def test_the_genre_sheet_has_the_bible_without_its_secrets(app):
    text = " ".join(texts_of(pypdfium2.PdfDocument(genre_sheet(make.campaign().genre, Paper.A4))))
    assert [each in text for each in ("Tarquin", "politics with knives", SECRET)] == [True, True, False]
