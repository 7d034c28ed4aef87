"""One module for each row of docs/performance.md, with a `run(project, scale)`."""
