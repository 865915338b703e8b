"""More web processes on one listening socket, so that a server can use each of its cores."""

import contextlib
import logging
import multiprocessing
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from multiprocessing.process import BaseProcess

log = logging.getLogger(__name__)

Serve = Callable[[socket.socket], None]
LOOK_EVERY_SECONDS = 1
GRACE_SECONDS = 10


@contextlib.contextmanager
def alongside(count: int, serve: Serve, listener: socket.socket) -> Iterator[None]:
    """Keep ``count`` other processes serving for as long as the block runs, replacing any that dies."""
    others = [_start(serve, listener) for _ in range(count)]
    stopping = threading.Event()

    def replace_the_dead() -> None:
        while others and not stopping.wait(LOOK_EVERY_SECONDS):
            for place, process in enumerate(others):
                if not process.is_alive():
                    log.error("A web process ended with code %s. Starting another.", process.exitcode)
                    others[place] = _start(serve, listener)

    keeper = threading.Thread(target=replace_the_dead, name="keeper", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()
        for process in others:
            process.terminate()
        for process in others:
            process.join(GRACE_SECONDS)
            process.kill()


def _start(serve: Serve, listener: socket.socket) -> BaseProcess:
    # Not forked: a copy would share this process's database connections.
    process = multiprocessing.get_context("spawn").Process(target=_serve_until_orphaned, args=[serve, listener])
    process.start()
    return process


def _serve_until_orphaned(serve: Serve, listener: socket.socket) -> None:
    # Ctrl-C reaches every process. The first one stops the others, once.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_stop_with_parent, name="orphan", daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        serve(listener)


def _stop_with_parent() -> None:
    # After a kill -9 of the first process, the others would keep the port from its successor.
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
