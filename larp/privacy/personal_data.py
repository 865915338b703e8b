"""The columns that refer to a person, and which of them go into that person's download.

Every column that ties a row to an account or a registration is listed here, as is each by which a row belongs to one
that is given. Erasure needs no list: those rows cascade, or lose the tie.
"""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from larp.database import Base

# The rows found by each column go into the download, under this heading, inside the row that they refer to.
GIVEN = {
    "admission.registration_id": "check_in",
    "answer.registration_id": "answers",
    "api_token.account_id": "api_tokens",
    "appearance.character_id": "appearances",
    "audit_entry.subject_id": "history",
    "badge_copy.registration_id": "printed_badges",
    "bed.registration_id": "bed",
    "bed_wish.registration_id": "bed_wishes",
    "casting_preference.registration_id": "casting_wishes",
    "character.player_id": "characters",
    "charge.registration_id": "charges",
    "checkout.registration_id": "card_payments",
    "code.registration_id": "codes",
    "correction.registration_id": "corrections",
    "deferral.registration_id": "deferrals",
    "door_act.account_id": "at_the_door",
    "duty.registration_id": "shifts",
    "handover.giver_id": "handover",
    "imported_person.registration_id": "imports",
    "lapse_warning.registration_id": "warnings_to_pay",
    "invited_player.account_id": "invitations",
    "ledger_entry.character_id": "ledger",
    "letter.author_id": "letters_written",
    "mail.account_id": "messages",
    "missive.author_id": "letters_and_downtime",
    "packet_copy.registration_id": "printed_packets",
    "payment.registration_id": "payments",
    "person_note.registration_id": "organisers_notes",
    "person_tag.registration_id": "tags",
    "pick.answer_id": "picks",
    "pitch.author_id": "pitches",
    "pitch_comment.author_id": "comments_on_pitches",
    "place_hold.account_id": "held_places",
    "placement.registration_id": "role",
    "prop.bringer_id": "props_to_bring",
    "registration.account_id": "registrations",
    "run_ranking.registration_id": "runs_ranked",
    "saved_view.account_id": "saved_views",
    "sheet_draft.player_id": "character_drafts",
    "spend.character_id": "spends",
    "staff_grant.account_id": "staff_roles",
    "statement_line.registration_id": "bank_transfers",
    "unsubscription.account_id": "letters_stopped",
}

# The rest, by the reason for leaving them out.
WITHHELD = {
    "consent.own_data gives them, without what they matched or what the team did": (
        "acceptance.registration_id",
        "calibration.registration_id",
        "flag.author_id",
        "photo_consent.registration_id",
        "safety_case.reporter_id",
    ),
    "Given by way of another column": (
        "door_act.registration_id",
        "lapse_warning.mail_id",
        "letter_copy.mail_id",
        "missive.character_id",
        "packet_copy.code_id",
        "payment.reverses_id",
        "sheet_draft.character_id",
        "letter_copy.letter_id",
    ),
    "They tell of someone else's flag or report": (
        "exclusion.account_id",
        "flag_clash.mover_id",
        "flag_clash.one_id",
        "flag_clash.other_id",
        "flag_match.account_id",
        "reader_choice.account_id",
    ),
    "The Director's running of a scene, which may hold other characters' numbers. What it did is in the ledger": (
        "roll.actor_id",
        "roll.character_id",
        "turn.character_id",
    ),
    "A code that is printed on the badge, and says nothing": ("badge.character_id",),
    "Not published": ("draft_seat.registration_id",),
    "Being asked is in their messages, and named answers are with the others. Anonymous ones are nobody's": (
        "survey_recipient.registration_id",
    ),
    "The writers' work, which may not be released": (
        "kept_story.registration_id",
        "tie.character_id",
        "tie.other_character_id",
    ),
    "A way to sign in": ("mailed_link.account_id", "second_factor.account_id"),
    "About someone else": (
        "handover.taker_id",
        "mail_mention.account_id",
        "mail_mention.mail_id",
        "passed_ticket.giver_id",
        "passed_ticket.taker_id",
        "pitch_comment.pitch_id",
    ),
    "Work done as staff, on other people's data": (
        "acceptance.recorded_by_id",
        "audit_entry.actor_id",
        "case_note.author_id",
        "correction.author_id",
        "character_import.actor_id",
        "deferral.by_id",
        "door_act.by_id",
        "draft_step.author_id",
        "job.owner_id",
        "ledger_entry.actor_id",
        "payment.recorded_by_id",
        "person_note.author_id",
        "pitch.settled_by_id",
        "print_run.owner_id",
        "sheet_import.actor_id",
        "sheet_upload.account_id",
        "spend.decided_by_id",
        "spend.sent_by_id",
        "staff_grant.granted_by_id",
        "staff_invitation.invited_by_id",
        "statement_import.actor_id",
        "story_revision.author_id",
    ),
}

# Columns of given rows that stay out: keys to the account or the door, and casting's and the writers' own working.
HIDDEN = {
    "account": ("password_hash", "session_key", "ended_sign_ins"),
    "api_token": ("digest",),
    "badge_copy": ("fingerprint",),
    "code": ("token", "short"),
    "door_act": ("nonce", "phone"),
    "duty": ("checked_content", "reported_at"),
    "handover": ("token",),
    "imported_person": ("fingerprint",),
    "packet_copy": ("fingerprint",),
    "payment": ("outside_key",),
    "placement": ("regret", "told_ties", "reported_at"),
    "prop": ("token", "notes", "character_ids", "scene_ids", "in_envelopes", "page_id"),
    "registration": ("folded_name",),
    "statement_line": ("payer_references", "text_digest", "payer_digest", "id_digest"),
}

# The areas of the audit log that a person may read of themselves. Never "safety" or "read", which tell of flags.
OWN_HISTORY = (
    "account",
    "agreement",
    "bed",
    "cast",
    "character",
    "door",
    "import",
    "payment",
    "place",
    "registration",
    "staff",
    "ticket",
)


def name_of(column: sa.Column[Any]) -> str:
    return f"{column.table.name}.{column.name}"


def links_to(table: sa.Table) -> Iterator[sa.ForeignKey]:
    """Every foreign key that refers to this table."""
    for other in Base.metadata.sorted_tables:
        yield from sorted((key for key in other.foreign_keys if key.references(table)), key=lambda key: key.parent.name)
