import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from tests.news_world import as_json, stories

from winnow import Project
from winnow.errors import PipelineError
from winnow.intake.news import checked_articles
from winnow.news.records import LONGEST_TITLE, MOST_ARTICLES, ArticleReading, Change, Neutral
from winnow.release.decide import describe_gate_set
from winnow.web.language import Language
from winnow.web.site import MOST_STORIES_IN_HAND

LEFT = {"title": "Senate passes cruel budget", "text": "The Senate passed a cruel budget on Tuesday.", "stance": "left"}
OTHER = {"title": "Budget passes", "text": "Senators approved the budget after a long debate.", "stance": ""}
BLANK = {"title": "", "text": "", "stance": ""}
STORY = {"articles": [LEFT, OTHER]}


def soften(text):
    return tuple(Change(*found.span(), "cruel", "strict") for found in re.finditer("cruel", text))


def stand_in(project, stories):
    """The real checks, and in place of the models a rule whose changes are known."""
    [articles] = map(checked_articles, stories)
    readings = (
        ArticleReading(each.stance or "right", 0.25, soften(each.title), soften(each.text)) for each in articles
    )
    return [Neutral(articles[0].title, articles[0].text, 0.5, tuple(readings))]


@pytest.fixture
def softening(monkeypatch):
    monkeypatch.setattr(Project, "neutralize", stand_in)


def columns(articles):
    return {name: [article.get(name, "") for article in articles] for name in BLANK}


def send(site, *articles, action="/neutralize", headers=None):
    return site.submit("/neutralize", action, headers=headers, **columns(articles))


def typed(page):
    """The form's boxes, as a browser would fill them."""
    boxes = re.findall(r'name="title" value="(.*?)".*?<textarea.*?>\n(.*?)</textarea>(.*?)</select>', page.text, re.S)
    return [
        {
            "title": html.unescape(title),
            "text": html.unescape(text),
            "stance": "".join(re.findall(r'value="(\w+)" selected', options)),
        }
        for title, text, options in boxes
    ]


def shown(page):
    return re.findall(r'<p class="document" lang="en">(.*?)</p>', page.text, re.S)


def alert(page):
    return html.unescape(re.search(r'role="alert">(.*?)</p>', page.text, re.S)[1])


def test_the_page_shows_changes_polarities_and_which_stance_was_guessed(site, softening):
    page = send(site, LEFT, BLANK, OTHER, action="/neutralize?lang=en")
    assert "Senate passes <del>cruel</del> <ins>strict</ins> budget</h3>" in page.text
    assert shown(page) == ["The Senate passed a <del>cruel</del> <ins>strict</ins> budget on Tuesday.", OTHER["text"]]
    assert re.findall(r"Stance (\w+: \w+)", page.text) == ["given: left", "guessed: right"]
    assert re.findall(r'<circle cx="(.*?)"', page.text) == ["50.0%", "25.0%", "25.0%"]
    assert typed(page) == [LEFT, OTHER, BLANK]
    assert 'href="/neutralize?lang=zh"' in page.text


def test_text_stays_text(site, softening):
    markup = '"></textarea><script>alert(1)</script> is a cruel <b>plan</b> for {the} city &amp; the state'
    article = {"title": markup, "text": markup, "stance": ""}
    written, refused = send(site, article, OTHER), send(site, article)
    assert (written.status_code, refused.status_code) == (200, 422)
    for page in (written, refused):
        assert "<script>" not in page.text and "<b>plan" not in page.text
        assert typed(page)[0] == article


def test_offsets_count_the_characters_that_were_sent(site, softening):
    text = "\r\nThe café 🌾 made a cruel plan.\r\n\r\nIt was a cruel day."
    article = LEFT | {"text": text}
    changes = site.post("/api/neutralize", json={"articles": [OTHER, article]}).json()["replacements"]
    assert [(each["article"], text[each["start"] : each["end"]]) for each in changes] == [(1, "cruel")] * 2
    page = send(site, article, OTHER)
    as_typed = text.replace("\r\n", "\n")
    assert shown(page)[0] == as_typed.replace("cruel", "<del>cruel</del> <ins>strict</ins>")
    assert typed(page)[0]["text"] == as_typed


def test_boxes_are_added_without_scripts_up_to_the_limit(site):
    assert typed(site.get("/neutralize")) == [BLANK] * 3
    assert typed(send(site, LEFT, BLANK, OTHER, action="/neutralize?add=1")) == [LEFT, BLANK, OTHER, BLANK]
    full = send(site, *[LEFT] * MOST_ARTICLES, action="/neutralize?add=1")
    assert len(typed(full)) == MOST_ARTICLES and "formaction" not in full.text


def test_readers_may_neutralise_and_strangers_may_not(site, accounts, softening):
    assert site.post("/api/neutralize", json=STORY).status_code == 401
    assert site.get("/neutralize").url.path == "/sign-in"
    assert site.post("/api/neutralize", json=STORY, auth=("reader1", "right horse")).status_code == 200
    site.sign_in("reader1")
    assert len(shown(send(site, LEFT, OTHER))) == 2
    assert site.post("/api/corrections/1/undo", json={}).status_code == 403


def test_other_sites_and_large_requests_are_refused(site, softening):
    elsewhere, large = {"origin": "http://elsewhere.example"}, LEFT | {"text": "a" * 2**20}
    refused = [
        send(site, LEFT, OTHER, headers=elsewhere),
        site.post("/api/neutralize", json=STORY, headers=elsewhere),
        site.post("/api/neutralize", content="{}", headers={"content-type": "text/plain"}),
        send(site, large, OTHER),
        site.post("/api/neutralize", json={"articles": [large, OTHER]}),
    ]
    assert [answer.status_code for answer in refused] == [403, 403, 415, 413, 413]


