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

# A build without the view refuses the commands that draw, with status 2, and says why.
help_of() {
    status=0
    text=$("$odeon" "$1" --help 2>&1) || status=$?
    case $status in
    0) printf '%s\n' "$text" ;;
    2) printf 'usage: odeon %s\nNot available: %s.\n' "$1" "${text#*: }" ;;
    *) return "$status" ;;
    esac
}

version=$("$odeon" --version)
sed -e "s/@VERSION@/$version/" -e '/^@COMMANDS@$/,$d' "$template"
for command in $("$odeon" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    help=$(help_of "$command")
    printf '%s\n' "$help" | grep -v -e '-h, --help' | help_as_roff
done
sed '1,/^@COMMANDS@$/d' "$template"
