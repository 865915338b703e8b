"""Importing roles: all that the files hold, or nothing. No role is ever removed."""

from collections.abc import Iterator, Mapping, Sequence

from larp.accounts.models import Actor
from larp.casting import groups, role_fields, roles
from larp.casting.content_requests import has_waiting_words, reads_limits
from larp.casting.quotas import WRITERS
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, ngettext
from larp.foundation.text import fold
from larp.story.release import ReleaseState, release, states_of
from larp.ties import tie_writing
from larp.ties.models import Tie
from larp.transfer.roles.columns import KIND
from larp.transfer.roles.planning import RoleImportPlan
from larp.transfer.roles.undoing import recorded_for_undo
from larp.transfer.sheets import remember_columns


def import_roles(actor: Actor, plan: RoleImportPlan) -> list[str]:
    """Carry out a plan that was made under the event's lock. Gives sentences on what is held back from players."""
    event = plan.event
    require(actor, event, *WRITERS)
    if plan.blocked:
        raise Refused(_("Nothing was imported. Answer the questions, or mend the files and upload them again."))
    for (group, key), name in plan.new_groups.names.items():
        groups.add_group(actor, event, group, name, key=key, with_seats=False)
    with recorded_for_undo(event):
        _save_fields(actor, plan)
        for change in plan.roles.values():
            if change.role and change.after != change.before:
                roles.edit_role(actor, event, change.role, change.after)
        if new := [change.after for change in plan.roles.values() if change.role is None]:
            roles.add_roles(actor, event, new)
        characters = {fold(each.character.name): each.character.id for each in roles.roles_of(event) if each.character}
        saved = _save_ties(actor, plan, characters)
    remember_columns(event, KIND, plan.columns.table, plan.columns.corrected)
    return list(_held_back(actor, plan, saved))


def _held_back(actor: Actor, plan: RoleImportPlan, saved: Sequence[Tie]) -> Iterator[str]:
    states = list(states_of(actor, plan.event, saved).values())
    edited = [each.role for each in plan.roles.values() if each.role and each.after != each.before]
    # Only someone who may read limits is told of them.
    if reads_limits(actor, plan.event) and (unfit := sum(map(has_waiting_words, edited))):
        yield ngettext(
            "%(num)s role is now past its player's limits. Its new words wait until you publish a recast.",
            "%(num)s roles are now past their players' limits. Their new words wait until you publish a recast.",
            unfit,
        )
    elif waiting := sum(role.request is not None for role in edited) + states.count(ReleaseState.WAITING):
        yield ngettext(
            "%(num)s change to a role or tie that is cast waits for a caster to release it.",
            "%(num)s changes to roles or ties that are cast wait for a caster to release them.",
            waiting,
        )
    if refused := states.count(ReleaseState.NOT_ALLOWED):
        yield ngettext(
            "%(num)s tie is not allowed with the published cast. Recast, then release it under Writing.",
            "%(num)s ties are not allowed with the published cast. Recast, then release them under Writing.",
            refused,
        )


def _save_fields(actor: Actor, plan: RoleImportPlan) -> None:
    known = {each.title: each for each in role_fields.fields_of(plan.event)}
    for title, for_player in plan.fields.items():
        if title not in known:
            role_fields.add_field(actor, plan.event, title, for_player=for_player)
        elif known[title].for_player != for_player:
            role_fields.edit_field(actor, plan.event, known[title], title, for_player=for_player)


def _save_ties(actor: Actor, plan: RoleImportPlan, characters: Mapping[str, int]) -> list[Tie]:
    """New ties are released, as a role's backstory is. One that a writer has taken back stays so."""
    event, added, changed = plan.event, [], []
    for change in plan.ties:
        if change.tie and change.after:
            imported = change.tie.imported
            changed.append(tie_writing.write_tie(actor, event, change.after, change.tie))
            change.tie.imported = imported
        elif change.tie:
            tie_writing.remove_tie(actor, event, change.tie)
        elif change.after:
            one, other = (characters[name] for name in change.pair)
            added.append(tie := tie_writing.add_tie(actor, event, one, other, change.after))
            tie.imported = True
    if added:
        release(actor, event, added)
    return added + changed
