// The ranges of a chart file's numbers: the reader refuses what is outside them, and the writer
// keeps inside them.
#pragma once
#include "chart/chart.h"

#define NF_MAX_BEAT 1e12
#define NF_MAX_SECONDS (NF_MAX_HOURS * 3600.0)
#define NF_MAX_BPM 1e15
#define NF_MAX_FACTOR 1e12
#define NF_MIN_SCROLL_BPM 1e-3
#define NF_MAX_SCROLL_BPM 1e12
#define NF_MAX_VOLUME 16.0
