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
    cairo_path_t *ear = begin_part(cr, FUR);
    cairo_save(cr);
    cairo_transform(cr, &(cairo_matrix_t){1, 0, -flop / 90, 1, 0, 0});
    trace(cr, "M-15 14 C-17 -12 -10 -30 1 -43 C12 -30 18 -12 16 14 Z");
    fill(cr, CLOTH);
    trace(cr, "M-8 6 Q-8 -16 1 -29 Q9 -16 9 6");
    neon_line(cr, 3.5, PINK);
    cairo_restore(cr);
    end_part(cr, ear, 6);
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
    trace(cr, "M0 -58 C36 -59 63 -42 66 -8 C67 4 73 13 84 18 C66 42 42 56 16 56 "
              "C-20 56 -60 46 -85 20 C-72 14 -68 4 -67 -10 C-64 -42 -36 -57 0 -58 Z");
    cairo_path_t *skull = begin_part(cr, FUR);
    trace(cr, "M-90 22 Q-40 8 20 8 Q60 8 90 18 L90 70 L-90 70 Z");
    fill(cr, SNOW);
    end_part(cr, skull, 7);
}

static void trace_spiral(cairo_t *cr, double phase)
{
    for (int i = 0; i <= 48; i++) {
        const double angle = phase + i * TURN / 24;
        cairo_line_to(cr, (1 + i / 4.0) * cos(angle), (1 + i / 4.0) * sin(angle));
    }
}

// The eyes are lights in a visor. `inward` is 1 if the nose is to the right of this one, else -1.
static void draw_eye(cairo_t *cr, face expression, int inward, int frame)
{
    cairo_scale(cr, inward, 1);
    switch (expression) {
    case SMILE:
    case GRIN:
        trace(cr, "M0 -5 L0 5");
        neon_line(cr, 13, CYAN);
        break;
    case HUM:
    case JOY:
        trace(cr, "M-11 5 C-8 -8 8 -8 11 5");
        neon_line(cr, 6, CYAN);
        break;
    case BRACE:
    case SQUINT:
        trace(cr, "M-9 -8 L9 0 L-9 8");
        neon_line(cr, 5.5, expression == BRACE ? CYAN : RED);
        break;
    case SHOCK:
        trace_oval(cr, 0, 0, 9, 10);
        neon_line(cr, 4.5, RED);
        break;
    case DIZZY:
        trace_spiral(cr, frame * TURN / 3);
        neon_line(cr, 3, RED);
        break;
    }
}

static void draw_open_mouth(cairo_t *cr, const char *shape)
{
    trace(cr, shape);
    begin_layer(cr);
    fill(cr, CLOTH);
    clip_to_layer(cr);
    trace_oval(cr, -1, 23, 9, 8);
    fill(cr, PINK);
    end_layer(cr);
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
        stroke(cr, 2.8, CLOTH);
    } else {
        trace(cr, "M-15 8 C-11 16 -2 14 0 5 C2 14 9 14 12 7");
        stroke(cr, 2.8, CLOTH);
    }
    trace(cr, "M-4 -2 Q1 -4 5 -2 L1 2 Z");
    fill_expanded(cr, 2.2, CLOTH);
}

static void draw_near_cup(cairo_t *cr)
{
    enter_joint(cr, -60, -6, 6);
    trace_box(cr, -18, -26, 36, 52, 16);
    cairo_path_t *cup = begin_part(cr, CLOTH);
    trace_box(cr, -10, -14, 16, 28, 8);
    neon_line(cr, 4, PINK);
    end_part(cr, cup, 4);
    cairo_restore(cr);
}

// It is shaped like the default skin's receptors.
static void draw_visor(cairo_t *cr)
{
    trace_box(cr, -44, -24, 111, 44, 18);
    fill(cr, INK);
    trace_box(cr, -44, -24, 111, 44, 18);
    stroke(cr, 2.5, faded(CYAN, 0.75));
}

static void draw_forelock(cairo_t *cr, double lift)
{
    enter_joint(cr, 12, -46, lift);
    trace(cr, "M-18 4 Q-20 -12 -12 -22 Q-9 -14 -4 -13 Q0 -27 14 -31 Q10 -18 18 -8 Q20 4 6 14 L4 4 "
              "L-6 12 L-8 2 Z");
    plain_part(cr, SNOW, 3);
    cairo_restore(cr);
}

void draw_head(cairo_t *cr, move row, int frame)
{
    const pose *p = pose_at(row, frame);
    trace_box(cr, 53, -33, 24, 46, 12);
    plain_part(cr, CLOTH, 5);
    draw_ears(cr, row, frame);
    draw_skull(cr);
    trace(cr, "M-59 -26 C-50 -66 44 -70 63 -32");
    inked_line(cr, 8, CLOTH);
    draw_near_cup(cr);
    draw_forelock(cr, 8 * tanh(climb_at(row, frame - 0.6) / 10));

    // The features slide over the skull as it tilts, which reads as a nod.
    enter_joint(cr, p->tilt * 0.25, p->tilt * 0.3, 0);
    draw_visor(cr);
    enter_joint(cr, -9, -2, 0);
    draw_eye(cr, p->face, 1, frame);
    cairo_restore(cr);
    enter_joint(cr, 43, -2, 0);
    cairo_scale(cr, 0.82, 0.96);
    draw_eye(cr, p->face, -1, frame);
    cairo_restore(cr);
    cairo_translate(cr, 21, 27);
    cairo_scale(cr, 0.9, 0.85);
    draw_muzzle(cr, p->face);
    cairo_restore(cr);
}
