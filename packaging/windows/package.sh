#!/usr/bin/env bash
# Usage: package.sh [CTEST OPTIONS]. Builds the Windows zip, tries it under Wine, and prints its path.
# `./dev package windows` installs what it needs, and then runs it.
set -euo pipefail
# shellcheck source=packaging/windows/cross.sh
source "$(dirname "$0")/cross.sh"
# shellcheck source=packaging/windows/recipes.sh
source "$root/packaging/windows/recipes.sh"
build=$work/all

# Every version of Windows has these. Any other DLL that is imported must be in the zip.
system_dlls=' advapi32 bcrypt gdi32 glu32 imm32 kernel32 msvcrt ole32 oleaut32 psapi setupapi shell32 user32 version '
system_dlls+='winmm ws2_32 '

# add_program FILE: copies a program or DLL without its symbols, and then each DLL that it imports.
add_program() {
    local name imports folder
    "$triple-strip" --strip-unneeded -o "$stage/${1##*/}" "$1"
    imports=$("$triple-objdump" --private-headers "$1" | sed -n 's/^\s*DLL Name: //p')
    for name in $imports; do
        [[ ! -e $stage/$name && $system_dlls != *" $(basename "${name,,}" .dll) "* ]] || continue
        for folder in "${dll_folders[@]}"; do
            if [[ -e $folder/$name ]]; then
                add_program "$folder/$name"
                continue 2
            fi
        done
        fail "${1##*/} imports $name, which is neither built nor known to be part of Windows"
    done
}

add_data() {
    mkdir -p "$stage/data"/{gdal,proj}
    cp "$prefix/share/proj/proj.db" "$stage/data/proj"
    cp "$prefix/share/gdal"/{*.wkt,gt_*.csv,ozi_*.csv,pci_*.txt,stateplane.csv} "$stage/data/gdal"
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$stage/data"
}

# The recipes keep the licences of what they build. The rest comes from Debian's binary packages, whose copyright files
# refer to the common licences.
add_licences() {
    local name package
    cp -R "$prefix/licences" "$stage"
    for name in cglm:libcglm-dev dejavu:fonts-dejavu-core gcc-runtime:gcc-mingw-w64-base glad:python3-glad \
        mingw-w64:mingw-w64-common protozero:libprotozero-dev stb:libstb-dev utfcpp:libutfcpp-dev; do
        package=${name#*:}
        cp "/usr/share/doc/$package/copyright" "$stage/licences/${name%:*}.txt"
    done
    for name in Apache-2.0 GPL-3 LGPL-2.1; do
        cp "/usr/share/common-licenses/$name" "$stage/licences/$name.txt"
    done
    cp "$root/LICENSE" "$stage/LICENSE.txt"
}

add_manual() {
    cp -R "$root"/{docs,README.md,CHANGELOG.md,CONTRIBUTING.md} "$stage"
    cp -R "$root/assets/example" "$stage"
    sed "s/@VERSION@/$version/; s/\$/\r/" "$root/packaging/windows/README.txt" >"$stage/README.txt"
}

# The files are sorted, and all have the time of the last commit, so that the same files give the same zip.
make_zip() {
    local seconds=${SOURCE_DATE_EPOCH:-$(git -C "$root" log -1 --format=%ct 2>/dev/null || date +%s)}
    find "$stage" -exec touch --date="@$seconds" {} +
    (cd "$stage/.." && find "${stage##*/}" -type f | LC_ALL=C sort | TZ=UTC zip -q -9 -X -@ "$1")
}

# The LGPL and the MPL ask whoever publishes the zip to publish these libraries' source with it.
pack_sources() {
    (cd "$work/sources" && zip -q -r -X "$1" cairo-* geos-* node-iconv-* pixman-*)
    (cd "$root" && zip -q -X "$1" packaging/windows/{cross,recipes}.sh)
}

{
    build_libraries "${libraries[@]}"
    build_landview "$build" all
    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
    stage=$work/stage/landview-$version-windows-x64
    rm -rf "$work/stage" "$root/build/packages"/landview-*-windows-*.zip
    mkdir -p "$stage" "$root/build/packages"
    for program in "$build"/landview.{exe,com} "$prefix/bin"/libgdal*.dll; do # GDAL is loaded at run time
        add_program "$program"
    done
    add_data
    add_licences
    add_manual
    make_zip "$stage.zip"
    pack_sources "$stage-library-sources.zip"
    "$root/tests/windows/try_zip.sh" "$stage.zip" "$build" "$root/build/release/landview" "$@"
    mv "$stage"*.zip "$root/build/packages" # only a zip that has passed is put there
} >&2
echo "$root/build/packages/${stage##*/}.zip"
