// Timing as osu! and Quaver give it: tempos and scroll velocities at milliseconds of the audio.
// It moves no note. It only places bar lines and sets how fast the field scrolls.
#pragma once
#include "chart/chart.h"

// A new tempo and a new bar. Gimmicks use any tempo but NaN: 0, negative, infinite.
typedef struct nf_timing_point {
    double ms, bpm;
    double meter; // Beats in a bar; below 1 means 4.
} nf_timing_point;

// A multiplier, never NaN, from `ms` on. One at -INFINITY holds until the first of the rest.
typedef struct nf_velocity {
    double ms, multiplier;
} nf_velocity;

typedef NF_ARRAY(nf_timing_point) nf_timing_points;
typedef NF_ARRAY(nf_velocity) nf_velocities;

static inline nf_moment nf_moment_at_ms(double ms)
{
    return nf_moment_at(nf_us(ms / 1000));
}

// Everything below takes sorted lists. Of entries with one time, the last in the file wins.
void nf_timing_points_sort(nf_timing_points *points);
void nf_velocities_sort(nf_velocities *velocities);

// The tempo and the multiplier in force at `ms`, where each point puts the multiplier back to 1
// unless a velocity shares its time. There must be a point; the first also holds before it.
double nf_timing_points_bpm_at(const nf_timing_points *points, double ms);
double nf_velocities_at(const nf_velocities *velocities, const nf_timing_points *points, double ms);

// Sets the chart's offset, tempos and meters, and builds its tempo map.
void nf_timing_points_to_tempo(const nf_timing_points *points, nf_chart *chart);

// Folds the tempos into the velocities: speed = multiplier x tempo / base tempo, the base being
// the one that lasts longest before the chart's last note ends.
void nf_velocities_follow_tempo(nf_velocities *velocities, const nf_timing_points *points,
                                const nf_chart *chart);

// Adds the multipliers to the group as its scroll speeds.
void nf_velocities_to_scroll(const nf_velocities *velocities, nf_scroll_group *group);
