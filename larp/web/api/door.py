from dataclasses import replace
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from larp.checkin import scans
from larp.checkin.acts import AT_THE_DOOR, LONGEST_JOURNEY, LONGEST_NONCE, ActOrigin, plausible_time
from larp.checkin.models import Hold, ScanResult, UnknownCodeCause
from larp.events.models import Event
from larp.foundation import clock
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.json_api import api

blueprint = api("door")


class DepartureIn(BaseModel):
    code: str = Field(max_length=scans.LONGEST_CODE, description="The whole text of the QR code, or the short code.")
    nonce: str = Field(
        min_length=1,
        max_length=LONGEST_NONCE,
        pattern=r"^[^\x00]*$",
        coerce_numbers_to_str=True,
        description="New each time. The same one gives the same answer, and records nothing new.",
    )
    scanned_at: datetime | None = Field(None, description="When it happened, if not now. It decides who is on site.")

    def stamp(self) -> ActOrigin:
        claimed = plausible_time(self.scanned_at)
        return ActOrigin(
            self.nonce, claimed_at=claimed, offline=bool(claimed and claimed < clock.now() - LONGEST_JOURNEY)
        )


class ScanIn(DepartureIn):
    ticket: str | None = Field(None, max_length=scans.LONGEST_CODE, description="The code of whoever wants the packet.")
    let_in: bool = Field(False, description="A scanner with no connection has already let this person in.")


class DepartureOut(BaseModel):
    result: Literal["checked-out", "wrong-event", "unknown"]
    name: str | None = Field(None, exclude_if=lambda name: name is None)


class ScanOut(BaseModel):
    result: ScanResult
    name: str | None = Field(None, exclude_if=lambda name: name is None)
    cause: UnknownCodeCause | None = Field(
        None, exclude_if=lambda cause: cause is None, description="Why it is unknown."
    )
    reasons: list[Hold] = Field([], exclude_if=lambda reasons: not reasons)
    reprint: bool = Field(False, exclude_if=lambda reprint: not reprint)


@blueprint.post("/events/<slug:event>/scans")
@blueprint.input(ScanIn, arg_name="body")
@blueprint.output(ScanOut)
@staff(*AT_THE_DOOR)
def scan(event: Event, body: ScanIn) -> ScanOut:
    """Check someone in by their ticket or packet."""
    stamp = body.stamp()
    if body.let_in:
        stamp = replace(stamp, offline=True, said=ScanResult.ADMITTED)
    elif "let_in" in body.model_fields_set:
        stamp = replace(stamp, offline=False)
    act = scans.scan(me(), event, body.code, stamp, ticket=body.ticket)
    name = act.registration and act.registration.name
    result = act.result or ScanResult.UNKNOWN
    return ScanOut(result=result, name=name, cause=act.cause, reasons=act.holds, reprint=act.reprint)


@blueprint.post("/events/<slug:event>/departures")
@blueprint.input(DepartureIn, arg_name="body")
@blueprint.output(DepartureOut)
@staff(*AT_THE_DOOR)
def depart(event: Event, body: DepartureIn) -> DepartureOut:
    """Check someone out by their ticket or packet."""
    # A scanner may number its scans and its departures separately.
    act = scans.depart(me(), event, body.code, replace(body.stamp(), nonce=f"departure {body.nonce}"))
    return DepartureOut(
        result=act.result.value if act.result else "checked-out", name=act.registration and act.registration.name
    )
