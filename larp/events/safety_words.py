"""The words and signals that stop or check a scene at an event. Packets and each player's own page show them."""

import enum
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import rules
from larp import audit
from larp.accounts.models import Actor
from larp.database import lock
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _en
from larp.foundation.languages import (
    in_language,
    translate_stored,
)
from larp.foundation.text import fold, one_line

MOST_SAFETY_WORDS = 12
LONGEST_SAFETY_WORD = 60
LONGEST_MEANING = 400


class Delivery(enum.StrEnum):
    SPOKEN = "spoken"
    SIGNAL = "signal"


@dataclass(frozen=True)
class SafetyWord:
    name: str
    meaning: str
    delivery: Delivery = Delivery.SPOKEN

    @property
    def title(self) -> str:
        return _("“%(words)s”", words=self.name) if self.delivery is Delivery.SPOKEN else self.name


def safety_words_of(event: Event) -> list[SafetyWord]:
    """The event's own, or else its game's. There is at least one, and the first is the one that stops a scene."""
    return [
        SafetyWord(
            each.name if each.delivery is Delivery.SPOKEN else translate_stored(each.name),
            translate_stored(each.meaning),
            each.delivery,
        )
        for each in _as_stored(event)
    ]


def _as_stored(event: Event) -> list[SafetyWord]:
    if event.safety_words is None:
        return usual_safety_words(event)
    return [SafetyWord(each["name"], each["meaning"], Delivery(each["delivery"])) for each in event.safety_words]


def usual_safety_words(event: Event) -> list[SafetyWord]:
    """Its game's, as they would be stored. Everyone must call out the same words, so those are in its language."""
    with in_language(event.language):
        return _of_game(event.genre)


def _of_game(genre: rules.Genre) -> list[SafetyWord]:
    if genre.safety_convention == "film-set":
        return [
            SafetyWord(
                _("That's not in my contract"),
                _en("Say it when a scene goes somewhere that you do not want. It changes course, and nobody asks why."),
            ),
            SafetyWord(
                _("Cut! I have notes"),
                _en("Say it to pause the scene and talk as players: to check on someone, or to offer an idea."),
            ),
        ]
    return [
        SafetyWord(_("Cut"), _en("Play stops at once, for everyone who hears it. Nobody asks why.")),
        SafetyWord(_("Brake"), _en("Play goes on, but more gently. Step back, and leave the speaker a way out.")),
        SafetyWord(
            _en("The OK sign"),
            _en("Show it to ask whether a player is all right. Anything but a thumb up means no: pause, and help."),
            Delivery.SIGNAL,
        ),
        SafetyWord(
            _en("A hand shading the eyes"),
            _en("This player is leaving the scene. Let them go, and play on."),
            Delivery.SIGNAL,
        ),
    ]


def save_safety_words(actor: Actor, event: Event, words: Sequence[SafetyWord]) -> bool:
    """Replace the event's list, and say whether that changed it. A change makes printed safety pages stale."""
    require(actor, lock(event), Staff.ORGANISER)
    words = [replace(each, name=one_line(each.name).strip('"“”„«» '), meaning=one_line(each.meaning)) for each in words]
    _check(words)
    if words == _as_stored(event):
        return False
    event.safety_words = None if words == usual_safety_words(event) else list(map(asdict, words))
    audit.record("event.safety-words", actor.id, event_id=event.id)
    return True


def _check(words: Sequence[SafetyWord]) -> None:
    if not words:
        raise Refused(_("Keep at least one: players need a way to stop a scene."))
    if len(words) > MOST_SAFETY_WORDS:
        raise Refused(_("An event has up to %(most)s safety words and signals.", most=MOST_SAFETY_WORDS))
    for index, each in enumerate(words):
        if not each.name:
            raise Refused(_("“%(meaning)s” needs its word or signal. To remove it, empty both.", meaning=each.meaning))
        if not each.meaning:
            raise Refused(_("Say what “%(name)s” means. To remove it, empty both.", name=each.name))
        if len(each.name) > LONGEST_SAFETY_WORD or len(each.meaning) > LONGEST_MEANING:
            raise Refused(_("“%(name)s” or its meaning is too long to print.", name=each.name[:LONGEST_SAFETY_WORD]))
        if any(fold(each.name) == fold(earlier.name) for earlier in words[:index]):
            raise Refused(_("“%(name)s” is there twice. Keep one.", name=each.name))
