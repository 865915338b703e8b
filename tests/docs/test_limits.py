"""The figures in docs/reference/limits.md are those that the code enforces."""

import re
from pkgutil import resolve_name

from limits import parse_many

from tests.support.live import ROOT
from tests.support.manual import rows_of, text_of

# How a row starts, and the constants whose values it must give.
CONSTANTS = {
    "PDFs": "larp.print_runs: STAFF_RUNS_AN_HOUR OWN_RUNS_AN_HOUR",
    "A page of an API list": "larp.web.kit.json_api: MOST_ITEMS",
    "An idempotency key": "larp.characters.rule_refusals: LONGEST_KEY",
    "A scan's code": "larp.checkin.scans: LONGEST_CODE",
    "A password": "larp.accounts.passwords: SHORTEST LONGEST",
    "A person's name": "larp.accounts.addresses: LONGEST_NAME",
    "Prices": "larp.registration.discount_codes: MOST_CODES",
    "An event": "larp.events.campaigns: MOST_PLACES",
    "Public pages": "larp.website.pages: MOST_PAGES LONGEST_TITLE LONGEST_TEXT",
    "Their pictures": "larp.website.pictures: MOST_PICTURES LONGEST_DESCRIPTION",
    "A cover": "larp.website.resizing: NARROWEST_COVER",
    "Safety words": "larp.events.safety_words: MOST_SAFETY_WORDS LONGEST_SAFETY_WORD LONGEST_MEANING",
    "Shifts, crew parts and meals": "larp.crew.shifts: MOST_SHIFTS MOST_PLACES MOST_DAYS_BEFORE",
    "Runs of one game": "larp.event_lifecycle.adding_runs: MOST_RUNS",
    "A budget": "larp.books.expenses: MOST_BUDGET_LINES",
    "A sign-up form": "larp.registration.questions: MOST_QUESTIONS",
    "Surveys": "larp.surveys.editing: MOST_SURVEYS",
    "A question": "larp.registration.questions: MOST_OPTIONS",
    "An offer": "larp.signup.managing_places: LONGEST_OFFER_HOURS",
    "A place held": "larp.signup.managing_places: LONGEST_HOLD_MINUTES",
    "Shared caps": "larp.registration.shared_caps: MOST_SHARED_CAPS",
    "Notes on a person": "larp.roster.notes: MOST_NOTES LONGEST_NOTE",
    "Tags": "larp.roster.notes: MOST_TAGS LONGEST_TAG",
    "Rooms": "larp.lodging.rooms: MOST_ROOMS MOST_BEDS",
    "A wish to share": "larp.lodging.wishes: MOST_NAMES",
    "One action": "larp.roster.bulk: MOST_AT_ONCE",
    "Saved views": "larp.roster.saved_views: MOST_VIEWS",
    "Flags": "larp.consent.raising_flags: MOST_FLAGS",
    "An incident report": "larp.consent.cases: LONGEST_TEXT MOST_NAMES",
    "A reason for deferring": "larp.checkin.holds: LONGEST_REASON",
    "A spreadsheet": "larp.transfer.tables.table: MAX_ROWS MAX_COLUMNS MAX_CELLS MAX_TITLE_ROWS",
    "A bank statement": "larp.transfer.statements.lines: MAX_ROWS",
    "One transfer": "larp.web.transfer.statement_shares: MOST_SHARES",
    "Your own factions": "larp.casting.groups: MOST_GROUPS LONGEST_GROUP_NAME LONGEST_DESCRIPTION",
    "Roles in": "larp.casting.roles: MOST_ROLES",
    "Roles' own": "larp.casting.role_fields: MOST_FIELDS LONGEST_TITLE",
    "An import of roles": "larp.transfer.roles.sources: MOST_FILES MOST_LINES LONGEST_DOCUMENT",
    "A role's name": "larp.casting.roles: LONGEST_NAME LONGEST_TEASER LONGEST_STORY",
    "Trial casts": "larp.casting.drafts: MOST_DRAFTS",
    "A solve": "larp.casting.solver_runs: MOST_PLAYERS_OR_ROLES MOST_SECONDS",
    "A casting file": "larp.casting.solver.casting_file: MOST_ITEMS MOST_FACTIONS MOST_FRIENDS",
    "Story pages": "larp.story.size_limits: MOST_PIECES",
    "A story page": "larp.story.size_limits: LONGEST_PAGE",
    "A tie": "larp.ties.tie_writing: LONGEST_TEXT",
    "Any other text": "larp.story.size_limits: LONGEST_NOTE LONGEST_TITLE",
    "Props": "larp.props.inventory: MOST_PROPS MOST_OF_ONE LONGEST_PUBLIC_NAME",
    "A scene": "larp.story.scenes: MOST_DAYS",
    "One person's open pitches": "larp.story.pitches: MOST_OPEN_PITCHES MOST_COMMENTS_EACH",
    "A portrait": "larp.foundation.pictures: MOST_MEGAPIXELS",
    "A backstory": "larp.characters.drafts: LONGEST_BACKSTORY",
    "A Director's notes": "larp.characters.reviews: LONGEST_NOTES",
    "A basket": "rules.genre: MAX_BASKET",
    "An award": "larp.characters.ledger: LARGEST_AWARD",
    "A reason or comment": "larp.characters.rule_refusals: LONGEST_REASON",
    "An import of characters": "larp.transfer.characters.planning: MOST_CHARACTERS",
    "A character file": "rules.character_files: MAX_HISTORY MAX_PURCHASES",
    "A Morra character": "rules.morra.inputs: MAX_HOLDINGS MAX_GRANTS MAX_NESTING",
    "A Difficulty": "larp.web.play.forms: LARGEST",
    "Helpers": "larp.play.rolls: MOST_HELPERS",
    "A Call Sheet": "larp.play.call_sheets: LARGEST_CAST MOST_ACTS",
    "An act's": "larp.web.play.forms: LONGEST_NOTES",
    "Genres": "larp.genres.drafts: MOST_DRAFTS",
    "A skill list": "rules.skill_list.pack: MOST_SKILLS MOST_RANKS HIGHEST_PRICE LONGEST_CELL",
    "A pack file": "rules.pack_file: MAX_PACK_DEPTH MAX_LIST",
    "A pack's text": "rules.pack_file: MAX_TEXT",
}


def test_each_row_gives_the_value_of_its_constants():
    rows = rows_of(text_of("limits.md"))
    for start, names in CONSTANTS.items():
        module, *constants = names.split()
        (figures,) = (row[-1] for row in rows if row[0].startswith(start))
        values = {f"{resolve_name(module + constant):,}" for constant in constants}
        assert values <= set(re.findall(r"\d(?:[\d,]*\d)?", figures)), start


def test_every_rate_in_the_code_is_listed():
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("larp/web/**/*.py"))
    rates = [each for text in re.findall(r'"(\d+/[\w ;/]*(?:minute|hour|day)s?)"', source) for each in parse_many(text)]
    assert rates
    for rate in rates:
        unit = rate.GRANULARITY.name
        period = f"in {rate.multiples} {unit}s" if rate.multiples > 1 else f"an? {unit}"
        assert re.search(rf" {rate.amount:,} {period}", text_of("limits.md")), rate
