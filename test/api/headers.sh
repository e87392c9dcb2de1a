#!/bin/sh
# headers.sh c|c++ INCLUDE_FOLDER GENERATED_FOLDER: each public header compiles alone, twice over,
# with no warning, and odeon.h includes all but the opt-in ones.
set -eu
language=$1
source=$2
generated=$3
standard=$([ "$language" = c ] && echo c11 || echo c++11)
status=0

if ! command -v "${COMPILER%% *}" >/dev/null; then
    echo "skipped: $COMPILER is not installed" && exit 77
fi

for path in "$source"/odeon/*.h "$generated"/odeon/*.h; do
    name=${path##*/}
    # shellcheck disable=SC2086 # These hold several words.
    printf '#include <odeon/%s>\n' "$name" "$name" |
        $COMPILER $FLAGS -x "$language" -std="$standard" -fsyntax-only -I"$source" -I"$generated" \
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wcast-qual -Werror - || status=1
    case $name in
    odeon.h | api.h | view.h | cmocka.h | ode.h) ;;
    *) grep -q "<odeon/$name>" "$source/odeon/odeon.h" || { echo "odeon.h lacks $name" && status=1; } ;;
    esac
done
exit $status
