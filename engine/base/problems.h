// Errors and warnings, each with its file, line and column. Code that meets a problem adds it to a
// list and goes on if it can; the command line or a screen chooses how to show the list.
#pragma once
#include "base/text.h"

typedef enum nf_severity { NF_WARNING, NF_ERROR } nf_severity;

typedef struct nf_location {
    const char *file; // NULL when the problem is in no file.
    int line, column; // From 1, and 0 when unknown. Columns count characters.
} nf_location;

#define NF_NO_FILE "notefall"

typedef struct nf_problem {
    nf_severity severity;
    char *file; // NF_NO_FILE when it is in none.
    int line, column;
    char *message;
} nf_problem;

// Zeroed is empty. Functions that add problems accept NULL, and then discard them.
typedef struct nf_problems {
    NF_ARRAY(nf_problem) list; // At most NF_MAX_PROBLEMS of each severity, and no two alike.
    size_t counts[2];          // Everything reported, by severity.
    size_t unlisted;
} nf_problems;

enum { NF_MAX_PROBLEMS = 200 };

void nf_problems_add(nf_problems *problems, nf_severity severity, nf_location where,
                     const char *format, va_list arguments) NF_PRINTF(4, 0);
// Whether another of this severity would be listed, so that callers can skip working out a
// location.
bool nf_problems_have_room(const nf_problems *problems, nf_severity severity);

// Failing returns false, so that it takes one statement.
bool nf_fail_at(nf_problems *problems, nf_location where, const char *format, ...) NF_PRINTF(3, 4);
void nf_warn_at(nf_problems *problems, nf_location where, const char *format, ...) NF_PRINTF(3, 4);
// The same, with no line or column.
#define nf_fail(problems, path, ...)                                                               \
    nf_fail_at(problems, (nf_location){.file = (path)}, __VA_ARGS__)
#define nf_warn(problems, path, ...)                                                               \
    nf_warn_at(problems, (nf_location){.file = (path)}, __VA_ARGS__)

// The first error, else the first warning, else NULL.
const nf_problem *nf_problems_worst(const nf_problems *problems);
// Adds "file:line:column: error: cause", safe to print.
void nf_problem_describe(const nf_problem *problem, nf_text *out);
// These write to standard error.
void nf_problem_print(const nf_problem *problem);
void nf_problems_print(const nf_problems *problems);
void nf_problems_move(nf_problems *from, nf_problems *to); // Leaves `from` empty.
void nf_problems_move_as_warnings(nf_problems *from, nf_problems *to);
void nf_problems_clear(nf_problems *problems);
