#!/usr/bin/env bash
# null_arguments.sh INCLUDE_FOLDER GENERATED_FOLDER LIBRARY.so...: every public function returns
# when all its arguments are NULL or zero. The calls are written from the headers, so none is missed.
set -euo pipefail
includes=(-I"$1" -I"$2")
mapfile -t libraries < <(realpath "${@:3}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# These take no object: a format, plain numbers, a struct to fill, or a program's arguments.
# The last would open a window.
left_out='od_(fail\w*|warn|mat3_\w+|pose_to_matrix|principal_moments|\w+_def_init|suite_main|window_create)'

echo '#include <odeon/odeon.h>' >headers.h
((${#libraries[@]} == 1)) || echo '#include <odeon/view.h>' >>headers.h

# From "TYPE od_f(int count, void (*g)(void *))" to "od_f((int){0}, 0)".
$COMPILER -E -P "${includes[@]}" headers.h | tr '\n;' ' \n' |
    sed -nE 's/.*visibility\("default"\)\)\)[^(]*\b(od_\w+ *\(.*)/\1/p' | grep -vE "^$left_out\(" |
    sed -E 's/ *__attribute__.*//; s/, *\.\.\.//; s/\(void\)$/()/
            s/[^,(]+\(\*\w+\)\([^)]*\)/0/g; s/[^,(]+\[[0-9]*\]/0/g
            s/const char \*format/"text"/
            s/([^,(]*[ *])\b[a-z]\w*([,)])/(\1){0}\2/g' >calls

{
    cat <<'END'
#include "headers.h"
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#define TRY(...) \
    if (fork() == 0) { __VA_ARGS__; _exit(0); } \
    if (wait(&status) < 0 || status != 0) failed = fprintf(stderr, "crashed: %s\n", #__VA_ARGS__);
int main(void) {
    int status = 0, failed = 0;
END
    sed 's/.*/TRY(&)/' calls
    echo 'return failed != 0; }'
} >calls.c
$COMPILER -w "${includes[@]}" calls.c "${libraries[@]}" -lm -o call_all
echo "$(wc -l <calls) functions"
LD_LIBRARY_PATH=$(dirname "${libraries[@]}" | paste -sd:) ./call_all
