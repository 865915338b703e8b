"""What the builder's pages show of a half-made sheet. Every judgement in it is the rules'."""

from dataclasses import dataclass
from functools import cached_property

import rules
from larp.accounts.models import Actor
from larp.characters import drafts, reviews
from larp.characters.access import plays
from larp.characters.draft_models import DraftStage
from larp.characters.game_parts import builder_of
from larp.characters.models import Character
from larp.characters.sheet_changes import SheetChange
from larp.database import Json
from larp.foundation.i18n import _

STORY, FINISH = "story", "finish"


@dataclass(frozen=True)
class ChosenPurchase:
    """A purchase on the sheet, with its questions and what is wrong with it."""

    purchase: Json
    name: str
    summary: str
    price: rules.Price | None
    fields: tuple[rules.SheetField, ...]
    problems: list[rules.RuleProblem]


class DraftView:
    def __init__(self, actor: Actor, character: Character) -> None:
        self.character = character
        self.genre = character.genre
        self.draft = drafts.saved_draft(actor, character)
        self.builder = builder_of(self.genre)
        self.creation = drafts.choices_in(character, self.draft)
        self.closed = drafts.why_closed(actor, character)
        self.own = plays(actor, character)
        self.submitted = self.draft is not None and self.draft.stage is DraftStage.SUBMITTED
        self.name: str = self.creation.get("name") or _("A new character")
        self.story = self.draft.story if self.draft else character.backstory

    @cached_property
    def verdict(self) -> rules.CreationVerdict:
        return self.genre.judge_creation(self.creation)

    @cached_property
    def imported(self) -> rules.FileReport | None:
        return reviews.replay_imported_history(self.draft) if self.draft and self.draft.history else None

    @cached_property
    def sheet(self) -> rules.Sheet:
        return (self.imported and self.imported.sheet) or self.genre.start(self.creation)

    @cached_property
    def view(self) -> rules.SheetView:
        return self.genre.view(self.sheet)

    @cached_property
    def changes(self) -> list[SheetChange]:
        return reviews.changes_in(self.character, self.creation)

    @cached_property
    def refund(self) -> int:
        return reviews.refund_for(self.character, self.creation)

    @cached_property
    def fixed(self) -> tuple[str, ...]:
        return drafts.fixed_choices(self.character)

    @cached_property
    def steps(self) -> tuple[rules.BuilderStep, ...]:
        return (
            *self.builder.steps(self.creation),
            rules.BuilderStep(STORY, _("Story and portrait"), _("Both are optional. The staff can see them."), ()),
            rules.BuilderStep(FINISH, _("Finish"), _("Read it through. Any step can still be changed."), ()),
        )

    def step(self, wanted: str | None) -> rules.BuilderStep:
        return next((step for step in self.steps if step.id == wanted), self.steps[0])

    def problems_of(self, step: rules.BuilderStep) -> list[rules.RuleProblem]:
        """Those that would go if this step were left blank."""
        keys = {field.key.partition(".")[0] for field in step.fields}
        return self._absent_from({key: value for key, value in self.creation.items() if key not in keys})

    def offers(self, field: rules.SheetField) -> list[rules.Offer]:
        return [offer for offer in self.builder.offers(self.creation) if offer.field == field.key]

    def chosen(self, field: rules.SheetField, offers: list[rules.Offer]) -> list[ChosenPurchase]:
        purchases = purchases_in(self.creation, field)
        return [
            ChosenPurchase(
                purchase,
                price.name if (price := self._price(field, place)) else self.genre.describe(purchase),
                next((offer.summary for offer in offers if offer.purchase.items() <= purchase.items()), ""),
                price,
                self.genre.purchase_fields(purchase, self.sheet),
                self._absent_from(with_purchases(self.creation, field, purchases[:place] + purchases[place + 1 :])),
            )
            for place, purchase in enumerate(purchases)
        ]

    def _price(self, field: rules.SheetField, place: int) -> rules.Price | None:
        return self.verdict.prices[place] if field.kind == "purchases" else None

    def _absent_from(self, other: Json) -> list[rules.RuleProblem]:
        if self.verdict.legal:
            return []
        remaining = self.genre.judge_creation(other).problems
        return [problem for problem in self.verdict.problems if problem not in remaining]


def shopping_field(step: rules.BuilderStep) -> rules.SheetField | None:
    return next((field for field in step.fields if field.kind in ("purchase", "purchases")), None)


def purchases_in(creation: Json, field: rules.SheetField) -> list[Json]:
    held = creation.get(field.key) or []
    return [held] if isinstance(held, dict) else held


def with_purchases(creation: Json, field: rules.SheetField, purchases: list[Json]) -> Json:
    """The creation with these purchases in a field. One that takes a single purchase keeps the newest."""
    rest = {key: value for key, value in creation.items() if key != field.key}
    if not purchases:
        return rest
    return rest | {field.key: purchases if field.kind == "purchases" else purchases[-1]}
