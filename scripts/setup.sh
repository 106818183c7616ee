# Sourced by the other scripts. `setup [EXTRA]` makes .venv and installs the project into it,
# once for each extra and again whenever pyproject.toml changes.
root=$(cd "$(dirname "$0")/.." && pwd)
venv="$root/.venv"

find_python() {
    for python in ${PYTHON:-} python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "chessodds needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
    exit 1
}

setup() {
    stamp="$venv/installed-${1:-base}"
    # The folder is part of the stamp because a virtual environment cannot be moved.
    wanted="$root $(cksum <"$root/pyproject.toml")"
    if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up chessodds in .venv; this is needed only once." >&2
    if ! "$venv/bin/pip" --version >/dev/null 2>&1; then
        find_python
        "$python" -m venv --clear "$venv" >&2
    fi
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --editable "$root${1:+[$1]}" </dev/null >&2
    "$venv/bin/python" -m compileall -q "$root/src" >&2 # as an ordinary install does
    echo "$wanted" >"$stamp"
}
