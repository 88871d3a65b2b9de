#!/bin/sh
# Checks that each layer of the engine includes only the layers, and the libraries, that it may.
set -eu
cd "$1"
status=0

# usage: allow LAYER OTHER_LAYERS BANNED_HEADERS
allow() {
    [ -d "$1" ] || { echo "there is no layer $1" && status=1; }
    if grep -rnE '^#include "' "$1" | grep -vE "#include \"(notefall|$1|$2)/"; then
        status=1
    fi
    if grep -rnE "^#include <($3)" "$1"; then
        status=1
    fi
}

system='windows|unistd|fcntl|dirent|pthread|sys/'
pure="SDL|cJSON|stdio|time|$system"
model='base|geometry|chart|judge|edit'
allow base base "SDL|cJSON|time|$system"
allow os base 'SDL|cJSON'
allow geometry base "$pure"
allow actions base "SDL|cJSON|time|$system"
allow chart base "$pure"
allow judge 'base|chart' "$pure"
allow rating 'base|chart' "$pure"
allow edit 'base|geometry|chart' "$pure"
allow formats "$model|os" "SDL|$system"
allow audio 'base|os|chart' "SDL|cJSON|$system"
allow analysis 'base|os|chart|audio' "SDL|cJSON|$system"
allow draft 'base|os|chart|rating|audio|analysis' "SDL|cJSON|$system"
allow files "$model|os|formats" "SDL|sqlite|$system"
allow store "$model|os|rating|formats|files|actions" "SDL|$system"
allow protocol "$model|formats" "SDL|time|$system"
allow server "$model|os|formats|store|protocol" "SDL|curl|$system"
allow client "$model|os|formats|files|publish|protocol" "SDL|microhttpd|$system"
allow api "$model|os|formats|files|gameplay|platform" "cJSON|$system"
allow gameplay 'base|os|chart|judge|audio|files' "SDL|cJSON|time|$system"
allow platform 'base|os|geometry|chart|audio|actions' cJSON
allow skin "$model|os|formats|files|platform" "$system"
allow video 'base|os|chart|audio|files|platform' "cJSON|$system"
allow publish "$model|os|audio|formats|files|platform" "cJSON|$system"
allow ui "$model|os|formats|files|store|platform|skin|video|actions" "$system"
allow screens "$model|os|rating|formats|audio|analysis|draft|files|store|gameplay|platform|skin|video|publish|protocol|server|client|ui|actions" "$system"
# Elsewhere CMake chooses a platform's own file.
if grep -rnE '^# *(if|elif).*(_WIN32|__MINGW|__linux__)' . | grep -v '^./os/'; then
    status=1
fi
exit $status
