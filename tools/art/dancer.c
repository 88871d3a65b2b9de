// The dancer: a silver fox in a track jacket, with headphones and a glow stick. The origin is on
// the ground between the feet, and each part is drawn from its own joint, back to front.
#include "dancer_head.h"
#include "ink.h"
#include "sheet.h"

#include <math.h>
#include <stdbool.h>

enum { WIDTH = 320, HEIGHT = 400, GROUND = 380, HIPS = 62, TAIL_JOINTS = 48 };

// Pale, since a dark shadow would not show on the game's backdrop. Its alpha stays within what
// `notefall steady` ignores.
static void draw_shadow(cairo_t *cr, const pose *p)
{
    const double size = 1 - fmin(p->back.rise, p->front.rise) / 180;
    cairo_pattern_t *pool = cairo_pattern_create_radial(0, 0, 0, 0, 0, 1);
    cairo_pattern_add_color_stop_rgba(pool, 0.55, 0.31, 0.84, 1, 23 / 255.0);
    cairo_pattern_add_color_stop_rgba(pool, 1, 0.31, 0.84, 1, 0);
    cairo_save(cr);
    cairo_scale(cr, 92 * size, 15 * size);
    cairo_set_source(cr, pool);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_pattern_destroy(pool);
}

typedef struct joint {
    double x, y, heading, girth;
} joint;

// Each joint takes up the tail's swing later than the one before it, so a wave runs to the tip.
static void bend_tail(joint *spine, move row, int frame)
{
    double x = 0;
    double y = 0;
    for (int i = 0; i < TAIL_JOINTS; i++) {
        const double along = i / (TAIL_JOINTS - 1.0);
        const double then = frame - 2 * along;
        const double drag = 14 * tanh(climb_at(row, then) / 24);
        const double curl = 152 + 190 * along - 122 * pow(along, 3);
        const double heading = (curl + (0.2 + 1.2 * along) * (tail_at(row, then) - drag)) * DEGREE;
        const double girth = 7 * (1 - along) + 28 * pow(sin(TURN / 2 * pow(along, 1.15)), 1.25);
        spine[i] = (joint){x, y, heading, girth};
        x += 3.0 * cos(heading);
        y += 3.0 * sin(heading);
    }
}

static void draw_tail(cairo_t *cr, move row, int frame)
{
    joint spine[TAIL_JOINTS];
    bend_tail(spine, row, frame);
    for (int i = 0; i < 2 * TAIL_JOINTS; i++) {
        const joint *j = &spine[i < TAIL_JOINTS ? i : 2 * TAIL_JOINTS - 1 - i];
        const double out = i < TAIL_JOINTS ? j->girth : -j->girth;
        cairo_line_to(cr, j->x - out * sin(j->heading), j->y + out * cos(j->heading));
    }
    cairo_close_path(cr);
    cairo_path_t *tail = begin_part(cr, FUR);
    const joint *tip = &spine[TAIL_JOINTS * 2 / 3];
    enter_joint(cr, tip->x, tip->y, tip->heading / DEGREE);
    trace(cr, "M-16 -44 L6 0 L-16 44 L90 60 L90 -60 Z");
    fill(cr, SNOW);
    trace(cr, "M-29 -44 L-7 0 L-29 44");
    neon_line(cr, 6, CYAN);
    cairo_restore(cr);
    end_part(cr, tail, 9);
}

// `side` is -1 for the leg at the back and 1 for the one in front.
static void draw_leg(cairo_t *cr, const pose *p, foot f, int side)
{
    const double hip_x = p->x + 14 * side;
    const double hip_y = -HIPS - p->rise;
    const double ankle_x = 21 * side - 2 + f.x;
    const double ankle_y = -18 - f.rise;
    const double slack = fmax(0, 48 - hypot(ankle_x - hip_x, ankle_y - hip_y));
    const double knee_x = (hip_x + ankle_x) / 2 + slack * (0.15 + 0.45 * side);
    const double knee_y = (hip_y + ankle_y) / 2;
    cairo_move_to(cr, hip_x, hip_y);
    cairo_curve_to(cr, knee_x, knee_y, knee_x, knee_y, ankle_x, ankle_y);
    cairo_path_t *leg = cairo_copy_path(cr);
    inked_line(cr, 22, TRIM);
    cairo_append_path(cr, leg);
    stroke(cr, 3, CYAN);
    cairo_path_destroy(leg);

    enter_joint(cr, ankle_x, ankle_y, f.tilt);
    trace(cr, "M-12 -6 L11 -6 L12 0 C20 2 26 6 26 12 Q26 18 20 18 L-8 18 Q-14 18 -13 9 Z");
    cairo_path_t *shoe = begin_part(cr, SNOW);
    trace(cr, "M-16 16 L30 16");
    stroke(cr, 6, CYAN);
    trace(cr, "M-5 5 L5 5");
    stroke(cr, 4, PINK);
    end_part(cr, shoe, 2);
    cairo_restore(cr);
}

