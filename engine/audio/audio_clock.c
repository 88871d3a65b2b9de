#include "audio/audio_clock.h"

#include <stdlib.h>

#define SMOOTHING_S 0.5    // A device that is 100 ppm off is then followed 0.05 ms behind.
#define LEAST_CALLBACKS 12 // To smooth over, which with the largest buffer takes longer than that.
#define MIN_STEP_S 0.0002
// The threshold for a step settles at this many times the median error, which is the driver's own
// noise. At four, two late callbacks from a device with a period of its own would pass for a step.
#define STEP_IN_MEDIANS 6
#define DROPOUT_S 0.004
#define FILLING_S 0.25 // A device fills its buffers and only then starts, which is no dropout.

void nf_audio_clock_update(nf_audio_clock *clock, double wall, double mixed, double buffer)
{
    double origin_now = wall - mixed;
    double gain = fmin(buffer / SMOOTHING_S, 1.0 / LEAST_CALLBACKS);
    if (clock->step == 0) {
        *clock = (nf_audio_clock){origin_now, buffer / 2, wall,
                                  origin_now, origin_now, .first_mixed = mixed};
    }
    if (wall - clock->last_call > buffer / 4) { // Back-to-back calls are one wake-up.
        clock->wakeup_origin = clock->last_origin;
    }
    clock->last_call = wall;
    clock->last_origin = origin_now;

    double error = fmin(origin_now, clock->wakeup_origin) - clock->origin;
    clock->origin += fabs(error) > clock->step ? error : error * gain;
    clock->dropouts +=
        error > fmax(clock->step, DROPOUT_S) && mixed - clock->first_mixed > FILLING_S;

    clock->step *= STEP_IN_MEDIANS * fabs(error) > clock->step ? 1 + gain : 1 - gain;
    clock->step = fmax(MIN_STEP_S, fmin(clock->step, buffer));
}
