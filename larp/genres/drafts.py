"""Starting, checking and publishing a Genre."""

import functools
import json
from collections.abc import Sequence

import sqlalchemy as sa

import rules
from larp import audit
from larp.accounts.models import HOST, Actor
from larp.characters.access import DIRECTING
from larp.characters.rule_refusals import bad_input_refused
from larp.database import Json, add, lock, session
from larp.events.campaigns import start_campaign_in, store_pack
from larp.events.models import Campaign, StaffGrant
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint, fold, slugify
from larp.genres.models import Edition, GenreDraft
from larp.genres.sources import source_named
from rules.errors import parse
from rules.games import workshops
from rules.pack_file import pack_file
from rules.pack_review import PackReview, review, unfinished_schema

MOST_DRAFTS = 30
LONGEST_ID = 50


def drafts_of(actor: Actor, campaign: Campaign) -> Sequence[GenreDraft]:
    require(actor, campaign, *DIRECTING)
    return session.scalars(sa.select(GenreDraft).filter_by(campaign_id=campaign.id).order_by(GenreDraft.id)).all()


def start(actor: Actor, campaign: Campaign, name: str, source: str) -> GenreDraft:
    """Start a draft from a game's id, for a blank Genre, or a ``PackSource``'s key. A copy may keep its name."""
    require(actor, campaign, *DIRECTING)
    if workshop := workshops().get(source):
        if not name:
            raise Refused(_("Give the new Genre a name."), field="name")
        content = workshop.blank() | {"version": 1}
    else:
        content = source_named(actor, source, campaign).content
        content = content | {"version": content["version"] + 1}
    if name and name != content["name"]:
        content = content | {"name": name, "id": id_for(name)}
    return add_draft(actor, campaign, content)


def import_file(actor: Actor, campaign: Campaign, source: bytes) -> GenreDraft:
    """A new draft. A pack that could not be played is refused, with the place and the cause."""
    require(actor, campaign, *DIRECTING)
    with bad_input_refused():
        content = rules.with_base(rules.parse_pack(source))
        rules.genre_from_pack(content)
    return add_draft(actor, campaign, content)


def export_file(actor: Actor, draft: GenreDraft, edition: Edition | None = None) -> bytes:
    """Return the pack as a file. It includes the plot threads that are not released."""
    require(actor, draft.campaign, *DIRECTING)
    return pack_file(edition.pack.content if edition else draft.content)


def lock_content(actor: Actor, draft: GenreDraft) -> Json:
    """The draft's content, kept from other writers until the transaction ends."""
    require(actor, draft.campaign, *DIRECTING)
    return lock(draft).content


def save_content(draft: GenreDraft, content: Json) -> None:
    """Store a draft's content. Refuse what could not be exported and read back."""
    with bad_input_refused():
        pack_file(content)
    draft.content = content


def review_of(draft: GenreDraft) -> PackReview:
    return _review(json.dumps(draft.content))


def build_genre(draft: GenreDraft) -> rules.Genre:
    if genre := review_of(draft).genre:
        return genre
    raise Conflict(_("The Genre has faults. Mend those under “Check and publish” first."))


def is_published(draft: GenreDraft) -> bool:
    """Whether the latest version has all that the draft has."""
    latest = next(iter(draft.editions), None)
    return latest is not None and fingerprint(draft.content | {"version": latest.version}) == latest.pack_digest


def publish(actor: Actor, draft: GenreDraft, notes: str, seen: str) -> Edition:
    """Make a version. ``seen`` is the fingerprint of the content that the Director looked at."""
    content = lock_content(actor, draft)
    if is_published(draft):
        raise Conflict(_("Nothing has changed since the last version."))
    if seen != fingerprint(content):
        raise Conflict(_("Someone has just changed the draft, so nothing was published. Look it over again."))
    genre, digest = build_genre(draft), store_pack(content).digest
    edition = Edition(genre_draft_id=draft.id, name=genre.name, version=genre.version, notes=notes, pack_digest=digest)
    draft.content = content | {"version": genre.version + 1}
    audit.record("genre.published", actor.id, campaign_id=draft.campaign_id, version=genre.version)
    return add(edition)


def start_campaign_on(actor: Actor, edition: Edition, slug: str, name: str) -> Campaign:
    """A campaign in a version of the actor's own Genre. It gets the draft and every version, to write on by itself."""
    draft = session.get_one(GenreDraft, edition.genre_draft_id)
    content = lock_content(actor, draft)
    campaign = start_campaign_in(HOST, slug, name, edition.pack.content)
    if actor.id is not None:
        session.add_all(StaffGrant(account_id=actor.id, campaign_id=campaign.id, role=role) for role in DIRECTING)
    copy = add(GenreDraft(campaign_id=campaign.id, content=content))
    for each in draft.editions:
        kept = {column: getattr(each, column) for column in ("name", "version", "notes", "pack_digest", "created_at")}
        add(Edition(genre_draft_id=copy.id, **kept))
    audit.record("genre.copied", actor.id, campaign_id=draft.campaign_id, version=edition.version)
    return campaign


def delete(actor: Actor, draft: GenreDraft) -> None:
    """Delete a Genre and its versions. A campaign that plays one keeps its own copy."""
    lock_content(actor, draft)
    audit.record("genre.deleted", actor.id, campaign_id=draft.campaign_id)
    session.delete(draft)


def id_for(name: str) -> str:
    return slugify(name)[:LONGEST_ID].strip("-") or f"x-{fingerprint(fold(name))[:8]}"


def add_draft(actor: Actor, campaign: Campaign, content: Json) -> GenreDraft:
    """A new draft of this pack, which may be unfinished."""
    require(actor, campaign, *DIRECTING)
    count = sa.select(sa.func.count(GenreDraft.id)).filter_by(campaign_id=campaign.id)
    if session.scalars(count).one() >= MOST_DRAFTS:
        raise Refused(_("A campaign holds up to %(most)s Genres. Delete one first.", most=MOST_DRAFTS))
    draft = GenreDraft(campaign_id=campaign.id)
    with bad_input_refused():
        pack = parse(unfinished_schema(content["game"]), content)
    save_content(draft, pack.model_dump(mode="json", exclude_unset=True))
    return add(draft)


@functools.lru_cache(maxsize=8)
def _review(content: str) -> PackReview:
    return review(json.loads(content))
