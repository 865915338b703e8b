"""The parts of the public reference that tell of the Genre itself, in either game."""

from collections.abc import Iterable

from rules.pack import Pack, Passage
from rules.views import ReferenceEntry, ReferenceSection

LENGTHS = {
    "movie": "A movie: one game, complete in itself.",
    "mini-series": "A mini-series: three to six games that lead to an ending.",
    "serial": "A serial: it runs for as long as people want to play.",
}


def with_background(pack: Pack, sections: Iterable[ReferenceSection]) -> tuple[ReferenceSection, ...]:
    """A game's own sections, among these. A plot thread that is not released is in none."""
    about = [
        ReferenceEntry("audience", "Who it is for", pack.audience),
        ReferenceEntry("media-length", "How long it runs", LENGTHS.get(pack.media_length or "", "")),
        ReferenceEntry("beyond-human", "Beyond the human", pack.beyond_human),
    ]
    everything = (
        ReferenceSection("about", "About this Genre", tuple(entry for entry in about if entry.summary)),
        *sections,
        _section("crossovers", "Crossovers", pack.crossovers),
        _section("references", "Reference material", pack.references),
        _section("plot-threads", "Plot threads", (each for each in pack.plot_threads if each.released)),
    )
    return tuple(section for section in everything if section.entries)


def _section(key: str, name: str, passages: Iterable[Passage]) -> ReferenceSection:
    return ReferenceSection(key, name, tuple(ReferenceEntry(each.id, each.title, each.text) for each in passages))
