"""Finds the claims in each report. A row that spells out its cause and effect is taken at its word."""

from winnow.files import read_json, read_records, write_json, write_records
from winnow.graph.extraction.screening.screen import screen
from winnow.graph.merging.glossary import load_glossary
from winnow.pipeline.reading import find_mentions
from winnow.pipeline.serving import CachedExtractor
from winnow.records import Evidence, Report
from winnow.release.registry import LiveModel
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    reports = read_records(workspace.build / "reports.jsonl", Report)
    evidence = [Evidence(report.id, report.text, mention) for report in reports for mention in report.given]
    unread = [report for report in reports if not report.given]
    extracted: list[Evidence] = []
    read_now = 0
    if version := read_json(workspace.build / "live" / "extractor.json", LiveModel).version:
        extractor = CachedExtractor(workspace, version)
        claims = find_mentions([report.text for report in unread], extractor, workspace.settings.llm, workspace.replies)
        for report, found in zip(unread, claims, strict=True):
            extracted += [Evidence(report.id, sentence, mention) for sentence, mention in found]
        read_now = extractor.cache.computed
    kept, left_out = screen(extracted, load_glossary())
    evidence += kept
    write_records(workspace.build / "evidence.jsonl", evidence)
    counts = {"claims": len(evidence), "new_sentences": read_now}
    write_json(workspace.metrics / "extract.json", counts | {f"left_out_{why}": n for why, n in left_out.items()})
