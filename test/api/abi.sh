#!/usr/bin/env bash
# abi.sh BUILD_FOLDER [--accept]: compares the interface with that of the release, or stores it.
#
# abidiff reads a probe in place of the libraries: a pointer to each function that they export, as
# the headers declare it, and the value of each enumerator. So it also sees the constants that no
# function names, sees no private struct, and needs no debug build.
set -euo pipefail
build=$(realpath "$1")
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

libraries=("$build/lib/libodeon.so" "$build/lib/view/libodeon-view.so")
read -ra flags <<<"$(pkg-config --cflags ode)"
flags+=(-std=c11 -I"$here/../../include" -I"$build/include")

find "$here/../../include" -name '*.h' ! -name cmocka.h -printf '#include <%P>\n' | LC_ALL=C sort >headers.h
{
    echo '#include "headers.h"'
    nm --dynamic --defined-only --just-symbols "${libraries[@]}" | grep '^od_' | LC_ALL=C sort |
        sed 's/.*/__typeof__(&) *call_&;/'
    # Structs that only a callback or a payload carries are reached through these.
    gcc "${flags[@]}" -E -P headers.h >expanded.h
    sed -nE 's/^typedef (struct|enum) (od_\w+) \{.*/\2 *type_\2;/p' expanded.h
    echo 'enum constants {'
    grep -owE 'OD_[A-Z0-9_]+' expanded.h | LC_ALL=C sort -u | sed 's/.*/value_& = &,/'
    echo '} constants;'
} >probe.c
soname=$(readelf --dynamic "${libraries[0]}" | sed -nE 's/.*SONAME.*\[(.*)\]/\1/p')
gcc "${flags[@]}" -g -shared -fPIC -Wl,-soname,"$soname" probe.c -o probe.so
abidw --no-architecture --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed \
    probe.so >now.abi

if [[ ${2:-} == --accept ]]; then
    gzip -9n <now.abi >"$here/released.abi.gz"
    exit
fi
gzip -d <"$here/released.abi.gz" >released.abi
if ! abidiff --no-added-syms --leaf-changes-only released.abi now.abi; then
    echo 'The interface has changed. If docs/contributing.md allows it: tools/dev abi --accept'
    exit 1
fi
