#include "chart/s_random.h"

#include "base/random.h"

#define MIN_JACK_US (40 * NF_MS) // A lane is used again sooner only if every other is busier.

typedef struct randomizer {
    nf_chart *chart;
    nf_random random;
    // Always a permutation, so that a sound with no note of its own never joins another's.
    uint8_t moved_to[NF_MAX_KEYS];
    int64_t last_us[NF_MAX_KEYS];   // When each lane's latest note ends.
    uint32_t taken;                 // The lanes that the current row cannot use.
    size_t cues, hit_sounds, fakes; // How many have been moved.
} randomizer;

static int draw_lane(randomizer *r, const nf_note *note)
{
    int rested[NF_MAX_KEYS];
    int count = 0;
    int idlest = -1;
    for (int lane = 0; lane < r->chart->keys; lane++) {
        if (r->taken >> lane & 1) {
            continue;
        }
        if (note->start.us - r->last_us[lane] >= MIN_JACK_US) {
            rested[count++] = lane;
        }
        idlest = idlest < 0 || r->last_us[lane] < r->last_us[idlest] ? lane : idlest;
    }
    if (count > 0) {
        return rested[nf_random_between(&r->random, 0, count - 1)];
    }
    return idlest < 0 ? r->moved_to[note->lane] : idlest;
}

static void move_note(randomizer *r, nf_note *note)
{
    const uint8_t lane = (uint8_t)draw_lane(r, note);
    uint8_t *displaced = memchr(r->moved_to, lane, sizeof r->moved_to);
    *displaced = r->moved_to[note->lane];
    r->moved_to[note->lane] = lane;
    r->last_us[lane] = NF_MAX(r->last_us[lane], note->end.us);
    r->taken |= 1U << lane;
    note->lane = lane;
}

// Long notes choose last, since only they may start just where another ends.
static void move_row(randomizer *r, nf_note *first, const nf_note *end)
{
    const uint32_t scratch_lanes = r->chart->scratch_lanes;
    r->taken = scratch_lanes;
    for (int is_long = 0; is_long <= 1; is_long++) {
        for (nf_note *note = first; note < end; note++) {
            if (nf_note_is_long(note) == is_long && !(scratch_lanes >> note->lane & 1)) {
                move_note(r, note);
            }
        }
    }
}

// Whatever else has a lane goes where that lane's notes last went.
static void move_the_rest(randomizer *r, int64_t before_us)
{
    const nf_chart *chart = r->chart;
    while (r->cues < chart->cues.count && chart->cues.items[r->cues].at.us < before_us) {
        nf_cue *cue = &chart->cues.items[r->cues++];
        cue->lane = cue->lane == NF_NO_LANE ? NF_NO_LANE : r->moved_to[cue->lane];
    }
    while (r->hit_sounds < chart->hit_sounds.count &&
           chart->hit_sounds.items[r->hit_sounds].us < before_us) {
        nf_hit_sound *sound = &chart->hit_sounds.items[r->hit_sounds++];
        sound->lane = r->moved_to[sound->lane];
    }
    while (r->fakes < chart->fakes.count && chart->fakes.items[r->fakes].start.us < before_us) {
        nf_note *fake = &chart->fakes.items[r->fakes++];
        fake->lane = r->moved_to[fake->lane];
    }
}

static int hit_sound_by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_hit_sound *)a)->us, ((const nf_hit_sound *)b)->us);
}

void nf_chart_s_random(nf_chart *chart, uint64_t seed)
{
    randomizer r = {.chart = chart, .random = {seed}};
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        r.moved_to[lane] = (uint8_t)lane;
        r.last_us[lane] = -NF_FOREVER;
    }
    NF_SORT(chart->hit_sounds, hit_sound_by_time);
    nf_note *notes = chart->notes.items;
    for (size_t first = 0, end = 0; first < chart->notes.count; first = end) {
        while (end < chart->notes.count && notes[end].start.us == notes[first].start.us) {
            end++;
        }
        move_the_rest(&r, notes[first].start.us);
        move_row(&r, &notes[first], &notes[end]);
    }
    move_the_rest(&r, NF_FOREVER);
    nf_chart_sort(chart);
}
