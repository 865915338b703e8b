"""Importing written roles in a line."""

from pathlib import Path

from larp.accounts.models import HOST
from larp.casting import roles
from larp.database import lock, session
from larp.ties.tie_writing import ties_of
from larp.transfer.roles.importing import import_roles
from larp.transfer.roles.planning import plan_import
from larp.transfer.sheets import Corrections, File

ROLE_SAMPLES = Path(__file__).parents[1] / "transfer" / "roles"


def planned(event, files, *, by=HOST, **corrections):
    """`files` is a sheet's text, bytes or path, or several files' by name."""
    named = files if isinstance(files, dict) else {"roles.csv": files}
    named = {name: each.read_bytes() if isinstance(each, Path) else each for name, each in named.items()}
    read = [File(name, each.encode() if isinstance(each, str) else each) for name, each in named.items()]
    return plan_import(by, lock(event), read, Corrections(**corrections))


def imported(event, files, *, by=HOST, **corrections):
    """The event's written roles afterwards, by name."""
    plan = planned(event, files, by=by, **corrections)
    assert [str(problem) for problem in plan.problems if problem.blocks] == []
    import_roles(by, plan)
    return written(event)


def blocking(plan):
    return " ".join(str(problem) for problem in plan.problems if problem.blocks)


def written(event):
    session.flush()
    return {role.character.name: roles.details_of(role) for role in roles.roles_of(event) if role.character}


def told(event):
    """What each side is told of its ties, by its own name and the other's."""
    return {
        (own.name, other.name): tie.text_for(own.id)
        for tie in ties_of(HOST, event)
        for own, other in ((tie.character, tie.other_character), (tie.other_character, tie.character))
        if tie.is_told_to(own.id)
    }
