import pypdfium2
from click.testing import CliRunner

from larp.cli.packets import packets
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


def test_the_command_refuses_plainly_and_writes_nothing(app, environment, tmp_path):
    empty, cast = make.event(), make.event()
    placed(cast)
    session.commit()
    (tmp_path / "a-file").touch()

    for slug, out, more, cause in (
        (empty.slug, "box.pdf", [], "no published cast"),
        ("no-such-event", "box.pdf", [], "no-such-event"),
        (cast.slug, "box.docx", [], "must end in .pdf"),
        (cast.slug, "a-file/box.pdf", [], "a-file/box.pdf could not be written"),
        (cast.slug, "box.pdf", ["--faction", "goths"], "no faction “goths”"),
    ):
        result = CliRunner(env=environment).invoke(packets, ["--event", slug, "--out", str(tmp_path / out), *more])
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a-file"]
