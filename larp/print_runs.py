"""Asking for a PDF, and making it."""

import shutil
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import HOST, Account, Actor
from larp.casting.cast_changes import EmptyRoles, titles_of
from larp.casting.cast_check import unplayed_ties
from larp.checkin.holds import reasons_for
from larp.consent import calibration
from larp.database import Json, add, lock, session, transaction
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.dates import date_and_time, short_date
from larp.foundation.errors import Conflict, Refused
from larp.foundation.files import writing_whole
from larp.foundation.i18n import _, _en, _l
from larp.foundation.languages import (
    current_locale,
    in_language,
)
from larp.foundation.rule_words import colon
from larp.foundation.text import trim_letters
from larp.jobs import outbox
from larp.jobs.models import Job, Lane
from larp.jobs.progress import Cancelled, Progress
from larp.printing import badge_codes, cards, files, lists, pdf, printed_copies, props
from larp.printing.access import OF_PROPS, PRINTERS, require_printer
from larp.printing.models import PacketPart, Paper, PrintRun, Product
from larp.printing.packets import packets
from larp.printing.selection import PrintedPerson, PrintFilter, Selection, select_people
from larp.printing.setup import setup_of
from larp.printing.staleness import stale_among
from larp.registration.codes import live_codes, outdate_packets
from larp.registration.models import CodeKind, Registration

MAKE = "printing.make"
# For one person at one event.
STAFF_RUNS_AN_HOUR, OWN_RUNS_AN_HOUR = 120, 10
_PACKETS = (Product.PACKETS, Product.OWN_PACKET)
_OF_NOBODY = (Product.BLANK_SHEET, *OF_PROPS)
_NOTHING = {
    Product.PACKING_LIST: _l("There are no props yet. Add some, then print."),
    Product.PROP_LABELS: _l("No prop has a label yet. Edit a prop, and tick “Print a QR label for it”."),
    Product.ITEM_CARDS: _l("None of these characters has a MacGuffin, so there are no cards to print."),
    Product.CALIBRATION_CARDS: _l("None of these people has asked for a calibration card."),
    Product.KITCHEN_LIST: _l("None of these people has told you of a diet or an allergy."),
}


def queue_print(
    actor: Account,
    event: Event,
    product: Product,
    paper: Paper | None,
    selection: Selection,
    *,
    allow_empty: bool = False,
) -> Job:
    """Have a PDF made in the background."""
    run = new_run(actor, event, product, paper, selection, allow_empty=allow_empty)
    recent = sa.select(sa.func.count()).where(Job.task == MAKE, Job.event_id == event.id, Job.owner_id == actor.id)
    most = STAFF_RUNS_AN_HOUR if product in PRINTERS else OWN_RUNS_AN_HOUR
    if session.scalars(recent.where(Job.created_at > clock.now() - timedelta(hours=1))).one() >= most:
        raise Conflict(_("You have asked for %(most)s PDFs in the last hour. Try again later.", most=most))
    title = _en("Making a PDF: %(product)s", product=product.label)
    return outbox.enqueue(MAKE, Lane.LONG, title=title, owner_id=actor.id, event_id=event.id, run_id=run.id)


def new_run(
    actor: Actor,
    event: Event,
    product: Product,
    paper: Paper | None,
    selection: Selection,
    *,
    allow_empty: bool = False,
) -> PrintRun:
    """Add a print run whose PDF is yet to be made. ``paper`` defaults to the event's.

    Packets with a tie to an essential or wanted role that nobody plays raise ``EmptyRoles``, unless ``allow_empty``.
    """
    if own := require_printer(actor, event, product):
        selection = Selection(registration_id=own.id)
    if selection.faction and selection.faction not in (known := [each.id for each in event.genre.factions]):
        message = _("There is no faction “%(id)s”. There are: %(known)s.", id=selection.faction, known=", ".join(known))
        raise Refused(message, field="faction")
    cast_only = product in (*_PACKETS, Product.ITEM_CARDS)
    chosen = [] if product in _OF_NOBODY else _chosen(event, product, selection, cast_only=cast_only)
    if product not in _OF_NOBODY and not chosen:
        raise Refused(_nobody(event, selection, cast_only=cast_only))
    prints_ties = product is Product.PACKETS and PacketPart.STORY in setup_of(event).parts
    if prints_ties and not allow_empty and (empty := unplayed_ties(event, {person.id for person in chosen})):
        message = _(
            "Nothing is printed yet: nobody plays %(roles)s. The ties to them would be left out of the packets.",
            roles=titles_of(empty),
        )
        raise EmptyRoles(message)
    paper = paper or setup_of(event).paper
    return add(PrintRun(event=event, owner_id=actor.id, product=product, paper=paper, selection=selection.to_json()))


