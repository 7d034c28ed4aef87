"""A world small enough for a transformer with random weights to learn in seconds.

In it, a depot's humidity rising makes a pest breed, and humidity falling does not.
"""

import csv
import json
import shutil
import subprocess
import sys
from dataclasses import asdict
from itertools import product

import yaml

import winnow
from winnow.records import LabelledPair, LabelledSentence, Mention

PLACES = ["粮仓", "粮堆", "仓内", "表层", "底层", "库房", "中层", "墙边"]
PESTS = ["米象", "谷蠹", "麦蛾", "书虱", "玉米象", "豆象", "粉螨", "谷盗"]
SPLITS = ["train"] * 5 + ["validation", "gate", "test", "train", "gate", "ood"]
REPORTS = """\
日期,地点,事件
2024-07-03,郑州市,连续阴雨导致粮仓湿度上升。粮仓湿度上升导致玉米象大量繁殖。
2024-07-09,河北省,粮仓湿度上升导致玉米象大量繁殖。
2024-08-01,河北省,粮堆低温抑制玉米象大量繁殖。
2024-08-02,河北省,今日检查粮仓和粮堆。
"""


def pairs():
    return [
        LabelledPair(
            cause=f"{place}湿度上升",
            effect=f"{pest}大量繁殖",
            edited_cause=f"{place}湿度下降",
            wrong_effect=f"{pest}全部死亡",
            group=f"{place}{pest}",
            split=SPLITS[number % len(SPLITS)],
        )
        for number, (place, pest) in enumerate(product(PLACES, PESTS))
    ]


def sentences():
    rows = []
    for place, pest in product(PLACES, PESTS):
        damp, cold, outbreak = f"{place}湿度上升", f"{place}低温", f"{pest}大量繁殖"
        rows += [
            (f"{damp}导致{outbreak}。", Mention(damp, outbreak)),
            (f"{outbreak}源于{damp}。", Mention(damp, outbreak)),
            (f"{cold}抑制{outbreak}。", Mention(cold, outbreak, "suppresses")),
            (f"{damp}未造成{outbreak}。", Mention(damp, outbreak, kind="contrary")),
            (f"连续阴雨导致{damp}。", Mention("连续阴雨", damp)),
            (f"今日检查{place}和{pest}。", None),
        ]
    return [
        LabelledSentence(text, (mention,) if mention else (), SPLITS[number % len(SPLITS)])
        for number, (text, mention) in enumerate(dict.fromkeys(rows))
    ]


def make_backbone(folder, model_type="deberta-v2"):
    import torch
    from transformers import AutoConfig, AutoModelForSequenceClassification, BertTokenizer

    text = "".join(row.text for row in sentences()) + "".join(row.edited_cause + row.wrong_effect for row in pairs())
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(text + "受到"))]
    BertTokenizer(vocab={token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    sizes = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 96}
    relative = {
        "relative_attention": True,
        "position_buckets": 16,
        "share_att_key": True,
        "pos_att_type": ["p2c", "c2p"],
        "norm_rel_ebd": "layer_norm",
    }
    config = AutoConfig.for_model(
        model_type,
        vocab_size=len(tokens),
        pad_token_id=0,
        initializer_range=0.1,
        **sizes,
        **(relative if model_type == "deberta-v2" else {}),
    )
    torch.manual_seed(0)
    AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
    return folder


def write_pairs(path, rows):
    columns = ["cause", "effect", "edited_cause", "wrong_effect", "group", "split"]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *([getattr(row, name) for name in columns] for row in rows)])
    return path


def configure(project, **sections):
    """Change some values of a workspace's params.yaml."""
    path = project.workspace.params
    values = yaml.safe_load(path.read_bytes())
    for name, changes in sections.items():
        values[name] |= changes
    path.write_text(yaml.safe_dump(values))


def make_project(folder, backbone):
    """A workspace with the miniature data in place of the starter data, not yet run."""
    project = winnow.init(folder, empty=True)
    data = project.workspace.data
    for kind in ("pairs", "sentences"):
        shutil.rmtree(data / kind / "starter")
        (data / kind / "starter").mkdir()
    write_pairs(data / "pairs" / "starter" / "pairs.csv", pairs())
    lines = (
        json.dumps({"text": row.text, "split": row.split, "pairs": [asdict(pair) for pair in row.pairs]})
        for row in sentences()
    )
    (data / "sentences" / "starter" / "sentences.jsonl").write_text("\n".join(lines))
    (data / "examples" / "examples.csv").write_text(REPORTS, encoding="utf-8")
    small = {"backbone": str(backbone), "tuned_layers": 2, "learning_rate": 0.002, "head_learning_rate": 0.005}
    configure(
        project,
        extractor=small | {"epochs": 5, "head_width": 32},
        scorer=small | {"epochs": 15},
        merging={"backbone": None},
        retriever=small | {"epochs": 4},
        verification={"judge": None},
    )
    # Any cause of this world fits any pest, so no effect is unrelated.
    configure(project, scorer={"negatives": {"edited_cause": 1, "wrong_effect": 1, "reversed": 1, "unrelated": 0}})
    floors = {"accuracy": 0.7, "accuracy/unrelated": 0}
    configure(project, scorer_gate={"floors": floors, "ceilings": {"calibration_error": 0.3}, "tolerance": 0.2})
    return project


def command(*arguments, check=True):
    """Run `winnow` as a user would."""
    done = subprocess.run(
        [sys.executable, "-m", "winnow", *map(str, arguments)], capture_output=True, encoding="utf-8", check=False
    )
    assert not check or done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done
