from tests.graphs import depot_claims, put, rows

from winnow.bundled_files import BUNDLED

FIRST_ROWS = {
    "01_causes": ("粮面受潮", "玉米象大量繁殖", 0.7),
    "02_effects": ("粮堆发热", "promotes", "玉米象大量繁殖"),
    "03_controls": ("低温", "suppresses", "谷蠹大量繁殖"),
    "04_who_said_so": ("仓顶漏雨，粮面受潮。", "contrary"),
    "05_chains_from": ("仓顶漏雨 → 粮面受潮", "promotes", 0.9),
    "06_root_causes": ("仓顶漏雨", 2, 0.72),
    "07_one_province_and_season": ("仓顶漏雨", "promotes", "粮面受潮", 2, 0),
    "08_new_or_rising": ("rising", "仓顶漏雨", "promotes", "粮面受潮", 2),
    "09_disputed_links": ("仓顶漏雨", "promotes", "粮面受潮", 3, 1),
    "10_pests_by_province": ("山东省", "米象", 1),
    "11_vicious_circles": ("玉米象大量繁殖", "粮堆发热", 0.6, 0.4),
    "12_links_to_review": ("粮堆发热", "promotes", "玉米象大量繁殖", 2),
}


def test_every_example_query_gives_the_reader_its_answer(database):
    put(database, *depot_claims())
    files = sorted((BUNDLED / "sql" / "examples").glob("*.sql"))
    found = {path.stem: rows(database, path.read_text(encoding="utf-8"))[0] for path in files}
    assert {name: row[: len(FIRST_ROWS[name])] for name, row in found.items()} == FIRST_ROWS
