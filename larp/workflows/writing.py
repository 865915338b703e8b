"""Changes to an event's roles, quotas and story. Each may unsettle a published cast, so each has it checked again."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from larp.accounts.models import Actor
from larp.casting import quotas, roles
from larp.events.models import Event
from larp.story import pages, release, review, scenes, ties
from larp.workflows.recast import recheck

Rest = ParamSpec("Rest")
Result = TypeVar("Result")


def _then_recheck(
    change: Callable[Concatenate[Actor, Event, Rest], Result],
) -> Callable[Concatenate[Actor, Event, Rest], Result]:
    @functools.wraps(change)
    def rechecked(actor: Actor, event: Event, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        result = change(actor, event, *args, **kwargs)
        recheck(event)
        return result

    return rechecked


add_roles = _then_recheck(roles.add_roles)
edit_role = _then_recheck(roles.edit_role)
remove_role = _then_recheck(roles.remove_role)
restore_open_seats = _then_recheck(roles.restore_open_seats)
remove_open_seats = _then_recheck(roles.remove_open_seats)
set_quotas = _then_recheck(quotas.set_quotas)

write_page = _then_recheck(pages.write_page)
remove_page = _then_recheck(pages.remove_page)
add_tie = _then_recheck(ties.add_tie)
write_tie = _then_recheck(ties.write_tie)
remove_tie = _then_recheck(ties.remove_tie)
write_scene = _then_recheck(scenes.write_scene)
remove_scene = _then_recheck(scenes.remove_scene)
release_pieces = _then_recheck(release.release)
take_back_pieces = _then_recheck(release.take_back)
release_waiting = _then_recheck(review.release_waiting)
send_back = _then_recheck(review.send_back)
