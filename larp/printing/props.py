"""Props on paper: the packing list, their labels, and what each envelope holds."""

from collections import defaultdict
from collections.abc import Sequence

from larp.accounts.models import Actor
from larp.events.models import Event, EventFeature
from larp.foundation.i18n import _, ngettext
from larp.foundation.languages import in_language
from larp.foundation.text import fold
from larp.printing import badge_codes, qr
from larp.printing.cards import BATCHES
from larp.printing.models import PacketPart, Product
from larp.printing.pdf import Drawing, PrintDocument
from larp.printing.selection import PrintedPerson, Selection, select_people
from larp.printing.setup import setup_of
from larp.printing.staleness import PrintStatus
from larp.props import labels
from larp.props.inventory import ListedProp, list_props, props_of
from larp.props.models import Prop
from larp.story.models import Audience, PageKind
from larp.story.reading import Reader, stories_of


def packing_list(actor: Actor, event: Event) -> PrintDocument:
    """Every prop, by who brings it and then by where it is. Those that nobody brings come first."""
    players = {each.character_id: each.name for each in select_people(event, Selection(), cast_only=True)}

    def cells(each: ListedProp) -> list[str]:
        envelopes = [players[key] for key in each.prop.character_ids if each.prop.in_envelopes and key in players]
        return [
            str(each.prop.quantity),
            each.bringer or _("Nobody yet"),
            each.prop.place,
            "\n".join([*each.characters, *each.scenes]),
            "\n".join(envelopes),
        ]

    listed = sorted(list_props(actor, event), key=lambda each: (fold(each.bringer), fold(each.prop.place)))
    rows = [
        {"name": each.prop.name, "pronouns": each.prop.numbered, "cells": cells(each), "ticked": each.prop.packed}
        for each in listed
    ]
    common = {
        "title": _("Packing list"),
        "note": _("For writers only: it shows who needs what. Keep it away from players."),
        "head": [
            _("Prop"),
            _("How many"),
            _("Who brings it"),
            _("Where it is"),
            _("Needed by"),
            _("Into the envelope of"),
        ],
        "widths": [7, 2, 4, 4, 5, 4],
        "ticks": True,
        "landscape": True,
    }
    return PrintDocument("list", common, rows, len(rows), len(rows))


def prop_labels(actor: Actor, event: Event) -> PrintDocument:
    """One label for each prop that has one. It holds nothing that a player may not read."""
    items = [
        {"number": each.prop.numbered, "name": each.prop.public_name, "qr": Drawing(qr.svg(labels.url_of(each.prop)))}
        for each in list_props(actor, event)
        if each.prop.has_label
    ]
    common = {"kind": "prop", "words": {"scan": _("Scan it with your phone's camera.")}}
    return PrintDocument("cards", common, items, len(items), BATCHES["label"])


def envelope_contents(event: Event, people: Sequence[PrintedPerson]) -> dict[int, str]:
    """Return a line for each cast player's label, by registration id. Anyone can read it, so it gives no title."""
    if not event.uses(EventFeature.PROPS):
        return {}
    cast = [each for each in people if each.character_id]
    props: dict[int | None, list[Prop]] = defaultdict(list)
    for prop in props_of(event):
        for key in prop.character_ids if prop.in_envelopes else ():
            props[key].append(prop)
    handouts = _count_handouts(event, cast) if PacketPart.STORY in setup_of(event).parts else {}
    lines = {}
    for person in cast:
        count = handouts.get(person.id, 0)
        packet = (
            ngettext("Packet with %(num)s handout", "Packet with %(num)s handouts", count) if count else _("Packet")
        )
        things = [
            f"{prop.public_name} ({prop.numbered})" if prop.public_name else prop.numbered
            for prop in props[person.character_id]
        ]
        lines[person.id] = _("Inside: %(things)s", things=" · ".join([packet, *things]))
    return lines


def label_status(event: Event) -> PrintStatus:
    """Return whose envelope labels are unprinted, stale or up to date, among everyone with a place."""
    with in_language(event.language):
        people = select_people(event, Selection())
        inside = envelope_contents(event, people)
    now = {each.id: badge_codes.label_fingerprint(each, inside.get(each.id, "")) for each in people}
    return badge_codes.status_against(event, Product.LABELS, now)


def _count_handouts(event: Event, cast: Sequence[PrintedPerson]) -> dict[int, int]:
    """A handout for many that some players' limits keep from them is not counted, or the labels would show who."""
    factions = {each.name: each.id for each in event.genre.factions}
    readers = [Reader(each.id, each.character_id, factions.get(each.faction, each.faction)) for each in cast]
    return {
        key: sum(
            page.kind is PageKind.HANDOUT
            and page.in_packets
            and (page.audience is Audience.CHARACTERS or not page.content)
            for page in story.pages
        )
        for key, story in stories_of(event, readers).items()
    }
