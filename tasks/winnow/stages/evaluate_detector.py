"""Measures the detector and the judge on outlets that neither has seen."""

from winnow.files import read_records, write_json
from winnow.news.records import Article
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    from winnow.news.detector.stored import Detector, article_text, macro_f1

    articles = read_records(workspace.build / "articles" / "test.jsonl", Article)
    figures: dict[str, float] = {"articles": len(articles)}
    for name in ("detector", "judge") if articles else ():
        detector = Detector.load(workspace.build / "detectors" / name, workspace.backbones)
        chances = detector.chances(list(map(article_text, articles)))
        figures[f"{name}_macro_f1"] = round(macro_f1([article.stance for article in articles], chances), 4)
    write_json(workspace.metrics / "detector.json", figures)
