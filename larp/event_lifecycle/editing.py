"""Changing an event that people may already have signed up for, and deleting one."""

import shutil

import sqlalchemy as sa

from larp import audit, mail
from larp.accounts.models import Actor
from larp.casting.models import Placement, Role
from larp.characters import portraits
from larp.characters.models import Closing
from larp.consent.agreements import ingredients_changed
from larp.consent.limits import topic_of
from larp.crew.models import Shift
from larp.database import Base, has_rows, lock, session
from larp.events import campaigns, ingredients
from larp.events.campaigns import EventDetails
from larp.events.ingredients import IngredientDetails
from larp.events.models import Campaign, Event, EventState, Ingredient, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, ngettext
from larp.mail.models import Mail
from larp.registration.books_models import StripeAccount
from larp.registration.models import SIGNED_UP, Registration
from larp.registration.places import places_taken
from larp.signup.giving_places import recheck_ages
from larp.signup.waiting_list import move_waiting_list
from larp.story.models import Page, Piece, Scene
from larp.ties.models import Tie
from larp.website.copying import leave_website_to_other_runs


def edit_event(actor: Actor, event: Event, details: EventDetails) -> None:
    """Change an event's details. Refuse an edit that would take someone's place: cancel them first."""
    before, expired = lock(event).rating, _expired_kinds(event)
    campaigns.change_details(actor, event, details)
    if event.capacity < (taken := sum(places_taken(event).values())):
        raise Conflict(
            ngettext(
                "%(num)s place is already taken, held or on offer.",
                "%(num)s places are already taken, held or on offer.",
                taken,
            ),
            field="capacity",
        )
    signed_up = sa.select(Registration).filter_by(event_id=event.id).where(Registration.status.in_(SIGNED_UP))
    if too_young := sum(each.old_enough is False for each in session.scalars(signed_up)):
        message = ngettext(
            "%(num)s person who has signed up would be too young. Cancel their place first.",
            "%(num)s people who have signed up would be too young. Cancel their places first.",
            too_young,
        )
        raise Conflict(message, field="minimum_age")
    if _expired_kinds(event) > expired and session.scalar(signed_up.limit(1)):
        message = _("That end is so long ago that players' health answers or limits would be erased. Check the year.")
        raise Conflict(message, field="ends_at")
    recheck_ages(event)
    move_waiting_list(event)
    if event.rating != before:
        ingredients_changed(actor, event)


def add_topic(actor: Actor, event: Event, name: str, details: IngredientDetails) -> None:
    ingredients.add_ingredient(actor, event, name, details)
    ingredients_changed(actor, event)


def change_topic(actor: Actor, event: Event, ingredient: Ingredient, details: IngredientDetails) -> None:
    ingredients.change_ingredient(actor, lock(event), ingredient, details)
    ingredients_changed(actor, event)


def remove_topic(actor: Actor, event: Event, ingredient: Ingredient) -> None:
    """Remove a topic. A draft event's open seats lose it too; refuse if any other role holds it."""
    require(actor, lock(event), Staff.ORGANISER)
    parts: list[Role | Piece | Shift] = [
        *session.scalars(sa.select(Role).filter_by(event_id=event.id)),
        *session.scalars(sa.select(Tie).filter_by(event_id=event.id)),
        *session.scalars(sa.select(Page).filter_by(event_id=event.id)),
        *session.scalars(sa.select(Scene).filter_by(event_id=event.id)),
        *session.scalars(sa.select(Shift).filter_by(event_id=event.id)),
    ]
    holders = [part for part in parts if ingredient.topic in map(topic_of, part.content)]
    for part in holders:
        if event.state is not EventState.DRAFT or not isinstance(part, Role) or part.character_id is not None:
            raise Conflict(
                _(
                    "“%(topic)s” is in the content of roles or the story (%(count)s), so players must be asked "
                    "about it. Take it out of those first.",
                    topic=ingredient.name,
                    count=len(holders),
                )
            )
        part.content = {key: level for key, level in part.content.items() if topic_of(key) != ingredient.topic}
    event.ingredients.remove(ingredient)
    session.flush()
    ingredients_changed(actor, event)


def restore_event(actor: Actor, event: Event) -> None:
    """Take an event out of the archive: as played if its XP has been awarded, and otherwise open."""
    if lock(event).state is not EventState.ARCHIVED:
        raise Conflict(_("The event is not archived."))
    closed = session.scalar(sa.select(Closing.closed_at).filter_by(event_id=event.id))
    campaigns.change_state(actor, event, EventState.PLAYED if closed else EventState.OPEN)
    move_waiting_list(event)


def delete_event(actor: Actor, event: Event, typed_slug: str) -> None:
    """Delete an event. Characters stay with the campaign, as do flags and the safety team's cases."""
    require(actor, lock(event), Staff.ORGANISER)
    if typed_slug != event.slug:
        raise Refused(_("That is not this event's short name, “%(slug)s”.", slug=event.slug), field="slug")
    require_deletable(event)
    mail_ids = session.scalars(sa.select(Mail.id).filter_by(event_id=event.id)).all()
    folder, campaign = event.folder, event.campaign
    audit.record("event.deleted", actor.id, campaign_id=event.campaign_id, slug=event.slug)
    leave_website_to_other_runs(event)
    # These refer to roles and ticket types, which would otherwise be deleted from under them.
    for model in (Placement, Registration):
        session.execute(sa.delete(model).filter_by(event_id=event.id))
    session.execute(sa.delete(Event).filter_by(id=event.id))
    shutil.rmtree(folder, ignore_errors=True)
    _drop_if_unused(campaign)
    for mail_id in mail_ids:
        mail.kept_file(mail_id).unlink(missing_ok=True)


def require_deletable(event: Event) -> None:
    if has_rows(sa.select(StripeAccount).filter_by(event_id=event.id)):
        message = _(
            "Remove its Stripe key first, under Payments, so that nobody can still pay for %(event)s.", event=event.name
        )
        raise Conflict(message)


def _drop_if_unused(campaign: Campaign) -> None:
    """A one-off event takes its campaign along, unless that has cases or Genres: then it stays, and is listed."""
    if not campaign.one_off or has_rows(sa.select(Event).filter_by(campaign_id=campaign.id)):
        return
    kept = (Base.metadata.tables[name] for name in ("safety_case", "genre_draft"))
    if any(has_rows(sa.select(table).filter_by(campaign_id=campaign.id)) for table in kept):
        campaign.one_off = False
        return
    portraits.forget_campaign(campaign.id)
    session.execute(sa.delete(Campaign).filter_by(id=campaign.id))


def _expired_kinds(event: Event) -> int:
    return sum(until <= clock.now() for until in (event.health_kept_until, event.calibration_kept_until))
