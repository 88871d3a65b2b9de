// The dancer's moves, as a pose for each frame. Ears, sleeves and tail are not posed in full: they
// trail the body, by asking where it was a moment ago. Angles are in degrees.
#pragma once

typedef enum move { IDLE, CHEER, STUMBLE, MOVE_COUNT } move;
typedef enum face { SMILE, HUM, GRIN, BRACE, JOY, SQUINT, SHOCK, DIZZY } face;

enum { FRAMES = 12 };

typedef struct arm {
    double raise; // Outwards, from hanging straight down.
    double elbow; // Further the same way.
} arm;

typedef struct foot {
    double x, rise, tilt; // From where it stands.
} foot;

typedef struct pose {
    double x, rise;    // Of the hips.
    double stretch;    // In percent. Below 0 is a squash.
    double lean, tilt; // Of the body, and of the head on it. Forwards is positive.
    arm left, right;   // As they are on screen. The right one holds the glow stick.
    double stick;      // Clockwise from upright.
    double tail;       // Towards the head.
    double droop;      // Of the ears.
    face face;
    foot back, front;
} pose;

// Before frame 0 of any move, the dancer was idling.
const pose *pose_at(move row, int frame);

// These also take moments between frames.
double tail_at(move row, double frame);
double climb_at(move row, double frame); // The hips' speed upwards, in pixels a frame.
double swing_at(move row, double frame); // The body's speed forwards, in degrees a frame.
