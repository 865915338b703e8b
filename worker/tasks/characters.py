from larp.characters import spends
from larp.characters.models import Spend
from larp.database import session
from worker.jobs import JobRun, task


@task(spends.SETTLE)
def settle_spend(run: JobRun, spend_id: int) -> None:
    if spend := session.get(Spend, spend_id):
        spends.settle(spend)
