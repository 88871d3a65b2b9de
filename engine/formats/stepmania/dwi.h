// Reads Dance With Intensity's .dwi files, as StepMania does.
#pragma once
#include "formats/common/import.h"

nf_chart_reader nf_dwi_read;
