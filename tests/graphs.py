"""Small graphs for tests that need a database but no model."""

from collections import Counter
from dataclasses import replace

from winnow.graph.merging.events import merge_events
from winnow.graph.merging.glossary import load_glossary
from winnow.graph.publishing import Graph, publish
from winnow.graph.queries import LinkId
from winnow.records import Evidence, Mention, Report
from winnow.text import digest


def claim(
    cause, effect, strength=0.9, sign="promotes", kind="stated", date=None, region=None, file="f1", note="", **own
):
    """One report with one sentence. A different `note` makes it another report of the same claim.

    `own` are further fields of the report.
    """
    text = f"{cause}，{effect}。{note}"
    report = Report(digest(text, kind, date or ""), text, date, region, "log.csv", (file,))
    return replace(report, **own), Evidence(report.id, text, Mention(cause, effect, sign, kind)), strength


def graph_of(*claims):
    mentions = [evidence.mention for _, evidence, _ in claims]
    wordings = Counter(wording for mention in mentions for wording in (mention.cause, mention.effect))
    return Graph(
        content_hash=digest(repr(claims)),
        reports=[report for report, _, _ in claims],
        evidence=[evidence for _, evidence, _ in claims],
        events=merge_events(wordings, load_glossary(), None, 1),
        strengths={evidence.mention.claim: strength for _, evidence, strength in claims if strength is not None},
        scorer_version="v1",
        extractor_version="v1",
        checked_on="10 model-written pairs",
    )


def put(database, *claims, withdrawn=()):
    with database.transaction() as connection:
        publish(connection, graph_of(*claims), set(withdrawn))


def rows(database, query):
    return database.query_as_reader(query, 10).rows


def depot_claims():
    """A small graph with a chain, a cycle, controls, a denial, a forecast, and a link that rises in July 2025."""
    return [
        claim("仓顶漏雨", "粮面受潮", date="2025-03-02", region="河北省保定市"),
        claim("3号仓仓顶漏雨", "粮面受潮", date="2025-07-03", region="郑州市"),
        claim("仓顶漏雨", "粮面受潮", date="2025-07-21", region="河南省洛阳市", source="值班日志"),
        claim("仓顶漏雨", "粮面受潮", kind="contrary", date="2025-07-22", region="河北省保定市"),
        claim("粮面受潮", "粮食霉变", 0.8, date="2025-07-05", region="郑州市"),
        claim("粮面受潮", "玉米象大量繁殖", 0.7),
        claim("玉米象大量繁殖", "粮堆发热", 0.6, date="2025-06-01"),
        claim("粮堆发热", "玉米象大量繁殖", 0.4, date="2025-06-02"),
        claim("粮堆发热", "玉米象大量繁殖", 0.4, date="2025-05-02"),
        claim("杂质聚集", "米象大量繁殖", 0.75, region="德州市"),
        claim("低温", "玉米象大量繁殖", 0.95, "suppresses"),
        claim("低温", "谷蠹大量繁殖", 0.95, "suppresses"),
        claim("磷化氢熏蒸", "玉米象数量下降", 0.85),
        claim("持续高温", "玉米象大量繁殖", kind="forecast"),
    ]


def event_id(database, wording):
    with database.transaction() as connection, connection.cursor() as cursor:
        cursor.execute("SELECT event_id FROM event_wordings WHERE wording = %s", (wording,))
        return cursor.fetchone()[0]


def link_id(database, cause, effect, sign="promotes"):
    return LinkId(event_id(database, cause), event_id(database, effect), sign)
