#!/usr/bin/env bash
# exports.sh INCLUDE_FOLDER GENERATED_FOLDER CORE.a CORE.so [VIEW.a VIEW.so]: the shared libraries
# export what their headers declare and nothing else, and the static ones keep to the od_ prefix.
set -euo pipefail
source=$1
generated=$2
linker_marks='__bss_start|_edata|_end'

declared() {
    # shellcheck disable=SC2086 # These hold several words.
    printf '#include "%s"\n' "$@" | $COMPILER $FLAGS -E -P -I"$source" -I"$generated" - |
        tr '\n;' ' \n' | sed -nE 's/.*visibility\("default"\)\)\)[^(]*\b(od_\w+) *\(.*/\1/p' | sort -u
}

check_library() {
    local archive=$1 library=$2 expected=$3
    diff --label declared --label "exported by $library" -U0 <(echo "$expected") \
        <(nm --dynamic --defined-only --just-symbols "$library" | grep -vxE "$linker_marks" | sort)
    readelf --dynamic "$library" | grep -E 'SONAME.*\[libodeon(-view)?\.so\.[0-9]+\]'
    # A wrap's members, which are named after its source folder, keep their own names.
    if nm --extern-only --defined-only --print-file-name "$archive" |
        grep -vE ' od_\w+$|:(src|lib|expat)_'; then
        echo "$archive has the above names, which could clash with a program's"
        return 1
    fi
}

mapfile -t core_headers < <(find "$source" "$generated" -name '*.h' ! -name view.h)
core=$(declared "${core_headers[@]}")
check_library "$3" "$4" "$core"
if (($# > 4)); then
    check_library "$5" "$6" "$(declared odeon/view.h | grep -vxF "$core")"
fi
