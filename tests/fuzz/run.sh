#!/usr/bin/env bash
# Usage: run.sh BUILD SECONDS [TARGET...]
# Fuzzes the named targets, or all, for SECONDS each, and keeps the corpus in BUILD/corpus. With 0 seconds it makes a
# short pass from the seeds alone, with a fixed random seed. JOBS sets how many targets run at once.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
seconds=$2
shift 2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Allocations over 32 MB fail, which keeps runs quick and exercises the out-of-memory paths.
export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=32:quarantine_size_mb=32
export LSAN_OPTIONS=print_suppressions=0:suppressions=$here/../support/leaks.txt
export UBSAN_OPTIONS=print_stacktrace=1

fuzz() {
    local target=$1 corpus=$scratch/corpus/$1 length=(-runs=2000 -seed=1) log=$build/logs/$1.log
    if ((seconds)); then
        corpus=$build/corpus/$target
        length=(-max_total_time="$seconds")
    elif [[ $target =~ ^(dat-world|scene|geojson|cityjson|osm|pbf)$ ]]; then
        length=(-runs=200 -seed=1) # each of their runs opens a whole world
    fi
    mkdir -p "$corpus" "$scratch/seeds/$target" "$scratch/work/$target"
    cd "$scratch/work/$target"
    if "${launcher[@]}" "$build/fuzz" --target="$target" "${length[@]}" -timeout=20 -rss_limit_mb=1024 \
        -malloc_limit_mb=1000000 -max_len=32768 -print_final_stats=1 -artifact_prefix="$build/faults/$target-" \
        -len_control=100 "$corpus" "$scratch/seeds/$target" >"$log" 2>&1; then
        echo "$target: no fault in $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") runs"
    else
        echo "$target: FAULT. The whole report is in $log"
        grep -E -m 14 'ERROR|runtime error|^ +#[0-9]|Test unit' "$log" | sed 's/ (BuildId.*//'
        touch "$scratch/failed"
    fi
}

# The sanitizers of Clang 14 cannot start with the address space randomisation (ASLR) of recent kernels.
launcher=(env)
setarch -R true 2>/dev/null && launcher=(setarch -R)

mkdir -p "$build/logs" "$build/faults"
cp -R "$here/seeds" "$scratch/seeds"
(cd "$scratch/seeds" && "${launcher[@]}" "$build/fuzz" --write-seeds)
targets=("$@")
((${#targets[@]})) || mapfile -t targets < <("${launcher[@]}" "$build/fuzz" --list)

for target in "${targets[@]}"; do
    while (($(jobs -pr | wc -l) >= ${JOBS:-$(getconf _NPROCESSORS_ONLN)})); do
        wait -n
    done
    fuzz "$target" &
done
wait
[[ ! -e $scratch/failed ]]
