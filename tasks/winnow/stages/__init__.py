"""One module for each stage of dvc.yaml, each with a `run(workspace)` that reads files and writes files."""
