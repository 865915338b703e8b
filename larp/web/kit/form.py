"""The base of every form. It knows what it was drawn from, so a save from a stale page becomes a question."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import wtforms
from flask import request
from wtforms import Field
from wtforms.fields import SelectFieldBase

from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint, has_overloaded_letter, one_line
from larp.web.kit.form_messages import CurrentCatalogue

if TYPE_CHECKING:
    # Flask-WTF has no type hints.
    class FlaskForm(wtforms.Form):
        def validate_on_submit(self) -> bool: ...

else:
    from flask_wtf import FlaskForm

DRAWN_FIELD = "_drawn"
LONGEST_QUOTE = 300
CHANGED_MEANWHILE = _l(
    "Nothing is saved yet: this was changed in another tab, or by someone else, after you opened the page."
)
_NEVER_SHOWN = ("hidden", "password", "file")


class Form(FlaskForm):
    """Give it the stored values (``obj``, ``data`` or keywords) on every request, and it notices when they change.

    Its page carries a digest of each. If one has changed by the time the form is sent, the form is not valid and comes
    back once: fields that were typed in keep the typing, and the others hold the newer values.
    """

    class Meta:
        def get_translations(self, _form: object) -> object:
            """Our own catalogue, which has those of WTForms' messages that ``form_messages`` lists."""
            return CurrentCatalogue()

    # For a form whose service merges two people's edits by itself.
    merges_edits: ClassVar[bool] = False

    def process(self, formdata: Any = None, obj: object = None, data: Any = None, *args: Any, **given: Any) -> None:
        self._stored: dict[str, object] = {}
        self._drawn: Mapping[str, object] = {}
        sent = self.meta.wrap_formdata(self, formdata)
        if (obj is not None or data is not None or given) and not self.merges_edits:
            super().process(None, obj, data, *args, **given)
            self._stored = {field.name: field.data for field in self if _is_shown(field)}
            self._drawn = _digests_in(sent) or _digests_of(self._stored)
            if sent is None:
                return
        super().process(sent, obj, data, *args, **given)

    @property
    def drawn_from(self) -> str:
        """The value of ``DRAWN_FIELD`` for this form's page. It is empty for a form that edits nothing."""
        return _encode(self._drawn) if self._drawn else ""

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        for field in self:
            if isinstance(field.data, str) and has_overloaded_letter(field.data):
                field.errors = [*field.errors, _("A letter here has too many accents or marks on it. Type it again.")]
        if overtaken := [field for field in self if self._is_overtaken(field)]:
            self._ask_about(overtaken)
        self._drawn = _digests_of(self._stored)
        return not self.errors

    def _is_overtaken(self, field: Field) -> bool:
        """Whether its stored value has changed since the page was drawn, to something other than what was sent."""
        if field.name not in self._stored:
            return False
        return _digest(self._stored[field.name]) not in (self._drawn.get(field.name), _digest(field.data))

    def _ask_about(self, overtaken: list[Field]) -> None:
        self.form_errors.append(
            f"{CHANGED_MEANWHILE} {_('What you typed is still here. Check the fields below, then save again.')}"
        )
        for field in overtaken:
            newer = _quote(field, self._stored[field.name])
            if self._drawn.get(field.name) in (None, _digest(field.data)):
                field.process(None, field.object_data)
                field.raw_data = None
                field.errors = [_("It has become %(value)s, which this page now shows.", value=newer)]
            else:
                field.errors = [*field.errors, _("It has become %(value)s. Saving puts yours instead.", value=newer)]


def drawn_from(stored: Mapping[str, object]) -> str:
    """The value of ``DRAWN_FIELD`` for controls that a template draws by hand: ``ui.csrf(stored={...})``."""
    return _encode(_digests_of(stored))


def changed_since_drawn(stored: Mapping[str, object]) -> list[str]:
    """The names of the values that are not as they were when the page that was sent was drawn."""
    drawn = _digests_in(request.form)
    return [name for name, digest in _digests_of(stored).items() if drawn.get(name, digest) != digest]


def require_unchanged(**stored: object) -> None:
    """For a control or two drawn by hand: refuse a stale page, which leads back to a fresh one."""
    if changed_since_drawn(stored):
        raise Conflict(f"{CHANGED_MEANWHILE} {_('It is shown as it now stands. Choose again.')}")


def _digests_of(values: Mapping[str, object]) -> dict[str, str]:
    return {name: _digest(value) for name, value in values.items()}


def _encode(digests: Mapping[str, object]) -> str:
    return json.dumps(digests, separators=(",", ":"))


def _is_shown(field: Field) -> bool:
    return getattr(field.widget, "input_type", "") not in _NEVER_SHOWN


def _digest(value: object) -> str:
    # A browser sends nothing for an empty field of any kind, and ticks in the page's order.
    if value is None or value is False or value in ("", [], ()):
        return "-"
    return fingerprint(sorted(map(str, value)) if isinstance(value, list) else str(value))[:8]


def _digests_in(sent: Any) -> Mapping[str, object]:
    try:
        digests = json.loads(sent[DRAWN_FIELD]) if sent and DRAWN_FIELD in sent else {}
    except (ValueError, RecursionError):
        return {}
    return digests if isinstance(digests, dict) else {}


def _quote(field: Field, value: object) -> str:
    """A stored value in the words that the form uses for it."""
    if isinstance(field, wtforms.BooleanField):
        return _("ticked") if value else _("not ticked")
    if isinstance(field, SelectFieldBase):
        chosen = set(map(str, value if isinstance(value, list) else [value]))
        value = ", ".join(str(label) for key, label, _selected, _own in field.iter_choices() if str(key) in chosen)
    text = one_line("" if value is None else str(value))
    return f"“{text[:LONGEST_QUOTE]}{'…' if len(text) > LONGEST_QUOTE else ''}”" if text else _("empty")
