import pypdfium2
from click.testing import CliRunner

from larp.cli.packets import packets
from larp.database import session
from larp.printing.staleness import packet_status
from tests.support import make
from tests.support.printing import damage_portrait, placed, texts_of
from tests.support.servers import eventually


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
    assert packet_status(event).printed == cast
    assert not any(path.is_file() for path in event.folder.rglob("*"))


def test_a_killed_command_leaves_nothing_beside_its_output(larp, tmp_path):
    event = make.event()
    for _ in range(8):
        placed(event)
    session.commit()
    process = larp.start("packets", "--event", event.slug, "--out", tmp_path / "box.pdf")
    eventually(lambda: any(event.folder.glob("print/working-*/*.pdf")) or process.poll() is not None)
    process.kill()
    assert process.wait() != 0
    assert list(tmp_path.iterdir()) == []


def test_the_command_prints_the_rest_and_names_whoever_it_could_not(app, environment, tmp_path):
    event = make.event()
    placed(event, "Ada Quill")
    damage_portrait(placed(event, "Ben Okoro").character)
    session.commit()
    result = CliRunner(env=environment).invoke(packets, ["--event", event.slug, "--out", str(tmp_path / "box.pdf")])
    assert (result.exit_code, "1 packet," in result.stdout, "Ben Okoro" in result.stderr) == (1, True, True)
    assert "Ada Quill" in texts_of(pypdfium2.PdfDocument(tmp_path / "box.pdf"))[0]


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
