// Reads the timing channels of a BMS file.
#pragma once
#include "formats/bms/document.h"

// Fills in the chart's tempo, bars and scrolling.
void nf_bms_read_timing(const nf_bms_document *document, nf_chart *chart);
