// For the tests of the readers of files that hold one chart.
#pragma once
#include "formats/common/import.h"
#include "support/testing.h"

// Reads `text`, which must give one chart and no problems.
nf_chart read_cleanly(nf_chart_reader *reader, nf_import import, const char *text);
// The same for one that must give a warning.
nf_chart read_with_warning(nf_chart_reader *reader, const char *text);
// Reading `text`, as a file named "map", must give this result and say `message`.
void assert_reported(nf_chart_reader *reader, const char *text, nf_read_result result,
                     const char *message);

typedef struct report_case {
    const char *text;
    nf_read_result result;
    const char *message;
} report_case;

void assert_each_reported(nf_chart_reader *reader, const report_case *cases, size_t count);

// Each of `faults`, put between `before` and `after`, must give a warning, and a chart that has
// taps in lane 0 at 1 and 3 seconds, no other notes, and plain scrolling.
void assert_each_costs_nothing(nf_chart_reader *reader, const char *before,
                               const char *const *faults, size_t count, const char *after);

void assert_note_ms(const nf_note *note, nf_note_type type, int lane, int start_ms, int end_ms);
void assert_cue_ms(const nf_chart *chart, size_t index, const char *file, int lane, int ms,
                   double volume);
// Each is "ms:lane:set-kind index@percent", with the first letters of the set and the kind.
void assert_hit_sounds(const nf_chart *chart, const char *want);
// How far a group moves between two times, in milliseconds of plain scrolling.
double scrolled_ms(const nf_chart *chart, size_t group, int from_ms, int until_ms);

// Damages `text` in thousands of ways. Each must give an error, or a valid chart.
void assert_survives_damage(nf_chart_reader *reader, const char *text);
