"""The parts of the rules reference and of a packet that describe the setting, in any game."""

from collections.abc import Iterable
from itertools import accumulate

from rules.pack import GenrePack, LorePage, Passage
from rules.pack_library import base_pack
from rules.views import ReferenceEntry, ReferenceSection
from rules.words import say

WORDS_A_PAGE = 450
LENGTHS = {
    "movie": say("A movie: one game, complete in itself."),
    "mini-series": say("A mini-series: three to six games that lead to an ending."),
    "serial": say("A serial: it runs for as long as people want to play."),
}


def with_background(pack: GenrePack, sections: Iterable[ReferenceSection]) -> tuple[ReferenceSection, ...]:
    """The game's own sections, with the setting's before and after them. Unreleased plot threads are left out."""
    about = [
        ReferenceEntry("audience", say("Who it is for"), pack.audience),
        ReferenceEntry("media-length", say("How long it runs"), LENGTHS.get(pack.media_length or "", "")),
        ReferenceEntry("beyond-human", say("Beyond the human"), pack.beyond_human),
    ]
    everything = (
        ReferenceSection("about", say("About this Genre"), tuple(entry for entry in about if entry.summary)),
        *sections,
        _section("crossovers", say("Crossovers"), pack.crossovers),
        _section("references", say("Reference material"), pack.references),
        _section("plot-threads", say("Plot threads"), (each for each in pack.plot_threads if each.released)),
    )
    return tuple(section for section in everything if section.entries)


def setting_of(pack: GenrePack) -> list[LorePage]:
    """The lore for a packet's setting page: what is marked, or in a pack without marks as much as fits."""
    if (marked := [each for each in pack.lore if each.in_packets]) or pack.own_hints:
        return marked
    standard = {each["id"] for each in base_pack(pack.game).get("lore", ())}
    own = [each for each in pack.lore if each.id not in standard]
    lengths = accumulate(len(each.text.split()) for each in own)
    return [each for each, length in zip(own, lengths, strict=True) if length <= WORDS_A_PAGE]


def secrets_of(pack: GenrePack) -> ReferenceSection:
    """The plot threads that are not released."""
    return _section("secrets", say("For the Director only"), (each for each in pack.plot_threads if not each.released))


def _section(key: str, name: str, passages: Iterable[Passage]) -> ReferenceSection:
    return ReferenceSection(key, name, tuple(ReferenceEntry(each.id, each.title, each.text) for each in passages))
