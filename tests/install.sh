#!/bin/sh
# usage: tests/install.sh SOURCE BUILD BINDIR LIBDIR DATADIR
# Installs into a temporary prefix, moves it, and uses the game and the library from there.
set -eux
source=$1 build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
prefix=$(pwd -P)/moved
game=$prefix/$3/notefall libraries=$prefix/$4 data=$prefix/$5
export NOTEFALL_HOME="$work/home" SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

"$CMAKE" --install "$build" --prefix "$work/first" >/dev/null
mv first moved
[ -z "$(find moved -type l -lname '*/*')" ]
if grep -rlF -e "$source/engine" -e "$source/charts" -e "$source/include" -e "$build/" \
    -e "$work" moved; then
    exit 1
fi

# The game finds its songs and skins, also when it is started through a link.
ln -s "$game" link
./link library scan
./link library search "Paper Lanterns" --json | grep -qF "$data/games/notefall/charts/"
./link check "$data"/games/notefall/charts/*.json
for picture in "$source"/songs/*.jpg; do
    cmp "$picture" "$data/games/notefall/songs/${picture##*/}"
done
for skin in "$source"/engine/assets/skins/*; do
    ./link render "$data/games/notefall/charts/example.json" --at 5 --size 320x180 --out shot.png \
        --skin "${skin##*/}" 2>said
    [ ! -s said ]
done
[ -s "$data/applications/notefall.desktop" ]
[ -s "$data/mime/packages/notefall.xml" ]
[ -s "$data/icons/hicolor/256x256/apps/notefall.png" ]

# The man page has every command's usage and summary.
sed 's/\\f[BIR]//g; s/\\-/-/g' "$data/man/man6/notefall.6" >manual
./link --help | grep -E '^(notefall|    )' | while read -r line; do
    grep -qxF "$line" manual
done
grep -qxF -e '--rate R' manual

export PKG_CONFIG_PATH="$libraries/pkgconfig"
[ "notefall $(pkg-config --modversion notefall)" = "$(./link --version)" ]
# shellcheck disable=SC2046 # One word for each flag.
"$CC" "$source/examples/minigame.c" $(pkg-config --cflags --libs notefall-sdl sdl2) -o by-pc
"$CMAKE" -S "$source/examples" -B by-cmake -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
"$CMAKE" --build by-cmake >/dev/null

cp "$data/games/notefall/songs/undertow.ogg" a.ogg
echo '{"audio": "a.ogg", "notes": [{"time": 0, "lane": 0}]}' >c.json
LD_LIBRARY_PATH=$libraries ./by-pc c.json --autoplay | grep '^100.00%'
by-cmake/minigame c.json --autoplay | grep '^100.00%'
