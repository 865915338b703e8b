import re
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp


@pytest.fixture
def weekend_120():
    return Path(__file__).parents[1] / "transfer" / "signups" / "weekend-120.csv"


@pytest.fixture
def start_demo(larp):
    """start_demo(players) runs the command, and gives the passwords that it prints, by account name."""

    def start(players):
        printed = larp("demo", "--no-serve", "--players", players).stdout
        return dict(re.findall(r"(\w+)@example\.org +(\S+)", printed))

    return start


@pytest.fixture
def first_code():
    """The text of the QR code on a PDF's first page."""

    def read(pdf):
        [code] = zxingcpp.read_barcodes(pypdfium2.PdfDocument(pdf)[0].render(scale=1.5).to_pil())
        return code.text

    return read
