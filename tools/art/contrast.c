// The contrast skin: white, black and one yellow, never tinted. Yellow is close to white in
// greyscale, so it is only ever a second cue: each picture has a shape or a pattern of its own.
#include "sheet.h"

#define BLACK 0x000000FFU
#define YELLOW 0xFFE600FFU

enum { HEIGHT = 72, RIM_WIDTH = 4 };

// A figure with a black rim, and black marks cut into it.
typedef struct stencil {
    color paint;
    const char *figure;
    const char *marks;
} stencil;

#define BAR "M-90 -30 L90 -30 L90 30 L-90 30 Z"
#define BODY "M-56 -99 L56 -99 L56 99 L-56 99 Z"
#define BRACKETS                                                                                   \
    "M-90 -30 L-52 -30 L-52 -21 L-81 -21 L-81 21 L-52 21 L-52 30 L-90 30 Z "                       \
    "M90 -30 L52 -30 L52 -21 L81 -21 L81 21 L52 21 L52 30 L90 30 Z "

static const stencil tap = {WHITE, BAR, ""};
static const stencil tap_alt = {YELLOW, BAR,
                                "M-38 -17 L-20 -17 L-20 17 L-38 17 Z "
                                "M38 -17 L20 -17 L20 17 L38 17 Z"};
static const stencil roll_head = {YELLOW,
                                  "M-90 -30 L-60 -8 L-30 -30 L0 -8 L30 -30 L60 -8 L90 -30 "
                                  "L90 8 L60 30 L30 8 L0 30 L-30 8 L-60 30 L-90 8 Z",
                                  ""};
static const stencil lift = {WHITE, "M-4 -30 L4 -30 L90 20 L90 30 L-90 30 L-90 20 Z",
                             "M0 -12 L50 16 L-50 16 Z"};
static const stencil mine = {YELLOW,
                             "M-62 -30 L-32 -30 L0 -11 L32 -30 L62 -30 L17 0 "
                             "L62 30 L32 30 L0 11 L-32 30 L-62 30 L-17 0 Z",
                             ""};
static const stencil receptor = {WHITE, BRACKETS, ""};
static const stencil receptor_down = {YELLOW, BRACKETS "M-68 -9 L68 -9 L68 9 L-68 9 Z", ""};
static const stencil hold_body = {WHITE, BODY,
                                  "M-42 -99 L-20 -99 L-20 99 L-42 99 Z "
                                  "M42 -99 L20 -99 L20 99 L42 99 Z"};
static const stencil roll_body = {YELLOW, BODY,
                                  "M-46 -72 L46 -108 L46 -72 L-46 -36 Z "
                                  "M-46 0 L46 -36 L46 0 L-46 36 Z"};
static const stencil hold_tail = {WHITE, "M-56 -20 L56 -20 L56 9 L-56 9 Z", ""};
static const stencil roll_tail = {YELLOW, "M-56 -30 L-28 -12 L0 -30 L28 -12 L56 -30 L56 9 L-56 9 Z",
                                  ""};

static void draw_stencil(cairo_t *cr, cell at)
{
    const stencil *art = at.subject;
    trace(cr, art->figure);
    fill_expanded(cr, RIM_WIDTH, BLACK);
    trace(cr, art->figure);
    fill(cr, art->paint);
    trace(cr, art->marks);
    fill(cr, BLACK);
}

static void draw_tail(cairo_t *cr, cell at)
{
    cairo_rectangle(cr, -NOTE_SIZE, -HEIGHT, 2 * NOTE_SIZE, HEIGHT);
    cairo_clip(cr);
    draw_stencil(cr, at);
}

// Two lines that part and shrink. There is no flash, which would hide the next note.
static void draw_hit(cairo_t *cr, cell at)
{
    const double left = 1 - (double)at.column / HIT_CELLS;
    const double half_width = 20 + 66 * left;
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, -half_width, side * (72 - 30 * left * left));
        cairo_rel_line_to(cr, 2 * half_width, 0);
    }
    stroke(cr, 2 + 10 * left, YELLOW);
}

#define PIECE(name, draw, art)                                                                     \
    {                                                                                              \
        "skins/contrast/" name, NOTE_SIZE, HEIGHT, 1, 1, draw, art                                 \
    }

const sheet contrast_sheets[] = {
    PIECE("tap.png", draw_stencil, &tap),
    PIECE("tap-alt.png", draw_stencil, &tap_alt),
    PIECE("roll-head.png", draw_stencil, &roll_head),
    PIECE("lift.png", draw_stencil, &lift),
    PIECE("mine.png", draw_stencil, &mine),
    PIECE("receptor.png", draw_stencil, &receptor),
    PIECE("receptor-down.png", draw_stencil, &receptor_down),
    PIECE("hold-body.png", draw_stencil, &hold_body),
    PIECE("roll-body.png", draw_stencil, &roll_body),
    PIECE("hold-tail.png", draw_tail, &hold_tail),
    PIECE("roll-tail.png", draw_tail, &roll_tail),
    {"skins/contrast/hit.png", NOTE_SIZE, NOTE_SIZE, HIT_CELLS, 1, draw_hit, 0},
    {0},
};
