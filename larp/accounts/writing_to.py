"""The one way to mail someone, which is in their language and not the sender's."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from larp import mail
from larp.accounts.models import Account
from larp.foundation.languages import first_offered, in_language
from larp.foundation.rule_words import worded
from larp.mail.models import Mail


class Occasion(Protocol):
    """An event, which lies in a layer above this one."""

    @property
    def id(self) -> int: ...

    @property
    def language(self) -> str: ...


@dataclass(frozen=True)
class Reader:
    account: Account
    event_id: int | None
    language: str

    def send(self, subject: str, *paragraphs: str, secret: bool = False) -> Mail:
        """Mail plain text once this transaction commits. Calibration, flags and health never go in a mail."""
        message = self.draft(subject, *paragraphs, secret=secret)
        mail.queue_all([message])
        return message

    def draft(self, subject: str, *paragraphs: str, secret: bool = False) -> Mail:
        """Return the mail unsent, to give to ``mail.queue_all`` with many others. Empty paragraphs are left out."""
        return Mail(
            account_id=self.account.id,
            event_id=self.event_id,
            address=self.account.email,
            language=self.language,
            subject=str(worded(subject)),
            body="\n\n".join(str(worded(each)) for each in paragraphs if each),
            secret=secret,
        )


@contextmanager
def writing_to(account: Account, event: Occasion | None = None) -> Iterator[Reader]:
    """Word the mail inside the block, or with ``_l`` before it. With an event, it shows in that event's mail log."""
    language = first_offered(account.language, account.browser_language, event.language if event else None)
    with in_language(language):
        yield Reader(account, event.id if event else None, language)