def make_pdf(run: PrintRun, progress: Progress, out: Path | None = None) -> None:
    """Make the PDF, at ``out`` or else among the event's files. It is long work, with transactions of its own."""
    with transaction():
        run_id, target, language = run.id, files.path_of(run), run.event.language
        # Locked, so that a recast cannot fall between reading the cast and giving it codes.
        with in_language(language):
            document = _document(run, lock(run.event) if run.product in _PACKETS else run.event)
            heading = _heading(run)
        if not document.count:
            raise Refused(str(_NOTHING.get(run.product, _("There is nothing left to print."))))
    try:
        with in_language(language):
            printed = _typeset(document, heading, target, progress, out)
    except pdf.TypesetterFailed as failure:
        names = ", ".join(_names(failure.people).values())
        raise Refused(_("Nothing was printed. %(why)s", why=why_left_out(names))) if names else failure from None
    failed = {int(key) for key, letters in printed.unprintable.items() if letters is None}
    try:
        progress(100, _en("Done"))
        with transaction():
            if not session.scalar(sa.select(PrintRun.id).filter_by(id=run_id)):
                raise Cancelled
            lock(run.event)
            run.made_at, run.items, run.pages, run.selection = (
                clock.now(),
                document.count - len(failed),
                printed.pages,
                {},
            )
            run.unprintable = printed.unprintable
            run.kept_until = None if out else clock.now() + files.kept_for(run.product)
            if run.product is Product.PACKETS:
                printed_copies.record(run, [each for each in document.copies if each.registration_id not in failed])
            badge_codes.record(run, {key: each for key, each in document.badges.items() if key not in failed})
            audit.record("printing.made", run.owner_id, event_id=run.event_id, product=run.product, items=run.items)
    except BaseException:
        (out or target).unlink(missing_ok=True)
        raise


def left_out(run: PrintRun) -> list[str]:
    """The names of the people whose pages could not be laid out."""
    return list(_names(int(key) for key, letters in run.unprintable.items() if letters is None).values())


def why_left_out(names: str) -> str:
    return _(
        "These people's pages could not be laid out: %(names)s. "
        "Look for a damaged portrait, or very unusual text in their answers or story, and print them again.",
        names=names,
    )


def font_warnings(run: PrintRun) -> list[tuple[str, str]]:
    """Whose pages have characters that no font can print, and which they are."""
    names = _names(int(key) for key in run.unprintable if key)
    return [
        (
            names[int(key)] if key else _("Text that everyone gets"),
            ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters),
        )
        for key, letters in run.unprintable.items()
        if letters and (not key or int(key) in names)
    ]


def _names(registration_ids: Iterable[int]) -> dict[int, str]:
    query = sa.select(Registration.id, Registration.name).where(Registration.id.in_(list(registration_ids)))
    return {key: trim_letters(name) for key, name in session.execute(query.order_by(Registration.folded_name))}


def _typeset(
    document: pdf.PrintDocument, heading: Json, target: Path, progress: Progress, out: Path | None
) -> pdf.TypesetResult:
    """The work is done among the event's files, which are swept, so being killed leaves nothing beside ``out``."""
    if out is None:
        return pdf.typeset(document, heading, target, progress)
    with writing_whole(out) as copy:
        try:
            printed = pdf.typeset(document, heading, target, progress)
            with target.open("rb") as made:
                shutil.copyfileobj(made, copy)
        finally:
            target.unlink(missing_ok=True)
    return printed


