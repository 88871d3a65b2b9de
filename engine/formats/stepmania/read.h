// Reads StepMania's .sm and .ssc simfiles.
#pragma once
#include "formats/common/import.h"

nf_chart_reader nf_stepmania_read;
