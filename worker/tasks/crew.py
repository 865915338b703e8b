from larp.crew import rechecking
from larp.database import session
from larp.events.models import Event
from larp.story.models import Scene
from larp.story.scenes import SCENE_MOVED
from worker.jobs import JobRun, task


@task(rechecking.CHECK_CREW)
def check_crew(run: JobRun) -> None:
    if event := session.get(Event, run.event_id):
        rechecking.check_crew(event)


@task(SCENE_MOVED)
def tell_of_move(run: JobRun, scene_id: int) -> None:
    if scene := session.get(Scene, scene_id):
        rechecking.tell_of_move(session.get_one(Event, scene.event_id), scene)
