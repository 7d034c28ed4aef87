import socket

import pytest
from tests.miniature import configure
from tests.operations.webhook import webhook

import winnow
from winnow.operations import alerts
from winnow.operations.alerts import WEBHOOK, Alert, send, send_new

FAILED = Alert("failed", "publish failed", "七月.csv, row 2: no text", "http://127.0.0.1/log")
REFUSED = Alert("refused", "The scorer abc was refused", "accuracy is 0.5")


@pytest.fixture
def depot(tmp_path):
    return winnow.init(tmp_path / "depot", empty=True)


@pytest.fixture
def hook(monkeypatch):
    monkeypatch.setattr(alerts, "_PAUSE_SECONDS", 0)
    with webhook(monkeypatch) as server:
        yield server


@pytest.mark.parametrize(
    ("format", "text_of"),
    [
        ("json", lambda body: body["event"] == "failed" and body["text"]),
        ("slack", lambda body: body["text"]),
        ("dingtalk", lambda body: body["msgtype"] == "text" and body["text"]["content"]),
        ("wecom", lambda body: body["msgtype"] == "text" and body["text"]["content"]),
        ("feishu", lambda body: body["msg_type"] == "text" and body["content"]["text"]),
    ],
)
def test_every_format_carries_the_workspace_the_cause_and_the_link(depot, hook, format, text_of):
    configure(depot, alerts={"format": format})
    assert send(depot.workspace, FAILED)
    [body] = hook.received
    assert text_of(body).splitlines() == ["Winnow (depot): publish failed", FAILED.cause, FAILED.link]


def test_a_long_cause_is_cut_to_what_wecom_takes(depot, hook):
    configure(depot, alerts={"format": "wecom"})
    send(depot.workspace, Alert("failed", "publish failed", "米象" * 5000, FAILED.link))
    text = hook.received[0]["text"]["content"]
    assert len(text.encode()) <= 2048
    assert text.endswith(FAILED.link)


def test_a_busy_webhook_is_tried_again(depot, hook):
    hook.replies.append((503, b""))
    assert send(depot.workspace, FAILED)
    assert len(hook.received) == 2


@pytest.mark.parametrize("reply", [(500, b""), (200, b'{"errcode": 310000}'), (200, b'{"code": 19024}')])
def test_a_refusal_is_logged_without_the_address(depot, hook, capsys, reply):
    hook.replies += [reply] * 3
    assert not send(depot.workspace, FAILED)
    logged = capsys.readouterr().err
    assert "not delivered" in logged and FAILED.cause in logged and "s3cret" not in logged


def test_a_webhook_that_is_down_unset_or_no_address_raises_nothing(depot, hook, monkeypatch, capsys):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for address in (f"http://127.0.0.1:{closed.getsockname()[1]}/s3cret", "s3cret", ""):
            monkeypatch.setenv(WEBHOOK, address)
            assert not send(depot.workspace, FAILED)
    assert "s3cret" not in capsys.readouterr().err


def test_a_standing_condition_is_announced_once_and_again_if_it_comes_back(depot, hook):
    counts = []
    for standing in ([REFUSED], [REFUSED], [], [REFUSED], [REFUSED, REFUSED]):
        send_new(depot.workspace, standing)
        counts.append(len(hook.received))
    assert counts == [1, 1, 1, 2, 3]


def test_an_undelivered_condition_is_announced_by_the_next_run(depot, hook):
    hook.replies += [(500, b"")] * 3
    for _ in range(3):
        send_new(depot.workspace, [REFUSED])
    assert len(hook.received) == 3 + 1
