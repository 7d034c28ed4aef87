#!/bin/sh
# Installs PostgreSQL's server programs, unless Winnow finds some already.
set -eu
.venv/bin/python -c 'from winnow.database.server import find_programs; find_programs()' 2>/dev/null && exit 0
has() { command -v "$1" >/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

echo "Installing PostgreSQL's server programs." >&2
# conda-forge comes first: it needs no root, and starts no system service.
for conda in micromamba mamba conda; do
  if has $conda; then
    exec $conda create --yes --quiet --prefix "$PWD/.venv/postgresql" --override-channels --channel conda-forge postgresql
  fi
done
if has apt-get; then
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes postgresql
elif has dnf; then
  as_root dnf install --assumeyes postgresql-server
elif has brew; then
  brew install postgresql@17
else
  echo "Install PostgreSQL 14 or later, and set WINNOW_POSTGRES_BIN to the folder that holds initdb." >&2
  exit 1
fi
