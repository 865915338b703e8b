"""What a phone at the door fetches and sends, as JSON under its sign-in."""

import gzip
import secrets
from collections.abc import Collection

import sqlalchemy as sa
from flask import jsonify, request
from flask_wtf.csrf import generate_csrf
from pydantic import ValidationError

from larp.casting.models import Placement
from larp.characters.models import Character
from larp.checkin import door_log, door_payments, guest_list, holds
from larp.checkin.acts import AT_THE_DOOR
from larp.checkin.models import ActKind, DoorAct, Hold, ScanResult
from larp.consent import agreements
from larp.database import Json, session
from larp.events.models import Event, Staff
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.printing.staleness import stale_ids
from larp.registration import money, payments
from larp.registration.terms import terms_of
from larp.web.door.phone_queue import PhoneBatch, apply_batch
from larp.web.kit.access import my_roles, staff
from larp.web.kit.errors import problem
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, pages

blueprint = pages("door_exchange", "/events/<slug:event>/door")


@blueprint.get("/copy")
@staff(*AT_THE_DOOR)
def copy(event: Event) -> Response:
    """All that a phone keeps."""
    version, stale, currency = guest_list.version(event), stale_ids(event), terms_of(event).currency
    salt = secrets.token_hex(8)
    response = jsonify(
        version=version,
        organiser=Staff.ORGANISER in my_roles(),
        agreement=agreements.current_agreement(event).version,
        money={
            "currency": currency.code,
            "digits": currency.exponent,
            "most": money.LARGEST_AMOUNT,
            **door_payments.price_range(event),
        },
        people=[person | {"reprint": person["id"] in stale} for person in _people(event)],
        staff=guest_list.on_site(me(), event)[1],
        salt=salt,
        codes=guest_list.hashed_codes(me(), event, salt),
    )
    # It is the one large download, and the signal is poor.
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = gzip.compress(response.data, 3), "gzip"
    return response


@blueprint.get("/pulse")
@staff(*AT_THE_DOOR)
def pulse(event: Event) -> Response:
    """What changes by the second, and a CSRF token, since the one that a phone had may be from an earlier sign-in."""
    where, members = guest_list.on_site(me(), event)
    return jsonify(
        csrf=generate_csrf(),
        version=guest_list.version(event),
        where=where,
        staff=members,
        taken=door_payments.taken_by(me(), event),
        troubles=door_log.count_troubles(event),
    )


@blueprint.post("/acts")
@staff(*AT_THE_DOOR)
def acts(event: Event) -> Response:
    try:
        batch = PhoneBatch.model_validate_json(request.get_data())
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise Refused(_("That cannot be read: %(place)s %(cause)s.", place=place, cause=fault["msg"])) from error
    try:
        done = apply_batch(me(), event, batch)
    except door_payments.DoubtfulPayment as doubt:
        session.rollback()
        return problem(409, doubt.message, doubtful=True)
    reply: Json = {
        "answers": [_answer(event, act) for act in done],
        "people": _people(event, {act.registration_id for act in done if act.registration_id}),
    }
    if any(act.kind in (ActKind.PAYMENT, ActKind.UNDO) for act in done):
        reply["taken"] = door_payments.taken_by(me(), event)
    if any(act.kind in (ActKind.STAFF_IN, ActKind.STAFF_OUT) for act in done):
        reply["staff"] = guest_list.on_site(me(), event)[1]
    return jsonify(reply)


def _people(event: Event, only: Collection[int] | None = None) -> list[Json]:
    outstanding, nothing = holds.outstanding(event, only), holds.Outstanding([], [], False)
    return [vars(each) | outstanding.get(each.id, nothing)._asdict() for each in guest_list.guests(me(), event, only)]


def _answer(event: Event, act: DoorAct) -> Json:
    answer: Json = {
        "result": act.result,
        "cause": act.cause,
        "reasons": act.reasons,
        "reprint": act.reprint,
        "person": act.registration_id,
        "by": act.code and act.code.kind,
        "oldCopy": bool(act.code and act.code.outdated),
        "cameBack": act.came_back,
    }
    if act.registration and not act.offline:
        name = sa.select(Character.name).join(Placement).where(Placement.registration_id == act.registration_id)
        character = session.scalar(name)
        answer |= {"pronouns": act.registration.pronouns, "character": character}
        if Hold.PAYMENT in act.holds and Staff.ORGANISER in my_roles():
            upcoming = payments.statement_of(act.registration).next_payment
            answer["owed"] = money.format_amount(upcoming.amount if upcoming else 0, terms_of(event).currency)
    if act.result is ScanResult.REVOKED and act.code:
        answer["successor"] = guest_list.successors_by_code(event, [act.code.id]).get(act.code.id)
    return answer
