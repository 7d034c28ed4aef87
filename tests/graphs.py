"""Small graphs for tests that need a database but no model."""

from collections import Counter

from winnow.graph.merging.events import merge_events
from winnow.graph.merging.glossary import load_glossary
from winnow.graph.publishing import Graph, publish
from winnow.records import Evidence, Mention, Report
from winnow.text import digest


def claim(cause, effect, strength=0.9, sign="promotes", kind="stated", date=None, region=None, file="f1", note=""):
    """One report with one sentence. A different `note` makes it another report of the same claim."""
    text = f"{cause}，{effect}。{note}"
    report = Report(digest(text, kind, date or ""), text, date, region, "log.csv", (file,))
    return report, Evidence(report.id, text, Mention(cause, effect, sign, kind)), strength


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
