"""Card payments through Stripe, and an event's expenses."""

import enum
from datetime import date, datetime

from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base, belongs_to, refers_to
from larp.database.secret_text import SecretText
from larp.foundation.i18n import _l


class StripeTrouble(enum.StrEnum):
    KEY = "key"
    RIGHTS = "rights"
    REFUSED = "refused"
    UNREACHABLE = "unreachable"

    @property
    def label(self) -> str:
        return _TROUBLE_LABELS[self]


_TROUBLE_LABELS = {
    StripeTrouble.KEY: _l("Stripe does not accept the key. It may have expired, or been copied only in part."),
    StripeTrouble.RIGHTS: _l("The key lacks a permission that card payments need."),
    StripeTrouble.REFUSED: _l("Stripe refused the request."),
    StripeTrouble.UNREACHABLE: _l("Stripe cannot be reached just now."),
}


class StripeAccount(Base):
    """The club's own account, as one event uses it. A backup holds neither secret."""

    __tablename__ = "stripe_account"

    event_id: Mapped[int] = belongs_to("event", unique=True)
    secret_key: Mapped[str] = mapped_column(SecretText)
    # Empty where Stripe cannot call this site.
    webhook_secret: Mapped[str] = mapped_column(SecretText, default="")
    # Set if we made the webhook, so that we remove it too.
    webhook_id: Mapped[str] = mapped_column(default="")
    name: Mapped[str] = mapped_column(default="")
    live: Mapped[bool]
    # False stops new payments. Those begun, and their refunds, are still followed.
    offered: Mapped[bool] = mapped_column(default=True)
    caught_up_at: Mapped[datetime | None]
    trouble: Mapped[StripeTrouble | None]


class CheckoutState(enum.StrEnum):
    OPEN = "open"
    # Finished by the player, with a method that takes days, such as a direct debit.
    PROCESSING = "processing"
    PAID = "paid"
    FAILED = "failed"
    EXPIRED = "expired"


class Checkout(Base):
    """One visit to Stripe's payment page. It outlives its payer, since refunds and disputes can."""

    __tablename__ = "checkout"

    event_id: Mapped[int] = belongs_to("event")
    registration_id: Mapped[int | None] = refers_to("registration")
    # Finds the payer in the books once they are erased.
    reference: Mapped[str]
    session_id: Mapped[str] = mapped_column(unique=True)
    payment_intent_id: Mapped[str | None] = mapped_column(index=True)
    live: Mapped[bool]
    amount: Mapped[int]
    state: Mapped[CheckoutState] = mapped_column(default=CheckoutState.OPEN)
    # What the ledger has been told of the payment, each refund and each dispute, by Stripe's id.
    recorded: Mapped[dict[str, int]] = mapped_column(default=dict)
    fee: Mapped[int] = mapped_column(default=0)
    paid_on: Mapped[date | None]
    disputed: Mapped[bool] = mapped_column(default=False)
    # Stripe has news of it that has not been read.
    stale: Mapped[bool] = mapped_column(default=False)
    # Goes up with each notice and each reading, so that a slow reader cannot save what is out of date.
    version: Mapped[int] = mapped_column(default=0)


class BudgetLine(Base):
    __tablename__ = "budget_line"

    event_id: Mapped[int] = belongs_to("event")
    name: Mapped[str]
    amount: Mapped[int]


class Expense(Base):
    """Money spent on the event. Money that came back, such as a venue's deposit, is negative."""

    __tablename__ = "expense"

    event_id: Mapped[int] = belongs_to("event")
    budget_line_id: Mapped[int | None] = refers_to("budget_line")
    spent_on: Mapped[date]
    description: Mapped[str]
    amount: Mapped[int]
