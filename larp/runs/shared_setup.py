"""The set-up that runs share, so that someone answers and pays once whichever run they land in."""

from collections.abc import Sequence
from typing import Any, ClassVar

import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting.models import RoleField
from larp.casting.roles import columns_of
from larp.consent import agreements
from larp.database import Base, Json, add, has_rows, session
from larp.events.models import Event, Ingredient
from larp.events.runs import Twins
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration import tickets
from larp.registration.form_models import PickedOption, Question, QuestionOption, Section
from larp.registration.models import SIGNED_UP, Payment, Registration, SignupTerms, TicketType
from larp.registration.money_models import DiscountCode


class SharedRows:
    """One table that runs share. A row's *values* are JSON, and refer to other shared rows by their keys.

    ``own`` columns are copied once, and are then each run's own. Rows that agree in ``same_by`` are the same row.
    """

    # Ids that are not foreign keys.
    also_refers: ClassVar[dict[str, str]] = {}

    def __init__(self, model: type[Base], *, own: Sequence[str] = (), same_by: Sequence[str] = ()) -> None:
        self.model, self.table, self.own, self.same_by = model, model.__tablename__, own, same_by
        keys = Base.metadata.tables[self.table].foreign_keys
        self.refers = {each.parent.name: each.target_fullname.partition(".")[0] for each in keys} | self.also_refers
        self.refers.pop("event_id", None)

    def rows(self, run: Event) -> Sequence[Any]:
        return session.scalars(sa.select(self.model).filter_by(event_id=run.id).order_by(self.model.id)).all()

    def read(self, twins: Twins, rows: Sequence[Any]) -> dict[Any, Json]:
        """Return the values of those rows that are shared."""
        return {
            row: columns_of(row, "event_id")
            | {name: twins.key_of(table, getattr(row, name)) for name, table in self.refers.items()}
            for row in rows
        }

    def corrections(self, run: Event, row: Any, changes: Json) -> Json:
        """Of the values that have changed in a row, those that are meant for the other runs too."""
        return {name: value for name, value in changes.items() if name not in self.own}

    def for_a_new_twin(self, run: Event, row: Any, values: Json) -> Json:
        """Of a row's values, what its copy in another run starts with."""
        return values

    def add(self, twins: Twins, wanted: Sequence[Json]) -> Sequence[Any]:
        owner = {"event_id": twins.run.id} if hasattr(self.model, "event_id") else {}
        return [add(self.model(**owner, **self._with_ids(twins, values))) for values in wanted]

    def edit(self, twins: Twins, row: Any, changes: Json) -> None:
        for name, value in self._with_ids(twins, changes).items():
            setattr(row, name, value)

    def remove(self, run: Event, row: Any) -> None:
        session.delete(row)

    def _with_ids(self, twins: Twins, values: Json) -> Json:
        return values | {
            name: twins.id_of(table, values[name]) for name, table in self.refers.items() if name in values
        }


class SharedDetails(SharedRows):
    """What the event says of the game itself, and the agreement's texts."""

    columns = ("description", "rating", "safety_words")

    def rows(self, run: Event) -> Sequence[Event]:
        return [run]

    def read(self, twins: Twins, rows: Sequence[Event]) -> dict[Any, Json]:
        agreement = agreements.current_agreement(twins.run)
        texts = {"conduct": agreement.conduct, "privacy": agreement.privacy}
        return {twins.run: {name: getattr(twins.run, name) for name in self.columns} | texts}

    def edit(self, twins: Twins, row: Event, changes: Json) -> None:
        values = self.read(twins, [row])[row] | changes
        super().edit(twins, row, {name: values[name] for name in self.columns})
        agreements.revise(HOST, row, values["conduct"], values["privacy"])


class SharedTopics(SharedRows):
    def add(self, twins: Twins, wanted: Sequence[Json]) -> Sequence[Ingredient]:
        added = super().add(twins, wanted)
        session.expire(twins.run, ["ingredients"])
        return added


class SharedTerms(SharedRows):
    def edit(self, twins: Twins, row: SignupTerms, changes: Json) -> None:
        if "currency_code" in changes and has_rows(sa.select(Payment).filter_by(event_id=row.event_id)):
            raise Conflict(_("Payments are recorded in %(code)s, so it has to stay.", code=row.currency_code))
        super().edit(twins, row, changes)


class SharedTickets(SharedRows):
    def edit(self, twins: Twins, row: TicketType, changes: Json) -> None:
        if "price" in changes:
            holders = _signed_up().filter_by(ticket_type_id=row.id, price=None)
            session.execute(holders.values(price=row.price, price_is_old=True))
        super().edit(twins, row, changes)

    def remove(self, run: Event, row: TicketType) -> None:
        tickets.remove_ticket(HOST, run, row)


class SharedFormRows(SharedRows):
    """The sign-up form's. Each run has its own surveys."""

    def rows(self, run: Event) -> Sequence[Any]:
        return [row for row in super().rows(run) if row.survey_id is None]


class SharedQuestions(SharedFormRows):
    also_refers: ClassVar[dict[str, str]] = {"shown_after": QuestionOption.__tablename__}


class SharedOptions(SharedRows):
    def rows(self, run: Event) -> Sequence[QuestionOption]:
        options = sa.select(QuestionOption).join(Question).filter_by(event_id=run.id, survey_id=None)
        return session.scalars(options.order_by(QuestionOption.id)).all()

    def remove(self, run: Event, row: QuestionOption) -> None:
        if has_rows(sa.select(PickedOption).filter_by(option_id=row.id)):
            row.retired = True
        else:
            session.delete(row)


def _signed_up() -> sa.Update:
    """They keep the terms that they signed up to."""
    return sa.update(Registration).where(Registration.status.in_(SIGNED_UP))


TOPICS = SharedTopics(Ingredient, same_by=["topic"])
DETAILS = SharedDetails(Event)
TERMS = SharedTerms(SignupTerms, own=["instalments", "rest_due_on", "cancellation_fees"])
TICKETS = SharedTickets(TicketType, own=["capacity"], same_by=["name"])
DISCOUNT_CODES = SharedRows(DiscountCode, same_by=["code"])
SECTIONS = SharedFormRows(Section)
QUESTIONS = SharedQuestions(Question)
OPTIONS = SharedOptions(QuestionOption, own=["places"])
ROLE_FIELDS = SharedRows(RoleField, same_by=["title"])
