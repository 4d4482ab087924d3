#!/usr/bin/env bash
# Usage: engines.sh PROGRAM godot EXAMPLE_FOLDER, or engines.sh PROGRAM bullet [CAST_RAYS]
# Loads exports into a real engine with only the numbers that were printed, and compares its rays with the world.
set -euo pipefail
program=$1
engine=$2
example=${3:-}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

if [[ $engine == godot ]]; then
    command -v godot3-server >/dev/null || exit 77
    cp "$example"/*.gd .
    : >project.godot
elif [[ -z $example ]]; then
    exit 77
fi

# Rough, sloping and oblong, so that any flip, shift or wrong diagonal shows.
awk 'BEGIN {
    print "P2 49 30 65535"
    for (j = 0; j < 30; j++) for (i = 0; i < 49; i++)
        print 20000 + 90 * i + 50 * j + (i * i * 37 + j * j * 91 + i * j * 53) % 400
}' >land.pgm
cat >scene.json <<'END'
{"terrain": {"heightmap": "land.pgm", "cell_size": 2.5, "height_range": [-100, 555.35]},
 "placement": {"position": [300, -40, 7]},
 "objects": [{"model": "builtin:barrel", "name": "a, \"b\"", "position": [31.3, 20.9], "heading": 90},
             {"model": "builtin:well", "position": [88.1, 51.2], "heading": 90, "scale": 2}]}
END

# cast X0 Y0 X1 Y1 OPTION...: exports the scene, and leaves the engine's hits within that rectangle in hits.csv.
cast() {
    awk -v x0="$1" -v y0="$2" -v x1="$3" -v y1="$4" 'BEGIN {
        print "x,y,z"
        for (n = 1; n <= 2000; n++)
            print x0 + (x1 - x0) * (n * 0.754878 % 1) ",0," (-y0 - (y1 - y0) * (n * 0.569840 % 1))
    }' >points.csv
    "$program" export scene.json --for "$engine" -o land "${@:5}" >numbers.txt 2>warnings.txt
    rm -f hits.csv placed.csv
    if [[ $engine == godot ]]; then
        HOME=$PWD timeout 120 godot3-server --script cast_rays.gd >godot.log 2>&1 || fail "Godot: $(cat godot.log)"
    else
        "$example" numbers.txt land.r32 <points.csv >hits.csv
        "$example" numbers.txt land.r32 <land.r32.objects.csv >under.csv
        paste -d, under.csv land.r32.objects.csv | awk -F, '{ print $2 - $5 }' >placed.csv
    fi
    (($(wc -l <hits.csv) == 2001)) || fail "$*: some rays missed"
}

verdict() {
    { "$program" compare scene.json --points hits.csv --axes gltf "$@" >checked.csv || true; } 2>&1
}

# agrees OBJECTS OPTION...: the engine has the world's ground, and this many objects stand on it.
agrees() {
    [[ ! -s warnings.txt ]] || fail "$*: $(cat warnings.txt)"
    [[ $(verdict "${@:2}") == "All 2000 heights agree with the ground to within 0.002 m." ]] ||
        fail "$*: $(verdict "${@:2}")"
    awk -F, -v wanted="$1" 'NR > 1 && $NF ~ /^-?[0-9]/ && $NF < 0.002 && $NF > -0.002 { n++ }
        END { exit n != wanted }' placed.csv || fail "$*: the objects are not on the ground: $(cat placed.csv)"
    echo "ok: ${*:2}"
}

# differs RULE: `compare` names the engine's rule, and no ray finds much more than the export warned of, or much less.
differs() {
    local found warned
    [[ $(verdict --diagonals "$1") == *"south-west to north-east"*"give --diagonals sw-ne." ]] ||
        fail "$1: $(verdict --diagonals "$1")"
    found=$(verdict --diagonals "$1" | sed 's/.*the worst is \([0-9.]*\) m.*/\1/')
    warned=$(sed -n 's/.*differs by up to \([0-9.]*\) m.*give --diagonals sw-ne$/\1/p' warnings.txt)
    awk -v found="$found" -v warned="$warned" 'BEGIN { exit !(found <= warned + 0.002 && found > warned / 2) }' ||
        fail "$1: found $found m, and was warned of '$warned' m"
    echo "ok: $1 differs by $found m"
}

whole=(300.1 -39.9 419.9 32.4)
cast "${whole[@]}" --diagonals sw-ne
agrees 2 --diagonals sw-ne
if [[ $engine == godot ]]; then
    awk -F, 'NR > 1 && $4 < 0.9999 { exit 1 }' placed.csv ||
        fail "a heading of 90 does not face east: $(cat placed.csv)"
fi

cast 363 -10 410 30 --diagonals sw-ne --region 363,-10,410,30
agrees 1 --diagonals sw-ne

for rule in game alternate; do
    cast "${whole[@]}" --diagonals $rule
    differs $rule
done

cast "${whole[@]}" --diagonals se-nw
if [[ $engine == godot ]]; then
    differs se-nw
else
    agrees 2 --diagonals se-nw
    cast 300.1 -39.9 443.9 17.9 --diagonals se-nw --cell-size 3,2
    agrees 2 --diagonals se-nw --cell-size 3,2
fi
