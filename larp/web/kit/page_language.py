"""The language that a request is answered in."""

import flask
import sqlalchemy as sa
from flask import Flask, current_app, request
from flask_babel import get_babel

from larp.events.models import Staff
from larp.foundation.languages import ENGLISH, first_offered, offered_languages
from larp.foundation.staff_only import is_staff_only
from larp.web.kit.access import rule_of
from larp.web.kit.identity import CHOSEN_LANGUAGE, browser_language, is_api_request, visitor


def install(app: Flask) -> None:
    get_babel(app).locale_selector = _page_language


def readers_language() -> str:
    """Return the language that this person chose, or else the one that their browser asks for."""
    try:
        account = visitor()
        chosen = account.language if account else None
    except sa.exc.SQLAlchemyError:
        # The page that says that the database is away needs a language too.
        chosen = None
    return first_offered(chosen, flask.session.get(CHOSEN_LANGUAGE), browser_language())


def is_english_only() -> bool:
    """Whether this is the API, or a page that neither players nor the door need."""
    if is_api_request():
        return True
    if request.endpoint is None or (rule := rule_of(current_app, request.endpoint)) is None:
        return False
    module = current_app.view_functions[request.endpoint].__module__
    is_for_other_staff = rule.needs_owner or (bool(rule.roles) and Staff.DOOR not in rule.roles)
    return is_for_other_staff or is_staff_only(f"{module.replace('.', '/')}.py")


def _page_language() -> str:
    return readers_language() if request and len(offered_languages()) > 1 and not is_english_only() else ENGLISH
