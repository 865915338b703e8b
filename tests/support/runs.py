"""A game with several runs."""

from datetime import timedelta

from larp.accounts.models import HOST
from larp.database import session
from larp.event_lifecycle.adding_runs import add_run
from larp.events.campaigns import EventDetails
from larp.events.models import EventState
from larp.events.runs import runs_of


def another_run(event, **details):
    """An open run, a week after the game's last. It commits."""
    runs = runs_of(event)
    number, week = len(runs) + 1, timedelta(days=7)
    same = {name: getattr(runs[-1], name) for name in EventDetails.__dataclass_fields__}
    own = {"slug": f"{runs[0].slug}-{number}", "name": f"Run {number}"}
    later = {"starts_at": runs[-1].starts_at + week, "ends_at": runs[-1].ends_at + week}
    run = add_run(HOST, event, EventDetails(**same | own | later | details))
    run.state = EventState.OPEN
    session.commit()
    return run
