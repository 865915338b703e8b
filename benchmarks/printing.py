"""``larp packets`` for the whole cast, with its typesetter."""

from collections.abc import Iterator

import pypdfium2
import sqlalchemy as sa

from benchmarks.figures import Figure
from benchmarks.stage import SLUG, Stage
from larp.characters.models import Character
from larp.foundation.database import session

PAGE_BUDGET = 7


def measure(stage: Stage) -> Iterator[Figure]:
    with stage.backstage():
        # Each its own, so that the typesetter can reuse none.
        for each in session.scalars(sa.select(Character)):
            each.backstory = f"You came to Rome {each.id} days ago, with a debt and a letter for a dead man. " * 6
    out = stage.folder / "packets.pdf"
    command = stage.larp("packets", "--event", SLUG, "--out", out)
    pages = len(pypdfium2.PdfDocument(out))
    yield command.figure("`larp packets`")
    yield Figure("Pages printed", pages, "")
    yield Figure("A printed page, start-up included", command.seconds * 1000 / pages, "ms", PAGE_BUDGET)
