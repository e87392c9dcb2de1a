#!/bin/sh
# man-page.sh ODEON TEMPLATE: prints the man page, with each command as its --help describes it.
set -eu
odeon=$1
template=$2

help_as_roff() {
    sed -E '
        s/\\/\\e/g
        s/-/\\-/g
        s/^[.'\'']/\\\&&/
        /^$/d
        s/^usage: (.*)/.SS \1/
        s/^ +((\\-., )?\\-\\-[^ ]+)( [^ ]+)? +/.TP\n\\fB\1\\fI\3\\fR\n\\\&/'
}

version=$("$odeon" --version)
sed -e "s/@VERSION@/$version/" -e '/^@COMMANDS@$/,$d' "$template"
for command in $("$odeon" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    help=$("$odeon" "$command" --help)
    printf '%s\n' "$help" | grep -v -e '-h, --help' | help_as_roff
done
sed '1,/^@COMMANDS@$/d' "$template"
