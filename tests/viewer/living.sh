#!/usr/bin/env bash
# Drops a server's content on a dat world in the real window, and then uses it.
# Usage: living.sh PROGRAM FAIR_FOLDER DROP_FILE, in an empty folder
set -euo pipefail
program=$1 world=$2 drop_file=$3

# shellcheck source=tests/viewer/on_xvfb.sh
source "$(dirname "$0")/on_xvfb.sh"

go_to() {
    xdotool key ctrl+g
    xdotool type "$1"
    xdotool key Return
}

cp -R "$world/content" .
start --eye 32583,34635,62 --look 32583,34644,61.5 --quality low
before=$(screenshot)
eventually "the torches burn" screenshot_differs "$before"
xdotool key p
catch_up
before=$(screenshot)
sleep 0.3
screenshot_is "$before" || fail "P did not stop them"

timeout 60 "$drop_file" "$window" "$PWD/content"
eventually "dropped content is added" screenshot_differs "$before"
camera 'x == 32583 && y == 34635' || fail "that moved the camera"
go_to orrin
eventually "Go to finds a spawn and selects it" title_has "selected spawn Orrin the Juggler"
sed -i "s/'Orrin the Juggler'/'Orrin the Elder'/" content/base/*/*/SQL/Creature/None/61051*
eventually "saving its file reloads it" title_has "selected spawn Orrin the Elder"

go_to "gate to the barley"
eventually "a portal is found" title_has "selected spawn Gate to the Barley Vault"
xdotool key Return
eventually "and Enter goes through it" camera 'room == "0xA8BD0100"'

go_to "0xA9B40034 [149 86 59.005] 1 0 0 0"
eventually "a /loc line leads back" camera 'room == "" && y == 34646'
xdotool key $KEY_F
hold "walking into the portal goes through it too" 'room ~ /0xA8BD/ && walking' $KEY_W
stop
