"""Where a prop's label leads, and what someone is asked to bring."""

from markupsafe import Markup

from larp.casting.content import topic_names
from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.events.rights import roles_of
from larp.props import inventory, labels
from larp.registration.models import Registration
from larp.web.kit.access import public
from larp.web.kit.identity import me, viewer
from larp.web.kit.pages import Response, fragment, page, pages

blueprint = pages("prop_label")


def card(registration: Registration) -> Markup | None:
    props = inventory.brought_by(me(), registration)
    return fragment("props/_card.html", props=props) if props else None


@blueprint.get(f"{labels.PATH}<prop_token>")
@public
def show(prop_token: str) -> Response:
    """To anyone who is not at the event, a real label and a made-up one look the same."""
    account = viewer()
    if account is None or (scanned := labels.scan(account, prop_token)) is None:
        return page("props/label_public.html")
    event, prop, roles = scanned.event, scanned.prop, roles_of(account, scanned.event)
    listed = [] if roles.isdisjoint(WRITERS) else inventory.list_props(account, event)
    return page(
        "props/label.html",
        scanned=scanned,
        bringer=inventory.possible_bringers(event).get(prop.bringer_id or 0) if scanned.is_staff else None,
        listed=next((each for each in listed if each.prop is prop), None),
        may_edit=not roles.isdisjoint(DIRECTING),
        topics=topic_names(event),
    )
