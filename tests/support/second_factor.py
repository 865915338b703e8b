"""An authenticator app, written from RFC 6238 without the product's library."""

import base64
import hmac

from larp.accounts import second_factor
from larp.foundation import clock


def code_for(secret, steps_on=0):
    step = int(clock.now().timestamp()) // 30 + steps_on
    digest = hmac.digest(base64.b32decode(secret), step.to_bytes(8), "sha1")
    return f"{(int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF) % 10**6:06}"


def enrol(account):
    """Give the account a second factor, leaving the present code unused. Gives the recovery codes."""
    secret = second_factor.new_secret()
    codes = second_factor.turn_on(account, secret, code_for(secret))
    account.second_factor.last_step -= 1
    return codes


def code_of(account, steps_on=0):
    return code_for(account.second_factor.secret, steps_on)
