"""The questions that a sheet's cells raise, and the organiser's answers to them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from larp.accounts.addresses import normalise_address
from larp.consent.limits import ANSWERS
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint, one_line
from larp.transfer.signups.words import comfort_answer

SCALE = {**ANSWERS, "unanswered": _l("Count it as unanswered")}
STATUS = {
    "attending": _l("Gets a place"),
    "paid": _l("Gets a place, and has paid"),
    "waiting": _l("Gets a place last, if there is room"),
    "cancelled": _l("Gets no place"),
}
PRODUCT = {"ticket": _l("A ticket: each row is a person"), "extra": _l("Something else: its rows are left out")}
ROW = {
    "same-person": _l("The same person, by another name"),
    "one-place": _l("Give this one person one place"),
    "leave-out": _l("Leave this row out"),
}
_EVERY_ANSWER = (*SCALE, *STATUS, *PRODUCT, *ROW)


@dataclass(frozen=True)
class CellQuestion:
    key: str
    """The TEXT of `--answer 'TEXT=ANSWER'`."""
    label: str
    group: str
    options: Mapping[str, str]
    chosen: str = ""
    takes_address: bool = False

    @property
    def option(self) -> str:
        """How the command line answers it."""
        choices = [*(["their own address"] if self.takes_address else []), *self.options]
        return f"--answer '{self.key}=ANSWER', where ANSWER is one of: {', '.join(choices)}"


def text_key(text: str) -> str:
    """Return the key by which a cell's text is asked about. Unlike `fold`, it tells 🟢 from 🔴, and -1 from 1."""
    return one_line(text).casefold().replace("\ufe0f", "")


class Answers:
    """Gives what was said now, or else to the same question in an earlier import into the event."""

    def __init__(
        self,
        given: Mapping[str, str] | None = None,
        earlier: Mapping[str, str] | None = None,
        addresses: Iterable[str] = (),
    ) -> None:
        self._given = {text_key(text): _checked(text, answer) for text, answer in (given or {}).items()}
        self._earlier = earlier or {}
        self._addresses = {_digest(address): address for address in addresses} if earlier else {}
        self.asked: dict[str, CellQuestion] = {}
        self.to_remember: dict[str, str] = {}
        """Digests in place of names and addresses, since it outlives an erased account."""

    def to(self, text: str, options: Mapping[str, str], about: object, *, takes_address: bool = False) -> str:
        """The answer for this text, if there is one that fits. `about` tells the same question in a later file."""
        if not self._given and not self._earlier:
            return ""
        key, given = _digest(about), self._given.get(text_key(text), "")
        if given in options or (takes_address and "@" in given):
            self.to_remember[key] = given if given in options else _digest(given)
            return given
        earlier = self._earlier.get(key, "")
        return earlier if earlier in options else self._addresses.get(earlier, "")

    def ask(self, asked: CellQuestion) -> CellQuestion:
        self.asked[asked.key] = asked
        return asked


def _digest(value: object) -> str:
    return fingerprint(value)[:16]


def _checked(text: str, answer: str) -> str:
    if "@" in answer:
        try:
            return normalise_address(answer)
        except Refused as refusal:
            raise Refused(f"{text}: {refusal.message}") from None
    if (known := comfort_answer(answer) or answer.lower()) not in _EVERY_ANSWER:
        raise Refused(
            _("“%(answer)s” is not an answer. Use one of: %(all)s.", answer=answer, all=", ".join(_EVERY_ANSWER))
        )
    return known
