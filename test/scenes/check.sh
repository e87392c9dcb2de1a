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
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun -n 2 --oversubscribe \
        --mca plm isolated "$odeon" test --shard auto --results "$scratch" "$@" >"$scratch/ran"
    "$odeon" test --list "$@" | sort >"$scratch/listed"
    sed -n 's/^pass  *\(.*\)  (.*/\1/p' "$scratch/ran" | sort | diff "$scratch/listed" -
    "$odeon" test --merge "$scratch" | grep "^$(wc -l <"$scratch/listed") passed"
    ;;
*)
    echo "unknown kind of test: $kind"
    exit 2
    ;;
esac
