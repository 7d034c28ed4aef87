from winnow.progress import say


def test_quoted_text_can_neither_steer_a_terminal_nor_pass_for_a_message(capsys):
    say("Set aside: 霉变\x1b[2J\r\n✓ Publish the graph\u2028✓")
    assert capsys.readouterr().err == "Set aside: 霉变 [2J \n    ✓ Publish the graph ✓\n"


def test_a_secret_that_a_library_quotes_stays_out_of_the_log(capsys, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-logs")
    say("refused sk-not-for-logs at postgresql://me:hunter2@localhost/grain")
    assert capsys.readouterr().err == "refused *** at postgresql://***@localhost/grain\n"
