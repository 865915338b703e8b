"""What a phone at the door fetches and sends, as JSON under its sign-in."""

import gzip
import secrets

import sqlalchemy as sa
from flask import jsonify, request
from flask_wtf.csrf import generate_csrf
from pydantic import ValidationError

from larp.casting.models import Placement
from larp.characters.models import Character
from larp.checkin import guest_list, holds, review
from larp.checkin.acts import AT_THE_DOOR
from larp.checkin.models import Act, Result
from larp.consent import agreements
from larp.events.models import Event, Staff
from larp.foundation.database import Json
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.lookups import rows
from larp.printing.staleness import stale_ids
from larp.registration import money
from larp.registration.terms import terms_of
from larp.web.kit.access import my_roles, staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, pages
from larp.workflows.door import Batch, carry_out

blueprint = pages("door_exchange", "/events/<slug:event>/door")

_CHARACTER_NAME = sa.select(Character.name).join(Placement).where(Placement.registration_id == sa.bindparam("person"))


@blueprint.get("/copy")
@staff(*AT_THE_DOOR)
def copy(event: Event) -> Response:
    """All that a phone keeps."""
    held, stale, currency = holds.reasons_for(event), stale_ids(event), terms_of(event).currency
    salt = secrets.token_hex(8)
    response = jsonify(
        organiser=Staff.ORGANISER in my_roles(),
        agreement=agreements.current(event).version,
        money={"currency": currency.code, "digits": currency.exponent, "most": money.LARGEST_AMOUNT},
        people=[
            vars(guest) | {"holds": held.get(guest.id, []), "reprint": guest.id in stale}
            for guest in guest_list.guests(me(), event)
        ],
        staff=guest_list.staff_members(me(), event),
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
    return jsonify(
        csrf=generate_csrf(),
        where=guest_list.whereabouts(me(), event),
        staff=guest_list.staff_members(me(), event),
        troubles=review.count_troubles(event),
    )


@blueprint.post("/acts")
@staff(*AT_THE_DOOR)
def acts(event: Event) -> Response:
    try:
        batch = Batch.model_validate_json(request.get_data())
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise Refused(_("That cannot be read: %(place)s %(cause)s.", place=place, cause=fault["msg"])) from error
    done = carry_out(me(), event, batch)
    people = {act.registration.id: act.registration for act in done if act.registration}
    return jsonify(
        answers=[_answer(event, act) for act in done],
        people=[
            vars(guest) | {"holds": holds.reasons_of(people[guest.id])}
            for guest in guest_list.guests(me(), event, people.keys())
        ],
    )


def _answer(event: Event, act: Act) -> Json:
    answer: Json = {
        "result": act.result,
        "cause": act.cause,
        "reasons": act.reasons,
        "reprint": act.reprint,
        "person": act.registration_id,
        "by": act.code and act.code.kind,
        "cameBack": act.came_back,
    }
    if act.registration and not act.offline:
        character = next((name for (name,) in rows(_CHARACTER_NAME, person=act.registration_id)), None)
        answer |= {"pronouns": act.registration.pronouns, "character": character}
    if act.result is Result.REVOKED and act.code:
        answer["successor"] = guest_list.successors(event, [act.code.id]).get(act.code.id)
    return answer
