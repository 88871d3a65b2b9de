// Reads osu!mania's .osu: one chart a file. A map for another of osu!'s modes is
// NF_READ_UNSUPPORTED.
#pragma once
#include "formats/common/import.h"

nf_chart_reader nf_osu_read;
