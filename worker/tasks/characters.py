import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.characters import spends
from larp.characters.models import Spend
from larp.foundation.database import session
from worker.jobs import Run, task

_SPEND = sa.select(Spend).where(Spend.id == sa.bindparam("id")).options(joinedload(Spend.character))


@task(spends.SETTLE)
def settle_spend(run: Run, spend_id: int) -> None:
    if spend := session.scalar(_SPEND, {"id": spend_id}):
        spends.settle(spend)
