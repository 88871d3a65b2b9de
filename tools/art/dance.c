#include "dance.h"

#include <math.h>

#define PLANTED                                                                                    \
    {0, 0, 0},                                                                                     \
    {                                                                                              \
        0, 0, 0                                                                                    \
    }

// clang-format off
static const pose poses[MOVE_COUNT][FRAMES] = {
    // x rise stretch lean tilt  left       right   stick tail droop
    [IDLE] = {
        {  5, -12, -5,   4,   4, { 34,  56}, { 62,  22},  62, -10,   0, SMILE,  PLANTED},
        {  5,  -8, -2,   4,   6, { 30,  44}, { 60,  18},  72,  -8,   0, SMILE,  PLANTED},
        {  3,   0,  2,   2,   5, { 36,  30}, { 66,  22},  70,  -3,   0, SMILE,  PLANTED},
        {  0,   4,  3,   0,   2, { 46,  28}, { 74,  28},  60,   3,   0, SMILE,  PLANTED},
        { -2,   3,  2,  -2,  -1, { 56,  40}, { 80,  30},  50,   7,   0, SMILE,  PLANTED},
        { -4,  -3,  0,  -3,  -3, { 62,  56}, { 82,  30},  44,   9,   0, SMILE,  PLANTED},
        { -5, -12, -5,  -4,  -4, { 58,  68}, { 78,  28},  42,   8,   0, HUM,    PLANTED},
        { -5,  -8, -2,  -4,  -6, { 52,  62}, { 74,  24},  42,   6,   0, HUM,    PLANTED},
        { -3,   0,  2,  -2,  -5, { 52,  50}, { 76,  24},  44,   2,   0, HUM,    PLANTED},
        {  0,   4,  3,   0,  -2, { 52,  46}, { 78,  26},  46,  -3,   0, HUM,    PLANTED},
        {  2,   3,  2,   2,   1, { 48,  50}, { 76,  26},  48,  -8,   0, SMILE,  PLANTED},
        {  4,  -3,  0,   3,   3, { 42,  56}, { 70,  24},  54, -11,   0, SMILE,  PLANTED},
    },
    [CHEER] = {
        {  2,  -8, -3,   3,   2, { 36,  50}, { 62,  22},  60,  -6,   0, GRIN,   PLANTED},
        {  0, -20, -9,   7,   5, { 30,  10}, { 52,  18},  70,  -8,  14, BRACE,  PLANTED},
        {  0, -22,-12,   6,   6, { 34, -10}, { 50,  16},  76,  -8,  24, BRACE,  PLANTED},
        {  0,  16,  9,   0,  -3, { 74,   8}, { 82,  14},  70,  -8,   6, JOY,    {3, 9, 36},    {-3, 10, 36}},
        {  0,  42,  5,  -3,  -5, {102,  10}, {104,  16},  54,  -2,   4, JOY,    {-3, 40, 44},  {-2, 42, 34}},
        {  0,  54,  0,  -4,  -7, {112,  12}, {112,  18},  44,   0,   6, JOY,    {-22, 66, 60}, {14, 62, -20}},
        {  0,  55, -1,  -4,  -8, {114,  14}, {114,  20},  40,  -2,   8, JOY,    {-26, 70, 68}, {18, 66, -32}},
        {  0,  45,  2,  -2,  -6, {110,  18}, {110,  22},  40,  -4,   8, JOY,    {-12, 54, 48}, {8, 52, -10}},
        {  0,  20,  6,   0,  -3, {104,  22}, {104,  24},  40,  -8,   4, JOY,    {0, 15, 24},   {0, 14, 18}},
        {  0, -21,-11,   4,   4, { 66,  36}, { 74,  22},  56, -14,  10, JOY,    PLANTED},
        {  2,  -8, -2,   4,   5, { 42,  42}, { 60,  18},  70, -12,   0, GRIN,   PLANTED},
        {  3,  -1,  1,   3,   3, { 42,  52}, { 68,  24},  58,  -8,   0, GRIN,   PLANTED},
    },
    [STUMBLE] = {
        {  2,  -2,  1,   1,   0, { 46,  46}, { 68,  24},  56,   0,  -4, SHOCK,  PLANTED},
        {  2,   5,  8,  -5,  -2, { 84,  18}, { 92,  20},  46,   8, -12, SHOCK,  {0, 0, 0},     {10, 9, -24}},
        {  6,   1,  2, -13,  -3, {108,  10}, { 62,  10},  72,  -2,   0, SHOCK,  {0, 0, 0},     {28, 30, -56}},
        { 10,  -2,  0, -19,  -3, { 66, -20}, {100,  18},  48, -12,   4, SHOCK,  {0, 0, 0},     {40, 46, -76}},
        {  9,  -2,  0, -18,  -6, {112,  12}, { 60,   0},  84, -14,   6, SQUINT, {0, 0, 0},     {36, 40, -64}},
        {  2,   1,  3,  -4,  -8, { 76,   0}, { 96,  22},  46, -10,  10, SQUINT, {0, 0, 0},     {16, 14, -26}},
        { -3,  -6, -3,  14,   2, { 98,  14}, { 88,  20},  52,   2,  14, SHOCK,  {-16, 18, 44}, {0, 0, 0}},
        { -8,  -8, -3,  17,   5, { 72,  40}, { 76,  22},  62,  10,  22, SQUINT, {-28, 32, 72}, {0, 0, 0}},
        { -2, -20,-10,   5,   9, { 36,   6}, { 52,  12},  78,  -6,  36, DIZZY,  PLANTED},
        { -3, -12, -4,  -4,  -5, { 30,  10}, { 50,  14},  80, -14,  34, DIZZY,  PLANTED},
        {  0,  -5,  0,  -1,  -4, { 34,  30}, { 60,  20},  68, -14,  18, HUM,    PLANTED},
        {  3,  -2,  1,   2,   2, { 40,  52}, { 68,  24},  58, -10,   5, SMILE,  PLANTED},
    },
};
// clang-format on

const pose *pose_at(move row, int frame)
{
    return frame < 0 ? &poses[IDLE][frame + FRAMES] : &poses[row][frame];
}

// A moment, as the poses on either side of it and how far it is from one to the other.
typedef struct moment {
    const pose *before, *after;
    double share;
} moment;

static moment moment_at(move row, double frame)
{
    const int next = (int)ceil(frame);
    return (moment){pose_at(row, next - 1), pose_at(row, next), frame - (next - 1)};
}

double tail_at(move row, double frame)
{
    const moment m = moment_at(row, frame);
    return m.before->tail + m.share * (m.after->tail - m.before->tail);
}

static double rise_at(move row, double frame)
{
    const moment m = moment_at(row, frame);
    return m.before->rise + m.share * (m.after->rise - m.before->rise);
}

static double lean_at(move row, double frame)
{
    const moment m = moment_at(row, frame);
    return m.before->lean + m.share * (m.after->lean - m.before->lean);
}

double climb_at(move row, double frame)
{
    return rise_at(row, frame) - rise_at(row, frame - 1);
}

double swing_at(move row, double frame)
{
    return lean_at(row, frame) - lean_at(row, frame - 1);
}
