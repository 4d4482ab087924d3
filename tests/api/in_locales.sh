#!/usr/bin/env bash
# Usage: in_locales.sh PROGRAM. Compiles two unusual locales into this folder, and runs the program with each name.
set -euo pipefail

# Turkish has a decimal comma, and an I that is not the capital of i. Pashto's decimal mark is two bytes long.
for name in tr_TR.ISO-8859-9 ps_AF.UTF-8; do
    localedef --inputfile="${name%.*}" --charmap="${name#*.}" "$PWD/$name" ||
        { echo "skipped: localedef cannot make $name; it is in the package locales"; exit 77; }
    LOCPATH=$PWD "$1" "$name"
done
