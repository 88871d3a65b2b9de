// osu!mania's .osu: one chart a file. A map for another of osu!'s modes is NF_FOREIGN.
#pragma once
#include "formats/import.h"

nf_verdict nf_osu_read(const nf_import *import, nf_song *song);
