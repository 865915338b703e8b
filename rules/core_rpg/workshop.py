"""C.O.R.E. in the Genre workshop: its steps and its blank pack."""

from rules.core_rpg.pack import CorePack
from rules.core_rpg.pack_checks import checks
from rules.ledger import Json
from rules.optional_parts import Workshop
from rules.pack_library import builtin_pack


def _blank() -> Json:
    table = builtin_pack("roman-senators")["quick_reference"]
    credit = "C.O.R.E. was made by the listeners of the Dragon's Landing Podcast."
    head = {"format": 1, "game": "core", "id": "core", "name": "C.O.R.E.", "version": 1, "credit": credit}
    return head | {"attributes": [], "skills": [], "events": [], "quick_reference": table}


WORKSHOP = Workshop(
    game_name="C.O.R.E.",
    schema=CorePack,
    steps=(
        *("audience", "rating", "length", "pitch", "attributes", "skills", "talents", "backstory", "casting"),
        *("bible", "crossovers", "references", "threads", "rulings"),
    ),
    blank=_blank,
    checks=checks,
)
