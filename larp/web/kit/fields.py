"""Fields that WTForms lacks."""

import secrets
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup, escape
from wtforms import HiddenField, SelectChoice, SelectMultipleField, StringField, widgets
from wtforms.fields import SelectFieldBase
from wtforms.validators import DataRequired, Length

from larp.foundation.rule_words import worded
from larp.web.kit.form import Form

__all__ = [
    "CheckboxesField",
    "Form",
    "OnceForm",
    "ParagraphField",
    "SecretField",
    "TextField",
    "choices",
    "option_list",
]


def choices(labels: Mapping[Any, str]) -> list[Any]:
    """A field's options, from their labels by value."""
    return [SelectChoice(value, worded(label)) for value, label in labels.items()]


def option_list(field: SelectFieldBase, **attributes: object) -> Markup:
    """A field's radio buttons or checkboxes, as HTML.

    WTForms builds a field for each option. For a calibration's 170 that takes ten times the CPU (28 ms against 3),
    in the step that everyone reaches together when sign-up opens.
    """
    is_radio = field.type == "RadioField"
    given = {name: value for name, value in {**(field.render_kw or {}), **attributes}.items() if value}
    own = {
        "type": "radio" if is_radio else "checkbox",
        "name": field.name,
        "required": is_radio and bool(field.flags.required),
    }
    shared = widgets.html_params(**given | own)
    return Markup(
        "\n".join(
            f'<label class="choice"><input {shared} value="{escape(value)}"{" checked" if selected else ""}>'
            f" <span>{escape(label)}</span></label>"
            for value, label, selected, _own in field.iter_choices()
        )
    )


class OnceForm(Form):
    """Its key stays the same through a double click or a retry, so that the service acts once."""

    key = HiddenField("", default=lambda: secrets.token_hex(16))


class TextField(StringField):
    """Trimmed text with a limit on its length. Its data is never None."""

    data: str
    default_longest = 200

    def __init__(self, label: str, *, required: bool = False, longest: int | None = None, **options: Any) -> None:
        validators: list[Any] = [DataRequired()] if required else []
        super().__init__(label, [*validators, Length(max=longest or self.default_longest)], [self._tidy], **options)

    @staticmethod
    def _tidy(text: str | None) -> str:
        return (text or "").replace("\r\n", "\n").strip()


class ParagraphField(TextField):
    widget = widgets.TextArea()
    default_longest = 20_000


class SecretField(TextField):
    widget = widgets.PasswordInput()

    @staticmethod
    def _tidy(text: str | None) -> str:
        return text or ""


class CheckboxesField(SelectMultipleField):
    widget = widgets.ListWidget(prefix_label=False)
    option_widget = widgets.CheckboxInput()
