"""Setting mail up in the browser. Settings are saved only once a test message has gone through them."""

import smtplib
import socket
import ssl
from dataclasses import dataclass, replace
from email.headerregistry import Address
from email.utils import parseaddr
from urllib.parse import quote, unquote, urlsplit

from larp import audit
from larp.accounts.addresses import normalise_address
from larp.accounts.models import Account
from larp.club.details import find_club
from larp.club.owners import require_owner
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _l
from larp.foundation.settings import is_set_by_host, settings
from larp.mail import smtp
from larp.mail.compose import ReplyAddresses, compose_message
from larp.mail.models import Mail, MailTrouble

STARTTLS, TLS, PLAIN = "smtp+starttls", "smtps", "smtp"
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Provider:
    name: str
    host: str
    # Which user name and password it wants.
    hint: str
    security: str = STARTTLS


_APP_PASSWORD = _l("Use your whole address, and an app password from the account's security settings.")
PROVIDERS = {
    "brevo": Provider("Brevo", "smtp-relay.brevo.com", _l("Use the SMTP login and an SMTP key, not an API key.")),
    "fastmail": Provider("Fastmail", "smtp.fastmail.com", _APP_PASSWORD, TLS),
    "gmail": Provider("Gmail", "smtp.gmail.com", _APP_PASSWORD),
    "gmx": Provider("GMX", "mail.gmx.com", _l("Use your whole address, and allow POP3 and IMAP in GMX's settings.")),
    "icloud": Provider("iCloud", "smtp.mail.me.com", _APP_PASSWORD),
    "infomaniak": Provider("Infomaniak", "mail.infomaniak.com", _l("Use your whole address, and its password.")),
    "mailgun": Provider("Mailgun", "smtp.mailgun.org", _l("Use the SMTP credentials of your sending domain.")),
    "postmark": Provider("Postmark", "smtp.postmarkapp.com", _l("The server's API token is both name and password.")),
}


@dataclass(frozen=True)
class MailAccount:
    host: str = ""
    port: int | None = None
    security: str = STARTTLS
    user: str = ""
    password: str = ""
    sender: str = ""

    @property
    def url(self) -> str:
        sign_in = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.security}://{sign_in}{host}:{self.port or smtp.PORTS[self.security]}"


def present_account() -> MailAccount | None:
    """The account that mail goes through, without its password."""
    return replace(account, password="") if (account := _account_in_use()) else None


def save_account(owner: Account, account: MailAccount) -> None:
    """Send the owner a test message through the account, and use it from then on. Call it before writing anything.

    With no password, the saved one is kept, but only for the same server, encryption and user.
    """
    _require_editable(owner)
    if not (account.host and all(letter.isalnum() or letter in ".-_:" for letter in account.host)):
        raise Refused(_("Give only the server's name, such as smtp.example.org."), field="host")
    if ":" in account.host and account.host.count(":") < 2:
        raise Refused(_("Put the number after the colon under Port."), field="host")
    account = replace(account, password=account.password or _saved_password(account))
    if account.user and not account.password:
        raise Refused(_("Type the password for this server."), field="password")
    if account.user and account.security == PLAIN and account.host not in THIS_MACHINE:
        raise Refused(_("Without encryption, anyone on the way could read the password."), field="security")
    try:
        address = normalise_address(account.sender)
    except Refused as refusal:
        raise Refused(refusal.message, field="sender") from refusal
    user, _at, domain = address.rpartition("@")
    sender = str(Address(club.name if (club := find_club()) else "", user, domain))
    _send_test(owner, account.url, settings().mail_from if is_set_by_host("mail_from") else sender)
    settings().save(smtp_url=account.url, mail_from=sender)
    audit.record("site.mail-set-up", owner.id)


def send_test_message(owner: Account) -> None:
    """Return once the mail server in use has taken a message for the owner."""
    require_owner(owner)
    if not (url := settings().smtp_url):
        raise Conflict(_("Mail is not set up yet."))
    _send_test(owner, url, settings().mail_from)


def turn_off(owner: Account) -> None:
    _require_editable(owner)
    settings().save(smtp_url=None, mail_from=None)
    audit.record("site.mail-turned-off", owner.id)


def _require_editable(owner: Account) -> None:
    require_owner(owner)
    if is_set_by_host("smtp_url"):
        raise Conflict(_("Mail is set on the server, in LARP_SMTP_URL, and can be changed only there."))


def _account_in_use() -> MailAccount | None:
    if not settings().smtp_url:
        return None
    url = urlsplit(settings().smtp_url or "")
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return MailAccount(
        url.hostname or "", url.port, url.scheme, user, password, parseaddr(settings().mail_from or "")[1]
    )


def _saved_password(account: MailAccount) -> str:
    saved = _account_in_use()
    if saved and (saved.host, saved.security, saved.user) == (account.host.lower(), account.security, account.user):
        return saved.password
    return ""


def _send_test(owner: Account, url: str, sender: str | None) -> None:
    body = _("This is a test from %(site)s. Since you are reading it, mail works.", site=settings().base_url)
    mail = Mail(address=owner.email, subject=_("Your site can send mail"), body=body, created_at=clock.now())
    try:
        smtp.send_message(url, compose_message(mail, ReplyAddresses(), for_server=True, sender=sender))
    except smtp.NotSent as failure:
        message, field = _explain(failure)
        said = _("The server said: %(reply)s", reply=failure.reply) if failure.reply else ""
        raise Refused(f"{message} {said}".strip(), field=field) from failure


def _explain(failure: smtp.NotSent) -> tuple[str, str | None]:
    """What went wrong and what to try, and the field to try it in."""
    match failure.__cause__:
        case smtplib.SMTPAuthenticationError():
            message = _("The user name or password was refused. Many providers want an app password, not your own.")
            return message, "password"
        case smtplib.SMTPSenderRefused(smtp_code=smtp.SIGN_IN_FIRST):
            return _("This server wants a user name and password, and encryption."), "user"
        case smtplib.SMTPSenderRefused():
            return _("This account may not send from that address. Use its own, or one that you verified."), "sender"
        case socket.gaierror():
            return _("No server has that name. Check it for a slip."), "host"
        case ssl.SSLCertVerificationError():
            return _("The server's certificate is not for this name, or has run out. Ask your provider."), "host"
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return _("The server does not offer that encryption, or signing in, on this port."), "security"
        case UnicodeError():
            return _("The server's name, user name or password has a letter that cannot be sent."), None
    if failure.trouble is MailTrouble.UNREACHABLE and not failure.reply:
        message = _(
            "The server does not answer. Check its port and encryption. Some hosting companies block mail until "
            "you ask them to allow it."
        )
        return message, "port"
    return str(failure.trouble.label), None
