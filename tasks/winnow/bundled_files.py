"""The files that a workspace is made from."""

from pathlib import Path

PACKAGE = Path(__file__).parent
STARTER = PACKAGE / "starter"
# The build copies dvc.yaml, params.yaml, dags/ and sql/ into the wheel. A checkout uses the originals.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
