# shellcheck shell=bash
# Sourced by the scripts that build for Windows. It fetches Debian's source packages and cross-compiles them.
# Everything is kept in build/windows, and a library is built again only when its recipe changes.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$root/build/windows
prefix=$work/prefix
cores=$(getconf _NPROCESSORS_ONLN)
triple=x86_64-w64-mingw32
cross=(-G Ninja --toolchain "$root/cmake/mingw-w64.cmake" -D CMAKE_PREFIX_PATH="$prefix" -D CMAKE_BUILD_TYPE=Release
    --log-level=WARNING)
# Where the DLLs are: ours, the compiler's, and those of Debian's MinGW packages.
# shellcheck disable=SC2034 # the scripts that source this one use it
dll_folders=("$prefix/bin" "$(dirname "$($triple-gcc-posix -print-libgcc-file-name)")" "/usr/$triple/lib")

fail() {
    echo "$*" >&2
    exit 1
}

# apt_sources apt-get|apt-cache ARGUMENT...: uses private package lists, so it needs no root and changes nothing else.
apt_sources() {
    "$1" -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/apt/parts" \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= "${@:2}"
}

list_sources() {
    local list parts file
    rm -rf "$work/apt"
    mkdir -p "$work/apt/parts" "$work/apt/lists/partial"
    eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    for file in "$list" "$parts"/*.list "$parts"/*.sources; do
        if [[ -r $file ]]; then
            sed -E 's/^(Types:).*/\1 deb-src/; s/^deb([[:space:]])/deb-src\1/' "$file" >"$work/apt/parts/${file##*/}"
        fi
    done
    apt_sources apt-get -o Acquire::Retries=0 update || true # not every list has sources
}

# fetch PACKAGE VERSION: downloads the newest Debian revision of that upstream version that the mirror has. The revision
# is not pinned, because each security update removes the one before it.
fetch() {
    local folder=$work/sources/$1-$2 revision parts
    [[ ! -d $folder ]] || return 0
    [[ -n $(find "$work/apt/lists" -name '*Sources*' -cmin -60 2>/dev/null) ]] || list_sources
    for revision in $(apt_sources apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV); do
        [[ ${revision#*:} == "$2"* ]] || continue
        rm -rf "$folder.part"
        mkdir -p "$folder.part"
        parts=--download-only # which includes Debian's patches, if the package has a series of them
        [[ $(apt_sources apt-get source --only-source --print-uris "$1=$revision") == *.debian.tar.* ]] ||
            parts=--tar-only
        if (cd "$folder.part" && apt_sources apt-get source --only-source "$parts" "$1=$revision"); then
            echo "$revision" >"$folder.part/revision"
            mv "$folder.part" "$folder"
            return
        fi
    done
    fail "apt cannot fetch the source of $1 $2, which Debian 12 has"
}

# unpack PACKAGE VERSION LICENCE...: unpacks it with Debian's patches, enters its folder, and keeps its licence files.
unpack() {
    local from=$work/sources/$1-$2 archive patch
    fetch "$1" "$2"
    mkdir "$scratch/$1"
    cd "$scratch/$1" || exit
    tar -xf "$from"/*.orig.tar.*[z2] --strip-components=1
    for archive in "$from"/*.orig-*.tar.*[z2] "$from"/*.debian.tar.*; do
        if [[ ! -e $archive ]]; then
            continue
        elif [[ $archive =~ \.orig-([^/]+)\.tar ]]; then # a further part, which has a folder of its own
            tar -xf "$archive" --one-top-level="${BASH_REMATCH[1]}" --strip-components=1
        else
            tar -xf "$archive"
        fi
    done
    if [[ -e debian/patches/series ]]; then
        while read -r patch _ || [[ -n $patch ]]; do
            [[ -z $patch || $patch == '#'* ]] || patch --strip=1 --silent --force --input="debian/patches/$patch"
        done <debian/patches/series
    fi
    if (($# > 2)); then
        mkdir -p "$prefix/licences"
        {
            echo "Built from Debian's source package $1 $(<"$from/revision")."
            tail --verbose --lines=+1 "${@:3}"
        } >"$prefix/licences/$1.txt"
    fi
}

# cmake_configure [OPTION...] configures the current folder in out/. Libraries are static unless an option says not.
cmake_configure() {
    cmake -B out "${cross[@]}" -Wno-dev -D CMAKE_INSTALL_PREFIX="$prefix" -D CMAKE_INSTALL_LIBDIR:PATH=lib \
        -DCMAKE_{C,CXX}_FLAGS=-w -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -D BUILD_SHARED_LIBS=OFF \
        -D BUILD_TESTING=OFF "$@"
}

cmake_install() {
    cmake_configure "$@"
    cmake --build out --target install --parallel "$cores"
}

autotools_configure() {
    ./configure --host=$triple --prefix="$prefix" CC=$triple-gcc-posix CXX=$triple-g++-posix CFLAGS="-O2 -w" \
        PKG_CONFIG=pkgconf PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig" --disable-dependency-tracking "$@"
}

# describe NAME VERSION [LINKER FLAG...] writes the pkg-config file of a library that installs none.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I"%s/include"\nLibs: -L"%s/lib" %s\n' \
        "$1" "$1" "$2" "$prefix" "$prefix" "${*:3}" >"$prefix/lib/pkgconfig/$1.pc"
}

report_failure() {
    tail -n 30 "$work/logs/$1.log" >&2
    echo "$1 did not build; see $work/logs/$1.log" >&2
}

# build_libraries NAME...: runs each function recipe_NAME in an empty folder, unless it has already succeeded.
build_libraries() {
    local name recipe scratch
    mkdir -p "$prefix"/{bin,include,lib/pkgconfig,built} "$work/logs"
    for name; do
        recipe=$(declare -f "recipe_$name")
        [[ ! -e $prefix/built/$name || $(<"$prefix/built/$name") != "$recipe" ]] || continue
        echo "Building $name for Windows" >&2
        scratch=$work/$name.part
        rm -rf "$scratch" "$prefix/built/$name"
        mkdir "$scratch"
        (
            exec 3>&2 >"$work/logs/$name.log" 2>&1
            trap '(($? == 0)) || report_failure "$name" 2>&3' EXIT
            cd "$scratch" || exit
            "recipe_$name"
        )
        echo "$recipe" >"$prefix/built/$name"
        rm -rf "$scratch"
    done
}

# build_landview FOLDER PARTS: builds the parts and their tests, with warnings as errors.
build_landview() {
    cmake -S "$root" -B "$1" "${cross[@]}" -D LANDVIEW_PARTS="$2" -D LANDVIEW_WERROR=ON -D BUILD_TESTING=ON \
        -D LANDVIEW_IMGUI="$prefix/imgui" -D PKG_CONFIG_ARGN=--static -D CMAKE_CROSSCOMPILING_EMULATOR=wine \
        --no-warn-unused-cli
    cmake --build "$1" --parallel "$cores"
}
