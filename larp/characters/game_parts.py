"""The optional parts of a campaign's game. Asking for one that it lacks is answered as a page that does not exist."""

from typing import TypeVar

from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from rules import Feature, Genre
from rules.opening import Opener
from rules.optional_parts import Builder, Suggester, TableRules

GamePart = TypeVar("GamePart")


def builder_of(genre: Genre) -> Builder:
    return _present(genre.builder, _("%(genre)s has no character builder.", genre=genre.name))


def suggester_of(genre: Genre) -> Suggester:
    return _present(genre.suggester, _("%(genre)s does not suggest characters.", genre=genre.name))


def opener_of(genre: Genre) -> Opener:
    return _present(genre.opener, _("%(genre)s has no character sheets to bring in or export.", genre=genre.name))


def table_of(genre: Genre) -> TableRules:
    return _present(genre.table, _("%(genre)s has no rules for the table.", genre=genre.name))


def require_sheets(genre: Genre) -> None:
    if not genre.has_sheets:
        raise NotFound(_("This game has no rules, so nothing is earned or bought."))


def require_feature(genre: Genre, feature: Feature) -> None:
    if not genre.has(feature):
        raise NotFound(_("That is not part of the rules of %(genre)s.", genre=genre.name))


def _present(part: GamePart | None, message: str) -> GamePart:
    if part is None:
        raise NotFound(message)
    return part
