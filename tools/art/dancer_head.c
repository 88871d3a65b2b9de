#include "dancer_head.h"

#include "ink.h"

#include <math.h>

// Points up, and bends to the right by `flop` pixels at the tip.
static void draw_ear(cairo_t *cr, double flop)
{
    cairo_move_to(cr, -27, 20);
    cairo_curve_to(cr, -31, -18, -18 + flop / 3, -48, flop - 2, -65);
    cairo_curve_to(cr, flop, -67, flop + 2, -67, flop + 4, -64);
    cairo_curve_to(cr, 22 + flop / 3, -44, 32, -16, 27, 20);
    cairo_close_path(cr);
    cairo_path_t *ear = begin_part(cr, ORANGE);
    cairo_transform(cr, &(cairo_matrix_t){1, 0, -flop / 90, 1, 0, 0});
    trace(cr, "M-40 -30 Q0 -66 40 -28 L40 -80 L-40 -80 Z");
    fill(cr, 0xB0508CFF);
    trace(cr, "M-17 14 C-20 -12 -11 -30 1 -42 C13 -30 21 -12 18 14 Z");
    fill(cr, 0xFF8FB4FF);
    trace(cr, "M-17 14 L-15 -16 L-7 -11 L0 -26 L7 -12 L16 -17 L18 14 Z");
    fill(cr, CREAM);
    cairo_transform(cr, &(cairo_matrix_t){1, 0, flop / 90, 1, 0, 0});
    end_part(cr, ear, WARM_SHADE, 7);
}

static void draw_ears(cairo_t *cr, move row, int frame)
{
    const double droop = pose_at(row, frame)->droop;
    const double drag = 18 * tanh(climb_at(row, frame - 0.4) / 14);
    const double swing = swing_at(row, frame - 0.4);
    enter_joint(cr, 39, -49, 17 + droop + drag / 2 - swing);
    cairo_scale(cr, 0.88, 0.96);
    draw_ear(cr, drag / 2 + droop / 4 - swing / 2);
    cairo_restore(cr);
    enter_joint(cr, -33, -49, -19 - droop - drag / 2 - swing);
    cairo_scale(cr, -1, 1);
    draw_ear(cr, drag / 2 + droop / 4 + swing / 2);
    cairo_restore(cr);
}

static void draw_skull(cairo_t *cr)
{
    trace(cr, "M0 -58 C36 -59 63 -42 66 -8 C67 4 72 13 82 17 Q78 24 70 26 Q72 30 75 33 "
              "C60 48 38 55 12 55 C-20 56 -52 53 -71 41 Q-66 38 -64 34 Q-76 31 -83 22 "
              "C-72 16 -68 4 -67 -10 C-64 -42 -36 -57 0 -58 Z");
    cairo_path_t *skull = begin_part(cr, ORANGE);
    trace(cr, "M-90 30 C-62 20 -44 14 -26 19 C-10 25 8 24 15 17 Q23 9 30 16 C38 24 54 18 64 12 "
              "L90 8 L90 70 L-90 70 Z");
    fill(cr, CREAM);
    trace_oval(cr, -24, 29, 11, 6.5);
    trace_oval(cr, 57, 27, 8, 6);
    fill(cr, faded(PINK, 0.65));
    end_part(cr, skull, WARM_SHADE, 8);
}

static void draw_open_eye(cairo_t *cr)
{
    trace_oval(cr, 0, 0, 12.5, 16);
    begin_layer(cr);
    fill(cr, INK);
    clip_to_layer(cr);
    trace_oval(cr, 0.5, 6, 9, 7.5);
    fill(cr, 0x8A62F0FF);
    trace_oval(cr, 0.5, 10, 6, 3.5);
    fill(cr, CYAN);
    trace_oval(cr, 1, -1, 7, 8);
    fill(cr, INK);
    trace_oval(cr, 4, -6.5, 4.6, 5);
    trace_oval(cr, -5, 4, 2, 2);
    fill(cr, WHITE);
    end_layer(cr);
}

static void trace_spiral(cairo_t *cr, double phase)
{
    for (int i = 0; i <= 48; i++) {
        const double angle = phase + i * TURN / 24;
        cairo_line_to(cr, (1 + i / 4.0) * cos(angle), (1 + i / 4.0) * sin(angle));
    }
}

