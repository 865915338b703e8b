import threading

from larp.database.sqlite_write_queue import queue_for_write_lock


def test_one_waits_for_as_long_as_another_is_first_in_line(tmp_path):
    database, through = str(tmp_path / "dramatis.sqlite3"), threading.Event()

    def come():
        with queue_for_write_lock(database):
            through.set()

    with queue_for_write_lock(database):
        threading.Thread(target=come).start()
        assert not through.wait(0.2)
    assert through.wait(60)


def test_where_there_can_be_no_line_everyone_goes_through(tmp_path):
    gone = str(tmp_path / "gone" / "dramatis.sqlite3")
    with queue_for_write_lock(gone), queue_for_write_lock(gone):
        assert not (tmp_path / "gone").exists()
