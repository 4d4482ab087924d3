#!/usr/bin/env bash
# Usage: run.sh [CTEST OPTIONS]. Builds the core for Windows, and runs its tests under Wine.
# `./dev windows` installs what it needs, and then runs it.
set -euo pipefail
# shellcheck source=packaging/windows/cross.sh
source "$(dirname "$0")/../../packaging/windows/cross.sh"
# shellcheck source=packaging/windows/recipes.sh
source "$root/packaging/windows/recipes.sh"
# shellcheck source=tests/windows/wine.sh
source "$root/tests/windows/wine.sh"

build_libraries cmocka iconv
build_landview "$work/core" core
unset DISPLAY
start_wine
WINEPATH=$(IFS=';' && echo "${dll_folders[*]}") \
    ctest --test-dir "$work/core" --output-on-failure --no-tests=error --parallel "$cores" "$@"
