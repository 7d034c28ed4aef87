import json

import pytest

from winnow.errors import InputError
from winnow.intake.pairs import check_pairs, identity
from winnow.intake.sentences import check_sentences
from winnow.intake.splits import require_usable

GOOD = "仓顶漏雨,粮面受潮,1,train,\n低温,虫口密度下降,1,gate,高温\n"


@pytest.fixture
def check(tmp_path, settings):
    def run(rows, header="cause,effect,label,split,edited_cause"):
        (tmp_path / "pairs.csv").write_text(f"{header}\n{rows}", encoding="utf-8")
        return check_pairs([tmp_path / "pairs.csv"], settings.intake)

    return run


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",霉变,1,train,", "the cause is empty"),
        ("高湿,霉变,maybe,train,", "label must be 1 or 0"),
        ("高湿,霉变,,train,", "label must be 1 or 0"),
        ("高湿,霉变,1,holdout,", "split must be"),
        ("霉变,霉变。,1,train,", "are the same"),
        ("仓顶漏雨,粮面受潮,0,train,", "another label"),
        ("虫口密度下降,低温,0,train,", "leak"),
        ("高温,虫口密度下降,0,train,", "leak"),
    ],
)
def test_a_bad_pair_is_set_aside_and_the_protected_row_stays(check, row, reason):
    screened = check(f"{GOOD}{row}\n")
    [entry] = screened.set_aside
    assert entry.place == "row 4"
    assert reason in entry.reason
    assert {pair.cause for pair in screened.kept} == {"仓顶漏雨", "低温"}


def test_labels_may_be_saved_with_a_decimal_point(check):
    screened = check("仓顶漏雨,粮面受潮,1.0,train,\n低温,霉变,0.0,train,\n")
    assert {pair.cause: pair.label for pair in screened.kept} == {"仓顶漏雨": True, "低温": False}


def test_a_copy_of_a_gate_pair_cannot_enter_training(check):
    screened = check(f"低温,虫口密度下降,1,train,\n{GOOD}")
    assert [pair.split for pair in screened.kept if pair.cause == "低温"] == ["gate"]


def test_a_pair_keeps_its_split_as_data_grows_and_shares_it_with_its_reversal(check):
    rows = [f"原因{number},结果{number}\n" for number in range(300)]
    few = {pair.cause: pair.split for pair in check("".join(rows[:100]), "原因,结果").kept}
    many = {pair.cause: pair.split for pair in check("".join(rows[::-1]) + "结果7,原因7\n", "原因,结果").kept}
    assert few.items() <= many.items()
    assert many["结果7"] == many["原因7"]
    assert set(many.values()) == {"train", "validation", "test"}


def test_data_with_no_gate_rows_stops_training(check):
    screened = check("仓顶漏雨,粮面受潮,1,train,\n")
    with pytest.raises(InputError, match="the gate split has no usable rows"):
        require_usable(screened, [(identity(pair), pair.split) for pair in screened.kept], ["train", "gate"], "pairs")


def test_no_data_at_all_stops_training(settings):
    with pytest.raises(InputError, match="no usable rows"):
        require_usable(check_pairs([], settings.intake), [], ["train"], "pairs")


def test_a_labelled_span_must_stand_in_its_sentence(tmp_path, settings):
    rows = [{"text": "漏雨引起霉变", "pairs": [{"cause": "漏雨", "effect": effect}]} for effect in ("霉变", "发热")]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    screened = check_sentences([tmp_path / "a.jsonl"], settings.intake)
    assert [row.pairs[0].effect for row in screened.kept] == ["霉变"]
    assert [entry.place for entry in screened.set_aside] == ["row 2"]
