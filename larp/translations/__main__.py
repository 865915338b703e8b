"""``make translations``: update every catalogue from the source, start any that are named, and list what is to do."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from larp.foundation.catalogues import CATALOGUE, MODEL_TRANSLATED, TRANSLATIONS
from larp.foundation.languages import offered_languages
from larp.translations.checking import find_faults
from larp.translations.extracting import extract_messages

FAULTS_SHOWN = 20
HEADER = f"{MODEL_TRANSLATED} Remove this line once someone who speaks the language has checked it all."


def update_catalogue(file: Path, code: str, template: Catalog) -> Catalog:
    if file.exists():
        with file.open("rb") as source:
            catalogue = read_po(source, locale=code)
    else:
        catalogue = Catalog(code, header_comment=HEADER, project="Dramatis", version="", fuzzy=False)
    catalogue.update(template, update_creation_date=False)
    return catalogue


def write_catalogue(file: Path, catalogue: Catalog) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as target:
        write_po(target, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def main(codes: list[str]) -> None:
    template = extract_messages()
    print(f"{len(template)} messages")
    for code in codes or offered_languages()[1:]:
        file = TRANSLATIONS / code / CATALOGUE
        catalogue = update_catalogue(file, code, template)
        write_catalogue(file, catalogue)
        faults = list(find_faults(catalogue, template))
        print(f"{code}: {len(faults)} to do", *faults[:FAULTS_SHOWN], sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1:])