static void draw_jacket(cairo_t *cr, double flare)
{
    static const color logo[] = {SNOW, CYAN, PINK};
    cairo_move_to(cr, -22, -72);
    cairo_curve_to(cr, -33, -56, -33, -24, -35 - flare, 2 - flare);
    cairo_curve_to(cr, -20, 10, 22, 10, 35 + flare, 1 - flare);
    cairo_curve_to(cr, 34, -24, 33, -56, 22, -72);
    cairo_close_path(cr);
    cairo_path_t *jacket = begin_part(cr, CLOTH);
    cairo_move_to(cr, -36 - flare, -3 - flare);
    cairo_curve_to(cr, -20, 5, 22, 5, 36 + flare, -4 - flare);
    neon_line(cr, 4, CYAN);
    for (int i = 0; i < COUNT(logo); i++) {
        trace_box(cr, -14 + 9 * i, -46 + 11 * i, 20, 8, 3.5);
        fill(cr, logo[i]);
    }
    end_part(cr, jacket, 6);
    trace_box(cr, -27, -76, 56, 18, 9); // The collar.
    plain_part(cr, TRIM, 4);
}

// Points upwards from the paw.
static void draw_glow_stick(cairo_t *cr)
{
    trace(cr, "M0 10 L0 -10");
    inked_line(cr, 8, TRIM);
    trace(cr, "M0 -17 L0 -50");
    neon_line(cr, 11, PINK);
    trace(cr, "M0 -18 L0 -49");
    stroke(cr, 4, SNOW);
}

// Reaches along x, and hangs towards y by `drape`.
static void draw_sleeve(cairo_t *cr, double drape)
{
    cairo_move_to(cr, 0, -11);
    cairo_curve_to(cr, 12, -13, 26, -14, 36, -13);
    cairo_curve_to(cr, 39, 0, 39, drape - 8, 35, drape);
    cairo_curve_to(cr, 24, drape + 4, 8, drape - 4, -2, 11);
    cairo_curve_to(cr, -9, 4, -9, -9, 0, -11);
    cairo_close_path(cr);
    cairo_path_t *sleeve = begin_part(cr, TRIM);
    trace(cr, "M30 -16 Q33 10 28 44");
    neon_line(cr, 4, CYAN);
    end_part(cr, sleeve, 4);
}

// `side` is -1 on the left, where the arm is mirrored, and 1 on the right.
static void draw_arm(cairo_t *cr, move row, int frame, int side)
{
    const pose *p = pose_at(row, frame);
    const arm a = side < 0 ? p->left : p->right;
    const double forearm = 17 + fmax(0, a.raise - 80) / 4;
    const double paw_x = 35 + forearm * cos(a.elbow * DEGREE);
    const double paw_y = -forearm * sin(a.elbow * DEGREE);
    cairo_save(cr);
    cairo_scale(cr, side, 1);
    cairo_translate(cr, side < 0 ? 26 : 31, -50);
    cairo_rotate(cr, (90 - a.raise) * DEGREE);
    draw_sleeve(cr, 13 + 3 * sin(a.raise * DEGREE) + 4 * tanh(climb_at(row, frame - 0.5) / 10));
    if (side > 0) {
        enter_joint(cr, paw_x, paw_y, p->stick + a.raise - 90 - p->lean);
        draw_glow_stick(cr);
        cairo_restore(cr);
    }
    enter_joint(cr, paw_x, paw_y, -a.elbow);
    cairo_move_to(cr, 3 - forearm, -7);
    trace(cr, "L-4 -9 C14 -15 14 15 -4 9");
    cairo_line_to(cr, 3 - forearm, 7);
    cairo_curve_to(cr, -forearm, 4, -forearm, -4, 3 - forearm, -7);
    cairo_path_t *paw = begin_part(cr, FUR);
    trace_oval(cr, 6, 0, 10, 14);
    fill(cr, SNOW);
    end_part(cr, paw, 2);
    cairo_restore(cr);
    cairo_restore(cr);
}

