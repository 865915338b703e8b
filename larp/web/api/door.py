from datetime import datetime

from pydantic import BaseModel, Field

from larp.checkin import scans
from larp.checkin.acts import AT_THE_DOOR, LONGEST_NONCE, Stamp
from larp.checkin.models import Cause, Hold, Result
from larp.events.models import Event
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.json_api import api

blueprint = api("door")


class ScanIn(BaseModel):
    code: str = Field(max_length=scans.LONGEST_CODE, description="The whole text of the QR code, or the short code.")
    nonce: str = Field(
        min_length=1,
        max_length=LONGEST_NONCE,
        pattern=r"^[^\x00]*$",
        coerce_numbers_to_str=True,
        description="New for each scan. The same one gives the same answer, and records nothing new.",
    )
    scanned_at: datetime | None = Field(None, description="A time that cannot be right is replaced by the present.")
    ticket: str | None = Field(None, max_length=scans.LONGEST_CODE, description="The code of whoever wants the packet.")
    let_in: bool = Field(False, description="A scanner with no connection has already let this person in.")


class ScanOut(BaseModel):
    result: Result
    name: str | None = Field(None, exclude_if=lambda name: name is None)
    cause: Cause | None = Field(None, exclude_if=lambda cause: cause is None, description="Why it is unknown.")
    reasons: list[Hold] = Field([], exclude_if=lambda reasons: not reasons)
    reprint: bool = Field(False, exclude_if=lambda reprint: not reprint)


@blueprint.post("/events/<slug:event>/scans")
@blueprint.input(ScanIn, arg_name="body")
@blueprint.output(ScanOut)
@staff(*AT_THE_DOOR)
def scan(event: Event, body: ScanIn) -> ScanOut:
    """Check someone in by their ticket or packet."""
    stamp = Stamp(body.nonce, body.scanned_at, offline=body.let_in)
    act = scans.scan(me(), event, body.code, stamp, ticket=body.ticket)
    name = act.registration and act.registration.name
    return ScanOut(result=act.result, name=name, cause=act.cause, reasons=act.holds, reprint=act.reprint)
