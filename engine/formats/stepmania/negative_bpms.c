// Converts negative BPMs and stops to warps. Before there were warps, charts skipped ahead with a
// negative tempo or stop. The clock runs backwards, and notes are skipped until it has caught up.
#include "formats/stepmania/reader.h"

#define FASTEST_BPM 9999999.0 // Anything faster takes no time at all.
#define EPSILON_SECONDS 1e-9  // Rounding error, when the clock has caught up exactly.

typedef struct warp_builder {
    nf_timing *out;
    int64_t row; // How far it has got.
    double bpm;
    bool skipping;
    int64_t skip_start;
    double seconds_behind; // The seconds that the clock must regain before the skip ends.
} warp_builder;

static bool runs_forwards(double bpm)
{
    return bpm > 0 && bpm <= FASTEST_BPM;
}

static void start_skip(warp_builder *u)
{
    if (!u->skipping) {
        u->skipping = true;
        u->skip_start = u->row;
        u->seconds_behind = 0;
    }
}

static void end_skip(warp_builder *u, int64_t row)
{
    if (row > u->skip_start) {
        nf_sm_set(&u->out->warps, u->skip_start, nf_sm_beat(row - u->skip_start));
    }
    u->skipping = false;
}

static void move_to(warp_builder *u, int64_t row)
{
    if (row > u->row && !runs_forwards(u->bpm)) {
        start_skip(u);
    }
    if (u->skipping && u->bpm <= FASTEST_BPM) {
        double seconds = nf_sm_beat(row - u->row) * 60 / u->bpm;
        if (u->bpm > 0 && seconds >= u->seconds_behind) {
            end_skip(u, u->row + nf_sm_row(u->seconds_behind * u->bpm / 60));
        }
        u->seconds_behind -= seconds;
    }
    u->row = row;
}

static void change_tempo(warp_builder *u, double bpm)
{
    u->bpm = bpm;
    if (runs_forwards(bpm)) {
        nf_sm_set(&u->out->bpms, u->out->bpms.count ? u->row : 0, bpm);
    }
}

// During a skip a stop first makes up the lost time, and only what is left over is a pause.
static void stop_for(warp_builder *u, double seconds)
{
    start_skip(u);
    u->seconds_behind -= seconds;
    if (u->seconds_behind < -EPSILON_SECONDS) {
        nf_sm_set(&u->out->stops, u->row, -u->seconds_behind);
    }
    if (u->seconds_behind < EPSILON_SECONDS) {
        end_skip(u, u->row);
    }
}

void nf_sm_warps_from_negatives(const nf_sm_entries *bpms, const nf_sm_entries *stops,
                                nf_timing *timing)
{
    warp_builder u = {.out = timing, .bpm = bpms->items[0].values[0]};
    for (size_t b = 0, s = 0; b < bpms->count || s < stops->count;) {
        bool is_tempo =
            s == stops->count || (b < bpms->count && bpms->items[b].row <= stops->items[s].row);
        const nf_sm_entry *change = is_tempo ? &bpms->items[b++] : &stops->items[s++];
        if (change->row >= 0) {
            move_to(&u, change->row);
            (is_tempo ? change_tempo : stop_for)(&u, change->values[0]);
        }
    }
    move_to(&u, nf_sm_row(NF_SM_LAST_BEAT));
    if (u.skipping) {
        end_skip(&u, u.row);
    }
    if (timing->bpms.count == 0) { // All is skipped, so any tempo will do.
        nf_sm_set(&timing->bpms, 0, fabs(u.bpm));
    }
}
