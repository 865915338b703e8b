"""What casting sends by mail. No mail says why anyone moved, or whose limit or flag was behind it."""

from collections.abc import Collection

from larp.accounts.writing_to import writing_to
from larp.casting import content
from larp.casting.cast_changes import CastChange
from larp.casting.models import Placement
from larp.casting.snapshot import Snapshot
from larp.events.models import Event, Staff
from larp.events.rights import accounts_with_role
from larp.foundation.i18n import _
from larp.mail.models import Mail
from larp.registration.models import Registration
from rules.words import labelled


def mail_about(registration: Registration, snapshot: Snapshot, change: CastChange, placement: Placement | None) -> Mail:
    event = registration.event
    with writing_to(registration.account, event) as reader:
        subject, lines = _news(snapshot, change, placement)
        return reader.draft(labelled(event.name, subject), *lines, event.url("/me"))


def _news(snapshot: Snapshot, change: CastChange, placement: Placement | None) -> tuple[str, list[str]]:
    if change.new_role is None or placement is None:
        subject = _("You have no role for now")
        lines = [_("The cast has changed. You keep your place, and the casters are looking for a role for you.")]
    elif not change.moves:
        subject = _("Your character's ties have changed")
        lines = [_("You keep your role. Someone tied to it has joined, left or changed.")]
    else:
        part = snapshot.parts[change.new_role]
        subject = _("You have a new role") if change.old_role else _("You have a role")
        topics = "; ".join(content.describe_content(part.content, snapshot.topics))
        lines = [
            _("You play %(name)s. %(kind)s", name=placement.character.name, kind=part.kind).strip(),
            _("The role's content: %(topics)s.", topics=topics) if topics else _("The role has no content of its own."),
            _("Accept it, or ask for another. You do not have to say why."),
        ]
    return subject, lines


def tell_casters(event: Event, news: str, *, but_not: Collection[int] = (), path: str = "/casting") -> None:
    """Mail the casters, apart from ``but_not`` unless no other caster is left. The mail gives no reason."""
    casters = accounts_with_role(event, Staff.CASTER)
    for caster in [each for each in casters if each.id not in but_not] or casters:
        # It names no event, or the event's mail log would show organisers when limits change and who was left out.
        with writing_to(caster) as reader:
            reader.send(_("%(event)s: the cast needs a look", event=event.name), news, event.url(path))
