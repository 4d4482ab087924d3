#!/usr/bin/env bash
# Builds an earlier commit's program as ./released/landview, for the benchmarks that compare with it.
# Usage: build_release.sh REPOSITORY COMMIT
set -euo pipefail
trap 'exit 2' ERR

rm -rf released-source
mkdir -p released-source released
git -C "$1" archive "$2" | tar -x -C released-source
cmake -G Ninja -S released-source -B released-source/build -D CMAKE_BUILD_TYPE=Release -D BUILD_TESTING=OFF
cmake --build released-source/build --target landview
mv released-source/build/landview released/
rm -rf released-source
