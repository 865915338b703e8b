"""The boundary of translation: files whose text neither players nor the door see. Their pages are in English."""

import functools
from fnmatch import fnmatchcase

# A folder or file that is not listed is translated, so a new one cannot be forgotten.
_FOLDERS = {
    "larp": "cli club event_lifecycle genres hosting roster runs ties transfer",
    "larp/web": "api genres hosting transfer",
    "templates": "genres hosting transfer",
}
_FILES = {
    "larp/books": "stripe_setup expenses",
    "larp/casting": "board* cast_changes content_requests drafts explanations flag_clashes groups moves quotas "
    "role_fields roles solver_runs statistics written_characters",
    "larp/characters": "bringing_in spend_windows",
    "larp/consent": "access_log casework flag_review",
    "larp/crew": "shifts",
    "larp/events": "ingredients",
    "larp/lodging": "beds rooms",
    "larp/mail": "models",
    "larp/play": "story_acts",
    "larp/privacy": "erasure_mail",
    "larp/props": "inventory",
    "larp/registration": "price_steps questions sections shared_caps tickets",
    "larp/story": "caster_review merging pages participants release revisions safety_checks stop_scene_alert",
    "larp/web/books": "expenses overview payment_terms",
    "larp/web/builder": "review",
    "larp/web/casting": "board drafts forms groups publishing role*",
    "larp/web/characters": "by_hand directing event_closing importing",
    "larp/web/consent": "cases desk",
    "larp/web/crew": "forms importing planning",
    "larp/web/play": "call_sheets supporting",
    "larp/web/printing": "desk forms",
    "larp/web/props": "inventory sheets",
    "larp/web/registration": "form_editor forms money_forms payments person_money places prices tickets",
    "larp/web/roster": "bulk corrections dashboard failed_jobs inviting mailings next_step page_names people search",
    "larp/web/runs": "organising",
    "larp/web/setup": "campaigns event club_translations forms safety_words staff translations",
    "larp/web/story": "editing forms piece_actions review",
    "larp/web/website": "*_editor editing forms",
    "larp/website": "resizing websites",
    "larp/web/surveys": "organising",
    "templates/books": "cards edit expenses index parts payment_terms",
    "templates/builder": "queue review",
    "templates/casting": "_news board* clashes compare demand* effect empty_role groups index player published quotas "
    "review role*",
    "templates/characters": "approvals budget closing* decree direct grant import* index player reverse type_in",
    "templates/consent": "desk/* edit people person totals",
    "templates/crew": "edit import* index run_sheet schedules show",
    "templates/door": "log review",
    "templates/play": "act_form acts call_sheet collateral index supporting",
    "templates/prices": "index person_form steps",
    "templates/printing": "empty_roles index make packets pull setup",
    "templates/privacy": "periods",
    "templates/props": "edit import index preview",
    "templates/registration": "_question_row erased_payer form person places preview question tickets",
    "templates/roster": "_care_table _filters _guest _mail_notice _names _notes bed confirm correct dashboard "
    "failed_jobs index inviting kitchen mail medic person room rooms search write",
    "templates/runs": "add index",
    "templates/setup": "_state campaign checklist delete ingredients invitation_made "
    "new_event safety_words staff translations",
    "templates/story": "edit history letters loose_ends pages piece review schedule settle ties",
    "templates/website": "edit*",
    "templates/surveys": "index send show",
}
# In a folder above, but read by players.
_EXCEPT = (
    "larp/club/owners.py",
    "larp/event_lifecycle/stages.py",
    "larp/roster/bulk.py",
    "larp/roster/corrections.py",
    "larp/roster/inviting.py",
    "larp/roster/reply_to_and_opt_outs.py",
    "larp/runs/choosing.py",
    "larp/runs/rankings.py",
    "larp/ties/models.py",
    "larp/transfer/invitations.py",
)
PATTERNS = (
    *(f"{folder}/{name}/*" for folder, names in _FOLDERS.items() for name in names.split()),
    *(f"{folder}/{name}.*" for folder, names in _FILES.items() for name in names.split()),
)


@functools.cache
def is_staff_only(path: str) -> bool:
    """``path`` is from the project's root, as in ``larp/web/me.py``."""
    return path not in _EXCEPT and any(fnmatchcase(path, pattern) for pattern in PATTERNS)
