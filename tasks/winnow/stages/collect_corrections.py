"""Exports the staff's verdicts on claims, sorted and undated, so that only a new verdict causes retraining."""

from winnow.database.connections import Database
from winnow.files import write_records
from winnow.graph.corrections import training_pairs
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    database, pairs = Database(workspace.state), []
    if database.exists:
        with database.transaction(snapshot=True) as connection:
            pairs = training_pairs(connection)
    write_records(workspace.build / "corrections.jsonl", pairs)
