#!/usr/bin/env bash
# Usage: installed_library.sh BUILD_FOLDER LIBDIR DAT_VALE, with CMAKE, CC, CXX and LDFLAGS set.
# Builds and runs the example against an installed copy, in each way that the documentation gives.
set -euo pipefail
# shellcheck source=tests/api/expect.sh
source "$(dirname "$0")/expect.sh"

install_moved "$1" library core development
lib=$prefix/$2 vale=$3 examples=$prefix/share/landview/examples
read -ra link_flags <<<"$LDFLAGS"
export PKG_CONFIG_PATH=$lib/pkgconfig

# The village's ground is level, at 59 m.
run_example() {
    expect "$1" "$("$2" "$vale" 32508 34586 2>&1)" "height 59.000000, normal 0.000000 0.000000 1.000000
the line meets it after 70.710678 m"
}

"$CMAKE" -S "$examples" -B found -D CMAKE_PREFIX_PATH="$prefix" >/dev/null
"$CMAKE" --build found >/dev/null
for library in landview core core_static; do
    run_example "find_package, with landview::$library" "found/ground_$library"
done

for name in landview landview-core; do
    read -ra flags < <(pkg-config --cflags --libs "$name")
    "$CC" -std=c99 -Wall -Wextra -Wpedantic -Werror "$examples/ground.c" -o "$name" "${flags[@]}" \
        -Wl,-rpath,"$lib" ${link_flags[@]+"${link_flags[@]}"}
    run_example "pkg-config, with $name" "./$name"
done

"$CC" -I "$prefix/include" "$examples/ground.c" -o static "$lib/liblandview-core.a" -lz -lm -pthread \
    ${link_flags[@]+"${link_flags[@]}"}
run_example "the core's archive, with just zlib" ./static

printf '#include <landview.h>\nextern "C" int puts(const char *);\nint main() { puts(landview_version()); }\n' >host.cpp
"$CXX" -std=c++98 -Wall -Wextra -Wpedantic -Werror host.cpp -o host "${flags[@]}" -Wl,-rpath,"$lib" \
    ${link_flags[@]+"${link_flags[@]}"}
expect "from C++, the version" "$(./host)" "$(pkg-config --modversion landview)"

[[ -e $lib/liblandview.so ]] || exit 0 # the rest is about ELF

exported() {
    nm --dynamic --defined-only "$lib/$1" | awk '$2 ~ /^[TDBRWVi]$/ { print $3 }' | sort
}

needed() {
    readelf --dynamic "$lib/$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\.so.*/\1/p'
}

declared=$(sed -n 's/^LANDVIEW_API [^(]*\(landview_[a-z_]*\)(.*/\1/p' "$prefix/include/landview.h" | sort)
expect "it exports the header's functions alone" "$(exported liblandview.so.1)" "$declared"
expect "so does the core" "$(exported liblandview-core.so.1)" "$(grep -vxE 'landview_(cast|crs|.*_lon_lat)' <<<"$declared")"
expect "the core needs only zlib" "$(needed liblandview-core.so | grep -Evx 'lib(c|m|pthread|[a-z]*san)|ld-.*')" libz
expect "no SDL, GL or ODE" "$(needed liblandview.so | grep -Ei 'sdl|gl|ode|fontconfig' || true)" ""
for library in liblandview.so liblandview-core.so; do
    expect "$library calls nothing that prints or exits" "$(nm --dynamic --undefined-only "$lib/$library" |
        grep -Ew 'stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror|exit|setlocale' || true)" ""
done
