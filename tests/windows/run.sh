#!/usr/bin/env bash
# Usage: run.sh [CTEST OPTIONS]. Builds the core for Windows, with warnings as errors, and runs its tests under Wine.
# `./dev windows` installs what it needs, and then runs it.
# No package has cmocka for Windows, so its source is fetched once, from wherever apt gets its packages. To use a copy
# of your own, name its folder in CMOCKA_SOURCE. Everything is kept in build/windows.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$root/build/windows
cores=$(getconf _NPROCESSORS_ONLN)
cross=(-G Ninja --toolchain "$root/cmake/mingw-w64.cmake" -D CMAKE_PREFIX_PATH="$work/prefix" --log-level=WARNING)

# Uses private package lists, so that it needs no root and does not change the system's apt.
fetch_cmocka() {
    local apt=$work/apt list parts file
    rm -rf "$apt"
    mkdir -p "$apt/parts" "$apt/lists/partial"
    eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    for file in "$list" "$parts"/*.list "$parts"/*.sources; do
        if [[ -r $file ]]; then
            sed -E 's/^(Types:).*/\1 deb-src/; s/^deb([[:space:]])/deb-src\1/' "$file" >"$apt/parts/${file##*/}"
        fi
    done
    local options=(-qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$apt/parts"
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o Acquire::Retries=0)
    apt-get "${options[@]}" update 2>"$apt/update.log" || true # not every list has sources
    (cd "$apt" && apt-get "${options[@]}" source --tar-only cmocka 2>"$apt/source.log") || {
        cat "$apt"/*.log >&2
        echo "cmocka's source could not be fetched; name a folder that has it in CMOCKA_SOURCE" >&2
        exit 1
    }
    mkdir -p "$work/cmocka-source"
    tar -xf "$apt"/cmocka_*.orig.tar.?z -C "$work/cmocka-source" --strip-components=1
    rm -rf "$apt"
}

if [[ ! -e $work/prefix/lib/pkgconfig/cmocka.pc ]]; then
    [[ -n ${CMOCKA_SOURCE:-} ]] || fetch_cmocka
    cmake -S "${CMOCKA_SOURCE:-$work/cmocka-source}" -B "$work/cmocka" "${cross[@]}" -Wno-dev \
        -D CMAKE_INSTALL_PREFIX="$work/prefix" -D CMAKE_C_FLAGS=-w -D WITH_EXAMPLES=OFF
    cmake --build "$work/cmocka" --target install >/dev/null
fi

cmake -S "$root" -B "$work/core" "${cross[@]}" -D CMAKE_BUILD_TYPE=Release -D LANDVIEW_PARTS=core \
    -D LANDVIEW_WERROR=ON -D CMAKE_CROSSCOMPILING_EMULATOR=wine
cmake --build "$work/core" --parallel "$cores"

# A private Wine prefix, with no display and no add-ons. Wine names files in the locale's encoding.
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
runtime=$(dirname "$(x86_64-w64-mingw32-gcc-posix -print-libgcc-file-name)")
export WINEPATH="$work/prefix/bin;$runtime;/usr/x86_64-w64-mingw32/lib"
unset DISPLAY WAYLAND_DISPLAY
mkdir -p "$WINEPREFIX"
# Start Wine's services first. They outlive each test, and ctest would wait for them if they inherited its output.
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >"$work/wine.log" 2>&1
ctest --test-dir "$work/core" --output-on-failure --no-tests=error --parallel "$cores" "$@"
