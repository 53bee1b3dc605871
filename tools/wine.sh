#!/usr/bin/env bash
# Runs a command with real Windows Python and the Windows wheels, under Wine. Wine is not Windows.
#
#   tools/wine.sh python -m pytest              the tests
#   tools/wine.sh release                       the installer, in dist/
#   BARE=1 tools/wine.sh PROGRAM.exe ...        as on a Windows with no Python and no Visual C++ runtime
#
# It needs uv, micromamba, and Debian's wine, wine64, binutils-mingw-w64-x86-64 and nsis. Running the installer
# needs wine32 as well.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
root=${WINE_ROOT:-$project/build/wine}
python=$root/python
runtime=msvcp140,msvcp140_1,msvcp140_2,msvcp140_atomic_wait,vcruntime140,vcruntime140_1,concrt140,vcomp140
export WINEPREFIX=$root/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b;$runtime=n"

install() {
    mkdir -p "$root"
    CONDA_OVERRIDE_WIN=10 micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.11
    rm -rf "${python:?}/lib" "${python:?}/bin" # lib clashes with Lib
    "${UV:-uv}" export -q --project "$project" --no-hashes --no-emit-project >"$root/pins.txt"
    "${UV:-uv}" pip install -q --no-deps --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
        --target "$python/Lib/site-packages" -r "$root/pins.txt" -e "$project"

    wineboot -i
    wine winecfg -v win10
    system=$WINEPREFIX/drive_c/windows/system32
    cp --remove-destination "$python/ucrtbase.dll" "$system" # NumPy needs the real one
    rm -f "$system"/{msvcp140,vcruntime140,concrt140,vcomp140}*.dll
    # pydantic needs ProcessPrng, which Wine 8 lacks.
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$root/shim.def"
    x86_64-w64-mingw32-as /dev/null -o "$root/empty.o"
    x86_64-w64-mingw32-ld -shared -e 0 -o "$system/bcryptprimitives.dll" "$root/empty.o" "$root/shim.def"
    wineserver -k
    touch "$root/ready"
}

[ -e "$root/ready" ] || install
# Wine's own processes start first, or they would keep the pipe below open.
wineserver -p60 >/dev/null 2>&1 && wineboot >/dev/null 2>&1
[ -n "${BARE:-}" ] || export WINEPATH="Z:$python;Z:$python/Library/bin"
run() { wine "$@" </dev/null 2>&1 | cat; } # redirected to a file, Python crashes under Wine

if [ "$1" = release ]; then
    cd "$project"
    run python -m tools.bundle
    makensis -V2 -DVERSION="$("${UV:-uv}" version --short)" tools/installers/windows.nsi
else
    run "$@"
fi
