"""One person's money in plain numbers, for the state machine to hold the product against."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Payer:
    registration: object
    reference: str
    price: int
    # Days since the machine began.
    signed_up: int
    # The percentage that cancelling cost when they signed up.
    agreed_fee: int
    own_price: bool = False
    has_code: bool = False
    bed: int = 0
    sponsorship: int = 0
    has_place: bool = True
    came: bool = False
    fee: int = 0
    # Whether the books still know their reference. They do not if the person was erased with nothing to keep.
    is_known: bool = True
    # By payment id, or by what a bank or Stripe knows it by. One that is undone becomes 0.
    entries: dict = field(default_factory=dict)

    @property
    def ticket(self):
        return self.price - (self.price // 10 if self.has_code and not self.own_price else 0)

    @property
    def due(self):
        return self.ticket + self.bed + self.sponsorship if self.has_place else max(0, min(self.fee, self.paid))

    @property
    def paid(self):
        return sum(self.entries.values())

    def give_up(self, percent):
        if self.has_place:
            self.has_place, self.fee = False, (self.ticket + self.bed) * min(percent, self.agreed_fee) // 100


@dataclass(eq=False)
class CardPayment:
    payer: Payer
    session_id: str
    # The payment and each refund, as Stripe has them.
    amounts: list

    def reach_the_books(self):
        self.payer.entries |= {(self.session_id, number): each for number, each in enumerate(self.amounts)}
