#!/usr/bin/env bash
# Runs every test: those of the Rust crates, of the Python package as pip installs it, and of the
# scripts. What Python needs goes into target/venv.
set -euo pipefail
cd "$(dirname "$0")/.."

python=target/venv/bin/python
install() { "$python" -m pip install --quiet --disable-pip-version-check "$@"; }
{
  "$python" -m pip --version &>/dev/null || python3 -m venv --clear target/venv
  install -r crates/python/tests/requirements.txt
} &
cargo test --workspace
wait $!

MATURIN_PEP517_ARGS='--profile dev' install .
"$python" -m pytest --quiet crates/python/tests scripts
