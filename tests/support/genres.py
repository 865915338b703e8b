"""Shorthands for writing a Genre, and for sending its forms as a browser would."""

from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

from larp.accounts.models import HOST
from larp.foundation.text import fingerprint
from larp.genres import drafts, editing, moving


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent, self.open = [], None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and "name" in given and (given.get("type") != "checkbox" or "checked" in given):
            self.sent.append([given["name"], given.get("value", "")])
        elif tag in ("select", "textarea"):
            self.open = tag
            self.sent.append([given["name"], "" if tag == "textarea" else None])
        elif tag == "option" and (self.sent[-1][1] is None or "selected" in given):
            self.sent[-1][1] = given["value"]

    def handle_data(self, text):
        if self.open == "textarea":
            self.sent[-1][1] += text.replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag == self.open:
            self.open = None


def form_in(response, **changes):
    """What the page's form sends if nobody touches it, but for ``changes``."""
    assert response.status_code in (200, 422), response.text
    parser = _Inputs()
    parser.feed(response.text)
    sent = MultiDict([(name, value) for name, value in parser.sent if value is not None])
    for name, value in changes.items():
        sent.setlist(name.replace("__", "."), value if isinstance(value, list) else [value])
    return sent


def address(draft, rest=""):
    return f"/campaigns/{draft.campaign.slug}/genres/{draft.id}{rest}"


def change(draft, path, item_id, **fields):
    now = editing.item_of(draft, path, item_id)
    editing.save_item(HOST, draft, path, item_id, now | fields, editing.marks_of(now))


def set_fields(draft, group="", **fields):
    seen = editing.marks_of(editing.fields_of(draft, group, tuple(fields)))
    editing.save_fields(HOST, draft, group, tuple(fields), fields, seen)


def remove(draft, path, item_id):
    editing.remove_item(HOST, draft, path, item_id, editing.marks_of(editing.item_of(draft, path, item_id)))


def publish(draft):
    return drafts.publish(HOST, draft, "", fingerprint(draft.content))


def move(campaign, edition, chosen=None, *, accept=False, rebuild=False):
    content, chosen = edition.pack.content, chosen or {}
    seal = moving.preview(HOST, campaign, content, chosen).seal
    return moving.move(HOST, campaign, content, chosen, seal, accept=accept, rebuild=rebuild)
