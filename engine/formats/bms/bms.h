// The Be-Music family: one chart a file, and a song made wholly of keysounds.
#pragma once
#include "formats/common/import.h"

nf_chart_reader nf_bms_read; // .bms, .bme, .bml and .pms.
nf_chart_reader nf_bmson_read;
