"""Finished PDFs. They hold people's data, so each is for whoever asked for it, and is soon deleted."""

import shutil
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import fetch, session
from larp.events import rights
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.printing.access import PRINTERS, RESTRICTED, require_printer
from larp.printing.models import PrintRun, Product

KEPT, KEPT_BRIEFLY = timedelta(hours=24), timedelta(hours=1)


def kept_for(product: Product) -> timedelta:
    return KEPT if product in PRINTERS and product not in RESTRICTED else KEPT_BRIEFLY


def path_of(run: PrintRun) -> Path:
    return _folder(run.event) / f"{run.file_key}.pdf"


def has_file(run: PrintRun) -> bool:
    return run.kept_until is not None and run.kept_until > clock.now() and path_of(run).exists()


def own_run(actor: Actor, event: Event, run_id: int) -> PrintRun:
    """A finished run of the actor's own, if they may still have what it holds."""
    run = fetch(PrintRun, run_id, event_id=event.id)
    if run.owner_id != actor.id or run.made_at is None:
        raise NotFound(_("You have made no PDF with the id %(id)s.", id=run_id))
    require_printer(actor, event, run.product)
    return run


def ready_runs(actor: Actor, event: Event) -> Sequence[PrintRun]:
    """The actor's runs that can still be downloaded, newest first."""
    query = sa.select(PrintRun).filter_by(event_id=event.id, owner_id=actor.id).where(PrintRun.kept_until > clock.now())
    return session.scalars(query.order_by(PrintRun.id.desc())).all()


def open_file(actor: Actor, event: Event, run_id: int) -> tuple[PrintRun, Path]:
    run = own_run(actor, event, run_id)
    if not has_file(run):
        raise NotFound(_("This PDF has been deleted, as it held people's data. Make it again."))
    if run.product in RESTRICTED:
        rights.open_answers(actor, event, RESTRICTED[run.product])
    return run, path_of(run)


def delete_file(run: PrintRun) -> None:
    path_of(run).unlink(missing_ok=True)
    run.kept_until, run.unprintable = None, {}


def delete_event_files(event: Event) -> None:
    """Delete every PDF of the event, and drop any that is being made. For erasure and retention."""
    of_event = PrintRun.event_id == event.id
    session.execute(sa.delete(PrintRun).where(of_event, PrintRun.made_at.is_(None)))
    session.execute(sa.update(PrintRun).where(of_event).values(kept_until=None, unprintable={}))
    if _folder(event).exists():
        shutil.rmtree(_folder(event))


def delete_expired() -> None:
    """Delete the files whose time is up, and whatever a crash left behind."""
    now = clock.now()
    for run in session.scalars(sa.select(PrintRun).where(PrintRun.kept_until <= now)):
        delete_file(run)
    abandoned = PrintRun.made_at.is_(None) & (PrintRun.created_at < now - KEPT)
    session.execute(sa.delete(PrintRun).where(abandoned))
    kept = set(session.scalars(sa.select(PrintRun.file_key).where(PrintRun.kept_until.is_not(None))))
    for event in session.scalars(sa.select(Event)):
        for path in _folder(event).glob("*"):
            if path.stem not in kept and path.stat().st_mtime < (now - KEPT_BRIEFLY).timestamp():
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def _folder(event: Event) -> Path:
    return event.folder / "print"
