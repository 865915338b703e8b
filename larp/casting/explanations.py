"""The solver's findings in sentences for casters, who learn nothing of a flag but that something is not allowed."""

from collections.abc import Iterable, Mapping

from larp.casting import solver
from larp.casting.faction_balance import with_maximums
from larp.casting.snapshot import Cast, Snapshot, archetype_id, as_text, faction_id
from larp.casting.solver import Reason, ReasonKind
from larp.events.game_words import kind_words
from larp.foundation.i18n import _


def describe_reasons(snapshot: Snapshot, reasons: Iterable[Reason]) -> list[str]:
    """Put the solver's reasons in sentences, each once, so that not even the number of flags shows."""
    names = solver.DisplayNames(
        players={str(id_): entrant.name for id_, entrant in snapshot.entrants.items()},
        roles={str(id_): part.title for id_, part in snapshot.parts.items()},
        factions={faction_id(each.id): each.name for each in snapshot.genre.factions},
        archetypes={archetype_id(each.id): each.name for each in snapshot.genre.archetypes},
        topics=snapshot.topics,
        archetype_word=kind_words(snapshot.genre).one,
    )
    return list(dict.fromkeys(_sentence(snapshot, reason.for_casters(), names) for reason in reasons))


def why_uncast(snapshot: Snapshot, problem: solver.CastingProblem, cast: Cast, player: int) -> list[str]:
    """Say why the player has no role, and the nearest fix."""
    return describe_explanation(snapshot, solver.why_uncast(problem, as_text(cast), str(player)))


def why_not_first_wish(
    snapshot: Snapshot, problem: solver.CastingProblem, cast: Cast, player: int, maximums: Mapping[str, int]
) -> list[str]:
    """Say why the player lacks their first wish, if they do. ``maximums`` are the solver's automatic ones."""
    why = solver.why_not_first_wish(with_maximums(problem, maximums), as_text(cast), str(player))
    if why is None:
        return []
    capped = set(map(faction_id, maximums))
    automatic = any(each.kind is ReasonKind.OVER_QUOTA and each.faction in capped for each in why.obstacles)
    note = _("That maximum is automatic, to keep the factions in balance. Set your own under Quotas.")
    return describe_explanation(snapshot, why) + [note] * automatic


def describe_explanation(snapshot: Snapshot, explanation: solver.Explanation) -> list[str]:
    # The safety team's choice of who stays is a lock to the solver, and no caster's to undo.
    held = any(fix.kind is ReasonKind.UNLOCK and int(fix.players[0]) in snapshot.stayers for fix in explanation.fixes)
    return describe_reasons(
        snapshot, (explanation.reason, *explanation.obstacles, *(() if held else explanation.fixes))
    )


def _sentence(snapshot: Snapshot, reason: Reason, names: solver.DisplayNames) -> str:
    if reason.kind is ReasonKind.UNKNOWN_PLAYER:
        return _("Someone in this trial cast no longer has a player's place.")
    if reason.kind is ReasonKind.WITH_FRIEND:
        return _("A wish to play together keeps them in this faction.")
    entrant = snapshot.entrants.get(int(reason.players[0])) if reason.players else None
    if entrant and reason.kind is ReasonKind.LOCK and entrant.id in snapshot.stayers:
        return Reason(ReasonKind.NOT_ALLOWED).sentence()
    if entrant and entrant.brought and reason.kind is ReasonKind.NEVER:
        own = snapshot.own_roles.get(entrant.id)
        if reason.role != str(own):
            return _(
                "%(player)s returns as %(character)s, and can take only that character's role.",
                player=entrant.name,
                character=entrant.brought.name,
            )
    return reason.sentence(names)
