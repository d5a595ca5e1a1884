#!/usr/bin/env bash
# Installs bgref in a Windows Python under Wine, and runs the main commands there.
# Needs micromamba, uv and: apt install wine wine64 binutils-mingw-w64-x86-64
set -euo pipefail

if (($# != 1)); then
    echo "usage: install/try_on_wine.sh FOLDER   (which keeps Python for the next run)" >&2
    exit 2
fi
project=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1" && cd "$1"
folder=$PWD
unset PYTHONPATH
# numpy crashes on Wine's own C library, and Python's `platform` on its wbemprox.
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,wbemprox=;ucrtbase=n,b"
export WINEPATH="Z:$folder/python/Library/bin" BGREF_HOME=home

[ -d python ] || micromamba create -qy -p "$folder/python" --platform win-64 -c conda-forge python=3.12
[ -d prefix ] || { wine wineboot -i && wine winecfg -v win10; }
# pydantic needs a library that Wine 8 lacks. This one hands its only function to an older twin.
printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >random.def
x86_64-w64-mingw32-ld --shared -e 0 -o python/bcryptprimitives.dll random.def
uv pip install -q --target python/Lib/site-packages --python-platform windows --python-version 3.12 \
    --reinstall-package backgammon-referee "$project"
rm -rf run && mkdir run && cd run
films=$folder/python/Lib/site-packages/companion/replay

# expect PATTERN ARGUMENTS...: Python must succeed with these, and print the pattern.
expect() {
    local pattern=$1 output
    shift
    if ! output=$(true | wine "$folder/python/python.exe" "$@" 2>&1) ||
        ! grep -Eq "$pattern" <<<"$output"; then
        printf '%s\n' "$output" "FAILED: $*, which should print $pattern"
        return 1
    fi
    echo "ok: $*"
}

expect 'legal, 1 illegal' -m companion demo --fast
expect '' "$project/.ci/short_video.py" "Z:$films/demo_thrown/video.mp4" short.mp4
expect '"event": "play"' -m companion transcribe 'sh*.mp4' --json --save -o video.mat
expect '"illegal": \[\]' -m companion check video.mat --json
expect '"engine": "bgsage"' -m companion review --json
expect '1\. 8/5 6/5' -m companion hint XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10
expect 'Saved 1 game' -m companion backup backup.zip
BGREF_HOME=other expect 'Restored 1 game' -m companion restore backup.zip
expect 'all worked' "$project/install/try_upload.py" short.mp4
BGREF_HOME=table expect 'all worked' "$project/install/try_network_play.py" "Z:$films/demo_film/start.jpg"
echo "Every step worked."
