// Reads Malody's .mc, which is JSON: one chart a file. A chart for any mode but Key is
// NF_READ_UNSUPPORTED.
#pragma once
#include "formats/common/import.h"

nf_chart_reader nf_malody_read;
