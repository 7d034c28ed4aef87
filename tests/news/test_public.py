import gzip
import json

from winnow.intake.public.catalogue import catalogue, take_data_set
from winnow.news.public import baly_parts, published_outputs, read_baly, read_neus
from winnow.news.records import Article, Summary


def test_neus_lines_become_stories_with_the_stances_that_are_known(tmp_path):
    for name in ("train", "val", "test"):
        (tmp_path / f"{name}.source").write_text("TITLE=> Why?. ARTICLE=> A. [SEP] TITLE=> B. ARTICLE=> [SEP] TITLE=> C. ARTICLE=> c\n")  # fmt: skip
        (tmp_path / f"{name}.target").write_text("TITLE=> U.S. Votes. ARTICLE=> It did.\n")
    (tmp_path / "stances_recovered.jsonl").write_text('{"split": "train", "line": 0, "stances": ["left", null, null]}')
    (tmp_path / "outputs").mkdir()
    (tmp_path / "outputs" / "neus.txt").write_text("TITLEAN=> One. ARTICLE=> Two.")
    stories = read_neus(tmp_path)
    assert [story.split for story in stories] == ["train", "gate", "test"]
    assert stories[0].articles == (Article("Why?", "A.", "left"), Article("B", ""), Article("C", "c"))
    assert stories[0].reference == Summary("U.S. Votes", "It did.")
    assert published_outputs(tmp_path) == {"neus": ["TITLEAN=> One. ARTICLE=> Two."]}


def test_baly_reads_the_same_from_the_publishers_files_and_from_packed_lines(tmp_path):
    shared = {"title": "T", "source": "Paper"}
    (tmp_path / "loose" / "jsons").mkdir(parents=True)
    (tmp_path / "loose" / "splits" / "media").mkdir(parents=True)
    (tmp_path / "loose" / "splits" / "media" / "test.tsv").write_text("ID\tbias\nx\t0\n")
    row = shared | {"ID": "x", "content_original": "Text.", "content": "Text .", "bias_text": "left"}
    (tmp_path / "loose" / "jsons" / "x.json").write_text(json.dumps(row))
    (tmp_path / "packed").mkdir()
    row = shared | {"content": "Text.", "stance": "left", "split_media": "test"}
    (tmp_path / "packed" / "articles_left.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    found = []
    for name in ("loose", "packed"):
        take_data_set(catalogue()["baly"], tmp_path / "baly", tmp_path / name)
        found.append([row for part in baly_parts(tmp_path / "baly") for row in read_baly(part)])
    assert found[0] == found[1]
    assert found[0][0].split == "test"
