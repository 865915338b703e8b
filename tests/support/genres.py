"""Shorthands for writing a Genre."""

from larp.accounts.models import HOST
from larp.foundation.text import fingerprint
from larp.genres import drafts, editing, switching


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
    preview_digest = switching.preview(HOST, campaign, content, chosen).preview_digest
    return switching.switch_genre(HOST, campaign, content, chosen, preview_digest, accept=accept, rebuild=rebuild)
