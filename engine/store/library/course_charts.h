// Finds the charts that a course file names.
#pragma once
#include "formats/stepmania/crs.h"
#include "store/library/collections.h"

// One for each entry, which is -1 if the catalog has no such chart. The seed chooses the random
// songs, none of which comes twice while there are others. The caller frees the list.
nf_chart_list nf_course_charts(const nf_crs *crs, const nf_catalog *catalog, uint64_t seed);
