"""Translating the club's public pages."""

from larp.web.kit.access import site_owners
from larp.web.kit.pages import Response, pages
from larp.web.setup.translations import translations_page

blueprint = pages("club_translations", "/site/translations")


@blueprint.route("", methods=["GET", "POST"])
@site_owners
def edit() -> Response:
    return translations_page(None)
