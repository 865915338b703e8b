import pypdfium2

from larp.foundation.database import session
from larp.printing.staleness import box_of
from tests.support import make
from tests.support.printing import placed, texts_of


def test_the_command_writes_the_cast_in_one_private_file_and_nothing_else(larp, tmp_path):
    event = make.event()
    cast = {placed(event, name).registration_id for name in ("Zoe Adler", "Ben Okoro")}
    make.registration(event, "Not Cast")
    session.commit()

    result = larp("packets", "--event", event.slug, "--out", "box.pdf", "--paper", "letter", cwd=tmp_path)

    pdf = pypdfium2.PdfDocument(tmp_path / "box.pdf")
    texts = texts_of(pdf)
    assert result.stdout == f"box.pdf: 2 packets, {len(pdf)} pages. Print on both sides.\n"
    assert "Ben Okoro" in texts[0]
    assert "Zoe Adler" in texts[-1]
    assert "Not Cast" not in " ".join(texts)
    assert pdf[0].get_size() == (612, 792)
    assert [(path.name, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [("box.pdf", 0o600)]
    assert box_of(event).printed == cast
    assert not event.folder.exists()
