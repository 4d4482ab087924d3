#!/usr/bin/env bash
# Usage: installed_program.sh BUILD_FOLDER, with CMAKE set.
# The installed program runs, and its manual page and completion have every command and option that its help has.
set -euo pipefail
# shellcheck source=tests/api/expect.sh
source "$(dirname "$0")/expect.sh"

install_moved "$1" program
export PATH=$prefix/bin:$PATH LC_ALL=C
share=$prefix/share
mkdir elsewhere
cd elsewhere
touch hills.png

listed=$(landview list "$share/landview/scene/scene.json" buildings 2>&1)
expect "it opens the installed scene, with no warning" "$(grep -c . <<<"$listed")" 5

if [[ -d $share/applications ]]; then
    entry=$share/applications/landview.desktop
    [[ -s $share/icons/hicolor/scalable/apps/$(sed -n 's/^Icon=//p' "$entry").svg ]] || fail "the entry has no icon"
    ! has desktop-file-validate || expect "the desktop entry is valid" "$(desktop-file-validate "$entry" 2>&1)" ""
fi

# shellcheck source=/dev/null
source "$share/bash-completion/completions/landview"

# Prints bash's completions for the last of these words, sorted.
offers() {
    COMP_WORDS=(landview "$@") COMP_CWORD=$#
    _landview
    printf '%s\n' ${COMPREPLY[@]+"${COMPREPLY[@]}"} | sort | paste -sd ' ' -
}

manual=$(sed 's/\\-/-/g; s/\\f[BIR]//g; s/\\%//g' "$share/man/man1/landview.1")
commands=$(landview --help | sed -n 's/^  \([a-z][a-z ]*[a-z]\) [[A-Z].*/\1/p')
(($(wc -l <<<"$commands") >= 16)) || fail "help lists too few commands: $commands"

while read -ra words; do
    command=${words[*]}
    options=$(landview "${words[@]}" --help | sed -n '/options:$/,$s/^  \(-[-a-z]*\)[, ].*/\1/p')
    last=$((${#words[@]} - 1))
    [[ " $(offers "${words[@]:0:last}" '') " == *" ${words[last]} "* ]] || fail "bash lacks $command"
    expect "bash completes the options of $command" "$(offers "${words[@]}" - | sed 's/--output //')" \
        "$(printf '%s\n' "$options" -h --help --version | grep . | sort | paste -sd ' ' -)"
    grep -q "^.SS \"$command " <<<"$manual" || fail "the manual lacks $command"
    for option in $options; do
        grep -Eq -- "^$option(,? |$)" <<<"$manual" || fail "the manual lacks $option"
    done
done <<<"$commands"

expect "a world or a command" "$(offers h)" "height help hills.png"
expect "options with no command" "$(offers hills.png --wal)" --walk
expect "a choice" "$(offers shot --quality '')" "high low medium"
expect "a choice after =" "$(offers shot --encoding = terra)" "terrain-rgb terrarium"
expect "the next of a list" "$(offers ray --only terrain,b)" terrain,building
expect "a file" "$(offers height --points '')" hills.png
expect "a folder" "$(offers export --include-from ../else)" ../elsewhere
expect "no file for a number" "$(offers drop --balls '')" ""
expect "the lists" "$(offers list demo '')" "buildings demo dungeons furniture hills.png objects rooms scenery spawns"

! has groff || expect "the manual page is sound" "$(groff -man -ww -z "$share/man/man1/landview.1" 2>&1)" ""
! has zsh || expect "zsh reads its completion" "$(zsh -n "$share/zsh/site-functions/_landview" 2>&1)" ""
! has fish || expect "fish completes" "$(HOME=$PWD/.. fish --no-config -c "source \$argv[1]
    complete -C 'landview dat texture --no-' | cut -f 1" "$share"/fish/*/landview.fish 2>&1)" --no-highres
