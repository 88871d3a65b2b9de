// Splits a score into lines and words. Every function that returns bool has described the problem
// in `error` when it returns false, so that callers chain them with &&.
#pragma once
#include "score.h"

typedef struct reader {
    const char *path;
    int line;
    char *words; // The unread part of this line. Reading cuts it up in place.
    char *rest;  // The lines after it, or NULL.
    char *error;
} reader;

bool reader_next_line(reader *in);

// NULL at the end of the line or at a comment.
char *reader_word(reader *in);

bool reader_fail(reader *in, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Each of these reports an error when `word` is NULL. Numbers may be fractions, such as 3/4.
bool reader_name(reader *in, const char *word, char out[NAME_SIZE]);
bool reader_number(reader *in, const char *word, double min, double max, double *out);
bool reader_integer(reader *in, const char *word, int min, int max, int *out);
bool reader_beats(reader *in, const char *word, int *out_ticks);
bool reader_pitch(reader *in, const char *word, int *out);

// Fails when `count` of `what` already fill their array.
bool reader_check_limit(reader *in, int count, int limit, const char *what);

// Ends `word` at the first `separator` and returns what followed, or NULL if there is none.
char *cut(char *word, char separator);
