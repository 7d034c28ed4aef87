"""Weighs each stated claim with the live scorer. With none, the links stay unscored."""

from winnow.files import read_json, read_records, write_json, write_records
from winnow.pipeline.serving import CachedScorer
from winnow.records import Evidence, LabelledPair
from winnow.release.registry import LiveModel
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    evidence = read_records(workspace.build / "evidence.jsonl", Evidence)
    stated = {each.mention.claim for each in evidence if each.mention.kind == "stated"}
    # A link that an editor reversed makes a claim that no report states.
    corrected = read_records(workspace.build / "corrections.jsonl", LabelledPair)
    claims = sorted(stated | {pair.claim for pair in corrected if pair.label})
    scores, scored_now = [], 0
    if version := read_json(workspace.build / "live" / "scorer.json", LiveModel).version:
        scorer = CachedScorer(workspace, version)
        scores, scored_now = list(zip(claims, scorer.strengths(claims), strict=True)), scorer.cache.computed
    write_records(workspace.build / "scores.jsonl", scores)
    write_json(workspace.metrics / "score.json", {"pairs": len(scores), "new_pairs": scored_now})
