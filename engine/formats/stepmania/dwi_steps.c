// A DWI pad's steps: a character for each eighth note, or for a shorter one between brackets.
// `<...>` joins several into one step. `X!Y` is step X with holds on Y's arrows, and each hold ends
// on its arrow's next step.
#include "formats/stepmania/placer.h"

// In the order of a solo pad's lanes.
enum { LEFT = 1, UP_LEFT = 2, DOWN = 4, UP = 8, UP_RIGHT = 16, RIGHT = 32, ARROWS = 6 };
enum { PAD_LANES = 4, EIGHTH = NF_SM_ROWS_PER_MEASURE / 8 };

// The digits are laid out as on a numeric keypad.
static const uint8_t arrows_by_char[256] = {
    ['1'] = DOWN | LEFT,
    ['2'] = DOWN,
    ['3'] = DOWN | RIGHT,
    ['4'] = LEFT,
    ['6'] = RIGHT,
    ['7'] = UP | LEFT,
    ['8'] = UP,
    ['9'] = UP | RIGHT,
    ['A'] = UP | DOWN,
    ['B'] = LEFT | RIGHT,
    ['C'] = UP_LEFT,
    ['D'] = UP_RIGHT,
    ['E'] = UP_LEFT | LEFT,
    ['F'] = UP_LEFT | DOWN,
    ['G'] = UP_LEFT | UP,
    ['H'] = UP_LEFT | RIGHT,
    ['I'] = UP_RIGHT | LEFT,
    ['J'] = UP_RIGHT | DOWN,
    ['K'] = UP_RIGHT | UP,
    ['L'] = UP_RIGHT | RIGHT,
    ['M'] = UP_LEFT | UP_RIGHT,
};

// The rows that a step lasts after each bracket.
static const uint8_t rows_by_bracket[256] = {
    ['('] = NF_SM_ROWS_PER_MEASURE / 16,
    ['['] = NF_SM_ROWS_PER_MEASURE / 24,
    ['{'] = NF_SM_ROWS_PER_MEASURE / 64,
    ['`'] = 1,
    [')'] = EIGHTH,
    [']'] = EIGHTH,
    ['}'] = EIGHTH,
    ['\''] = EIGHTH,
    ['>'] = EIGHTH,
};

typedef struct pad {
    nf_sm_placer *placer;
    nf_sm_span text; // What is left to read. It never starts with a blank.
    int first_lane;
    unsigned arrows;           // Those that the pad has.
    unsigned holding;          // Those whose next step is a tail.
    const char *zero_or_close; // The first `0` or `>` after the latest `<`, or the end.
    const char *first_bad;
} pad;

typedef struct step {
    const char *at;
    unsigned arrows, holds;
} step;

// NUL at the end.
static char peek(const pad *p)
{
    return (char)(p->text.start < p->text.end ? *p->text.start : '\0');
}

// Takes a whole UTF-8 character, so that a stray one costs one step, as it does in a code page.
static void skip(pad *p)
{
    do {
        p->text.start += p->text.start < p->text.end;
    } while ((peek(p) & 0xC0) == 0x80);
    p->text.start = nf_sm_skip_blank(p->text);
}

static unsigned take_arrows(pad *p)
{
    const char c = peek(p);
    const unsigned arrows = arrows_by_char[(unsigned char)c];
    if (!p->first_bad && (arrows ? arrows & ~p->arrows : c != '0' && c != '5')) {
        p->first_bad = p->text.start;
    }
    skip(p);
    return arrows & p->arrows;
}

static void add_to_step(pad *p, step *s)
{
    s->arrows |= take_arrows(p);
    if (peek(p) == '!') {
        skip(p);
        s->holds |= take_arrows(p);
    }
}

// Old files wrote 192nds in <...>, which only a rest among them gives away.
static bool opens_192nds(pad *p)
{
    if (p->zero_or_close <= p->text.start) {
        pad ahead = *p;
        while (peek(&ahead) && peek(&ahead) != '0' && peek(&ahead) != '>') {
            skip(&ahead);
        }
        p->zero_or_close = ahead.text.start;
    }
    return p->zero_or_close < p->text.end && *p->zero_or_close == '0';
}

static step take_step(pad *p)
{
    step s = {.at = p->text.start};
    if (peek(p) != '<') {
        add_to_step(p, &s);
        return s;
    }
    for (skip(p); peek(p) && peek(p) != '>';) {
        add_to_step(p, &s);
    }
    skip(p);
    return s;
}

static void place_step(pad *p, step s, int64_t row)
{
    nf_sm_cell cell = {.at = s.at, .keysound = NF_SM_NO_KEYSOUND, .lane = (uint8_t)p->first_lane};
    const unsigned all = s.arrows | s.holds;
    nf_sm_placer_move(p->placer, row);
    for (unsigned arrow = 1; arrow < 1 << ARROWS; arrow <<= 1) {
        cell.symbol = s.holds & arrow ? NF_SM_HOLD : NF_SM_TAP;
        cell.symbol = p->holding & arrow ? NF_SM_TAIL : cell.symbol;
        if (all & arrow && !nf_sm_placer_add(p->placer, &cell)) {
            return;
        }
        cell.lane += (p->arrows & arrow) != 0;
    }
    p->holding = (p->holding & ~all) | (s.holds & ~p->holding);
}

static void read_steps(pad *p)
{
    int step_rows = EIGHTH;
    for (int64_t row = 0; peek(p) && !p->placer->in->source.errors;) {
        const int bracket_rows =
            peek(p) == '<' && opens_192nds(p) ? 1 : rows_by_bracket[(unsigned char)peek(p)];
        if (bracket_rows > 0) {
            step_rows = bracket_rows;
            skip(p);
        } else if (peek(p) == '!') { // It follows no step, and takes no time.
            take_arrows(p);
        } else {
            place_step(p, take_step(p), row);
            row += step_rows;
        }
    }
}

static void read_pad(nf_sm_placer *placer, nf_sm_span text, int first_lane)
{
    nf_source *source = &placer->in->source;
    const unsigned diagonals = placer->in->chart->keys == ARROWS ? UP_LEFT | UP_RIGHT : 0;
    text.start = nf_sm_skip_blank(text);
    pad p = {.placer = placer,
             .text = text,
             .first_lane = first_lane,
             .arrows = LEFT | DOWN | UP | RIGHT | diagonals,
             .zero_or_close = text.start};
    nf_sm_placer_rewind(placer);
    read_steps(&p);
    if (p.first_bad) {
        nf_source_warn(source, nf_sm_offset(source, p.first_bad),
                       "this is not a step of this pad, so it and any like it are left out");
    }
}

void nf_sm_read_dwi_steps(nf_sm_reader *in, nf_sm_span left, nf_sm_span right)
{
    nf_sm_placer placer = {.in = in};
    read_pad(&placer, left, 0);
    if (in->chart->keys == 2 * PAD_LANES && right.start) {
        read_pad(&placer, right, PAD_LANES);
    }
    nf_sm_placer_finish(&placer);
}
