// Readers for BMS and bmson: one chart a file, with music made wholly of keysounds.
#pragma once
#include "formats/common/import.h"

nf_chart_reader nf_bms_read; // .bms, .bme, .bml and .pms.
nf_chart_reader nf_bmson_read;
