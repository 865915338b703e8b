"""WTForms' own messages. Its catalogues have gaps and another tone, so ours translate those that a form can give."""

from larp.foundation.catalogues import current_catalogue
from larp.foundation.i18n import _l, ngettext


class CurrentCatalogue:
    """Leaves the placeholders for WTForms to fill."""

    def gettext(self, message: str) -> str:
        return current_catalogue().gettext(message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return current_catalogue().ngettext(singular, plural, count)


def _for_the_catalogue() -> tuple[str, ...]:
    return (
        _l("This field is required."),
        _l("Not a valid choice."),
        _l("Invalid Choice: could not coerce."),
        _l("Not a valid integer value."),
        _l("Not a valid date value."),
        _l("Not a valid datetime value."),
        _l("Number must be at least %(min)s."),
        _l("Number must be at most %(max)s."),
        _l("Number must be between %(min)s and %(max)s."),
        ngettext(
            "Field cannot be longer than %(max)d character.", "Field cannot be longer than %(max)d characters.", 1
        ),
        ngettext(
            "Field must be at least %(min)d character long.", "Field must be at least %(min)d characters long.", 1
        ),
        _l("Field must be between %(min)d and %(max)d characters long."),
        ngettext(
            "'%(value)s' is not a valid choice for this field.", "'%(value)s' are not valid choices for this field.", 1
        ),
    )
