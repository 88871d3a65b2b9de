#!/bin/sh
# usage: tests/fuzz/run.sh TARGET
# One run of the fuzzer that tools/fuzz has built, from the top of the project.
set -eu
target=$1 run=$PWD/build-fuzz/runs/$1

case $target in
json | clipboard) readers=formats/json ;;
osu) readers=formats/osu ;;
skin-ini) readers=formats/osu_skin ;;
sm | ssc | dwi) readers=formats/stepmania ;;
qua) readers=formats/quaver ;;
bms | bmson) readers=formats/bms ;;
crs) readers=formats/stepmania/crs.c ;;
bms-table) readers=formats/bms/table.c ;;
mc) readers=formats/malody ;;
journal) readers="formats/journal/journal.c edit/edit.c" ;;
ruleset | replay) readers="formats/ruleset/ruleset_json.c formats/replay/replay.c judge/builtin_rulesets.c chart/modifiers.c" ;;
osr | osr-frames | osr-mods) readers=formats/osu_replay ;;
collection) readers=formats/osu_collection ;;
settings) readers=store/settings/settings.c ;;
skin) readers=formats/skin ;;
archive) readers="files/archive.c files/zip_reader.c" ;;
play-message | room-syncs | requests | reply) readers="protocol server/routes.c judge/builtin_rulesets.c chart/modifiers.c" ;;
audio) readers=audio/codecs ;;
*) echo "There is no target $target; see tests/fuzz/seeds." >&2 && exit 2 ;;
esac
mkdir -p "$run/corpus" "$run/tmp"
# The dictionary is every word that the reader's source has in quotes.
# shellcheck disable=SC2086 # One word for each path.
(cd engine && grep -rohE '"[A-Za-z0-9_.$-]{1,40}"' $readers) | sort -u >"$run/words"

if NOTEFALL_FUZZ=$target TMPDIR=$run/tmp nice -n 10 build-fuzz/tests/notefall-fuzz \
    -max_total_time="${FUZZ_SECONDS:-300}" -max_len=4096 -timeout=10 -rss_limit_mb=2048 \
    -entropic_scale_per_exec_time=1 -dict="$run/words" -artifact_prefix="$run/" \
    "$run/corpus" tests/fuzz/*/"$target" >"$run/log" 2>&1; then
    echo "$target: $(tail -n 1 "$run/log")"
else
    echo "$target: FAILED; see $run/log"
    grep -E 'invariant failed:|runtime error|Assertion|SUMMARY|Test unit written' "$run/log"
    exit 1
fi
