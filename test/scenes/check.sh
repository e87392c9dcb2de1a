#!/bin/sh
# The scene tests that take more than one plain `odeon test`: check.sh KIND ODEON ARGUMENT...
set -eu

kind=$1
odeon=$2
shift 2
skipped=77

case $kind in
robots)
    if [ ! -d "$ODEON_SHARED/robots" ]; then
        echo "skipped: these scenes need the published robots in $ODEON_SHARED/robots"
        exit $skipped
    fi
    exec "$odeon" test "$@"
    ;;
must-fail)
    for scene in "$1"/*.yaml; do
        status=0
        "$odeon" test "$scene" || status=$?
        if [ $status != 1 ]; then
            echo "$scene gave status $status, not 1"
            exit 1
        fi
    done
    ;;
mpirun)
    if ! mpirun --version 2>/dev/null | grep -q 'Open MPI'; then
        echo "skipped: Open MPI is not installed"
        exit $skipped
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
    ;;
*)
    echo "unknown kind of test: $kind"
    exit 2
    ;;
esac
