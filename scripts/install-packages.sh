#!/bin/sh
# Installs Winnow into .venv, at the versions in constraints.txt.
set -eu
set -- --python .venv/bin/python --constraint constraints.txt --compile-bytecode --quiet
# uv does not read pip's settings, so a mirror or a folder of wheels is passed on.
[ -z "${PIP_INDEX_URL:-}" ] || set -- "$@" --default-index "$PIP_INDEX_URL"
if [ -n "${PIP_FIND_LINKS:-}" ]; then
  set -- "$@" --find-links "$PIP_FIND_LINKS"
elif [ "$(uname)" = Linux ] && ! command -v nvidia-smi >/dev/null; then
  # PyPI's torch for Linux brings 3 GB of CUDA libraries. PyTorch's own index has a build without them.
  .venv/bin/uv pip install "$@" --torch-backend cpu torch || echo "Taking torch from PyPI instead." >&2
fi
.venv/bin/uv pip install "$@" --editable '.[airflow,s3,dev]'
