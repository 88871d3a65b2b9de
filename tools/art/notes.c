// The circles and arrows skins. The game tints them by multiplying, so all but the mine are grey.
#include "sheet.h"

#include <math.h>

#define RIM 0x08090EFFU

enum { RIM_WIDTH = 6, BODY_HEIGHT = 64, PULSE_CELLS = 4 };

// A head is everything within `radius` of a spine, so a smaller radius gives an even inset.
typedef struct shape {
    const char *spine;
    double radius;
    double core;      // The inset of a tap's bright middle.
    const char *lift; // The mark inside a lift.
    const char *cap;  // A hold's outline, from the left of its body over its end to the right.
    double body;      // Half the width of a hold's body.
} shape;

static const shape circle = {
    .spine = "M0 0 L0 0",
    .radius = 92,
    .core = 36,
    .lift = "M-30 -2 L0 -32 L30 -2 M-30 34 L0 4 L30 34",
    .cap = "M-68 80 L-68 0 C-68 -37.6 -37.6 -68 0 -68 C37.6 -68 68 -37.6 68 0 L68 80",
    .body = 68,
};
static const shape arrow = {
    .spine = "M-2 -66 L2 -66 L66 2 L66 4 L16 2 L16 66 L-16 66 L-16 2 L-66 4 L-66 2 Z",
    .radius = 26,
    .core = 25,
    .lift = "M-24 -14 L0 -38 L24 -14 M0 18 L0 18 M0 52 L0 52",
    .cap = "M-54 80 L-54 -4 Q-54 -12 -48 -18 L-10 -54 Q0 -63 10 -54 L48 -18 Q54 -12 54 -4 L54 80",
    .body = 54,
};
static const shape diamond = {.spine = "M0 -48 L48 0 L0 48 L-48 0 Z", .radius = 44, .core = 36};

// Replaces what is there, so a translucent colour also makes the earlier ones translucent.
static void paint_inset(cairo_t *cr, const shape *head, double inset, color paint)
{
    cairo_save(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    trace(cr, head->spine);
    fill_expanded(cr, head->radius - inset, paint);
    cairo_restore(cr);
}

static void draw_tap(cairo_t *cr, cell at)
{
    static const double pulse[PULSE_CELLS] = {1, 0.6, 0.25, 0};
    const shape *head = at.subject;
    const double beat = pulse[at.column];
    paint_inset(cr, head, 0, RIM);
    paint_inset(cr, head, RIM_WIDTH, WHITE);
    paint_inset(cr, head, 14, grey(0.74 + 0.08 * beat));
    paint_inset(cr, head, head->core * (1 - 0.12 * beat), WHITE);
}

static void draw_roll_head(cairo_t *cr, cell at)
{
    const shape *head = at.subject;
    paint_inset(cr, head, 0, RIM);
    paint_inset(cr, head, RIM_WIDTH, WHITE);
    begin_layer(cr);
    paint_inset(cr, head, 14, WHITE);
    clip_to_layer(cr);
    for (int y = -80; y <= 80; y += 32) {
        cairo_move_to(cr, -120, y + 9);
        for (int i = 0; i < 5; i++) {
            cairo_rel_line_to(cr, 24, -18);
            cairo_rel_line_to(cr, 24, 18);
        }
    }
    stroke(cr, 10, grey(0.34));
    end_layer(cr);
}

static void draw_lift(cairo_t *cr, cell at)
{
    const shape *head = at.subject;
    paint_inset(cr, head, 0, RIM);
    paint_inset(cr, head, RIM_WIDTH, WHITE);
    paint_inset(cr, head, 16, grey(0.14));
    trace(cr, head->lift);
    stroke(cr, 17, WHITE);
}

static void draw_receptor(cairo_t *cr, cell at)
{
    paint_inset(cr, at.subject, 0, RIM);
    paint_inset(cr, at.subject, RIM_WIDTH - 1, grey(0.64));
    paint_inset(cr, at.subject, 13, faded(grey(0.1), 0.8));
}

static void draw_receptor_down(cairo_t *cr, cell at)
{
    paint_inset(cr, at.subject, 2, RIM);
    paint_inset(cr, at.subject, RIM_WIDTH + 1, WHITE);
    paint_inset(cr, at.subject, 16, grey(0.42));
}

static void draw_mine(cairo_t *cr, cell at)
{
    (void)at;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 8; i++) {
            trace(cr, "M-14 -52 L0 -79 L14 -52 Z");
            cairo_rotate(cr, TURN / 8);
        }
        trace_oval(cr, 0, 0, 57, 57);
        fill_expanded(cr, pass ? 3 : 3 + RIM_WIDTH, pass ? RED : RIM);
    }
    trace_oval(cr, 0, 0, 49, 49);
    fill(cr, 0x2A0C18FF);
    trace(cr, "M-19 -19 L19 19 M19 -19 L-19 19");
    stroke(cr, 15, 0xFFE1E6FF);
}

