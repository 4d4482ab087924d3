#!/usr/bin/env bash
# Unpacks the Windows zip, and uses it under Wine: the command line, the window, and then the test programs.
# Usage: try_zip.sh ZIP WINDOWS_BUILD LINUX_PROGRAM [CTEST OPTIONS]. What it makes stays in build/windows/trial.
set -euo pipefail
zip=$1 build=$2 linux=$3

# shellcheck source=packaging/windows/cross.sh
source "$(dirname "$0")/../../packaging/windows/cross.sh"
trial="$work/trial/Zoë's 地形"
# shellcheck source=tests/viewer/on_xvfb.sh
source "$root/tests/viewer/on_xvfb.sh"
# shellcheck source=tests/windows/wine.sh
source "$root/tests/windows/wine.sh"

rm -rf "$work/trial"
mkdir -p "$trial"
cd "$trial"
unzip -q "$zip"
unpacked=$trial/$(basename "$zip" .zip)
cp -R "$root/tests/data"/{dat-fair,dat-vale,geo} "$unpacked/example" .
export XDG_CACHE_HOME=$trial/cache
start_wine
rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/{Local,Roaming}/landview # settings and cache from an earlier trial

# check WHAT COMMAND...
check() {
    "${@:2}" || fail "$1"
    echo "ok: $1"
}

# Other programs' installers often set these variables, and they must not matter.
windows() {
    PROJ_LIB=C:/other PROJ_DATA=C:/other GDAL_DATA=C:/other wine "$unpacked/landview.com" "$@"
}

# ---- The files

has_header() {
    [[ $("$triple-objdump" --private-headers "$unpacked/$1") == *"$2"* ]]
}

has_resource() {
    [[ $(wrestool --list "$unpacked/landview.exe") == *"type=$1"* ]]
}

check "landview.exe opens no console" has_header landview.exe "(Windows GUI)"
check "landview.com is a console program" has_header landview.com "(Windows CUI)"
check "it has an icon" has_resource group_icon
check "it has version information" has_resource version

# ---- The command line

# same ARGUMENT...: both programs must succeed and print the same.
same() {
    "$linux" "$@" >linux.txt
    windows "$@" >windows.txt
    [[ -s linux.txt ]] || fail "landview $* printed nothing"
    check "as on Linux: $*" diff linux.txt windows.txt
}

# same_file NAME ARGUMENT...: both programs must write the same file.
same_file() {
    mkdir -p linux windows
    "$linux" "${@:2}" -o "linux/$1" >/dev/null
    windows "${@:2}" -o "windows\\$1" >/dev/null
    check "as on Linux: ${*:2} -o $1" cmp {linux,windows}/"$1"
}

# exits_with STATUS COMMAND...
exits_with() {
    local status=0
    "${@:2}" >windows.txt 2>&1 || status=$?
    ((status == $1))
}

same --version
same height demo 900 900
same list dat-fair --content dat-fair/content spawns
same dat verify dat-fair
same dat list dat-fair/client_portal.dat
same list example/scene.json objects
same height geo/field.tif 300 300
same height geo/packed.tif.gz 100 100
same height geo/cog.tif 100 100
same locate geo/mercator.tif 100,100
for map in hamlet.{osm,geojson,gpkg,kml,shp}; do
    same list geo/field.tif --features "geo/$map" buildings
done
mkdir tiles
for x in 0 30; do
    printf 'ncols 3\nnrows 2\nxllcorner %s\nyllcorner 0\ncellsize 10\n1 2 %s\n4 5 6\n' $x $x >"tiles/$x.asc"
done
same height tiles 25 5
same_file drape.png map geo/field.tif --texture geo/photo-part.tif
same_file heights.r16 export geo/field.tif
same_file heights.tif export geo/field.tif
same_file scene.obj export example/scene.json
same_file map.png map dat-fair --content dat-fair/content

check "an audit that finds faults ends with 1" exits_with 1 windows audit dat-fair --content dat-fair/content-faulty
check "a missing file ends with 2" exits_with 2 windows info absent.png
check "and is named" grep -q "absent.png: no such file" windows.txt
LANDVIEW_GDAL=absent.dll check "without GDAL, a GeoTIFF is refused" exits_with 2 windows info geo/field.tif
check "with what to install" grep -q "needs GDAL 3.6 or later" windows.txt
check "landview.exe prints where it is told to" exits_with 2 wine "$unpacked/landview.exe" info absent.png
check "and names the file too" grep -q "absent.png: no such file" windows.txt
printf '@landview info absent.png\r\n@if errorlevel 2 landview height demo 900 900 > ..\\piped.txt\r\n' >"$unpacked/try.bat"
(cd "$unpacked" && wine cmd /c try.bat 2>/dev/null)
check "Command Prompt waits, redirects and gets the status" diff <("$linux" height demo 900 900) piped.txt

# ---- The window

# As Explorer does, this starts the program with no console and no streams.
double_click() {
    wine start /wait /d "Z:$trial" /unix "$unpacked/landview.exe" "$@" </dev/null >/dev/null 2>&1
}

is_colourful() {
    (($(xwd -silent -id "$window" | tail -c 200000 | od -An -v -tx4 -w4 | sort -u | wc -l) > 500))
}

# open_window NAME ARGUMENT...: keeps a picture of the window in NAME.xwd, which ImageMagick and xwud can show.
open_window() {
    double_click "${@:2}" --size 800x600 --quality low &
    viewer=$!
    eventually "the window opens on $1" find_window
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 500 300
    eventually "it loads" is_settled
    eventually "and is drawn" is_colourful
    catch_up
    xwd -silent -id "$window" >"$1.xwd"
}

go_to() {
    xdotool key ctrl+g
    xdotool type "$1"
    xdotool key Return
}

open_window dat dat-fair --content dat-fair/content --eye 32583,34635,62 --look 32583,34644,61.5
go_to orrin
eventually "Go to finds a spawn" title_has "selected spawn Orrin the Juggler"
sed -i "s/'Orrin the Juggler'/'Orrin the Elder'/" dat-fair/content/base/*/*/SQL/Creature/None/61051*
eventually "saving its file reloads it" title_has "selected spawn Orrin the Elder"
stop

open_window scene example/scene.json
xdotool key "$KEY_F"
eventually "F starts walking" camera walking
stop

open_window village geo/field.tif --features geo/hamlet.osm --at Oberhöfen
stop

find_message_box() {
    window=$(xdotool search --name '^landview cannot continue$' 2>/dev/null)
}

double_click absent.png &
viewer=$!
eventually "an error at the start opens a message box" find_message_box
xdotool windowfocus --sync "$window"
sleep 1
xwd -silent -id "$window" >error.xwd
xdotool key Return
eventually "and Enter closes it" has_ended

# ---- The test programs, which load the zip's DLLs and font

cp "$prefix/bin/cmocka.dll" "$trial"
ln -sfn "$unpacked/data" "$build/tests/data"
WINEPATH="$unpacked;$trial" ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$cores" \
    --label-exclude long "${@:4}"
