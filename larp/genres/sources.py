"""The packs that someone may start from, borrow from or play: the built-in ones, and what they have published."""

from dataclasses import dataclass

import sqlalchemy as sa

import rules
from larp.accounts.models import Actor, Host
from larp.characters.access import DIRECTING
from larp.database import Json, session
from larp.events.models import Campaign, StaffGrant, StoredPack
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.genres.models import Edition, GenreDraft

CURRENT = "current"


@dataclass(frozen=True)
class PackSource:
    key: str
    label: str
    # None for a built-in pack, whose id is the key.
    digest: str | None = None
    edition: Edition | None = None

    @property
    def content(self) -> Json:
        if self.digest is None:
            return rules.builtin_pack(self.key)
        return session.scalars(sa.select(StoredPack.content).filter_by(digest=self.digest)).one()


def key_of(edition: Edition) -> str:
    return f"edition-{edition.id}"


def sources_for(actor: Actor, campaign: Campaign | None = None) -> list[PackSource]:
    """List the packs that the actor may start from. That of a campaign which they direct comes first."""
    editions = sa.select(Edition).join(GenreDraft).order_by(GenreDraft.id.desc(), Edition.version.desc())
    if not isinstance(actor, Host):
        directed = sa.select(StaffGrant.campaign_id).filter_by(account_id=actor.id, event_id=None)
        editions = editions.where(GenreDraft.campaign_id.in_(directed.where(StaffGrant.role.in_(DIRECTING))))
    found = [PackSource(key_of(each), _label(each), each.pack_digest, each) for each in session.scalars(editions)]
    found += [PackSource(key, _("%(name)s (built in)", name=rules.load_genre(key).name)) for key in rules.builtin_ids()]
    if campaign and campaign.genre.workshop:
        label = _("%(name)s, as this campaign plays it", name=campaign.genre.name)
        found.insert(0, PackSource(CURRENT, label, campaign.pack_digest))
    return found


def without_copies(sources: list[PackSource]) -> list[PackSource]:
    """Drop the repeats of a version that several campaigns hold."""
    first: dict[str, PackSource] = {}
    for source in sources:
        first.setdefault(source.digest if source.edition and source.digest else source.key, source)
    return list(first.values())


def newer_built_in(campaign: Campaign) -> rules.Genre | None:
    """The built-in Genre that a campaign plays an earlier version of, unless that version is house rules."""
    played = campaign.genre
    own = session.scalar(sa.select(Edition.id).filter_by(pack_digest=campaign.pack_digest).limit(1))
    built_in = rules.load_genre(played.id) if played.id in rules.builtin_ids() and not own else None
    return built_in if built_in and built_in.version > played.version else None


def _label(edition: Edition) -> str:
    return _("%(name)s, version %(version)s", name=edition.name, version=edition.version)


def source_named(actor: Actor, key: str, campaign: Campaign | None = None) -> PackSource:
    if source := next((each for each in sources_for(actor, campaign) if each.key == key), None):
        return source
    raise Refused(_("Choose one of the Genres on offer."), field="source")