def _chosen(event: Event, product: Product, selection: Selection, *, cast_only: bool) -> list[PrintedPerson]:
    """For badges, "stale" and "not yet printed" are said of the badge, and for the rest of the packet.

    Envelope labels follow the packet until the first is printed, and then themselves.
    """
    is_label = product is Product.LABELS and badge_codes.any_printed(event, product)
    if not (product is Product.BADGES or is_label) or selection.which is PrintFilter.ALL:
        return select_people(event, selection, cast_only=cast_only)
    wanted = selection.which.among(props.label_status(event) if is_label else badge_codes.badge_status(event))
    return [each for each in select_people(event, replace(selection, which=PrintFilter.ALL)) if each.id in wanted]


def _document(run: PrintRun, event: Event) -> pdf.PrintDocument:
    actor = HOST if run.owner_id is None else session.get_one(Account, run.owner_id)
    # Asked again: a role may have been taken away while the job waited.
    own = require_printer(actor, event, run.product)
    chosen = _chosen(event, run.product, Selection.from_json(run.selection), cast_only=run.product in _PACKETS)
    match run.product:
        case Product.PACKETS | Product.OWN_PACKET:
            if own is None:
                # A packet that has changed gets a new code, so that the door can tell it from the old copy.
                outdate_packets(stale_among(event, [person.id for person in chosen]))
            live_codes([person.id for person in chosen], CodeKind.PACKET)
            return packets(event, chosen, setup_of(event).parts, for_players=own is not None)
        case Product.BADGES:
            return cards.badges(event, chosen)
        case Product.LABELS:
            return cards.labels(chosen, props.envelope_contents(event, chosen))
        case Product.PACKING_LIST:
            return props.packing_list(actor, event)
        case Product.PROP_LABELS:
            return props.prop_labels(actor, event)
        case Product.ITEM_CARDS:
            return cards.item_cards(event, chosen)
        case Product.CALIBRATION_CARDS | Product.OWN_CARD:
            if own:
                return cards.calibration_cards(event, chosen, {own.id: calibration.read(actor, own)})
            everyone = session.scalars(sa.select(Registration).filter_by(event_id=event.id))
            return cards.calibration_cards(event, chosen, calibration.read_many(actor, event, everyone))
        case Product.BLANK_SHEET:
            return cards.blank_sheets(event)
        case Product.DOOR_LIST:
            holds = {key: ", ".join(str(hold.label) for hold in held) for key, held in reasons_for(event).items()}
            return lists.door_list(event, chosen, holds)
        case Product.KITCHEN_LIST:
            return lists.kitchen_list(actor, event, chosen)
        case Product.MEDIC_LIST:
            return lists.medic_list(actor, event, chosen)


def _heading(run: PrintRun) -> Json:
    """What every layout is told."""
    event, genre = run.event, run.event.genre
    first_and_last = dict.fromkeys((event.first_day, event.local(event.ends_at).date()))
    days = " – ".join(map(short_date, first_and_last))
    moment = date_and_time(event.local(run.created_at))
    return {
        "document": f"{event.name}{colon()}{run.product.label}",
        "language": current_locale().language,
        "paper": run.paper.value,
        "style": genre.pack.print_style,
        "accent": genre.accent,
        "genre": genre.name if genre.has_sheets else "",
        "credit": genre.credit,
        "event": event.name,
        "dates": days,
        "printed": _("Printed %(moment)s", moment=moment),
    }


def _nobody(event: Event, selection: Selection, *, cast_only: bool) -> str:
    if select_people(event, Selection(), cast_only=cast_only):
        if selection == Selection(selection.which, selection.order) and selection.which is not PrintFilter.ALL:
            return _("Nobody needs that: there is nothing to print.")
        return _("Nobody matches that choice, so there is nothing to print.")
    if cast_only:
        return _("%(event)s has no published cast yet. Publish one, then print.", event=event.slug)
    return _("Nobody has a place at %(event)s yet, so there is nothing to print.", event=event.slug)
