"""The forms on a page, filled in and sent as a browser would."""

from dataclasses import dataclass
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from werkzeug.datastructures import MultiDict

TICKS = ("checkbox", "radio")
# What goes in an empty field of each type.
SAMPLES = {
    "email": "someone@example.org",
    "number": "1",
    "date": "1990-02-20",
    "time": "12:00",
    "datetime-local": "2031-03-15T18:00",
    "url": "https://example.org/",
}


@dataclass
class PageForm:
    tag: Tag
    # Where it goes. A form whose buttons lead to several addresses counts as one for each.
    action: str
    button_tags: list[Tag]

    @property
    def controls(self):
        found = self.tag.select("input[name], select[name], textarea[name]")
        return [each for each in found if not each.has_attr("disabled") and each.get("type") != "file"]

    @property
    def shown(self):
        return [each for each in self.controls if each.get("type") not in ("hidden", "password")]

    @property
    def buttons(self):
        """What each button adds to the form, the usual one first."""
        found = [each for each in self.button_tags if each.get("type", "submit") == "submit"]
        found.sort(key=lambda each: "primary" not in each.get("class", []))
        return [{each["name"]: each.get("value", "")} if each.has_attr("name") else {} for each in found]

    def untouched(self):
        return MultiDict([(each["name"], value) for each in self.controls for value in _values_of(each)])

    def filled_in(self, *, everything=False):
        """With something in each field that must have it, or in every field."""
        sent = self.untouched()
        for control in self.shown:
            if (everything or control.has_attr("required")) and not sent.get(control["name"]):
                sent.setlist(control["name"], self.other_than(control))
        return sent

    def other_than(self, control):
        """Values for the control's field that are not the present ones, if it has any."""
        name, kind = control["name"], control.get("type", "text")
        now = self.untouched().getlist(name)
        if kind == "checkbox":
            return sorted(set(now) ^ {control.get("value", "on")})
        if kind == "radio" or control.name == "select":
            options = control.select("option") or [each for each in self.controls if each["name"] == name]
            return [each.get("value", "") for each in options if each.get("value") not in [*now, ""]][-1:] or now
        if kind == "number" and now[0].isdecimal():
            return [str(int(now[0]) + 1)]
        return [SAMPLES.get(kind, "Something else")]


def forms_on(response):
    """Those that post."""
    page = BeautifulSoup(response.text, "html.parser")
    here = response.request.full_path.removesuffix("?")
    return [
        PageForm(tag, urljoin(here, action), [each for each in tag.select("button") if _action_of(each, tag) == action])
        for tag in page.select("form[method=post]")
        for action in dict.fromkeys(_action_of(button, tag) for button in tag.select("button"))
    ]


def _action_of(button, form):
    return button.get("formaction", form.get("action", ""))


def form_in(response, **changes):
    """What the page's form sends if nobody touches it, but for ``changes``. In their names, __ is a dot."""
    assert response.status_code in (200, 422), response.text
    sent = PageForm(BeautifulSoup(response.text, "html.parser"), "", []).untouched()
    for name, value in changes.items():
        sent.setlist(name.replace("__", "."), value if isinstance(value, list) else [value])
    return sent


def _values_of(control):
    if control.name == "textarea":
        return [control.text.removeprefix("\r").removeprefix("\n").replace("\n", "\r\n")]
    if control.name == "select":
        chosen = control.select("option[selected]") or control.select("option")[:1]
        return [each.get("value", each.text) for each in chosen]
    if control.get("type") in TICKS:
        return [control.get("value", "on")] if control.has_attr("checked") else []
    return [control.get("value", "")]
