#include "screens/select/thumbnails.h"

#include "base/hash.h"
#include "os/clock.h"
#include "os/job.h"
#include "platform/gfx/picture.h"
#include "screens/select/thumbnail_store.h"
#include "ui/art/surface.h"

#define FADE_US (150 * NF_MS)
#define RADIUS 7.0F
#define BATCH_US (40 * NF_MS) // After this a job stops, so that what is ready is shown.

enum { SLOTS = 256, BATCH = 16 };

typedef struct slot {
    uint64_t key; // The hash of the chart's path; 0 if the slot is free.
    nf_picture picture;
    bool is_current; // If not, it is shown only until it has been made again.
    int64_t wanted_us, arrived_us;
} slot;

struct nf_thumbnails {
    char *home;
    slot slots[SLOTS];
    int64_t last_arrived_us;
    nf_strings missing; // In this frame.

    nf_job *job;
    // The job owns these while it runs.
    nf_strings batch;
    SDL_Surface *made[BATCH];
    float scale;
    nf_db *store; // Opened by the first job.
};

static void load_batch(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)problems;
    nf_thumbnails *t = context;
    t->store = t->store ? t->store : nf_thumbnail_store_open(t->home);
    const int64_t until_us = nf_wall_us() + BATCH_US;
    for (size_t i = 0;
         i < t->batch.count && !progress->cancelled && (i == 0 || nf_wall_us() < until_us); i++) {
        SDL_Surface *stored = nf_thumbnail_of(t->store, t->batch.items[i]);
        t->made[i] = nf_surface_round_corners(
            nf_surface_cover(stored, (int)lroundf(NF_THUMBNAIL_WIDTH * t->scale),
                             (int)lroundf(NF_THUMBNAIL_HEIGHT * t->scale)),
            RADIUS * t->scale);
        SDL_FreeSurface(stored);
    }
}

static slot *find(nf_thumbnails *t, const char *chart_path)
{
    const uint64_t key = nf_hash_string(NF_HASH_START, chart_path);
    for (slot *s = t->slots; s < t->slots + SLOTS; s++) {
        if (s->key == key) {
            return s;
        }
    }
    return NULL;
}

static slot *least_wanted(nf_thumbnails *t)
{
    slot *least = t->slots;
    for (slot *s = t->slots; s < t->slots + SLOTS && least->key; s++) {
        least = !s->key || s->wanted_us < least->wanted_us ? s : least;
    }
    return least;
}

static void take_batch(nf_thumbnails *t, int64_t now_us)
{
    for (size_t i = 0; i < t->batch.count && t->made[i]; i++) {
        slot *old = find(t, t->batch.items[i]);
        slot *s = old ? old : least_wanted(t);
        nf_picture_free(&s->picture);
        *s = (slot){nf_hash_string(NF_HASH_START, t->batch.items[i]),
                    {.pixels = t->made[i]},
                    true,
                    now_us,
                    old ? old->arrived_us : now_us};
        t->made[i] = NULL;
        t->last_arrived_us = now_us;
    }
    nf_strings_free(&t->batch);
}

nf_thumbnails *nf_thumbnails_open(const char *home)
{
    nf_thumbnails *t = NF_NEW(nf_thumbnails);
    t->home = nf_string_copy(home);
    return t;
}

void nf_thumbnails_close(nf_thumbnails *thumbnails)
{
    nf_job_abort(&thumbnails->job);
    take_batch(thumbnails, 0);
    for (int i = 0; i < SLOTS; i++) {
        nf_picture_free(&thumbnails->slots[i].picture);
    }
    nf_strings_free(&thumbnails->missing);
    nf_db_close(thumbnails->store);
    free(thumbnails->home);
    free(thumbnails);
}

void nf_thumbnails_forget(nf_thumbnails *thumbnails)
{
    for (int i = 0; i < SLOTS; i++) {
        thumbnails->slots[i].is_current = false;
    }
}

void nf_thumbnails_want(nf_thumbnails *thumbnails, const char *chart_path, int64_t now_us)
{
    slot *s = find(thumbnails, chart_path);
    nf_strings *missing = &thumbnails->missing;
    if (s) {
        s->wanted_us = now_us;
    }
    if (!(s && s->is_current) && missing->count < BATCH && !thumbnails->job) {
        NF_PUSH(*missing, nf_string_copy(chart_path));
    }
}

bool nf_thumbnails_update(nf_thumbnails *thumbnails, float scale, int64_t now_us)
{
    nf_thumbnails *t = thumbnails;
    if (!t->job && scale != t->scale) {
        t->scale = scale;
        nf_thumbnails_forget(t);
        t->last_arrived_us = now_us;
    }
    if (t->missing.count > 0) {
        t->batch = t->missing;
        t->missing = (nf_strings){0};
        t->job = nf_job_start(load_batch, t, NF_JOB_LOW);
    }
    if (nf_job_is_done(t->job)) {
        nf_job_finish(&t->job, NULL);
        take_batch(t, now_us);
    }
    return t->job || now_us - t->last_arrived_us < FADE_US;
}

void nf_thumbnails_draw(nf_thumbnails *thumbnails, nf_ui *ui, const char *chart_path, nf_rect area)
{
    slot *s = find(thumbnails, chart_path);
    const float shown = !s ? 0 : nf_ui_ease(ui, s->arrived_us, FADE_US);
    if (shown < 1) {
        nf_canvas_panel(ui->canvas, area, RADIUS, NF_HIGHLIGHT);
    }
    if (s) {
        nf_canvas_picture(ui->canvas, &s->picture, area, shown);
    }
}