// `inward` is 1 if the nose is to the right of this eye, and -1 if not.
static void draw_eye(cairo_t *cr, face expression, int inward, int frame)
{
    if (expression == SMILE || expression == GRIN) {
        draw_open_eye(cr);
    }
    cairo_scale(cr, inward, 1);
    switch (expression) {
    case SMILE:
    case GRIN:
        trace(cr, "M-15 -12 Q-12 -8 -8 -8");
        stroke(cr, 3.6, INK);
        break;
    case HUM:
    case JOY:
        trace(cr, "M-13 6 C-9 -9 8 -9 12 6");
        stroke(cr, 5, INK);
        break;
    case BRACE:
    case SQUINT:
        trace(cr, "M-11 -8 L10 2 L-11 10");
        stroke(cr, 5, INK);
        break;
    case SHOCK:
        trace_oval(cr, 0, -1, 12, 15);
        plain_part(cr, WHITE, COOL_SHADE, 2);
        trace_oval(cr, 2, 0, 3.6, 4.4);
        fill(cr, INK);
        break;
    case DIZZY:
        trace_spiral(cr, frame * TURN / 3);
        stroke(cr, 3.2, INK);
        break;
    }
    const double worry = expression == SHOCK || expression == DIZZY;
    enter_joint(cr, 4, -25 - 3 * worry, -4 - 26 * worry);
    trace_oval(cr, 0, 0, 7, 4.2);
    fill(cr, CREAM);
    cairo_restore(cr);
}

static void draw_open_mouth(cairo_t *cr, const char *shape)
{
    trace(cr, shape);
    begin_layer(cr);
    fill(cr, 0x8E2450FF);
    clip_to_layer(cr);
    trace_oval(cr, -1, 21, 9, 8);
    fill(cr, 0xFF8FB4FF);
    end_layer(cr);
    trace(cr, shape);
    stroke(cr, 2.8, INK);
}

// The origin is the tip of the nose.
static void draw_muzzle(cairo_t *cr, face expression)
{
    if (expression == GRIN || expression == BRACE || expression == JOY) {
        draw_open_mouth(cr, "M-13 9 Q-6 12 0 6 Q5 12 10 8 C11 29 -13 30 -13 9 Z");
    } else if (expression == SHOCK) {
        draw_open_mouth(cr, "M-2 10 C8 10 10 26 -2 25 C-13 26 -11 10 -2 10 Z");
    } else if (expression == SQUINT || expression == DIZZY) {
        trace(cr, "M-14 16 Q-11 10 -7 14 Q-4 18 -1 14 Q2 10 5 14 Q8 18 10 14");
        stroke(cr, 2.8, INK);
    } else {
        trace(cr, "M-15 8 C-11 16 -2 14 0 5 C2 14 9 14 12 7");
        stroke(cr, 2.8, INK);
    }
    trace(cr, "M-4 -2 Q1 -4 5 -2 L1 2 Z");
    fill_expanded(cr, 2.2, INK);
}

static void draw_near_cup(cairo_t *cr)
{
    enter_joint(cr, -58, -6, 6);
    trace_oval(cr, 4, 0, 18, 26);
    plain_part(cr, INDIGO, COOL_SHADE, 4);
    trace_oval(cr, -4, 0, 16, 23);
    cairo_path_t *cup = begin_part(cr, PINK);
    trace_oval(cr, -6, 0, 7.5, 12);
    stroke(cr, 4, WHITE);
    end_part(cr, cup, COOL_SHADE, 5);
    cairo_restore(cr);
}

static void draw_forelock(cairo_t *cr, double lift)
{
    enter_joint(cr, 12, -50, lift);
    trace(cr, "M-16 2 Q-20 -10 -14 -19 Q-10 -12 -4 -11 Q-2 -24 12 -28 Q8 -19 11 -12 "
              "Q17 -16 25 -13 Q18 -8 17 2");
    cairo_path_t *lock = cairo_copy_path(cr);
    stroke(cr, 2 * OUTLINE, INK);
    cairo_append_path(cr, lock);
    trace(cr, "L17 8 L-16 8 Z");
    fill(cr, ORANGE);
    cairo_path_destroy(lock);
    cairo_restore(cr);
}

void draw_head(cairo_t *cr, move row, int frame)
{
    const pose *p = pose_at(row, frame);
    trace_oval(cr, 65, -11, 12, 23);
    plain_part(cr, PINK, COOL_SHADE, 5);
    draw_ears(cr, row, frame);
    draw_skull(cr);
    trace(cr, "M-59 -26 C-50 -66 44 -70 63 -32");
    inked_line(cr, 7, VIOLET);
    draw_near_cup(cr);
    draw_forelock(cr, 8 * tanh(climb_at(row, frame - 0.6) / 10));

    // The features slide over the skull as it tilts, which reads as a nod.
    enter_joint(cr, p->tilt * 0.25, p->tilt * 0.3, 0);
    enter_joint(cr, -9, 3, 0);
    draw_eye(cr, p->face, 1, frame);
    cairo_restore(cr);
    enter_joint(cr, 46, 1, 0);
    cairo_scale(cr, 0.82, 0.96);
    draw_eye(cr, p->face, -1, frame);
    cairo_restore(cr);
    cairo_translate(cr, 23, 20);
    draw_muzzle(cr, p->face);
    cairo_restore(cr);
}
