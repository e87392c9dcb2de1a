#!/bin/sh
# mpirun.sh ODEON PATH...: two ranks run each case once between them, and their results merge.
set -eu

odeon=$1
shift

if ! mpirun --version 2>/dev/null | grep -q 'Open MPI'; then
    echo "skipped: Open MPI is not installed"
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Some of the cases fail, which must not keep the others from running.
status=0
merged_status=0
OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun -n 2 --oversubscribe \
    --mca plm isolated --mca odls_base_sigkill_timeout 0 \
    "$odeon" test --shard auto --results "$scratch" "$@" >"$scratch/ran" || status=$?
"$odeon" test --merge "$scratch" >"$scratch/merged" || merged_status=$?
"$odeon" test --list "$@" | sort >"$scratch/listed"
for log in ran merged; do
    sed -nE 's/^(pass|FAIL) +(.*)  \(.*/\2/p' "$scratch/$log" | sort | diff "$scratch/listed" -
done
[ $status = 1 ] && [ $merged_status = 1 ]
