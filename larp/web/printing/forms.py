from wtforms import BooleanField, RadioField, SelectField

from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.printing.models import Paper
from larp.printing.selection import PrintFilter, PrintOrder, Selection, faction_names
from larp.web.kit.fields import CheckboxesField, Form, TextField, choices

PAPERS = choices({paper.value: paper.label for paper in Paper})


class SelectionForm(Form):
    """Every field has a default, so that a lone button can post it."""

    which = RadioField(
        _l("Whose"),
        default=PrintFilter.ALL.value,
        choices=choices(
            {
                PrintFilter.ALL.value: _l("Everyone"),
                PrintFilter.STALE.value: _l("Out of date"),
                PrintFilter.UNPRINTED.value: _l("Not yet printed"),
                PrintFilter.DUE.value: _l("Out of date or not yet printed"),
            }
        ),
    )
    faction = SelectField(_l("Faction"), default="")
    search = TextField(_l("Player's name"), description=_l("All or part of it. Leave it empty for everyone."))
    order = RadioField(
        _l("Sort by"),
        default=PrintOrder.NAME.value,
        choices=choices({PrintOrder.NAME.value: _l("Player's name"), PrintOrder.FACTION.value: _l("Faction")}),
    )
    paper = RadioField(_l("Paper"), choices=PAPERS)

    def offer_factions(self, event: Event) -> None:
        self.faction.choices = choices({"": _("All factions"), **faction_names(event)})

    def selection(self) -> Selection:
        return Selection(PrintFilter(self.which.data), PrintOrder(self.order.data), self.faction.data, self.search.data)


class SetupForm(Form):
    parts = CheckboxesField(
        _l("Sections"),
        description=_l("Every packet has a cover, with the names and the code."),
    )
    paper = RadioField(_l("Paper"), choices=PAPERS)
    released = BooleanField(
        _l("Players can download their own packet"), description=_l("It appears on each player's page for the event.")
    )
