// Writes one StepMania .ssc file for the whole song.
#pragma once
#include "formats/common/export.h"

nf_chart_writer nf_stepmania_write;
