"""Choosing a language."""

import flask
from flask import redirect, request

from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.languages import offered_languages
from larp.web.kit.access import public
from larp.web.kit.identity import CHOSEN_LANGUAGE, visitor
from larp.web.kit.pages import Response, page, pages
from larp.web.kit.urls import local_path

blueprint = pages("language")


@blueprint.route("/language", methods=["GET", "POST"])
@public
def choose() -> Response:
    """Most pages hold the choice themselves. The door's, which a phone keeps, links to this one."""
    back = local_path(request.values.get("next"))
    if request.method == "GET":
        return page("language.html", back=back)
    if (code := request.form.get("language")) not in offered_languages():
        raise Refused(_("That language is not on offer. Choose another."))
    if account := visitor():
        account.language = code
    else:
        flask.session[CHOSEN_LANGUAGE], flask.session.permanent = code, True
    return redirect(back, 303)
