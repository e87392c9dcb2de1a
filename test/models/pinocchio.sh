#!/bin/sh
# pinocchio.sh LIBRARY: runs pinocchio_test.py in the conda environment ODEON_PINOCCHIO, or skips.
set -eu
if [ -z "${ODEON_PINOCCHIO:-}" ] || [ ! -d "$ODEON_SHARED/robots" ]; then
    echo "this needs ODEON_PINOCCHIO, and $ODEON_SHARED/robots"
    exit 77
fi
exec "$ODEON_PINOCCHIO/bin/python" "$(dirname "$0")/pinocchio_test.py" "$1" "$ODEON_SHARED/robots"
