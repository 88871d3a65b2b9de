#include "lanes.h"

#include "base/random.h"
#include "files/song_file.h"
#include "os/file.h"
#include "os/path.h"
#include "rating/difficulty.h"

#define HARDEST 20.0 // Charts above this rating are mostly of styles that drafts do not try.

enum { STEPS = 2000000, NOTES_PER_CHART = 1500 };

// A note, and the hands as they were just before it.
typedef struct choice {
    nf_hand_state hands;
    int lane;
} choice;

typedef NF_ARRAY(choice) choices;

// A draft gives a chord its lanes in no order, so the notes of each row are shuffled.
static void add_choices(nf_chart *chart, nf_random *random, choices *all)
{
    nf_hand_state hands = nf_hands_start(chart->keys);
    nf_note *notes = chart->notes.items;
    for (size_t i = 0, end = 0; i < chart->notes.count; i++) {
        while (end < chart->notes.count && notes[end].start.us == notes[i].start.us) {
            end++;
        }
        nf_note *drawn = &notes[nf_random_between(random, (int64_t)i, (int64_t)end - 1)];
        const nf_note note = *drawn;
        *drawn = notes[i];
        notes[i] = note;
        if (note.type == NF_MINE) {
            continue;
        }
        nf_hands_move_to(&hands, note.start.us);
        if (hands.free_us[note.lane] < note.start.us &&
            nf_random_between(random, 0, (int64_t)chart->notes.count) < NOTES_PER_CHART) {
            NF_PUSH(*all, (choice){hands, note.lane});
        }
        nf_hands_press(&hands, note.lane, note.end.us);
    }
}

static void add_file(const char *path, nf_random *random, choices *all)
{
    nf_song file = {0};
    nf_problems ignored = {0};
    nf_song_read(path, (nf_read_options){.without_cues = true}, &file, &ignored);
    NF_EACH (nf_chart, chart, file) {
        if (nf_chart_rating(chart) <= HARDEST) {
            add_choices(chart, random, all);
        }
    }
    nf_problems_clear(&ignored);
    nf_song_free(&file);
}

// One step of multinomial logistic regression, over the lanes that were free.
static void learn(const choice *c, float *weights, float rate)
{
    float traits[NF_MAX_KEYS][NF_LANE_TRAITS], odds[NF_MAX_KEYS], total = 0;
    for (int lane = 0; lane < c->hands.keys; lane++) {
        nf_lane_traits(&c->hands, lane, traits[lane]);
        float sum = 0;
        for (int i = 0; i < NF_LANE_TRAITS; i++) {
            sum += traits[lane][i] * weights[i];
        }
        odds[lane] = c->hands.free_us[lane] < c->hands.now_us ? expf(sum) : 0;
        total += odds[lane];
    }
    for (int lane = 0; lane < c->hands.keys; lane++) {
        const float error = (float)(lane == c->lane) - odds[lane] / total;
        for (int i = 0; i < NF_LANE_TRAITS; i++) {
            weights[i] += rate * error * traits[lane][i];
        }
    }
}

bool fit_lanes(const char *folder, float weights[NF_LANE_TRAITS], nf_problems *problems)
{
    nf_random random = {1};
    nf_strings names = {0};
    choices all = {0};
    const bool listed = nf_folder_list(folder, &names, problems);
    for (size_t i = 0; i < names.count; i++) {
        char *path = nf_path_join(folder, names.items[i]);
        add_file(path, &random, &all);
        free(path);
    }
    memset(weights, 0, NF_LANE_TRAITS * sizeof *weights);
    for (int step = 0; all.count > 0 && step < STEPS; step++) {
        learn(&all.items[nf_random_between(&random, 0, (int64_t)all.count - 1)], weights,
              0.01F * (1 - (float)step / STEPS));
    }
    free(all.items);
    nf_strings_free(&names);
    return listed && (all.count > 0 || nf_fail(problems, folder, "it has no charts"));
}
