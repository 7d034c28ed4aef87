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
