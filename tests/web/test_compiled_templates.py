import shutil
import tempfile

import jinja2
import pytest

from larp.web.kit.compiled_templates import compiled_templates


@pytest.fixture
def render(tmp_path, monkeypatch):
    """render(source) is what a new process would make of a template, with its own temporary folder."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    cache = compiled_templates()
    return lambda source: (
        jinja2.Environment(loader=jinja2.DictLoader({"page": source}), bytecode_cache=cache)
        .get_template("page")
        .render()
    )


def test_a_changed_template_is_compiled_again(render, tmp_path):
    assert [render("{{ 1 + 1 }}"), render("{{ 1 + 2 }}")] == ["2", "3"]
    assert len(list(tmp_path.glob("*/dramatis-*"))) == 1


def test_a_file_cut_short_or_a_folder_swept_away_costs_no_page(render, tmp_path):
    render("Salve")
    [file] = tmp_path.glob("*/dramatis-*")
    whole = file.read_bytes()
    for length in range(0, len(whole), 7):
        file.write_bytes(whole[:length])
        assert render("Salve") == "Salve"
    shutil.rmtree(file.parent)
    assert render("Salve") == "Salve"
