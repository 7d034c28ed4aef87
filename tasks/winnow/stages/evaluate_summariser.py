"""Measures the candidate, and the published systems, on the test stories. These figures decide nothing."""

from winnow.files import write_json
from winnow.news.evaluation import figures
from winnow.pipeline.measuring import Examiner
from winnow.pipeline.neutralising import CachedNeutraliser
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    examiner = Examiner(workspace)
    candidate = CachedNeutraliser(workspace, workspace.build / "summariser" / "candidate")
    measured = {"test": examiner.measure(candidate, examiner.test_stories())} | examiner.published()
    table = {name: figures(rows) for name, rows in measured.items()}
    values = {name: {measure: figure.value for measure, figure in own.items()} for name, own in table.items()}
    write_json(workspace.metrics / "summariser.json", values)
    write_json(workspace.build / "summariser" / "intervals.json", table)
