import threading

from larp.database.sqlite_write_queue import first_in_line


def test_one_waits_for_as_long_as_another_is_first_in_line(tmp_path):
    database, through = str(tmp_path / "dramatis.sqlite3"), threading.Event()

    def come():
        with first_in_line(database):
            through.set()

    with first_in_line(database):
        threading.Thread(target=come).start()
        assert not through.wait(0.2)
    assert through.wait(60)


def test_where_there_can_be_no_line_everyone_goes_through(tmp_path):
    gone = str(tmp_path / "gone" / "dramatis.sqlite3")
    with first_in_line(gone), first_in_line(gone):
        assert not (tmp_path / "gone").exists()
