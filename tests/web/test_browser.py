"""The site in Chromium, as a clerk uses it."""

import shutil
import socket
import threading

import openpyxl
import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from tests.graphs import claim, depot_claims, event_id, link_id, put

from winnow.web.app import create_app

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
EDGE_MIDDLE = (
    """(id) => document.getElementById("graph")._cyreg.cy.edges(`[source = "e${id}"]`)[0].renderedMidpoint()"""
)


@pytest.fixture(scope="module")
def browser():
    # The default of five seconds is too short on a busy machine.
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[no_names, "--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser, depot):
    """A tab on a running site. It must end with no script error, and having asked nothing of any other address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = uvicorn.Server(uvicorn.Config(create_app(depot), log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        faults = []
        try:
            with browser.new_context(base_url=address) as context:
                page = context.new_page()
                page.on("pageerror", faults.append)
                page.on("console", lambda said: said.type == "error" and faults.append(said.text))
                page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
                yield page
        finally:
            server.should_exit = True
            thread.join()
    assert faults == []


def exported(page, sheet):
    with page.expect_download() as download:
        page.get_by_role("link", name="导出 Excel").click()
    with download.value.path().open("rb") as file:
        return [row[0] for row in openpyxl.load_workbook(file)[sheet].values]


def test_from_search_to_event_to_evidence_to_correction_to_export(page, accounts):
    page.goto("/")
    page.get_by_label("用户名").fill("编辑甲")
    page.get_by_label("密码").fill("right horse")
    page.get_by_role("button", name="登录").click()
    page.get_by_role("searchbox").fill("maize weevil")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search?*")
    page.get_by_role("link", name="玉米象大量繁殖").click()
    expect(page.locator("#causes .event")).to_have_text(["粮面受潮", "粮堆发热"])
    event = page.url

    page.locator("#causes").get_by_role("link", name="查看证据").first.click()
    expect(page.locator("#evidence li mark")).to_have_text(["粮面受潮", "玉米象大量繁殖"])
    page.get_by_label("因果关系不成立").check()
    page.get_by_label("备注").fill("现场核实")
    page.get_by_role("button", name="保存修正").click()
    expect(page.get_by_text("这条关系已被人工否定")).to_be_visible()
    page.goto(event)
    assert exported(page, "原因") == ["原因", "粮堆发热"]

    page.get_by_role("link", name="修正记录").click()
    expect(page.locator(".correction")).to_contain_text("编辑甲")
    page.get_by_role("button", name="撤销").click()
    expect(page.get_by_role("status")).to_have_text("已撤销。")
    page.goto(event)
    assert exported(page, "原因") == ["原因", "粮面受潮", "粮堆发热"]


def test_a_line_of_the_graph_opens_its_evidence_and_a_filter_recounts_it(page, database):
    page.goto(f"/events/{event_id(database, '粮面受潮')}")
    page.locator("#graph").click(position=page.evaluate(EDGE_MIDDLE, event_id(database, "仓顶漏雨")))
    expect(page.locator(".verdict")).to_contain_text("3 份报告")
    page.get_by_text("筛选", exact=True).click()
    page.get_by_label("地区").fill("河南")
    page.get_by_role("button", name="应用筛选").click()
    expect(page.locator(".verdict")).to_contain_text("2 份报告")
    page.get_by_role("link", name="English").click()
    expect(page.locator(".verdict")).to_contain_text("2 reports")
    page.get_by_role("link", name="Whole report").first.click()
    expect(page.locator("#sentence")).to_have_text("仓顶漏雨，粮面受潮。")


def test_no_page_is_wider_than_a_phone_whatever_users_wrote(page, database):
    long = "<img src=x onerror=alert(1)>" + "W" * 120
    put(database, *depot_claims(), claim(long, "粮面受潮", date="2025-07-01", source=long))
    link = link_id(database, long, "粮面受潮")
    page.set_viewport_size({"width": 360, "height": 740})
    events = [f"/events/{link.cause_id}", f"/events/{link.effect_id}/wordings", "/links/{}/{}/{}".format(*link)]
    for address in ("/", "/search?q=img", *events, "/links?pest=米象", "/trends", "/score", "/upload", "/?lang=en"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
