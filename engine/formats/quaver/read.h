// Reads Quaver's .qua: one chart a file, in YAML.
#pragma once
#include "formats/common/import.h"

nf_chart_reader nf_quaver_read;
