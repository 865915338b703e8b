"""The fields in which a player ranks roles, Archetypes or factions, and the sign-up step that ranks roles."""

from collections.abc import Iterable

from markupsafe import Markup
from wtforms import Field, SelectField

from larp.casting import content, preferences
from larp.casting.preferences import LOWEST_RANK, NO_WISH, REFUSED, Ranks
from larp.casting.role_summaries import RoleSummary, summarise_roles
from larp.events.models import Event
from larp.events.own_words import own_words
from larp.foundation.i18n import _
from larp.registration.models import Registration
from larp.registration.standard_form import role_question
from larp.web.casting.forms import form_of
from larp.web.kit.fields import Form, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import fragment


class RolesStep:
    """It follows the player's limits, so that nobody reads the teaser of a role that is past them."""

    def __init__(self, registration: Registration) -> None:
        self.registration, self.title = (
            registration,
            own_words(registration.event, role_question(registration.event).title),
        )
        fitting, beyond = preferences.roles_within_limits(me(), registration)
        self.parts, self.hidden = _with_teasers(fitting), len(_with_teasers(beyond))
        self.form = role_ranks_form(self.parts, preferences.ranks_of(registration)[0])

    def fields(self) -> Markup:
        return _teasers(self.registration.event, self.parts, self.form, self.hidden)

    def save(self) -> None:
        stored = preferences.ranks_of(self.registration)[0]
        ranks = {key: rank for key, rank in ranks_in(self.form, "role").items() if rank != stored.get(key, NO_WISH)}
        if ranks:
            preferences.rank_roles(me(), self.registration, ranks)


def preview_roles_step(event: Event) -> Markup | None:
    """The step as someone with no limits would see it. None if the form has no such step."""
    if not role_question(event).asked or not (parts := _with_teasers(summarise_roles(event).values())):
        return None
    return _teasers(event, parts, role_ranks_form(parts, {}), 0)


def role_ranks_form(parts: Iterable[RoleSummary], ranks: Ranks) -> Form:
    return form_of(rank_fields("role", ((str(part.id), part.title) for part in parts), ranks, LOWEST_RANK))


def rank_fields(kind: str, options: Iterable[tuple[str, str]], ranks: Ranks, lowest: int) -> dict[str, Field]:
    places = {rank: _("Wish %(rank)s", rank=rank) for rank in range(1, lowest + 1)}
    wishes = choices({NO_WISH: _("No preference")} | places | {REFUSED: _("Never")})
    return {
        f"{kind}:{key}": SelectField(name, choices=wishes, coerce=int, default=ranks.get(key, NO_WISH))
        for key, name in options
    }


def ranks_in(form: Form, kind: str) -> Ranks:
    return {field.name.partition(":")[2]: field.data for field in form if field.name.startswith(f"{kind}:")}


def _with_teasers(parts: Iterable[RoleSummary]) -> list[RoleSummary]:
    return [part for part in parts if part.teaser and part.seats != 0]


def _teasers(event: Event, parts: list[RoleSummary], form: Form, hidden: int) -> Markup:
    context = {"question": role_question(event), "topics": content.topic_names(event, for_players=True)}
    return fragment("registration/_roles.html", parts=parts, form=form, hidden=hidden, **context)
