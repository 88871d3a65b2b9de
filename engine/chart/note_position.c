#include "chart/note_position.h"

double nf_note_y(double judge_y, double dist, double a, double pt, double t)
{
    return judge_y - dist * a * (pt - t);
}
