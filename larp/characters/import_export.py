"""A character as a character file, out and in."""

import json

import rules
from larp.accounts.models import Actor
from larp.characters import drafts
from larp.characters.access import character_for, require_builder
from larp.characters.game_parts import builder_of
from larp.characters.models import Character
from larp.characters.rule_refusals import bad_input_refused
from larp.characters.sheets import creation_of, entries_of
from larp.database import Json
from larp.foundation.errors import Refused
from larp.foundation.i18n import _


def export(actor: Actor, character: Character, *, draft: bool = False) -> bytes:
    """The approved sheet with its ledger, or the actor's draft. Secrets are left out, as files get passed around."""
    character_for(actor, character.id)
    if draft or character.creation is None:
        saved = drafts.saved_draft(actor, character)
        file = rules.character_file(character.genre, drafts.choices_in(character, saved))
        file["history"] = []
        story = saved.story if saved else character.backstory
    else:
        file = rules.character_file(character.genre, creation_of(character), entries_of(character))
        story = character.backstory
    return json.dumps(file | ({"story": story} if story else {}), ensure_ascii=False, indent=2).encode() + b"\n"


def import_into(actor: Actor, character: Character, source: bytes) -> list[str]:
    """Replace the actor's draft with a file's choices, legal or not. Says what of the file was not taken."""
    require_builder(actor, character)
    with bad_input_refused():
        file = rules.read_character(source)
        creation = rules.check_file(file, character.genre).creation
    story, history = file.get("story") or "", file.get("history") or []
    if not isinstance(story, str):
        raise Refused(_("story: must be text"))
    draft = drafts.open_draft(actor, character)
    drafts.put_choices(draft, _asked_for(character.genre, creation))
    if story:
        drafts.save_backstory(actor, character, story)
    # Anyone can type an award into a file, so only the staff's is believed.
    believed = draft.player_id is None and character.creation is None
    draft.history = history if believed else []
    drafts.check_size(draft.history, rules.MAX_FILE_BYTES)
    remarks = []
    if history and not believed:
        remarks.append(_("The file's awards and spends were left out. Only staff can import those, for a new sheet."))
    names = {"archetype": _("Archetype"), "faction": _("faction"), "budget": _("Budget"), "kind": _("kind")}
    if kept := [name for key, name in names.items() if creation.get(key) and creation[key] != draft.creation.get(key)]:
        remarks.append(_("These are set for this character, and stay as they were: %(names)s.", names=", ".join(kept)))
    return remarks


def _asked_for(genre: rules.Genre, creation: Json) -> Json:
    """Only what the builder shows: nobody could see or remove the rest."""
    keys = {
        "budget",
        *(field.key.partition(".")[0] for step in builder_of(genre).steps(creation) for field in step.fields),
    }
    return {key: value for key, value in creation.items() if key in keys and value}
