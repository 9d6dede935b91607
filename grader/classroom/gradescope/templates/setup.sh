#!/usr/bin/env bash
# Makes the autograder's own Python environment. The system's python3 stays as it is.
set -euo pipefail

root="${AUTOGRADER_ROOT:-/autograder}"
versions="3.14 3.13 3.12 3.11"
umask 022

# Students' code runs as another user, who must be able to read Python's library.
is_suitable() {
    "$1" - 2>/dev/null <<'PYTHON'
import ensurepip, os, pathlib, stat, sys, venv
folders = pathlib.Path(os.__file__).resolve().parents
is_public = all(folder.stat().st_mode & stat.S_IXOTH for folder in folders)
sys.exit(not (sys.version_info >= (3, 11) and (is_public or os.geteuid() != 0)))
PYTHON
}

find_python() {
    for version in 3 $versions; do
        while read -r candidate; do
            if is_suitable "$candidate"; then
                echo "$candidate"
                return
            fi
        done < <(type -aP "python$version")
    done
    return 1
}

install_python() {
    export DEBIAN_FRONTEND=noninteractive
    apt-get update || return
    for version in $versions; do
        if apt-cache show "python$version-venv" 2>/dev/null | grep "^Version" >/dev/null; then
            apt-get install -y --no-install-recommends "python$version" "python$version-venv"
            return
        fi
    done
    return 1
}

if ! python="$(find_python)"; then
    echo "There is no Python 3.11 or later with venv. Installing one."
    if ! { install_python && python="$(find_python)"; }; then
        echo "Python 3.11 or later could not be installed. Choose Ubuntu 22.04 or later." >&2
        exit 1
    fi
fi

echo "Using $python."
"$python" -m venv --clear "$root/environment"
python="$root/environment/bin/python"
"$python" -m pip install --no-cache-dir --prefer-binary -r "$root/source/requirements.txt"

# A missing library fails the build, and no upload pays for compiling or for the font cache.
cd "$root/source/code"
"$python" -m compileall -q .
"$python" -c "import grader.classroom.gradescope.run, matplotlib.pyplot, sklearn.metrics"
