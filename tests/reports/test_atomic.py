from concurrent.futures import ThreadPoolExecutor

import pytest

from reports.atomic import write_atomically


def test_a_reader_sees_one_whole_version_while_writers_race(tmp_path):
    path = tmp_path / "new" / "index.html"
    versions = [bytes([letter]) * 200_000 for letter in b"abcd"]

    def write_and_read(data):
        write_atomically(path, data)
        return path.read_bytes() in versions

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_and_read, versions * 20))
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_write_raises_and_leaves_no_temporary_file(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(IsADirectoryError):
        write_atomically(tmp_path / "taken", b"x")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
