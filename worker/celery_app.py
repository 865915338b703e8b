"""Celery: in memory inside ``larp serve``, or on Redis. Either way it only carries notices of the outbox's jobs."""

import logging
import ssl
import threading
import time
from typing import Any

from celery import Celery
from celery.worker import WorkController
from flask import Flask
from kombu.exceptions import OperationalError

import worker.tasks  # noqa: F401 - names the tasks
from larp.jobs import heartbeat
from larp.jobs.models import Lane
from larp.jobs.outbox import JobNotice
from worker import sweeper
from worker.jobs import TASKS, run_job

log = logging.getLogger(__name__)

SWEEP_EVERY_SECONDS = 1
REST_AFTER_FAILURE_SECONDS = 5


def create_celery(app: Flask) -> Celery:
    redis_url = app.config["SETTINGS"].redis_url
    celery = Celery("dramatis", broker=redis_url or "memory://localhost", set_as_current=False)
    celery.conf.update(
        task_acks_late=True,
        task_ignore_result=True,
        # A dead Redis must not hang a request. The sweeper sends the notice later.
        task_publish_retry=False,
        broker_connection_timeout=1,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
        if redis_url
        else {"polling_interval": 0.05},
        worker_enable_remote_control=False,
    )
    if redis_url and redis_url.startswith("rediss:"):
        # Left to itself, kombu checks no certificate.
        celery.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}

    def run(job_id: int) -> None:
        with app.app_context():
            run_job(job_id)

    for name in TASKS:
        celery.task(name=name, shared=False)(run)
    return celery


class JobSender:
    """Sends notices to Celery, and leaves the broker alone for a while once it has failed."""

    def __init__(self, app: Flask) -> None:
        self._celery = create_celery(app)
        self._connections: Any = self._celery.pool
        self._resting_until = 0.0

    def __call__(self, notices: list[JobNotice]) -> None:
        if time.monotonic() < self._resting_until:
            return
        try:
            for notice in notices:
                self._celery.send_task(notice.task, args=[notice.job_id], queue=notice.lane.value, ignore_result=True)
        except OperationalError as error:
            self._rest(error)

    def has_backlog(self, lane: Lane) -> bool:
        """Whether the broker holds notices for a lane. One that cannot be reached holds none."""
        if time.monotonic() < self._resting_until:
            return False
        with self._connections.acquire(block=True) as connection:
            try:
                return bool(connection.default_channel.queue_declare(lane.value).message_count)
            except (OperationalError, *connection.connection_errors) as error:
                self._rest(error)
                return False

    def _rest(self, error: BaseException) -> None:
        self._resting_until = time.monotonic() + REST_AFTER_FAILURE_SECONDS
        log.warning("Redis cannot be reached (%s). Jobs wait in the database until it is back.", error)


def send_jobs_to_celery(app: Flask) -> None:
    app.extensions["send_jobs"] = JobSender(app)


def start_workers(app: Flask) -> list[threading.Thread]:
    """Start a Celery worker for each lane, and the sweeper. They end with the process: any job survives that."""
    threads = [
        threading.Thread(target=_work_forever, args=[_worker(app, lane)], name=lane.value, daemon=True) for lane in Lane
    ]
    threads.append(threading.Thread(target=_sweep_forever, args=[app], name="sweeper", daemon=True))
    for thread in threads:
        thread.start()
    return threads


def _worker(app: Flask, lane: Lane) -> WorkController:
    celery = create_celery(app)
    celery.finalize()
    return WorkController(
        app=celery,
        hostname=f"{lane.value}@dramatis",
        queues=[lane.value],
        pool_cls="solo",
        # Celery's event loop is one to a process, and here a process has several workers.
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )


def _work_forever(controller: WorkController) -> None:
    # Celery looks tasks up in the thread's current app.
    controller.app.set_current()
    controller.start()


def _sweep_forever(app: Flask) -> None:
    while True:
        try:
            with app.app_context():
                send_jobs: JobSender = app.extensions["send_jobs"]
                send_jobs(sweeper.sweep(send_jobs.has_backlog))
                sweeper.schedule()
            heartbeat.beat(app.config["SETTINGS"])
        except Exception:
            log.exception("The sweep failed, and will be tried again")
            time.sleep(REST_AFTER_FAILURE_SECONDS)
        time.sleep(SWEEP_EVERY_SECONDS)
