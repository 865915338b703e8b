"""Limits on guessing, where the account is known."""

from limits import parse_many

from larp.accounts import second_factor
from larp.accounts.models import Account
from larp.foundation.errors import TooOften
from larp.foundation.i18n import _
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me

WRONG_CODES = parse_many("5/5 minutes; 20/day")

password_tries = limiter.shared_limit("10/10 minutes", "password", key_func=lambda: str(me().id), methods=["POST"])


def use_code(account: Account, typed: str) -> None:
    """Use up a code of the second factor. Each try is counted first, so that guesses sent together gain nothing."""
    key = ("second factor", str(account.second_factor and account.second_factor.id))
    # Nobody can guess a recovery code, so it still lets the owner in when a stranger has used up the tries.
    if not second_factor.is_recovery_code(typed) and not all(limiter.limiter.hit(each, *key) for each in WRONG_CODES):
        raise TooOften(_("There have been too many wrong codes. Use a recovery code, or try again later."))
    second_factor.use_code(account, typed)
    for each in WRONG_CODES:
        limiter.limiter.clear(each, *key)
