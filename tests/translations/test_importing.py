from datetime import date

import pytest

from larp.accounts.models import HOST
from larp.consent import calibration
from larp.consent.limits import ANSWERS, SIDES
from larp.consent.models import FlagKind
from larp.event_lifecycle.translating import save_translations
from larp.events.features import turn_feature
from larp.events.models import EventFeature
from larp.foundation import dates as written
from larp.foundation.i18n import _
from larp.foundation.languages import ENGLISH, in_language, offered_languages, translate_stored
from larp.registration import answers
from larp.registration.form_models import QuestionKind
from larp.registration.models import Status
from larp.transfer.roster_export import roster_table
from larp.transfer.signups import dates, our_labels, statuses, words
from tests.support import make
from tests.support.consent import calibrate, flag
from tests.support.marked_language import MARKED
from tests.support.registration import question
from tests.support.transfer import as_csv, imported, roster

SHIPPED = [each for each in offered_languages() if each != ENGLISH]
# They are filled from the catalogues, which change only in tests.
REMEMBERED = (
    words.vocabulary,
    words.means,
    words.comfort_answer,
    statuses.meanings_of,
    our_labels.statuses,
    dates._months,
)
every_language = pytest.mark.parametrize("language", [MARKED, *SHIPPED], indirect=True)


@pytest.fixture
def language(request, app):
    if request.param == MARKED:
        request.getfixturevalue("marked_language")
    for each in REMEMBERED:
        each.cache_clear()
    yield request.param
    for each in REMEMBERED:
        each.cache_clear()


def everything_about(event):
    table = roster_table(HOST, event, restricted=True)
    left_out = ("Signed up", "Reference")
    return [
        {key: cell for key, cell in zip(table.headers, row, strict=True) if key not in left_out} for row in table.rows
    ]


@every_language
def test_an_export_reads_back_as_its_english_does(language):
    event = make.event()
    wishes = {"wished_archetypes": ["gladiator"], "refused_factions": ["liberti"], "born": date(1990, 3, 4)}
    texts = {"pronouns": "she", "phone": "+49 30 1", "diet": "Vegan", "access_needs": "No stairs", "health": "Asthma"}
    livia = make.registration(event, "Livia Drusilla", emergency_contact="Mum, +49 30 2", **wishes, **texts)
    topics = [each.topic for each in event.ingredients]
    calibrate(livia, **dict(zip(topics, ANSWERS, strict=False)))
    marcus = make.registration(event, "Marcus Agrippa", born=date(1985, 12, 1))
    make.registration(event, "Gaius Cassius", status=Status.CANCELLED)
    flag(livia, "Marcus Agrippa")
    in_english = roster_table(HOST, event, restricted=True).as_file("csv")
    with in_language(language):
        translated = roster_table(HOST, event, restricted=True).as_file("csv")
    assert translated != in_english
    read = []
    for content in (in_english, translated):
        # At new addresses, since an import never gives answers to someone who has an account.
        imported(other := make.event(), content.replace(b"@", b".new@"))
        read.append(everything_about(other))
    assert read[0] == read[1]
    assert [each["Email"].replace(".new", "") for each in read[1]] == [livia.account.email, marcus.account.email]
    assert (read[1][0]["Comfort [Violence]"], read[1][0]["Keep apart"]) == ("Want it", "Marcus Agrippa")


@every_language
def test_each_answer_status_and_tick_means_what_its_english_does(language):
    with in_language(language):
        said = {answer: str(label) for answer, label in ANSWERS.items()}
        labels, yes, no = [str(each.label) for each in Status], _("Yes"), _("No")
    assert {answer: words.comfort_answer(text) for answer, text in said.items()} == {each: each for each in ANSWERS}
    assert words.comfort_answer(said["fine"] + "?") is None
    assert [*map(statuses.meanings_of, labels)] == [statuses.meanings_of(str(each.label)) for each in Status]
    ticks = [words.means(meaning, cell) for meaning in ("ticked", "unticked") for cell in (yes, no)]
    assert ticks == [True, False, False, True]


@every_language
def test_every_date_that_we_write_is_read(language):
    for day in (date(2027, month, 2) for month in range(1, 13)):
        with in_language(language):
            full, short = (dates.possible_dates(write(day), 2030) for write in (written.full_date, written.short_date))
        assert (dates.unambiguous_date(full, None), short[dates.DateOrder.DAY_FIRST]) == (day, day)


@every_language
def test_topics_sides_and_flags_are_known_by_their_translated_names(language):
    event = make.event()
    with in_language(language):
        topics = [translate_stored(each.name) for each in event.ingredients]
        headers = [
            *topics,
            *(f"{topics[0]}: {each}" for each in SIDES.values()),
            *(str(each.label) for each in FlagKind),
        ]
        cells = [str(ANSWERS["fine"])] * len(topics) + [str(ANSWERS["ask"])] * len(SIDES)
    names = ["Ann One", "Bob Two", "Cy Three", "Di Four"]
    imported(event, as_csv(["Name", "Email", *headers], ["Livia", "livia@example.org", *cells, *names]))
    sides = {f"{event.ingredients[0].topic}:{side}": "ask" for side in SIDES}
    given = calibration.read(HOST, roster(event)["livia"]).answers
    assert given == {each.topic: "fine" for each in event.ingredients} | sides
    (row,) = everything_about(event)
    assert [row[each] for each in ("Play with", "Keep apart", "Cannot attend", "Safety concern")] == names


@pytest.mark.parametrize("language", [MARKED], indirect=True)
def test_the_organisers_own_translations_are_read_too(language):
    event = make.event()
    turn_feature(HOST, event, EventFeature.LANGUAGES)
    bed = question(event, "Bed", QuestionKind.ONE, ["Tent", "Barn", "Shed", "Hut"])
    save_translations(HOST, event, language, {"Bed": "Легло", "Tent": "Палатка", "Shed": "Барака", "Hut": "Барака"})
    rows = (["Livia", "livia@example.org", "Палатка"], ["Marcus", "marcus@example.org", "Барака"])
    imported(event, as_csv(["Name", "Email", "Легло"], *rows))
    given = answers.answers_of(HOST, event, questions=[bed])
    assert [given[each.id].get(bed.id) for each in roster(event).values()] == ["Tent", None]
