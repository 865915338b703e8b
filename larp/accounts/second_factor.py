"""The second factor: codes from an authenticator app (TOTP, RFC 6238), and recovery codes for a lost phone.

Turning it on ends every session and API token. So where an account has one, all that is live has come through it.
"""

import base64
import hmac
import secrets
import unicodedata

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

from larp import audit
from larp.accounts import sessions, tokens
from larp.accounts.models import Account, Actor, SecondFactor
from larp.accounts.second_factor_backup import sync_backup_key
from larp.accounts.writing_to import writing_to
from larp.database import lock, session
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _l

DIGITS, STEP_SECONDS = 6, 30
RECOVERY_CODES, RECOVERY_LENGTH = 10, 16
# Nearly 80 bits a code, with no look-alike letters.
_RECOVERY_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_secret() -> str:
    return base64.b32encode(secrets.token_bytes(20)).decode()


def address_for_apps(account: Account, secret: str) -> str:
    """The otpauth address that an authenticator app reads from a QR code."""
    return _generator(secret).get_provisioning_uri(account.email, "Dramatis")


def turn_on(account: Account, secret: str, typed: str, password: str | None = None) -> list[str]:
    """Turn the second factor on if the code is right. Return the recovery codes, which cannot be read again."""
    if lock(account).second_factor:
        raise Conflict(_("This account already has a second factor."))
    if (step := _step_of(secret, typed)) is None:
        raise _wrong_code()
    account.second_factor = factor = SecondFactor(secret=secret, last_step=step, encrypted_secret="")
    if password:
        sync_backup_key(account, password)
    sessions.sign_out_everywhere(account, account)
    tokens.revoke_all(account)
    _announce(account, account, "account.second-factor-on", _l("Your account now has a second factor."))
    return _new_recovery_codes(factor)


def turn_off(actor: Actor, account: Account) -> None:
    """Remove the second factor. For its owner, who has just given a code, or for the host."""
    if lock(account).second_factor is None:
        raise Conflict(_("%(email)s has no second factor.", email=account.email))
    account.second_factor = None
    sessions.sign_out_everywhere(actor, account)
    _announce(actor, account, "account.second-factor-off", _l("Your account no longer has a second factor."))


def renew_recovery_codes(account: Account, factor: SecondFactor) -> list[str]:
    _announce(account, account, "account.recovery-codes", _l("Your account has new recovery codes."))
    return _new_recovery_codes(factor)


def is_recovery_code(typed: str) -> bool:
    return len(_plain(typed)) == RECOVERY_LENGTH


def use_code(account: Account, typed: str) -> None:
    """Use up a code from the app, or a recovery code. Neither works twice."""
    if (factor := lock(account).second_factor) is None:
        raise Conflict(_("This account no longer has a second factor. Start again."))
    session.refresh(factor)
    if (used := tokens.digest(_plain(typed))) in factor.recovery_digests:
        factor.recovery_digests = [each for each in factor.recovery_digests if each != used]
        news = _l("One of your recovery codes was used. You have %(count)s left.", count=len(factor.recovery_digests))
        _announce(account, account, "account.recovery-code-used", news)
        return
    if is_recovery_code(typed):
        raise Refused(_("That is not one of your recovery codes, or it has been used."), field="code")
    if not factor.secret:
        raise Refused(
            _(
                "This site was restored from a backup, which lacks your app's key. Sign in with the password that you"
                " had then. Or use a recovery code, then turn your second factor off and set it up again."
            ),
            field="code",
        )
    if (step := _step_of(factor.secret, typed)) is None:
        raise _wrong_code()
    if step <= factor.last_step:
        raise Refused(_("That code has been used. Wait for the app to show the next one."), field="code")
    factor.last_step = step


def _generator(secret: str) -> TOTP:
    # SHA-1 is the only hash that every app has. It is still sound in an HMAC.
    return TOTP(base64.b32decode(secret), DIGITS, SHA1(), STEP_SECONDS)


def _step_of(secret: str, typed: str) -> int | None:
    """The half minute whose code this is. One either side of now is allowed, for slow fingers and clocks."""
    now, generator, code = int(clock.now().timestamp()) // STEP_SECONDS, _generator(secret), _plain(typed).encode()
    steps = (now + 1, now, now - 1)
    return next((step for step in steps if hmac.compare_digest(generator.generate(step * STEP_SECONDS), code)), None)


def _plain(typed: str) -> str:
    """Without spaces or dashes, and with any script's digits as 0 to 9."""
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in typed.lower() if letter.isalnum())


def _wrong_code() -> Refused:
    return Refused(_("That code is not right. Try the newest one, and check your phone's clock."), field="code")


def _new_recovery_codes(factor: SecondFactor) -> list[str]:
    def group() -> str:
        return "".join(secrets.choice(_RECOVERY_LETTERS) for _letter in range(4))

    codes = ["-".join(group() for _group in range(RECOVERY_LENGTH // 4)) for _code in range(RECOVERY_CODES)]
    factor.recovery_digests = [tokens.digest(_plain(code)) for code in codes]
    return codes


def _announce(actor: Actor, account: Account, action: str, news: str) -> None:
    audit.record(action, actor.id, subject_id=account.id)
    with writing_to(account) as reader:
        advice = _("If you did not do or ask for this, change your password and tell your organiser at once.")
        reader.send(_("A change to how you sign in"), news, advice)
