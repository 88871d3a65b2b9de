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

system='unistd|fcntl|dirent|pthread|sys/'
allow base base "SDL|cJSON|time|$system"
allow os base 'SDL|cJSON'
allow core base "SDL|cJSON|stdio|time|$system"
allow formats 'base|os|core' "SDL|$system"
allow audio 'base|os|core' "SDL|cJSON|$system"
allow store 'base|os|core|formats' "SDL|$system"
allow api 'base|os|core|formats|store' "SDL|cJSON|$system"
allow platform 'base|os|core|audio' cJSON
allow ui 'base|os|core|formats|audio|store|platform' "$system"
allow screens 'base|os|core|formats|audio|store|platform|ui' "$system"
exit $status
