#include "reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

char *cut(char *word, char separator)
{
    char *at = strchr(word, separator);
    if (!at) {
        return NULL;
    }
    *at = '\0';
    return at + 1;
}

bool reader_next_line(reader *in)
{
    if (!in->rest || !*in->rest) {
        return false;
    }
    in->words = in->rest;
    in->rest = cut(in->words, '\n');
    in->line++;
    return true;
}

char *reader_word(reader *in)
{
    char *word = in->words + strspn(in->words, BLANKS);
    if (*word == '\0' || *word == '#') {
        return NULL;
    }
    in->words = word + strcspn(word, BLANKS);
    if (*in->words) {
        *in->words++ = '\0';
    }
    return word;
}

bool reader_fail(reader *in, const char *format, ...)
{
    int used = snprintf(in->error, ERROR_SIZE, "%.300s:%d: error: ", in->path, in->line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(in->error + used, (size_t)(ERROR_SIZE - used), format, arguments);
    va_end(arguments);
    return false;
}

bool reader_name(reader *in, const char *word, char out[NAME_SIZE])
{
    if (!word || !*word) {
        return reader_fail(in, "a name is missing");
    }
    if (strlen(word) >= NAME_SIZE) {
        return reader_fail(in, "a name has at most %d characters", NAME_SIZE - 1);
    }
    memcpy(out, word, strlen(word) + 1);
    return true;
}

bool reader_number(reader *in, const char *word, double min, double max, double *out)
{
    if (!word) {
        return reader_fail(in, "a number is missing");
    }
    char *end;
    *out = strtod(word, &end);
    if (end != word && *end == '/') {
        double divisor = strtod(end + 1, &end);
        *out = divisor > 0 ? *out / divisor : NAN;
    }
    if (end == word || *end || !(*out >= min && *out <= max)) {
        return reader_fail(in, "'%s' is not a number from %g to %g", word, min, max);
    }
    return true;
}

bool reader_integer(reader *in, const char *word, int min, int max, int *out)
{
    double value = 0;
    if (!reader_number(in, word, min, max, &value)) {
        return false;
    }
    *out = (int)value;
    return *out == value || reader_fail(in, "'%s' is not a whole number", word);
}

bool reader_beats(reader *in, const char *word, int *out_ticks)
{
    double beats = 0;
    if (!reader_number(in, word, 0, 256, &beats)) {
        return false;
    }
    *out_ticks = (int)lround(beats * TICKS_PER_BEAT);
    return fabs(*out_ticks - beats * TICKS_PER_BEAT) < 1e-6 ||
           reader_fail(in, "'%s' is not a multiple of 1/%d beat", word, TICKS_PER_BEAT);
}

bool reader_pitch(reader *in, const char *word, int *out)
{
    static const int semitones[] = {9, 11, 0, 2, 4, 5, 7}; // From a to g.
    if (!word) {
        return reader_fail(in, "a pitch is missing");
    }
    if (word[0] >= 'a' && word[0] <= 'g') {
        int accidental = (word[1] == '#') - (word[1] == 'b');
        const char *octave = word + (accidental ? 2 : 1);
        if (octave[0] >= '0' && octave[0] <= '8' && !octave[1]) {
            *out = 12 * (octave[0] - '0' + 1) + semitones[word[0] - 'a'] + accidental;
            return true;
        }
    }
    return reader_fail(in, "'%s' is not a pitch such as c4, f#3 or bb5", word);
}

bool reader_check_limit(reader *in, int count, int limit, const char *what)
{
    return count < limit || reader_fail(in, "too many %s; the limit is %d", what, limit);
}
