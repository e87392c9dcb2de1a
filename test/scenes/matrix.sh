#!/usr/bin/env bash
# matrix.sh ODEON SETTING...: runs the scenes of every folder here with world settings such as
# solver=ode. Each must pass with no fallback from ODE, unless exceptions.txt names it.
set -euo pipefail
odeon=$(realpath "$1")
shift
cd "$(dirname "${BASH_SOURCE[0]}")"
options=("${@/#/--set=world.}")
failed=0

complain() {
    echo "$*"
    failed=1
}

declare -A outcomes
while read -r scene setting outcome _; do
    [[ -f $scene ]] || complain "exceptions.txt names $scene, which is not there"
    if [[ " $* " == *" $setting "* && ${outcomes[$scene]:-falls-back} == falls-back ]]; then
        outcomes[$scene]=$outcome
    fi
done < <(grep '^[^#]' exceptions.txt)

# Scenes that are known to fail run once, which shows that they end in a verdict.
check_exception() {
    local scene=$1 outcome=$2 status=0 log
    log=$("$odeon" test "$scene" "${options[@]}") || status=$?
    case $outcome:$status in
    must-fail:1 | fails:1) ;;
    fails:0) echo "note: $scene passes here, though exceptions.txt names it" ;;
    falls-back:0) [[ $log == *world.ode_fallbacks* ]] || complain "$scene no longer falls back" ;;
    *) complain "$log"$'\n'"$scene ($outcome) gave status $status" ;;
    esac
}

sound=()
for scene in */[!_]*.yaml; do
    if [[ ! -d ${ODEON_SHARED:-} ]] && grep -q '\.\./shared/' "$scene"; then
        echo "skipped: $scene needs the published files in ../shared"
    elif [[ $scene == must-fail/* ]]; then
        check_exception "$scene" must-fail
    elif [[ ${outcomes[$scene]:-} == skipped ]]; then
        echo "skipped: $scene; see exceptions.txt"
    elif [[ -v outcomes[$scene] ]]; then
        check_exception "$scene" "${outcomes[$scene]}"
    else
        sound+=("$scene")
    fi
done

# The first fallback of a run gives a warning that names the signal.
log=$("$odeon" test --quiet "${sound[@]}" "${options[@]}") || failed=1
echo "$log"
[[ $log != *world.ode_fallbacks* ]] || complain "a scene fell back from ODE; see exceptions.txt"
exit $failed
