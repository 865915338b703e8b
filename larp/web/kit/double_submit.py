"""Making a second submit harmless, for every form: a double click, a retry on a poor signal, or Back and send again.

Each form is drawn with a random key. When one is accepted, its answer is recorded in the same transaction as its work.
The same key with the same fields then gets that answer again.
"""

import hashlib
import hmac
import json
import secrets
from collections.abc import Callable
from copy import deepcopy
from http import HTTPStatus
from io import BytesIO
from typing import cast

import flask
from flask import Response, flash, request

from larp import submitted_forms
from larp.database import Json, session
from larp.foundation.i18n import _
from larp.foundation.settings import settings

KEY_FIELD = "_key"
# A view that has acted redirects, or shows what it made. Anything else is a preview, a download or a refusal.
ACCEPTED = (HTTPStatus.CREATED, HTTPStatus.FOUND, HTTPStatus.SEE_OTHER)


def new_form_key() -> str:
    return secrets.token_urlsafe(16)


def answer_once(view: Callable[[], Response]) -> Response:
    """The view's answer. If this very form has been accepted already, the answer that it got then."""
    if request.method != "POST" or not request.form.get(KEY_FIELD):
        return view()
    key, cookie = _key_of_request(), deepcopy(dict(flask.session))
    if repeated := _repeat_answer(key, cookie):
        return repeated
    # No lock is held while the view works. Of two that overlap, the later fails, is undone, and finds the first.
    try:
        response = view()
        if response.status_code in ACCEPTED:
            submitted_forms.record_answer(key, _answer_of(response, cookie))
    except Exception:
        session.rollback()
        if repeated := _repeat_answer(key, cookie):
            return repeated
        raise
    if response.status_code < 400:
        return response
    session.rollback()
    return _repeat_answer(key, cookie) or response


def _key_of_request() -> bytes:
    files = []
    for name, file in request.files.items(multi=True):
        files.append((name, file.filename, hashlib.file_digest(cast(BytesIO, file.stream), "sha256").hexdigest()))
        file.seek(0)
    sent = [request.full_path, sorted(request.form.lists()), files]
    return hmac.digest(settings().secret_key().encode(), json.dumps(sent).encode(), "sha256")


def _answer_of(response: Response, cookie: Json) -> Json:
    # The browser drops the first answer of a double click, with the messages and the sign-in that its cookie held.
    return {
        "status": response.status_code,
        "location": response.location,
        "page": response.get_data(as_text=True) if response.status_code == HTTPStatus.CREATED else "",
        "cookie": {name: value for name, value in flask.session.items() if cookie.get(name) != value},
        "dropped": [name for name in cookie if name not in flask.session],
    }


def _repeat_answer(key: bytes, cookie: Json) -> Response | None:
    if (answer := submitted_forms.find_answer(key)) is None:
        return None
    flask.session.clear()
    flask.session.update({name: value for name, value in cookie.items() if name not in answer["dropped"]})
    flask.session.update(answer["cookie"])
    if answer["page"]:
        return Response(answer["page"], answer["status"])
    flash(_("That was sent twice, and done once."), "info")
    return Response(status=answer["status"], headers={"Location": answer["location"]})
