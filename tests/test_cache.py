import sqlite3
from contextlib import closing

from winnow.cache import Cache


def test_only_new_inputs_are_computed_and_only_for_the_same_producer(tmp_path):
    asked = []

    def lengths(texts):
        asked.append(texts)
        return [len(text) for text in texts]

    path = tmp_path / "cache.sqlite"
    assert Cache(path, "v1", int).map(["a", "bb", "a"], lengths) == [1, 2, 1]
    assert Cache(path, "v1", int).map(["ccc", "bb"], lengths) == [3, 2]
    assert Cache(path, "v2", int).map(["bb"], lengths) == [2]
    assert asked == [["a", "bb"], ["ccc"], ["bb"]]


def test_a_damaged_cache_is_started_again(tmp_path):
    path = tmp_path / "cache.sqlite"
    path.write_bytes(b"not a database" * 100)
    assert Cache(path, "v1", bytes).map(["a"], lambda texts: [b"\xff"]) == [b"\xff"]
    assert Cache(path, "v1", bytes).map(["a"], lambda texts: []) == [b"\xff"]


def test_a_row_that_changed_on_disk_is_computed_again(tmp_path):
    path = tmp_path / "cache.sqlite"
    Cache(path, "v1", float).map(["a"], lambda texts: [0.125])
    path.write_bytes(path.read_bytes().replace(b"0.125", b"0.925"))
    assert Cache(path, "v1", float).map(["a"], lambda texts: [0.125]) == [0.125]


def test_only_the_latest_producers_of_a_kind_keep_their_rows(tmp_path):
    path = tmp_path / "cache.sqlite"
    for producer in ("extractor 1", *(f"scorer {number}" for number in range(8))):
        Cache(path, producer, int).map(["a"], lambda texts: [1])
    with closing(sqlite3.connect(path)) as database:
        kept = {producer for (producer,) in database.execute("SELECT producer FROM rows")}
    assert kept == {"extractor 1", *(f"scorer {number}" for number in range(3, 8))}
