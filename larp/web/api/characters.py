"""Characters, their ledgers, awards and spends."""

import functools
from collections.abc import Callable
from datetime import datetime
from typing import Any, Literal

from flask import request, url_for
from pydantic import BaseModel, Field, StrictInt

import rules
from larp.accounts.models import Account
from larp.characters import access, ledger, lifecycle, spends
from larp.characters.models import Character, LedgerEntry, Spend, SpendState
from larp.characters.rule_refusals import LONGEST_REASON
from larp.characters.sheets import sheet_of, sheets_of
from larp.database import Json, session
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.json_api import Listing, Window, api, listing

blueprint = api("characters")
View = Callable[..., Any]
KEY = "Idempotency-Key"


def _absent(value: object) -> bool:
    return value is None


class CharacterOut(BaseModel):
    id: int
    name: str
    balance: int
    ratings: dict[str, int] = Field(description="Final ratings, zeros left out.")
    qualities: list[str] = Field(description="Ids of Qualities or Talents, granted ones too.")
    genre: str
    campaign: str
    archetype: str
    faction: str
    standing: str


class EntryOut(BaseModel):
    id: int
    amount: int = Field(description="Signed. A ledger's amounts add up to the balance.")
    kind: str
    summary: str
    reason: str
    by: str | None
    at: datetime
    pack_version: int


class AwardIn(BaseModel):
    # The limits are only described here. The ledger checks them, and words the refusal.
    amount: StrictInt = Field(json_schema_extra={"minimum": 1, "maximum": ledger.LARGEST_AWARD})
    reason: str = Field(json_schema_extra={"minLength": 1, "maxLength": LONGEST_REASON})


class SpendIn(BaseModel):
    spend: list[Json] = Field(
        description="Purchases, as in a character file.",
        examples=[[{"raise": "stunts"}]],
        json_schema_extra={"minItems": 1, "maxItems": rules.MAX_BASKET},
    )
    montage: str | None = None


class SpendOut(BaseModel):
    id: int
    character_id: int
    outcome: Literal["queued", "applied", "needs-approval", "refused"]
    cost: int | None = Field(None, exclude_if=_absent, description="Once applied, or waiting for approval.")
    problems: list[str] | None = Field(
        None, exclude_if=_absent, description="Once refused: the rules' codes, `declined` or `withdrawn`."
    )
    messages: list[str] = Field(description="Why it was refused or needs approval, for people.")
    comment: str = Field(description="The Director's.")


def _only(require: Callable[[Account, Character], None]) -> Callable[[View], View]:
    """Hands the view its character. The right is checked before the body, so a stranger hears only of that."""

    def guard(view: View) -> View:
        @functools.wraps(view)
        def guarded(character_id: int) -> object:
            character = access.character_for(me(), character_id)
            require(me(), character)
            return view(character)

        return guarded

    return guard


@blueprint.get("/me/characters")
@signed_in
@blueprint.input(Window, location="query", arg_name="window")
@blueprint.output(Listing[CharacterOut])
def mine(window: Window) -> Json:
    """Your characters, the active ones first"""
    found = session.scalars(lifecycle.characters_of(me()).slice(window.offset, window.stop)).all()
    sheets = sheets_of(found)
    return listing(window, found, lambda each: _character(each, sheets[each.id]))


@blueprint.get("/characters/<int:character_id>")
@signed_in
@blueprint.output(CharacterOut)
def show(character_id: int) -> CharacterOut:
    """A character

    For its player, and for Directors, casters and organisers.
    """
    character = access.character_for(me(), character_id)
    return _character(character, sheet_of(character))


@blueprint.get("/characters/<int:character_id>/ledger")
@signed_in
@blueprint.input(Window, location="query", arg_name="window")
@blueprint.output(Listing[EntryOut])
def entries(character_id: int, window: Window) -> Json:
    """A character's ledger, oldest first"""
    oldest_first = ledger.entries_in(access.character_for(me(), character_id)).order_by(LedgerEntry.id)
    return listing(window, session.scalars(oldest_first.slice(window.offset, window.stop)).all(), _entry)


@blueprint.post("/characters/<int:character_id>/awards")
@signed_in
@_only(access.require_director)
@blueprint.input(AwardIn, arg_name="body")
@blueprint.output(EntryOut, status_code=201)
def award(character: Character, body: AwardIn) -> EntryOut:
    """Award XP

    For Directors and organisers. The same `Idempotency-Key` header gives the same entry.
    """
    return _entry(ledger.award(me(), character, body.amount, body.reason, key=request.headers.get(KEY)))


@blueprint.post("/characters/<int:character_id>/spends")
@signed_in
@_only(access.require_player)
@blueprint.input(SpendIn, arg_name="body")
@blueprint.output(SpendOut, status_code=202)
def send_spend(character: Character, body: SpendIn) -> tuple[SpendOut, int, dict[str, str]]:
    """Send a spend, legal or not, to be judged

    For the character's player. The same `Idempotency-Key` header gives the same spend. That key with another body
    is a 409, and so is a closed window.
    """
    spend = spends.submit(me(), character, body.spend, body.montage or "", key=request.headers.get(KEY))
    return _spend(spend), 202, {"Location": url_for(".show_spend", spend_id=spend.id)}


@blueprint.get("/spends/<int:spend_id>")
@signed_in
@blueprint.output(SpendOut)
def show_spend(spend_id: int) -> SpendOut:
    """What became of a spend"""
    return _spend(spends.spend_for(me(), spend_id))


def _character(character: Character, sheet: rules.Sheet) -> CharacterOut:
    return CharacterOut(
        id=character.id,
        name=character.name,
        balance=sheet.balance,
        ratings=sheet.ratings,
        qualities=sheet.qualities,
        genre=character.genre.id,
        campaign=character.campaign.slug,
        archetype=character.archetype,
        faction=character.faction,
        standing=character.standing,
    )


def _entry(entry: LedgerEntry) -> EntryOut:
    return EntryOut(
        id=entry.id,
        amount=entry.amount,
        kind=entry.kind,
        summary=entry.summary,
        reason=entry.reason,
        by=entry.actor.name if entry.actor else None,
        at=entry.created_at,
        pack_version=entry.pack_version,
    )


def _spend(spend: Spend) -> SpendOut:
    dropped = spend.outcome in (SpendState.DECLINED, SpendState.WITHDRAWN)
    return SpendOut.model_validate(
        {
            "id": spend.id,
            "character_id": spend.character_id,
            "outcome": (SpendState.REFUSED if dropped else spend.outcome).value,
            "cost": None if dropped else spend.cost,
            "problems": [spend.outcome.value] if dropped else spend.problems or None,
            "messages": spend.messages,
            "comment": spend.comment,
        }
    )
