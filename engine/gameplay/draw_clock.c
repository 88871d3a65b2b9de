#include "gameplay/draw_clock.h"

#include <stdlib.h>

#define EASING_US (50 * NF_MS) // A small error is worked off over about this long.
#define SNAP_US (20 * NF_MS)   // A larger one is jumped over, or waited out.

nf_draw_clock nf_draw_clock_start(int64_t song_us)
{
    return (nf_draw_clock){song_us, song_us, NF_FOREVER};
}

static int64_t eased(int64_t draw_us, int64_t elapsed_us, int64_t target_us)
{
    const int64_t error_us = target_us - (draw_us + elapsed_us);
    if (llabs(error_us) > SNAP_US) {
        return NF_MAX(draw_us, target_us);
    }
    const int64_t nudge_us = error_us * NF_MIN(elapsed_us, EASING_US) / EASING_US;
    return draw_us + elapsed_us + NF_CLAMP(nudge_us, -elapsed_us / 10, elapsed_us / 10);
}

void nf_draw_clock_follow(nf_draw_clock *clock, int64_t target_us, int64_t wall_us, double rate)
{
    const int64_t real_us = target_us == clock->target_us ? 0 : NF_MAX(wall_us - clock->wall_us, 0);
    *clock = (nf_draw_clock){eased(clock->us, llround((double)real_us * rate), target_us),
                             target_us, wall_us};
}
