#!/usr/bin/env bash
# Usage: outputs.sh PROGRAM EXAMPLE_FOLDER DAT_FOLDER
# Checks that a command that fails or is killed leaves existing files intact, and never overwrites its inputs.
set -euo pipefail
program=$1
mkdir -p disk/out
cp -R "$2" disk/in
mkdir disk/dat
cp "$3"/*.dat disk/dat
cd disk
export MESA_SHADER_CACHE_DISABLE=true # the cache's own files would hit the file size limit
scene=in/scene.json
small=(--size 64x64 --quality low)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

disk_state() {
    find . | sort
    find . -type f -exec cksum {} + | sort
}

# refused MESSAGE COMMAND...: the command must print MESSAGE, exit with status 2 and change no file.
refused() {
    local wanted=$1 before messages status=0
    shift
    before=$(disk_state)
    messages=$("$@" 2>&1 >/dev/null) || status=$?
    [[ $status == 2 && $messages == *"$wanted"* ]] || fail "$*: status $status: $messages"
    [[ $(disk_state) == "$before" ]] || fail "$*: changed the disk"
    echo "ok: ${*#"$program"}"
}

# with_size_limit KIB COMMAND...: runs the command with a limit on the size of the files that it writes.
with_size_limit() (
    ulimit -f "$1"
    exec "${@:2}"
)

for name in a.glb a.obj a.mtl a.png a.pfm a.r16 a.r16.txt a.tif a.json a_files/island.png; do
    mkdir -p "out/$(dirname $name)"
    echo yesterday >out/$name
done
for name in a.glb a.obj a.png a.r16 a.tif a.json new.obj new.json; do
    refused "cannot be written" with_size_limit 1 "$program" export $scene -o out/$name
done
refused "cannot be written" with_size_limit 1 "$program" map $scene --size 200x200 -o out/a.png
refused "cannot be written" with_size_limit 0 "$program" dat texture dat 0x06000102 -o out/a.png

# Writing the last of several outputs fails.
refused "a.pfm: cannot be written" with_size_limit 14 "$program" shot $scene "${small[@]}" -o out/a.png --z-out out/a.pfm
"$program" export $scene -o out/own.obj
chmod a-w out/own.mtl out/a.json
refused "read-only" "$program" export $scene -o out/a.json
refused "read-only" "$program" export $scene -o out/own.obj
refused "two outputs" "$program" shot $scene -o out/b.png --z-out ./out/../out/b.png

# Outputs that are really inputs, reached through links or other spellings of the path.
ln -s ../in/bricks.png out/link.png
ln in/island.png out/hard.png
ln -s in other
refused "is being read" "$program" shot $scene -o out/link.png
refused "is being read" "$program" shot $scene -o out/b.png --kind-out other/lighthouse.mtl
refused "is being read" "$program" map $scene -o out/hard.png
refused "is being read" "$program" drop $scene --balls 1 -o ./in/../in/bricks.png
refused "is being read" "$program" map in/island.png --texture in/bricks.png -o out/link.png
refused "is being read" "$program" export $scene -o other/lighthouse.obj
refused "is being read" "$program" export $scene -o other/scene.json
refused "is being read" "$program" dat texture dat 0x06000102 -o dat/client_portal.dat
refused "is being read" "$program" map dat -o dat/client_cell_1.dat
mkdir report
ln -s ../out/a.png report/index.html
refused "a link or a folder is in its way" "$program" audit $scene -o report
printf 'x,y\n10,10\n' >out/index.html
refused "is being read" "$program" audit $scene --points OUT/index.html -o out
"$program" export $scene -o in/land.r16
refused "is being read" "$program" map in/land.r16 -o in/land.r16.txt

# Copied files must not replace each other on a case-insensitive file system.
cp in/bricks.png dat/ISLAND.png
"$program" export in/island.png --texture dat/ISLAND.png -o out/cases.json 2>/dev/null
[[ -e out/cases_files/2/ISLAND.png ]] || fail "two copies differ only in letter case"

# A replaced file keeps its mode, extended attributes and ACL, if the file system supports them.
chmod 640 out/a.tif
if setfattr -n user.note -v mine out/a.tif 2>/dev/null && setfacl -m u:4321:rw,g::- out/a.tif 2>/dev/null; then
    before=$(getfacl out/a.tif && getfattr -d out/a.tif)
    "$program" export in/island.png -o out/a.tif 2>/dev/null
    [[ $(getfacl out/a.tif && getfattr -d out/a.tif) == "$before" ]] || fail "attributes or the access list are lost"
    echo "ok: attributes and the access list are kept"
fi

# The program is killed after writing the screenshot, while it is blocked writing the heights to a full pipe.
mkfifo pipe
"$program" shot $scene --size 256x256 --quality low -o out/a.png --z-out pipe &
exec 3<pipe
kill -KILL $!
wait $! 2>/dev/null && fail "shot ended before it was killed"
[[ $(<out/a.png) == yesterday ]] || fail "the kill destroyed the existing image"

# Writing to a closed pipe fails silently, whether or not SIGPIPE is ignored.
exec 4>pipe 3<&-
for on_signal in - ''; do
    # shellcheck disable=SC2064
    messages=$(trap "$on_signal" PIPE && "$program" list dat buildings 2>&1 >&4) && fail "a closed pipe was not noticed"
    [[ -z $messages ]] || fail "a closed pipe was not quiet: $messages"
done

to_full_disk() {
    "$@" >/dev/full
}

if [[ $(uname) == Linux ]]; then
    refused "standard output: cannot be written: No space" to_full_disk "$program" --version
    refused "standard output: cannot be written: No space" to_full_disk "$program" list dat scenery
    export LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=2.1
    refused "OpenGL 3.3 is needed, and llvmpipe" "$program" shot $scene -o out/a.png
fi
