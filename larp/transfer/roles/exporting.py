"""An event's roles as a table that can be edited and imported again."""

from collections import defaultdict

from larp.accounts.models import Actor
from larp.casting import content, quotas, roles
from larp.casting.models import Group
from larp.casting.role_fields import fields_of
from larp.events.game_words import group_labels
from larp.events.models import Event
from larp.events.rights import require
from larp.ties import tie_writing
from larp.ties.models import Tie
from larp.transfer.roles.headers import MARKS, PLAYER_FIELD, STAFF_FIELD
from larp.transfer.tables import Cell

# Never translated: an import goes by them.
HEADERS = ("Kind", "Name", "Faction", "House", "Archetype", "Seats", "Teaser", "Backstory", "Secrets", "Ties")
NOTES = ("Need", "Writer", "Status")


def role_table(actor: Actor, event: Event) -> tuple[list[str], list[list[Cell]]]:
    """The headers and the rows, written roles first. Each side of a tie is in its own role's row."""
    require(actor, event, *quotas.WRITERS)
    names, topic_names, fields = quotas.group_names(event.genre), content.topic_names(event), fields_of(event)
    stored = sorted(roles.roles_of(event), key=lambda role: not role.written)
    in_use = {key for role in stored for key in role.content}
    topics = [key for key in topic_names if ":" not in key or key in in_use]
    written, lines = {role.character_id for role in stored}, defaultdict(list)
    for tie in tie_writing.ties_of(actor, event):
        for own, other in ((tie.character, tie.other_character), (tie.other_character, tie.character)):
            if other.id in written and tie.is_known_to(own.id):
                lines[own.id].append(_line(tie, own.id, other.name))
    rows: list[list[Cell]] = [
        [
            "Written" if each.written else "Open",
            each.name,
            names.get((Group.FACTION, each.faction), ""),
            names.get(quotas.house_key(each.faction, each.house), ""),
            names.get((Group.ARCHETYPE, each.archetype), ""),
            *(each.seats, each.teaser, each.backstory, each.secrets, "\n".join(lines[role.character_id or 0])),
            *(each.content.get(key, 0) for key in topics),
            *(role.need.value, each.writer, each.status),
            *(each.fields.get(field.title, "") for field in fields),
        ]
        for role, each in zip(stored, map(roles.details_of, stored), strict=True)
    ]
    own_headers = [field.title + MARKS[PLAYER_FIELD if field.for_player else STAFF_FIELD] for field in fields]
    headers = [*HEADERS, *(topic_names[key] for key in topics), *NOTES, *own_headers]
    if event.genre.archetype_word == "kind":
        headers[HEADERS.index("Archetype")] = "Kind of role"
    lacking = {"house", "faction", "archetype"} - group_labels(event.genre).keys() if event.genre.own_groups else ()
    kept = [index for index in range(len(headers)) if index >= len(HEADERS) or HEADERS[index].lower() not in lacking]
    return [headers[index] for index in kept], [[row[index] for index in kept] for row in rows]


def _line(tie: Tie, character_id: int, name: str) -> str:
    """Further lines of the text are indented, so that none is taken for another tie."""
    first, *rest = tie.text_for(character_id).splitlines() or [""]
    strengths = ", ".join(f"{key} {strength}" for key, strength in tie.content.items())
    return "\n".join([f"{name} | {first} | {strengths}".rstrip("| "), *(f"  {line}".rstrip() for line in rest)])
