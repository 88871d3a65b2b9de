// cmocka, with the assertions and chart builders that tests share.
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/problems.h"
#include "base/random.h"
#include "judge/play.h"

#ifdef __clang_analyzer__ // It cannot see that a failed assertion does not return.
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true(pointer)
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

#ifdef _WIN32
#define needs_posix() skip()
#else
#define needs_posix() ((void)0)
#endif

// cmocka's own comparison narrows to float.
#define assert_near(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// JSON in tests is written with ' for ". The caller frees the text.
nf_text json_text(const char *single_quoted);
// Every problem, one a line, as the command line prints them. Clears the list.
nf_text take_problems(nf_problems *problems);

// A chart from the members of a JSON object, to which "audio" is added. It must have no errors.
nf_chart chart_from(const char *members);
// All five note types at random, `gap_us` apart at the least in each lane.
nf_chart random_chart(nf_random *random, int notes, int64_t gap_us);
// A steady stream of taps and holds in four lanes, 20 a second.
nf_chart steady_chart(int notes);
// Up to two presses near each note, so that some are hit, some mashed and some missed.
nf_inputs random_inputs(nf_random *random, const nf_chart *chart);
void assert_same_outcomes(const nf_play *a, const nf_play *b);

// Plays keys such as "v1000 ^1040" (down and up, in milliseconds) in lane 0, and compares the
// outcomes with `want`: a grade for each, with the note's number before it and t for a tail, * for
// a mine or ~ for a hold that was released early and can be regrabbed.
void assert_judged_on(nf_play_options options, const char *notes, const char *keys,
                      const char *want);
