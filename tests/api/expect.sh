# shellcheck shell=bash
# Helpers for the scripts that test an installed copy.

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect WHAT GOT WANTED
expect() {
    [[ $2 == "$3" ]] || fail "$1: got '$2', and not '$3'"
    echo "ok: $1"
}

# has TOOL: succeeds if the tool is installed, and otherwise reports that its checks are skipped.
has() {
    command -v "$1" >/dev/null || { echo "not checked: $1 is not installed"; return 1; }
}

# install_moved BUILD_FOLDER COMPONENT...: installs the components, then moves them to $prefix to test relocation.
install_moved() {
    local component
    for component in "${@:2}"; do
        DESTDIR='' "$CMAKE" --install "$1" --prefix "$PWD/first" --component "$component" >/dev/null
    done
    prefix=$PWD/prefix
    mv first "$prefix"
}
