"""Who is asking: by cookie on pages, and only by token in the API."""

import secrets
from dataclasses import dataclass

import flask
import sqlalchemy as sa
from flask import Flask, g, request
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from werkzeug.exceptions import Unauthorized

from larp.accounts import sessions
from larp.accounts.models import Account
from larp.accounts.tokens import account_with_token
from larp.database import session
from larp.foundation import clock
from larp.foundation.languages import (
    ENGLISH,
    offered_languages,
)

API_PREFIX = "/api/"
CODE_WITHIN_SECONDS = 600
# What someone chose before signing in.
CHOSEN_LANGUAGE = "language"
_HALFWAY = "halfway"
_SIGN_IN_ID = "sign_in"
_SIGNED_IN = sa.select(Account).filter_by(id=sa.bindparam("id"), session_key=sa.bindparam("key"))


@dataclass(eq=False)
class SignIn(UserMixin):  # type: ignore[misc]
    account: Account

    def get_id(self) -> str:
        return f"{self.account.id}:{self.account.session_key}"


def install(app: Flask) -> None:
    logins = LoginManager(app, add_context_processor=False)
    # It would tie a sign-in to an address, and phones change theirs all day.
    logins.session_protection = None
    logins.user_loader(_load)


def _load(key: str) -> SignIn | None:
    account_id, _, session_key = key.partition(":")
    account = session.scalar(_SIGNED_IN, {"id": int(account_id), "key": session_key})
    return SignIn(account) if account and flask.session.get(_SIGN_IN_ID) not in account.ended_sign_ins else None


def is_api_request() -> bool:
    return request.path.startswith(API_PREFIX)


def bearer_token() -> str:
    credentials = request.authorization
    return (credentials.token or "") if credentials and credentials.type == "bearer" else ""


def visitor() -> Account | None:
    """The account that is signed in, even one that must still prove its address."""
    if not is_api_request():
        return getattr(current_user, "account", None)
    if "token_account" not in g:
        g.token_account = account_with_token(bearer_token())
    account: Account | None = g.token_account
    return account


def viewer() -> Account | None:
    """Return the account whose things a public page may show, if any."""
    account = visitor()
    return None if account is None or account.must_prove else account


def me() -> Account:
    """Return the account that is asking, in a route that needs one."""
    if (account := viewer()) is None:
        raise Unauthorized
    return account


def browser_language() -> str | None:
    """Return the first on offer of those that the browser asks for. Werkzeug's match would put "en" before "de-CH"."""
    tags = [tag.replace("-", "_") for tag, quality in request.accept_languages if quality]
    offered = {code.lower(): code for code in offered_languages()}
    wanted = (each.lower() for tag in tags for each in (tag, tag.partition("_")[0]))
    return next((offered[each] for each in wanted if each in offered), None)


def await_code(account: Account) -> None:
    """Remember a right password. It opens nothing until the second factor is given too."""
    sign_out()
    flask.session[_HALFWAY] = [SignIn(account).get_id(), clock.now().timestamp() + CODE_WITHIN_SECONDS]


def awaiting_code() -> Account | None:
    key, deadline = flask.session.get(_HALFWAY, ("", 0))
    halfway = _load(key) if clock.now().timestamp() < deadline else None
    return halfway.account if halfway else None


def sign_in(account: Account) -> None:
    account.language = flask.session.pop(CHOSEN_LANGUAGE, account.language)
    if _SIGN_IN_ID in flask.session:
        sign_out()
    flask.session.clear()
    flask.session.permanent = True
    flask.session[_SIGN_IN_ID] = secrets.token_hex(8)
    login_user(SignIn(account))
    account.browser_language = browser_language() or ENGLISH


def sign_out() -> None:
    """End this browser's sign-in, on the server too."""
    # Read afresh: the request may have erased the account, or ended all its sign-ins.
    if (key := flask.session.get("_user_id")) and (signed_in := _load(key)):
        lifetime = flask.current_app.permanent_session_lifetime
        sessions.sign_out(signed_in.account, flask.session.get(_SIGN_IN_ID), lifetime)
    logout_user()
    for key in flask.session.keys() - {CHOSEN_LANGUAGE}:
        del flask.session[key]
