# shellcheck shell=bash
# For the scripts that test an installed copy to source.

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect WHAT GOT WANTED
expect() {
    [[ $2 == "$3" ]] || fail "$1: got '$2', and not '$3'"
    echo "ok: $1"
}

# has TOOL: says so if it is not there, since its checks are then left out.
has() {
    command -v "$1" >/dev/null || { echo "not checked: $1 is not installed"; return 1; }
}

# install_moved BUILD_FOLDER COMPONENT... sets $prefix, which is not where they were installed.
install_moved() {
    local component
    for component in "${@:2}"; do
        DESTDIR='' "$CMAKE" --install "$1" --prefix "$PWD/first" --component "$component" >/dev/null
    done
    prefix=$PWD/prefix
    mv first "$prefix"
}
