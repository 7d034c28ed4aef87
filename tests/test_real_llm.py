"""The LLM client against `transformers serve` on loopback. It downloads a model, so it runs only when asked:

WINNOW_TEST_LLM=HuggingFaceTB/SmolLM2-135M-Instruct pytest tests/test_real_llm.py
"""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from winnow.causal.augmentation.edits import Question
from winnow.causal.augmentation.llm import edit_with_llm
from winnow.records import LabelledPair

MODEL = os.environ.get("WINNOW_TEST_LLM")
pytestmark = pytest.mark.skipif(not MODEL, reason="set WINNOW_TEST_LLM to a chat model")


@pytest.fixture
def endpoint(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = Path(sys.executable).with_name("transformers")
    server = subprocess.Popen(
        [program, "serve", MODEL, "--host", "127.0.0.1", "--port", str(port), "--dtype", "float32"]
    )
    try:
        while server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.5)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        yield
    finally:
        server.terminate()
        server.wait()


def test_every_real_reply_is_an_edit_or_a_counted_failure_and_edits_are_not_asked_for_again(
    endpoint, settings, tmp_path
):
    llm = settings.llm.model_copy(
        update={"model": MODEL, "concurrency": 1, "max_reply_tokens": 40, "seconds": 180, "temperature": 0}
    )
    causes = ["The roof leaks", "The grain is warm and damp", "Old sacks are used again"]
    questions = [Question(LabelledPair(cause, "mould spreads"), ("dry",)) for cause in causes]
    first = edit_with_llm(questions, "counterfactual", llm, tmp_path)
    print(first)
    assert first.tokens > 0
    assert len(first.edits) + sum(first.failures.values()) == len(questions)
    assert edit_with_llm(questions, "counterfactual", llm, tmp_path).requests == len(questions) - len(first.edits)
