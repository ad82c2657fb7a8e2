#!/bin/sh
# Runs command-line tests against fxbake.exe under Wine. The shaders that it exports run in Linux's run-shader.
# usage: windows.sh FXBAKE.EXE RUN-SHADER PYTEST-ARGUMENT...
set -eu
exe=$(realpath "$1")
run_shader=$(realpath "$2")
shift 2
folder=$(dirname "$exe")/wine
export WINEPREFIX="$folder/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8
# Wine installs nothing, adds no menus to the desktop, and lets a crash end the program.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
export FXBAKE="$folder/fxbake" FXBAKE_EXE="$exe" PYTHONDONTWRITEBYTECODE=1
unset DISPLAY
mkdir -p "$WINEPREFIX"

printf '#!/bin/sh\nexec %s "$FXBAKE_EXE" "$@"\n' "$(command -v wine)" >"$FXBAKE"
chmod +x "$FXBAKE"
# The tests look for these beside the program.
ln -sf ../Makefile "$run_shader" "$folder"

stop_wine() {
    wineserver --kill || true
    wineserver --wait
}

# Debian's Wine has no preloader, so now and then Linux puts its heap where Windows has a fixed page, and it cannot start.
steady='setarch --addr-no-randomize'
$steady true 2>/dev/null || steady=

# One server for all the tests. Wine's own processes must not hold a test's pipes open.
stop_wine
trap stop_wine EXIT
trap 'exit 1' HUP INT TERM
wineserver --persistent </dev/null >/dev/null 2>&1
$steady wineboot --init </dev/null >"$folder/wineboot.log" 2>&1 || { cat "$folder/wineboot.log" >&2; exit 1; }
$steady "${PYTHON:-/usr/bin/python3}" -m pytest -q -p no:cacheprovider -n auto "$@"