static void draw_body(cairo_t *cr, move row, int frame)
{
    const pose *p = pose_at(row, frame);
    const bool raised = p->left.raise > 80; // It then passes in front of the cheek.
    enter_joint(cr, p->x, -HIPS - p->rise, p->lean);
    cairo_scale(cr, 1 - p->stretch / 130, 1 + p->stretch / 100);
    draw_arm(cr, row, frame, 1);
    draw_jacket(cr, 1 - 4 * tanh(climb_at(row, frame - 0.5) / 12));
    if (!raised) {
        draw_arm(cr, row, frame, -1);
    }
    enter_joint(cr, 0, -68, p->tilt);
    cairo_scale(cr, 0.86, 0.86);
    cairo_translate(cr, 0, -50);
    draw_head(cr, row, frame);
    cairo_restore(cr);
    if (raised) {
        draw_arm(cr, row, frame, -1);
    }
    cairo_restore(cr);
}

static void draw_sparkles(cairo_t *cr, int frame)
{
    static const struct {
        double x, y, size;
        int born;
        color paint;
    } sparkles[] = {{-116, -272, 14, 4, SNOW}, {116, -306, 15, 4, CYAN}, {-100, -338, 9, 5, PINK},
                    {104, -96, 13, 5, SNOW},   {-84, -36, 10, 5, CYAN},  {76, -40, 9, 5, PINK}};
    static const double life[] = {0.6, 1.1, 0.9, 0.5};
    for (int i = 0; i < COUNT(sparkles); i++) {
        const int age = frame - sparkles[i].born;
        if (age >= 0 && age < COUNT(life)) {
            const double size = sparkles[i].size * life[age];
            enter_joint(cr, sparkles[i].x * (1 + 0.03 * age), sparkles[i].y - 3 * age, 9 * age);
            cairo_scale(cr, size, size);
            trace(cr, "M0 -1 Q.15 -.15 1 0 Q.15 .15 0 1 Q-.15 .15 -1 0 Q-.15 -.15 0 -1 Z");
            fill_expanded(cr, 0.06, sparkles[i].paint);
            cairo_restore(cr);
        }
    }
}

// Drops fly from the brow in an arc, through the first half of a stumble.
static void draw_sweat(cairo_t *cr, int frame)
{
    for (int drop = 0; drop < 2; drop++) {
        const int age = frame - 1 - drop;
        if (age >= 0 && age < 4) {
            enter_joint(cr, 82 - 14 * drop + 11 * age, -244 - 22 * drop + 4 * age * (age - 4),
                        -150 + 32 * age);
            trace(cr, "M0 -12 C3 -5 7 -1 7 3 C7 12 -7 12 -7 3 C-7 -1 -3 -5 0 -12 Z");
            plain_part(cr, CYAN, 2);
            cairo_restore(cr);
        }
    }
}

static void draw_dancer(cairo_t *cr, cell at)
{
    const move row = (move)at.row;
    const pose *p = pose_at(row, at.column);
    cairo_translate(cr, -4, GROUND - HEIGHT / 2.0);
    draw_shadow(cr, p);
    enter_joint(cr, p->x - 24, -HIPS - p->rise - 2, p->lean / 2);
    draw_tail(cr, row, at.column);
    cairo_restore(cr);
    draw_leg(cr, p, p->front, 1);
    draw_leg(cr, p, p->back, -1);
    draw_body(cr, row, at.column);
    if (row == CHEER) {
        draw_sparkles(cr, at.column);
    } else if (row == STUMBLE) {
        draw_sweat(cr, at.column);
    }
}

const sheet dancer_sheets[] = {
    {"skins/bars/dancer.png", WIDTH, HEIGHT, FRAMES, MOVE_COUNT, draw_dancer, 0},
    {0},
};