// The rim and the bright edge inside it. Body and tail share this, so that they meet exactly.
static void edge_hold(cairo_t *cr, const char *outline)
{
    trace(cr, outline);
    stroke(cr, 2 * 14, grey(0.9));
    trace(cr, outline);
    stroke(cr, 2 * RIM_WIDTH, RIM);
}

static void begin_body(cairo_t *cr, const shape *head, color paint)
{
    begin_layer(cr);
    cairo_rectangle(cr, -head->body, -BODY_HEIGHT, 2 * head->body, 2 * BODY_HEIGHT);
    fill(cr, paint);
    clip_to_layer(cr);
}

static void end_body(cairo_t *cr, const shape *head)
{
    for (int side = -1; side <= 1; side += 2) {
        cairo_save(cr);
        cairo_translate(cr, side * head->body, 0);
        edge_hold(cr, "M0 -99 L0 99");
        cairo_restore(cr);
    }
    end_layer(cr);
}

static void draw_hold_body(cairo_t *cr, cell at)
{
    begin_body(cr, at.subject, grey(0.5));
    end_body(cr, at.subject);
}

static void draw_roll_body(cairo_t *cr, cell at)
{
    begin_body(cr, at.subject, grey(0.24));
    for (int y = -2 * BODY_HEIGHT; y <= BODY_HEIGHT; y += BODY_HEIGHT) {
        cairo_move_to(cr, -80, y + 44);
        cairo_rel_line_to(cr, 80, -60);
        cairo_rel_line_to(cr, 80, 60);
    }
    stroke(cr, 22, grey(0.74));
    end_body(cr, at.subject);
}

static void draw_tail(cairo_t *cr, const shape *head, color paint)
{
    cairo_rectangle(cr, -NOTE_SIZE, -NOTE_SIZE, 2 * NOTE_SIZE, NOTE_SIZE);
    cairo_clip(cr);
    begin_layer(cr);
    trace(cr, head->cap);
    fill(cr, paint);
    clip_to_layer(cr);
    edge_hold(cr, head->cap);
    end_layer(cr);
}

static void draw_hold_tail(cairo_t *cr, cell at)
{
    draw_tail(cr, at.subject, grey(0.5));
}

// Solid, since it may meet the body's stripes at any point of their pattern.
static void draw_roll_tail(cairo_t *cr, cell at)
{
    draw_tail(cr, at.subject, grey(0.9));
}

// A flash that opens into a thinning ring and throws sparks. It suits a head of any shape.
static void draw_hit(cairo_t *cr, cell at)
{
    const double left = 1 - (double)at.column / HIT_CELLS;
    const double spread = 1 - pow(left, 2.2);
    const double radius = 46 + 32 * spread;
    trace_oval(cr, 0, 0, radius, radius);
    fill(cr, faded(WHITE, 0.8 * pow(left, 4)));
    trace_oval(cr, 0, 0, radius, radius);
    stroke(cr, 1 + 11 * left * left, faded(WHITE, left));
    for (int i = 0; i < 8; i++) {
        const double tip = (i % 2 ? 64 : 70) + 23 * spread;
        cairo_rotate(cr, TURN / 8);
        cairo_move_to(cr, tip - (i % 2 ? 3 : 11) * left, 0);
        cairo_line_to(cr, tip, 0);
    }
    stroke(cr, 2 + 4 * left, faded(WHITE, sqrt(left)));
}

#define SQUARE(name, cells, draw, head)                                                            \
    {                                                                                              \
        "skins/" name, NOTE_SIZE, NOTE_SIZE, cells, 1, draw, head                                  \
    }
#define BODY(name, draw, head)                                                                     \
    {                                                                                              \
        "skins/" name, NOTE_SIZE, BODY_HEIGHT, 1, 1, draw, head                                    \
    }
#define SKIN(folder, head)                                                                         \
    SQUARE(folder "/tap.png", PULSE_CELLS, draw_tap, head),                                        \
        SQUARE(folder "/roll-head.png", 1, draw_roll_head, head),                                  \
        SQUARE(folder "/lift.png", 1, draw_lift, head),                                            \
        SQUARE(folder "/mine.png", 1, draw_mine, head),                                            \
        SQUARE(folder "/receptor.png", 1, draw_receptor, head),                                    \
        SQUARE(folder "/receptor-down.png", 1, draw_receptor_down, head),                          \
        SQUARE(folder "/hold-tail.png", 1, draw_hold_tail, head),                                  \
        SQUARE(folder "/roll-tail.png", 1, draw_roll_tail, head),                                  \
        SQUARE(folder "/hit.png", HIT_CELLS, draw_hit, head),                                      \
        BODY(folder "/hold-body.png", draw_hold_body, head),                                       \
        BODY(folder "/roll-body.png", draw_roll_body, head)

const sheet note_sheets[] = {
    SKIN("circles", &circle),
    SKIN("arrows", &arrow),
    SQUARE("arrows/centre.png", 1, draw_tap, &diamond),
    SQUARE("arrows/centre-receptor.png", 1, draw_receptor, &diamond),
    SQUARE("arrows/centre-receptor-down.png", 1, draw_receptor_down, &diamond),
    {0},
};
