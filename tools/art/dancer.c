// The dancer: a fox in a festival jacket, with headphones and a paper fan. The origin is on the
// ground between the feet, and each part is drawn from its own joint, back to front.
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
    cairo_pattern_add_color_stop_rgba(pool, 0.55, 0.68, 0.62, 1, 23 / 255.0);
    cairo_pattern_add_color_stop_rgba(pool, 1, 0.68, 0.62, 1, 0);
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
    cairo_path_t *tail = begin_part(cr, ORANGE);
    const joint *tip = &spine[TAIL_JOINTS * 2 / 3];
    enter_joint(cr, tip->x, tip->y, tip->heading / DEGREE);
    trace(cr, "M-8 -44 L6 -22 Q-2 -20 -8 -13 Q2 -11 6 -5 Q-5 -2 -12 5 Q-2 7 3 14 Q-6 18 -12 26 "
              "L0 60 L90 60 L90 -60 Z");
    fill(cr, CREAM);
    cairo_restore(cr);
    end_part(cr, tail, WARM_SHADE, 10);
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
    inked_line(cr, 19, ORANGE);
    cairo_move_to(cr, hip_x, hip_y);
    cairo_line_to(cr, hip_x + 0.7 * (knee_x - hip_x), hip_y + 0.7 * (knee_y - hip_y));
    inked_line(cr, 27, INDIGO);

    enter_joint(cr, ankle_x, ankle_y, f.tilt);
    trace(cr, "M-11 -5 Q0 -7 11 -5 L11 1 C20 3 25 7 25 12 Q25 18 17 18 L-6 18 Q-13 18 -12 9 Z");
    cairo_path_t *sock = begin_part(cr, WHITE);
    trace(cr, "M-14 -4 Q0 -6 14 -4");
    stroke(cr, 6, PINK);
    trace(cr, "M14 10 Q17 13 16 18");
    stroke(cr, 2, 0xB9AEDCFF);
    end_part(cr, sock, COOL_SHADE, 4);
    cairo_restore(cr);
}

static void draw_jacket(cairo_t *cr, double flare)
{
    cairo_move_to(cr, -22, -72);
    cairo_curve_to(cr, -33, -56, -33, -24, -40 - flare, 4 - flare);
    cairo_curve_to(cr, -20, 14, 22, 14, 39 + flare, 3 - flare);
    cairo_curve_to(cr, 34, -24, 33, -56, 22, -72);
    cairo_close_path(cr);
    cairo_path_t *jacket = begin_part(cr, CYAN);
    for (int i = -3; i <= 3; i++) {
        trace_oval(cr, 15 * i, 11 - i * i * (1 + flare / 6), 8, 10);
    }
    fill(cr, WHITE);
    trace(cr, "M-12 -72 L10 -32 L26 -72 Z");
    fill(cr, CREAM);
    trace(cr, "M-13 -72 Q-4 -48 12 -26 M27 -72 Q22 -48 10 -28 L10 16");
    stroke(cr, 9, INDIGO);
    trace(cr, "M-40 -23 Q2 -14 40 -24");
    inked_line(cr, 9, PINK);
    trace_oval(cr, 0, -70, 44, 14);
    fill(cr, COOL_SHADE);
    end_part(cr, jacket, COOL_SHADE, 9);

    trace_oval(cr, 11, -17, 7, 7);
    cairo_path_t *bell = begin_part(cr, GOLD);
    trace(cr, "M11 -16 L11 -9");
    stroke(cr, 2.4, INK);
    end_part(cr, bell, WARM_SHADE, 2.5);
}

// Opens upwards from its rivet.
static void draw_fan(cairo_t *cr)
{
    enum { FOLDS = 8 };
    const double fold = 15 * DEGREE;
    const double first = -TURN / 4 - fold * FOLDS / 2;
    cairo_move_to(cr, 0, 0);
    for (int i = 0; i <= 2 * FOLDS; i++) {
        const double radius = i % 2 ? 55 : 53;
        cairo_line_to(cr, radius * cos(first + i * fold / 2), radius * sin(first + i * fold / 2));
    }
    cairo_close_path(cr);
    cairo_path_t *fan = begin_part(cr, CREAM);
    trace_oval(cr, 0, 0, 54, 54);
    stroke(cr, 11, PINK);
    enter_joint(cr, 0, -34, -50); // A quaver, upright as the fan is usually held.
    trace_oval(cr, -4, 6, 5.5, 4.5);
    fill(cr, INDIGO);
    trace(cr, "M0 6 L0 -10 Q2 -5 7 -3");
    stroke(cr, 3, INDIGO);
    cairo_restore(cr);
    trace_oval(cr, 0, 0, 19, 19);
    fill(cr, GOLD);
    for (int i = 0; i < FOLDS; i++) {
        cairo_move_to(cr, 0, 0);
        cairo_arc(cr, 0, 0, 60, first + i * fold, first + (i + 0.5) * fold);
    }
    fill(cr, faded(WARM_SHADE, 0.55));
    end_part(cr, fan, WARM_SHADE, 0);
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
    cairo_path_t *sleeve = begin_part(cr, CYAN);
    trace(cr, "M35 -16 Q39 10 33 44");
    stroke(cr, 16, WHITE);
    end_part(cr, sleeve, COOL_SHADE, 6);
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
    draw_sleeve(cr, 16 + 9 * sin(a.raise * DEGREE) + 7 * tanh(climb_at(row, frame - 0.5) / 10));
    if (side > 0) {
        enter_joint(cr, paw_x, paw_y, p->fan + a.raise - 90 - p->lean);
        draw_fan(cr);
        cairo_restore(cr);
    }
    enter_joint(cr, paw_x, paw_y, -a.elbow);
    cairo_move_to(cr, 3 - forearm, -7);
    trace(cr, "L-4 -9 C14 -15 14 15 -4 9");
    cairo_line_to(cr, 3 - forearm, 7);
    cairo_curve_to(cr, -forearm, 4, -forearm, -4, 3 - forearm, -7);
    cairo_path_t *paw = begin_part(cr, ORANGE);
    trace_oval(cr, 6, 0, 10, 14);
    fill(cr, CREAM);
    end_part(cr, paw, WARM_SHADE, 3);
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
    cairo_translate(cr, 0, -48);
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
    } sparkles[] = {{-116, -272, 14, 4, GOLD}, {116, -306, 15, 4, CYAN}, {-100, -338, 9, 5, PINK},
                    {104, -96, 13, 5, GOLD},   {-84, -36, 10, 5, CYAN},  {76, -40, 9, 5, PINK}};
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
            plain_part(cr, 0xB4EEFFFF, COOL_SHADE, 3);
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
