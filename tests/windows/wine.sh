# shellcheck shell=bash disable=SC2154 # cross.sh sets the variables
# Sourced by the scripts that run programs under Wine.

# A private Wine prefix with no add-ons. Wine names files in the locale's encoding.
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset WINEPATH WAYLAND_DISPLAY

# Wine's services outlive each program, and whatever reads a program's output would wait for them if they inherited it.
start_wine() {
    mkdir -p "$WINEPREFIX"
    stop_wine
    wineserver --persistent
    trap stop_wine EXIT
    wineboot --init >"$work/wine.log" 2>&1
}

stop_wine() {
    wineserver --kill || true # it fails if there is no server
    wineserver --wait
}
