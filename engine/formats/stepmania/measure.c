#include "formats/stepmania/measure.h"

#include "chart/chart.h"

// What else a character can be. All of these come after the symbols.
enum {
    PUNCTUATION = NF_SM_SOUND + 1,
    ROW_END = PUNCTUATION,
    SLASH,
    BACKSLASH,
    BRACKET,
    BRACE,
    COOP
};

static const uint8_t char_classes[256] = {
    ['1'] = NF_SM_TAP,  ['2'] = NF_SM_HOLD, ['3'] = NF_SM_TAIL, ['4'] = NF_SM_ROLL,
    ['M'] = NF_SM_MINE, ['L'] = NF_SM_LIFT, ['F'] = NF_SM_FAKE, ['K'] = NF_SM_SOUND,
    ['\n'] = ROW_END,   ['\r'] = ROW_END,   [','] = ROW_END,    ['/'] = SLASH,
    ['\\'] = BACKSLASH, ['['] = BRACKET,    ['{'] = BRACE,      ['X'] = COOP,
    ['Y'] = COOP,       ['Z'] = COOP,       ['x'] = COOP,       ['y'] = COOP,
    ['z'] = COOP,
};

static uint8_t class_of(char c)
{
    return char_classes[(unsigned char)c];
}

// Past the `closer`, or to the end of the row if there is none.
static const char *skip_past(const char *at, const char *end, char closer)
{
    while (at < end && class_of(*at) != ROW_END && !nf_sm_is_comment(at) && *at++ != closer) {
    }
    return at;
}

static int32_t parse_keysound(const char *digits)
{
    int32_t index = nf_is_digit(*digits) ? 0 : NF_SM_NO_KEYSOUND;
    for (; nf_is_digit(*digits); digits++) {
        index = NF_MIN(index * 10 + (*digits - '0'), NF_MAX_SOUNDS);
    }
    return index;
}

static uint8_t symbol_of(char c, bool is_coop)
{
    if (class_of(c) == COOP && is_coop) {
        return c == nf_upper(c) ? NF_SM_TAP : NF_SM_HOLD;
    }
    return class_of(c) < PUNCTUATION ? class_of(c) : NF_SM_NOTHING;
}

// Fills in a cell that is a co-op letter or StepF2's {type|look|fake|0}, and returns its end.
static const char *scan_stepf2_cell(nf_sm_cell *cell, const char *end, bool is_coop,
                                    nf_sm_measure *measure)
{
    const char *at = cell->at;
    if (*at != '{') {
        cell->symbol = symbol_of(*at, is_coop);
        return at + 1;
    }
    end = skip_past(at, end, '}');
    if (end - at > 3 && at[2] == '|') {
        const char *fake = skip_past(at + 3, end, '|');
        cell->symbol = symbol_of(at[1], is_coop);
        cell->is_fake = fake < end && *fake == '1';
    } else if (!measure->unknown_cell) {
        measure->unknown_cell = at;
    }
    return end;
}

static const char *scan_row(const char *at, const char *end, int keys, bool is_coop,
                            nf_sm_measure *measure)
{
    if (measure->cells.count + NF_MAX_KEYS >= measure->cells.capacity) {
        NF_RESERVE(measure->cells, measure->cells.count + NF_MAX_KEYS + 1);
    }
    nf_sm_cell *first = measure->cells.items + measure->cells.count;
    nf_sm_cell *next = first;
    uint32_t line = measure->lines++;
    for (int lane = 0; at < end;) {
        uint8_t char_class = class_of(*at);
        if (char_class < PUNCTUATION) {
            // Written whether or not it is kept: a branch on the notes would seldom be predicted.
            *next = (nf_sm_cell){at++, line, NF_SM_NO_KEYSOUND, (uint8_t)lane, char_class, false};
            next += (char_class != NF_SM_NOTHING) & (lane++ < keys);
        } else if (char_class == ROW_END || nf_sm_is_comment(at)) {
            break;
        } else if (char_class == BRACKET) {
            if (next > first && next[-1].lane == lane - 1) {
                next[-1].keysound = parse_keysound(at + 1);
            }
            at = skip_past(at, end, ']');
        } else if (char_class == BRACE || char_class == COOP) {
            *next = (nf_sm_cell){at, line, NF_SM_NO_KEYSOUND, (uint8_t)lane, NF_SM_NOTHING, false};
            at = scan_stepf2_cell(next, end, is_coop, measure);
            next += (next->symbol != NF_SM_NOTHING) & (lane++ < keys);
        } else {
            lane += char_class == SLASH;
            at++;
        }
    }
    measure->cells.count += (size_t)(next - first);
    return at;
}

void nf_sm_scan_measure(nf_sm_span *rows, int keys, bool is_coop, nf_sm_measure *measure)
{
    const char *at = rows->start;
    const char *end = rows->end;
    measure->cells.count = 0;
    measure->lines = 0;
    measure->ends_part = false;
    while (at < end && *at == ',') { // StepMania ignores a measure of no characters at all.
        at++;
    }
    while (at < end && *at != ',' && measure->cells.count <= NF_SM_MAX_CELLS) {
        if (*at == '&' && is_coop) {
            measure->ends_part = true;
            break;
        }
        if (nf_is_space(*at)) {
            at++;
        } else if (nf_sm_is_comment(at)) {
            at = nf_sm_line_end(at);
        } else {
            at = scan_row(at, end, keys, is_coop, measure);
        }
    }
    rows->start = at < end ? at + 1 : end;
}
