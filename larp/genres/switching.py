"""Moving a campaign to another pack: first what it would do, then doing just that."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

import rules
from larp import audit
from larp.accounts.models import Actor
from larp.casting.models import Role
from larp.characters import free_changes, ledger, mails
from larp.characters.access import DIRECTING
from larp.characters.models import Character, Milestone
from larp.database import Json, lock, session
from larp.events.campaigns import store_pack
from larp.events.models import Campaign
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from larp.foundation.text import fingerprint
from larp.genres import switch_events
from larp.genres.switch_characters import (
    GROUPS,
    CharacterEffect,
    Replacements,
    effects_on,
    moved_creation,
    names_of,
    new_budget,
)


@dataclass(frozen=True)
class GenreSwitch:
    old: rules.Genre
    new: rules.Genre
    # The Archetypes and factions that go while a character or a role has them: each one's name, by group and id.
    orphans: dict[tuple[str, str], str]
    replacements: Replacements
    effects: list[CharacterEffect]
    plans: list[switch_events.EventPlan]
    obstacles: list[str]

    @property
    def losers(self) -> list[CharacterEffect]:
        return [each for each in self.effects if each.losses]

    @property
    def preview_digest(self) -> str:
        """A digest of what the Director is agreeing to, so that nothing else is done in its place."""
        losses = [(each.character.id, each.losses) for each in self.losers]
        return fingerprint([self.old.id, self.old.version, sorted(self.replacements.items()), losses])


def preview(actor: Actor, campaign: Campaign, content: Json, chosen: Replacements) -> GenreSwitch:
    require(actor, campaign, *DIRECTING)
    if fingerprint(content) == campaign.pack_digest:
        raise Conflict(_("The campaign plays this version already."))
    old, new = campaign.genre, rules.genre_from_pack(content)
    characters = session.scalars(sa.select(Character).filter_by(campaign_id=campaign.id).order_by(Character.id)).all()
    if characters and old.game != new.game:
        raise Conflict(_("Characters cannot cross from one game to another. Start a new campaign in this Genre."))
    plans = [switch_events.plan_for(event, old, new, {}) for event in campaign.events]
    orphans = _orphans(characters, plans, old, new)
    wanted = {key: chosen.get(key, "") for key in orphans}
    swaps = {key: value for key, value in wanted.items() if value in (names_of(new, key[0]) or [""])}
    if swaps:
        plans = [switch_events.plan_for(event, old, new, swaps) for event in campaign.events]
    obstacles = [
        _(
            "The published cast of %(event)s has players in %(names)s. Recast them first, or put it back in the Genre.",
            event=plan.event.name,
            names=", ".join(sorted({name for role in plan.blocking for name in _losses(role, old, new)})),
        )
        for plan in plans
        if plan.blocking
    ]
    obstacles += [_("Choose what replaces %(name)s.", name=name) for key, name in orphans.items() if key not in swaps]
    return GenreSwitch(old, new, orphans, swaps, effects_on(characters, old, new, swaps), plans, obstacles)


def switch_genre(
    actor: Actor,
    campaign: Campaign,
    content: Json,
    chosen: Replacements,
    preview_digest: str,
    *,
    accept: bool,
    rebuild: bool,
) -> GenreSwitch:
    """Put the campaign on another pack, changing no ledger entry. ``rebuild`` lets those affected rebuild."""
    require(actor, campaign, *DIRECTING)
    for event in sorted(lock(campaign).events, key=lambda each: each.id):
        lock(event)
    characters = ledger.lock_all(Character.campaign_id == campaign.id)
    planned = preview(actor, campaign, content, chosen)
    if planned.obstacles:
        raise Refused(" ".join(planned.obstacles))
    if planned.preview_digest != preview_digest:
        raise Conflict(_("What this would do has changed since you looked, so nothing was done. Read it again."))
    if planned.losers and not accept:
        raise Refused(_("Some characters would lose what they have. Tick to say that you choose this."), field="accept")
    old, new = planned.old, planned.new
    campaign.pack_digest = store_pack(content).digest
    for character in characters:
        _regroup(character, old, planned.replacements)
    for plan in planned.plans:
        switch_events.apply_plan(plan, old, new, planned.replacements)
    summary = _en("The rules are now %(name)s, version %(version)s", name=new.name, version=new.version)
    ledger.append(actor.id, [_tell(effect, summary, rebuild=rebuild) for effect in planned.effects])
    ledger.move_companions(actor.id, [effect.character for effect in planned.losers])
    if budget := new_budget(old, new):
        free_changes.change_budget(actor, campaign, budget, summary)
    audit.record("genre.moved", actor.id, campaign_id=campaign.id, version=new.version, losers=len(planned.losers))
    return planned


def _orphans(
    characters: Sequence[Character], plans: list[switch_events.EventPlan], old: rules.Genre, new: rules.Genre
) -> dict[tuple[str, str], str]:
    used = {(group, getattr(each, group)) for each in characters for group in GROUPS}
    gone = {(group, key) for group, key in used if key and key not in names_of(new, group)}
    gone |= {key for plan in plans for role in plan.regrouped for key in switch_events.gone_from(new, role)}
    return {(group, key): names_of(old, group).get(key, key or _("none")) for group, key in sorted(gone)}


def _losses(role: Role, old: rules.Genre, new: rules.Genre) -> list[str]:
    """The names of what the role needs and the new pack lacks: its faction, its Archetype, or the two together."""
    names = {group: names_of(old, group).get(key := getattr(role, group), key or _("none")) for group in GROUPS}
    return [names[group] for group, _key in switch_events.gone_from(new, role)] or [" · ".join(names.values())]


def _regroup(character: Character, old: rules.Genre, replacements: Replacements) -> None:
    if character.creation is not None:
        character.creation = moved_creation(character.creation, old, replacements)
    for group in GROUPS:
        if key := getattr(character, group):
            setattr(character, group, replacements.get((group, key), key))


def _tell(effect: CharacterEffect, summary: str, *, rebuild: bool) -> ledger.NewEntry:
    character = effect.character
    changes = [f"{each.name}: {each.before or '—'} → {each.after or '—'}" for each in effect.changes]
    changes += [
        _en("It stays, but the new rules would not allow this: %(rule)s", rule=each) for each in effect.breaches
    ]
    if character.playable:
        may_rebuild = rebuild and bool(effect.losses or effect.breaches)
        character.rebuild_allowed |= may_rebuild
        offer = [_en("You may rebuild. Once the new build is approved, all you have spent is refunded.")] * may_rebuild
        if changes or offer:
            mails.rules_changed(character, [summary, *changes, *offer])
    return ledger.NewEntry(character, Milestone.GENRE, summary, reason="; ".join(changes))
