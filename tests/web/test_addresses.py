import pytest

from larp.web.kit.urls import id_in


@pytest.mark.parametrize("sent", [None, "", "-7", "7 ", "seven", "٧", "0000000071", "9" * 30])
def test_what_is_not_an_id_names_no_row_and_is_never_cut_down_to_one(sent):
    assert (id_in(sent), id_in("7")) == (0, 7)
