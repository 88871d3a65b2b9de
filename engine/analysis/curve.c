#include "analysis/curve.h"

nf_curve nf_curve_make(size_t count, double step)
{
    return (nf_curve){nf_alloc(count + 1, sizeof(float)), count, count + 1, step};
}

// The mean of what lies within `radius` seconds of each item.
static nf_curve smoothed(const nf_curve *curve, double radius)
{
    const size_t steps = (size_t)lround(radius / curve->step);
    nf_curve smooth = nf_curve_make(curve->count, curve->step);
    double sum = 0;
    for (size_t i = 0, from = 0, until = 0; i < curve->count; i++) {
        for (; until < curve->count && until <= i + steps; until++) {
            sum += curve->items[until];
        }
        for (; from + steps < i; from++) {
            sum -= curve->items[from];
        }
        smooth.items[i] = (float)(sum / (double)(until - from));
    }
    return smooth;
}

float nf_curve_peak_near(const nf_curve *curve, double seconds, double radius)
{
    const int64_t last =
        NF_MIN(llround((seconds + radius) / curve->step), (int64_t)curve->count - 1);
    float peak = 0;
    for (int64_t i = NF_MAX(llround((seconds - radius) / curve->step), 0); i <= last; i++) {
        peak = fmaxf(peak, curve->items[i]);
    }
    return peak;
}

void nf_curve_standardise(nf_curve *curve)
{
    const double trend_reach = 0.5;
    const double spread_reach = 2;
    nf_curve trend = smoothed(curve, trend_reach);
    nf_curve squares = nf_curve_make(curve->count, curve->step);
    double overall = 0;
    for (size_t i = 0; i < curve->count; i++) {
        curve->items[i] -= trend.items[i];
        squares.items[i] = curve->items[i] * curve->items[i];
        overall += squares.items[i] / (double)curve->count;
    }
    // A share of the overall spread keeps the hiss in a pause from being amplified.
    nf_curve spread = smoothed(&squares, spread_reach);
    for (size_t i = 0; i < curve->count; i++) {
        curve->items[i] /= (float)sqrt(0.8 * fmax(spread.items[i], 0) + 0.2 * overall + 1e-12);
    }
    free(trend.items);
    free(squares.items);
    free(spread.items);
}

double nf_curve_mean_at(const nf_curve *curve, const double *seconds, size_t count, double shift)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += nf_curve_at(curve, seconds[i] + shift);
    }
    return count ? sum / (double)count : 0;
}

double nf_curve_best_shift(const nf_curve *curve, const double *seconds, size_t count, double min,
                           double max)
{
    const double step = curve->step / 4;
    double best_shift = (min + max) / 2;
    double best = nf_curve_mean_at(curve, seconds, count, best_shift);
    for (int i = 0; min + i * step <= max; i++) {
        double mean = nf_curve_mean_at(curve, seconds, count, min + i * step);
        if (mean > best) {
            best = mean;
            best_shift = min + i * step;
        }
    }
    return best_shift;
}
