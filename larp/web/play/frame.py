"""What a character's pages at the table share."""

from flask import request

from larp.characters import lifecycle
from larp.characters.access import DIRECTING, grants_of
from larp.characters.models import Character, LedgerEntry
from larp.database import fetch
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.i18n import _
from larp.foundation.languages import (
    translate_notice,
)
from larp.foundation.text import fingerprint
from larp.play import rolls
from larp.play.ledger_entries import require_player_or_director
from larp.play.models import Roll
from larp.web.characters.frame import character_page, get_visible_character
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done
from larp.web.kit.urls import id_in


def get_table_character(character_id: int) -> Character:
    character = get_visible_character(character_id)
    require_player_or_director(me(), character)
    return character


def tap_key() -> str:
    """Return a key for this submit, which is the same through a double tap or a retry."""
    return fingerprint(
        [me().id, request.path, {name: sent for name, sent in request.form.lists() if name != "csrf_token"}]
    )


def roll_asked() -> Roll | None:
    """The roll whose harm this page records, if its address names one."""
    if (wanted := request.args.get("roll")) is None:
        return None
    made = fetch(Roll, id_in(wanted))
    return rolls.roll_for(me(), get_visible_character(made.character_id), made.id)


def back_to_spent(made: Roll) -> Response:
    said = _("This roll is already recorded.")
    return done(said, "table.result", tone="warning", character_id=made.character_id, roll_id=made.id)


def directed_event(character: Character) -> Event | None:
    """Of the character's events that the viewer directs, the one nearest to now."""
    slugs = {slug for role, slug in grants_of(me(), character) if role in DIRECTING}
    events = [each for each in lifecycle.events_of(character) if slugs & {None, each.slug}] if slugs else []
    return min(events, key=lambda event: abs(event.starts_at - clock.now()), default=None)


def table_page(template: str, character: Character, **context: object) -> Response:
    """Render a template that extends ``play/frame.html``."""
    return character_page(template, character, None, folder="play", at=directed_event(character), **context)


def recorded(character: Character, entry: LedgerEntry) -> Response:
    return back_to_state(character, translate_notice(entry.summary))


def back_to_state(character: Character, said: str) -> Response:
    """Redirect to the character's state, keeping the way back to the Call Sheet that the Director came from."""
    return done(said, "table.state", character_id=character.id, call_sheet=request.args.get("call_sheet"))
