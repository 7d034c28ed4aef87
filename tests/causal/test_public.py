import functools
import json
import tarfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from winnow.causal.evaluation import measure_choices
from winnow.causal.pmi import Pmi
from winnow.causal.public import read_public
from winnow.causal.selection import corrected_training_pairs, select
from winnow.errors import InputError
from winnow.intake.public import catalogue
from winnow.intake.public.catalogue import DataSet, Source, checksum, take_data_set
from winnow.records import Claim, LabelledPair


def copa_file(path, *items):
    rows = (
        f'<item id="{number}" asks-for="{asks}" most-plausible-alternative="{answer}"><p>{p}</p><a1>{a1}</a1><a2>{a2}</a2></item>'
        for number, asks, answer, p, a1, a2 in items
    )
    path.write_text(f"<corpus>{''.join(rows)}</corpus>")


@pytest.fixture
def public(tmp_path):
    folder = tmp_path / "public" / "copa"
    folder.mkdir(parents=True)
    copa_file(folder / "copa-test.xml", (501, "cause", 2, "The sack split.", "It was new.", "It was overfilled."))
    copa_file(folder / "BCOPA-CE.xml", (1501, "effect", 1, "The sack split.", "Grain spilt.", "It was overfilled."))
    copa_file(
        folder / "balanced-copa-dev-all.xml",
        (1, "effect", 1, "Rain fell.", "Soil softened.", "Soil cracked."),
        (1001, "effect", 2, "Drought came.", "Soil softened.", "Soil cracked."),
        (2, "effect", 1, "The sack split.", "Mice came.", "Mice left."),
        (1002, "effect", 2, "The cat came.", "Mice came.", "Mice left."),
        (401, "cause", 1, "He slept.", "He was tired.", "He was late."),
        (1401, "cause", 2, "He ran.", "He was tired.", "He was late."),
    )
    return folder.parent


def test_questions_become_pairs_in_the_right_direction_and_no_test_premise_is_trained_on(public):
    pairs = read_public(public, ["copa", "cec"])
    assert [(pair.cause, pair.effect, pair.split) for pair in pairs] == [
        ("It was overfilled.", "The sack split.", "test"),
        ("The sack split.", "Grain spilt.", "test"),
        ("Rain fell.", "Soil softened.", "train"),
        ("Drought came.", "Soil cracked.", "train"),
        ("The cat came.", "Mice left.", "train"),
        ("He was tired.", "He slept.", "validation"),
        ("He was late.", "He ran.", "validation"),
    ]
    assert pairs[2].edited_cause == "Drought came."


def test_written_edits_can_be_left_out_to_measure_what_they_add(public, settings):
    train = [pair for pair in read_public(public, ["copa"]) if pair.split == "train"]
    [plain] = select(train, settings.training_data.model_copy(update={"written_edits": False}))
    assert (plain.cause, plain.edited_cause, plain.wrong_effect) == ("Rain fell.", "", "Soil cracked.")


def test_a_benchmark_sets_each_answer_against_its_own_rival(public):
    tests = [pair for pair in read_public(public, ["copa"]) if pair.split == "test"]
    pmi = Pmi([Claim("overfilled", "sack split"), Claim("rain", "mud")])
    assert measure_choices(tests, pmi).figures() == {"copa": 1, "bcopa-ce": 0.5}


def test_a_download_is_checked_and_a_changed_copy_replaces_nothing(tmp_path, monkeypatch):
    local = tmp_path / "local"
    local.mkdir()
    (local / "train.jsonl").write_text(json.dumps({"premise": "x"}))
    data_set = DataSet("someone", checksum(local), (Source("owner/name", "abc", "data", ("*.jsonl",)),))
    with tarfile.open(tmp_path / "abc", "w:gz") as archive:
        archive.add(local / "train.jsonl", "name-abc/data/train.jsonl")
        archive.add(local / "train.jsonl", "name-abc/other/train.jsonl")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.handle_request).start()
        monkeypatch.setattr(catalogue, "ARCHIVE", f"http://127.0.0.1:{server.server_port}/{{commit}}")
        take_data_set(data_set, tmp_path / "taken", None)

    (local / "train.jsonl").write_text("changed")
    with pytest.raises(InputError, match="not the published ones"):
        take_data_set(data_set, tmp_path / "taken", local)
    assert checksum(tmp_path / "taken") == data_set.checksum


def test_a_correction_overrides_a_training_pair_and_never_touches_a_held_out_one():
    kept, doubted = LabelledPair("漏雨", "受潮"), LabelledPair("通风", "霉变")
    gate = LabelledPair("低温", "虫少", edited_cause="高温", split="gate")
    rejection = LabelledPair("通风", "霉变", label=False, origin="correction")
    leak = LabelledPair("高温", "虫少", label=False, origin="correction")
    assert corrected_training_pairs([kept, doubted, gate], [rejection, leak]) == [kept, rejection]