def test_a_form_without_a_current_token_is_returned_unread(site, softening):
    page = site.post("/neutralize", data=columns([LEFT, OTHER]) | {"form_token": "stale"})
    assert (page.status_code, shown(page), typed(page)) == (403, [], [LEFT, OTHER, BLANK])
    assert "页面已过期" in alert(page)


@pytest.mark.parametrize(
    ("articles", "english", "chinese"),
    [
        ([LEFT], "2 to 12 articles", "请填写 2 到 12 篇"),
        ([LEFT, BLANK | {"text": "参议院周二通过了预算案。"}], "article 2: it is not in English", "第 2 篇：不是英文"),
        ([LEFT, OTHER | {"title": "a" * (LONGEST_TITLE + 1)}], "article 2: the limit is", "第 2 篇：标题最多"),
        ([LEFT | {"text": "It was \ufffd bad."}, OTHER], "article 1: it has NUL", "第 1 篇：含有乱码"),
        ([LEFT | {"text": ""}, OTHER | {"text": ""}], "none of the articles", "请粘贴正文"),
    ],
)
def test_a_refusal_names_the_fault_and_keeps_what_was_typed(site, articles, english, chinese):
    answer, page = site.post("/api/neutralize", json={"articles": articles}), send(site, BLANK, *articles)
    assert answer.status_code == page.status_code == 422
    assert english in answer.json()["error"] and chinese in alert(page)
    assert typed(page)[: len(articles)] == articles


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        "{}",
        '{"articles": null}',
        '{"articles": [1, 2]}',
        '{"articles": [{"text": 1}, {"text": 2}]}',
        '{"articles": [{"text": "It is \\ud800."}, {"text": "It is."}]}',
        '{"articles": [{"text": "It is.", "stance": "up"}, {"text": "It is."}]}',
    ],
)
def test_a_body_of_the_wrong_shape_is_explained(site, body):
    answer = site.post("/api/neutralize", content=body, headers={"content-type": "application/json"})
    assert (answer.status_code, list(answer.json())) == (422, ["error"])


def test_with_no_live_summariser_the_site_says_how_to_get_one(site):
    assert "winnow run news" in site.get("/neutralize").text
    answer, page = site.post("/api/neutralize", json=STORY), send(site, LEFT, OTHER)
    assert answer.status_code == page.status_code == 503
    assert "winnow run news" in answer.json()["error"] and "请管理员运行 winnow run news" in alert(page)
    assert typed(page) == [LEFT, OTHER, BLANK]


def test_a_failure_keeps_the_form_and_hides_its_paths(site, monkeypatch):
    def fail(project, stories):
        raise PipelineError("The cache /srv/private cannot be used.")

    monkeypatch.setattr(Project, "neutralize", fail)
    for _ in range(MOST_STORIES_IN_HAND + 1):
        page = send(site, LEFT, OTHER)
        assert (page.status_code, typed(page)[0]) == (503, LEFT) and "/srv/private" not in page.text


def test_stories_take_turns_in_a_short_queue_and_scoring_goes_on(site, monkeypatch):
    entered, inside, finish = [], threading.Event(), threading.Event()

    def slowly(project, stories):
        entered.append(stories)
        inside.set()
        finish.wait(60)
        return stand_in(project, stories)

    monkeypatch.setattr(Project, "neutralize", slowly)
    monkeypatch.setattr(Project, "score", lambda project, claims: [0.75, 0.25])
    with ThreadPoolExecutor(MOST_STORIES_IN_HAND + 1) as threads:
        try:
            asked = [threads.submit(site.post, "/api/neutralize", json=STORY) for _ in range(MOST_STORIES_IN_HAND + 1)]
            assert next(as_completed(asked, 30)).result().status_code == 429 and inside.wait(30)
            assert site.data("/score", cause="仓顶漏雨", effect="粮面受潮")["strength"] == 0.75
            busy = send(site, LEFT, OTHER)
            assert "排队" in alert(busy) and typed(busy)[0] == LEFT
            assert len(entered) == 1
        finally:
            finish.set()
    assert sorted(each.result().status_code for each in asked) == [200] * MOST_STORIES_IN_HAND + [429]


@pytest.mark.parametrize("noun", ["pairs", "sentences", "stories"])
@pytest.mark.parametrize(
    "origins",
    [["starter"], ["user"], ["neus"], ["starter", "user"], ["neus", "user"], ["starter", "neus", "copa", "user"]],
)
def test_what_a_model_was_checked_on_is_told_in_chinese(origins, noun):
    rows = [origin for count, origin in enumerate(origins, 1) for _ in range(count)]
    chinese = Language("zh").message(describe_gate_set(rows, noun))
    assert re.findall("[a-z]+", chinese) == [origin for origin in origins if origin in ("neus", "copa")]
    assert re.findall(r"\d+", chinese) == [str(count) for count in range(1, len(origins) + 1)]
    assert "不含真实报告" not in chinese or origins == ["starter"]


def test_a_live_summariser_serves_the_page_and_the_api_with_no_graph(visit, news):
    site, articles = visit(project=news), as_json(stories()[0])["articles"]
    articles[1]["stance"] = ""
    answer = site.post("/api/neutralize", json={"articles": articles}).json()
    assert answer == news.neutralize([articles])[0].as_json() and answer["summary"]
    page = send(site, *articles)
    assert answer["summary"] in html.unescape(page.text) and "winnow run news" not in page.text
    assert page.text.count("<del>") == len(answer["replacements"] + answer["title_replacements"])
    assert [html.unescape(re.sub(" <ins>.*?</ins>|</?del>", "", text)) for text in shown(page)] == [
        article["text"] for article in articles
    ]
    assert page.text.count("推测的立场：") == 1 and news.status().graph is None
