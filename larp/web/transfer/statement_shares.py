"""The form that gives a transfer to one person, or splits it between several."""

from collections.abc import Mapping
from typing import Self

import wtforms
from flask import request
from wtforms import BooleanField, FieldList, FormField, StringField
from wtforms.validators import Length

from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint, fold
from larp.registration import money
from larp.transfer.statement_models import Clue
from larp.transfer.statements.people import Candidate, evident_shares
from larp.transfer.statements.settling import Shares, Suggestion
from larp.web.kit.form import CHANGED_MEANWHILE, Form

MOST_SHARES = 50
SPARE_ROWS = 2


def label_of(person: Candidate) -> str:
    return f"{person.name} · {person.reference}"


def stamp_of(shares: Shares) -> str:
    return fingerprint({person.reference: amount for person, amount in shares.items()})[:16]


class ShareRow(wtforms.Form):
    person = StringField(_l("Name or reference"), [Length(max=300)])
    amount = StringField(_l("Amount"), [Length(max=30)])


class SharesForm(Form):
    rows = FieldList(FormField(ShareRow), max_entries=MOST_SHARES)
    in_part = BooleanField(_l("The rest of the transfer is not for this event"))

    @classmethod
    def showing(cls, recorded: Shares, suggestion: Suggestion, currency: money.Currency) -> Self:
        """The form as it was sent, or else filled with what is recorded or suggested."""
        form = cls()
        if request.method != "POST":
            shares = recorded or (suggestion.choices[0] if len(suggestion.choices) == 1 else {})
            is_for_all = suggestion.line.clue is Clue.SEVERAL or len(suggestion.people) == 1
            for person in list(shares or (suggestion.people if is_for_all else ()))[:MOST_SHARES]:
                amount = money.format_for_input(shares[person], currency) if len(shares) > 1 else ""
                form.rows.append_entry({"person": label_of(person), "amount": amount})
            form.add_rows()
        return form

    def add_rows(self) -> None:
        for _each in range(min(SPARE_ROWS, MOST_SHARES - len(self.rows))):
            self.rows.append_entry()

    def require_unchanged(self, recorded: Shares) -> None:
        if request.form.get("was") != stamp_of(recorded):
            raise Conflict(f"{CHANGED_MEANWHILE} {_('Check what is recorded now, then save again.')}")

    def shares(self, people: Mapping[str, Candidate], whole: int | None, currency: money.Currency) -> Shares:
        """What was typed. Those without an amount share the rest, if it is evident how."""
        typed: dict[Candidate, int | None] = {}
        for row in self.rows.data:
            name, amount = (row["person"] or "").strip(), (row["amount"] or "").strip()
            if amount and not name:
                raise Refused(_("Say whom the %(amount)s is for.", amount=amount))
            if name:
                if (person := _find_person(name, people)) in typed:
                    raise Refused(_("%(name)s is listed twice.", name=person.name))
                typed[person] = money.parse_amount(amount, currency) if amount else None
        shares = {person: amount for person, amount in typed.items() if amount is not None}
        if others := [person for person in typed if person not in shares]:
            rest = (whole or 0) - sum(shares.values())
            if rest <= 0 or not (evident := evident_shares(rest, others)):
                raise Refused(_("Give the amount for %(name)s.", name=others[0].name))
            shares |= dict(zip(others, evident, strict=True))
        return shares


def _find_person(typed: str, people: Mapping[str, Candidate]) -> Candidate:
    if person := people.get("".join(typed.rpartition("·")[2].split()).upper()):
        return person
    words, names = fold(typed), {each: each.registration.folded_name for each in people.values() if each.registration}
    found = [each for each, name in names.items() if name == words] or [
        each for each, name in names.items() if all(word in name for word in words.split())
    ]
    if not found:
        raise Refused(_("Nobody at this event has the name or reference “%(text)s”.", text=typed))
    if len(found) > 1:
        some = ", ".join(map(label_of, found[:5]))
        raise Refused(_("“%(text)s” could be several people, such as %(some)s. Give one.", text=typed, some=some))
    return found[0]
