import io

import docx
import pytest
from PIL import Image

from larp.casting import role_fields
from larp.foundation.errors import Refused
from tests.support import make
from tests.support.role_files import blocking, imported, planned, told

ONE_FILE = """
# The Borrowed Knife
Written for the spring.

## Introduction
The Consul did it.

## Plebeians

### 1. Livia Crispa
**Archetype:** Artisan
**Need:** essential
**Romance:** 2
Teaser: A baker.
You bake for the *whole* street.
Remember: they owe you.
<!-- Ask Ben. -->

#### Secrets
You water the flour.

**GM notes:** She dies on Sunday.

#### Relationships
- **Gaius Varro**: He sold you the chalk.

### Gaius Varro
| | |
|---|---|
| Archetype | Merchant |
| Costume | Tunic |

#### Background
You sell oil.

##### The war
You ran.

#### What really happened
##### Secrets
He fought.
"""


@pytest.fixture
def event(app):
    return make.event()


def word(*paragraphs):
    """Each is a style and a text, a table's rows, or a picture."""
    document, out = docx.Document(), io.BytesIO()
    for each in paragraphs:
        if isinstance(each, Image.Image):
            each.save(picture := io.BytesIO(), "PNG")
            document.add_picture(picture)
        elif isinstance(each, list):
            table = document.add_table(len(each), len(each[0]))
            for row, texts in zip(table.rows, each, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif each[0] == "Bold":
            document.add_paragraph().add_run(each[1]).bold = True
        else:
            document.add_paragraph(each[1], each[0])
    document.save(out)
    return out.getvalue()


def stories(found):
    return {name: (each.backstory, each.secrets) for name, each in found.items()}


def test_one_markdown_file_has_a_heading_a_role(event):
    files = {"knife.md": ONE_FILE}
    assert [each.column for each in planned(event, files).problems] == ["The Borrowed Knife", "Introduction"]
    found = imported(event, files)
    assert stories(found) == {
        "Livia Crispa": ("You bake for the *whole* street.\nRemember: they owe you.", "You water the flour."),
        "Gaius Varro": ("You sell oil.\n\n### The war\nYou ran.", ""),
    }
    livia, gaius = found.values()
    assert (livia.faction, livia.archetype, livia.need, livia.teaser) == (
        "plebeians",
        "artisan",
        "essential",
        "A baker.",
    )
    assert (livia.content, livia.fields) == ({"romance": 2}, {"GM notes": "She dies on Sunday."})
    assert (gaius.archetype, gaius.fields["Costume"]) == ("merchant", "Tunic")
    assert told(event) == {("Livia Crispa", "Gaius Varro"): "He sold you the chalk."}
    assert [each.title for each in role_fields.fields_of(event) if each.for_player] == ["Costume"]
    assert planned(event, files).ties == []


@pytest.mark.parametrize(
    "text",
    [
        "# Livia\nBakes.\n## Secrets\nChalk.\n# Otho\nFishes.\n## Secrets\nNets.",
        "# Our roles\r\n## Livia\r\nBakes.\r\n\r\nSecrets: Chalk.\r\n## Otho\r\nFishes.\r\n\r\nSecrets: Nets.",
        "# Livia\n# Backstory\nBakes.\n# Secrets\nChalk.\n# Otho\n# Backstory\nFishes.\n# Secrets\nNets.",
        "Livia\n=====\nBakes.\n\n**Secrets**\n\nChalk.\n\n---\n\nOtho\n====\nFishes.\n\nSecret:\nNets.",
        "**Livia**\n\nBakes.\n\n**Secrets:** Chalk.\n\n**Otho**\n\nFishes.\n\n**Secrets:** Nets.",
        "Name: Livia\nBackstory: Bakes.\nSecrets: Chalk.\n---\nName: Otho\nBackstory: Fishes.\nSecrets: Nets.",
        "| Name | Story | Secret |\n|---|---|---|\n| Livia | Bakes. | Chalk. |\n| **Otho** | Fishes. | Nets. |",
        "# Livia\nBakes.\n## Secrets\nChalk.\n# Otho\nFishes.\n## Secrets\nNets.\n# Secrets\nEveryone's.",
    ],
)
def test_roles_are_told_apart_however_a_document_is_laid_out(event, text):
    assert stories(imported(event, {"all.md": text})) == {"Livia": ("Bakes.", "Chalk."), "Otho": ("Fishes.", "Nets.")}


def test_a_file_a_role_is_named_by_its_heading_its_label_its_first_line_or_itself(event):
    files = {
        "a.md": "# Livia\nBakes.\n## Ties\n### Otho\nYour brother.",
        "b.md": '---\nname: "Otho"\nfaction: Liberti\n---\nFishes.',
        "c.txt": "Nerva\n\nSails.",
        "04_gaius-varro.md": "## Backstory\nSells oil.",
    }
    found = imported(event, files)
    assert {name: each.backstory for name, each in found.items()} == {
        "Livia": "Bakes.",
        "Otho": "Fishes.",
        "Nerva": "Sails.",
        "Gaius Varro": "Sells oil.",
    }
    assert told(event) == {("Livia", "Otho"): "Your brother."}
    assert imported(event, {"b.md": "# Otho\nRows."})["Otho"].faction == "liberti"
    assert told(event) == {("Livia", "Otho"): "Your brother."}


def test_a_heading_that_could_be_a_title_or_a_role_can_be_answered_either_way(event):
    files = {"draft.md": "# Spring\n## Livia\nBakes.\n## Otho\nFishes."}
    assert list(planned(event, files).names.values()) == ["Livia", "Otho"]
    assert list(planned(event, files, answers={"Spring": "role"}).names.values()) == ["Spring"]


def test_two_roles_that_have_run_together_stop_the_import(event):
    text = "Livia\n\nFaction: Liberti\nSecrets: Chalk.\n\nOtho\n\nFaction: Liberti\nSecrets: Nets."
    assert "run together" in blocking(planned(event, {"all.md": text}))


@pytest.mark.slow
def test_word_documents_keep_their_headings_lists_and_tables(event):
    both = word(
        ("Title", "The Borrowed Knife"),
        ("Heading 1", "Livia"),
        [("Faction", "Plebeians"), ("Archetype", "Artisan")],
        ("Normal", "Bakes 2*2 loaves."),
        Image.new("RGB", (4, 4)),
        ("Heading 2", "Secrets"),
        ("List Bullet", "Chalk."),
        ("List Bullet", "Water."),
        ("Heading 1", "Otho"),
        ("Normal", "Fishes."),
        ("Heading 2", "Relations"),
        [("Name", "Relationship"), ("Livia", "Your sister."), ("Nerva", "A rival.")],
    )
    one = word(("Bold", "Nerva"), ("Normal", "Sails."), ("Bold", "Secrets"), ("Normal", "Smuggles."))
    files = {"both.docx": both, "one.docx": one}
    assert planned(event, files).columns.table.notes == ("both.docx: 1 picture is left out.",)
    found = imported(event, files)
    assert stories(found) == {
        "Livia": ("Bakes 2\\*2 loaves.", "- Chalk.\n- Water."),
        "Otho": ("Fishes.", ""),
        "Nerva": ("Sails.", "Smuggles."),
    }
    assert (found["Livia"].faction, found["Livia"].archetype) == ("plebeians", "artisan")
    assert told(event) == {("Otho", "Livia"): "Your sister.", ("Otho", "Nerva"): "A rival."}


def test_a_document_that_cannot_be_read_is_refused_by_name(event):
    causes = {
        "empty.md": (b"\n", "gives no role"),
        "cut.docx": (word(("Normal", "Bakes."))[:-300], "damaged"),
        "old.doc": (b"\xd0\xcf\x11\xe0", "Save it as Word"),
    }
    for name, (content, cause) in causes.items():
        with pytest.raises(Refused, match=f"^{name}: .*{cause}"):
            planned(event, {"good.md": "# Livia\nBakes.", name: content})
    assert "b.md, Livia, Name: a.md is the same role" in blocking(
        planned(event, dict.fromkeys(("a.md", "b.md"), "# Livia"))
    )


@pytest.mark.parametrize(
    "below", ["### The truth\n", "**What nobody knows**\n", "**The twist:** ", "What you know: The mill.\n\n"]
)
def test_a_teaser_ends_at_the_next_heading_or_label(event, below):
    text = f"# Livia\nFaction: Plebeians\n\n## Teaser\nA baker.\n\nShe is loved.\n\n{below}It is chalk.\n"
    (livia,) = imported(event, {"livia.md": text}).values()
    assert livia.teaser == "A baker.\n\nShe is loved."
    assert "It is chalk." in [livia.backstory, *livia.fields.values()]


@pytest.mark.parametrize(
    "title",
    ["Ties (hidden from player)", "Secrets (the player doesn't know)", "Backstory (do not print)", "Teaser (secret)"],
)
def test_a_title_that_keeps_its_text_from_the_player_makes_a_field_for_staff(event, title):
    text = "Varro | He is your father."
    sheet = f"Name,Secrets (hidden from other players),{title}\nLivia,Chalk.,{text}\nVarro,,\n"
    livia = imported(event, sheet)["Livia"]
    assert (livia.teaser, livia.backstory, livia.secrets, livia.fields) == ("", "", "Chalk.", {title: text})
    assert ([each.for_player for each in role_fields.fields_of(event)], told(event)) == ([False], {})
