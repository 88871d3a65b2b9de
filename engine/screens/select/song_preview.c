#include "screens/select/song_preview.h"

#define REST_US (120 * NF_MS)
#define FADE_US (250 * NF_MS)

void nf_sampler_choose(nf_sampler *sampler, nf_app *app, const char *path, int number,
                       int64_t wall_us)
{
    if (sampler->fetch) {
        nf_fetch_cancel(sampler->fetch);
    }
    nf_loaded_free(sampler->loaded);
    free(sampler->path);
    *sampler = (nf_sampler){.path = path ? nf_string_copy(path) : NULL,
                            .number = number,
                            .chosen_us = wall_us,
                            .fetch = sampler->fetch};
    nf_mixer_stop(app->mixer, FADE_US);
}

static void note_trouble(nf_sampler *sampler, nf_problems *problems)
{
    if (problems->counts[NF_ERROR] > 0) {
        snprintf(sampler->trouble, sizeof sampler->trouble, "%s",
                 nf_problems_worst(problems)->message);
        sampler->trouble[0] = nf_upper(sampler->trouble[0]);
    }
    nf_problems_clear(problems);
}

static void sound(nf_sampler *sampler, nf_app *app)
{
    nf_problems problems = {0};
    nf_track_plan plan = nf_loaded_track(sampler->loaded);
    plan.from_us = sampler->loaded->preview_us;
    plan.is_preview = true;
    nf_take *take = nf_take_create(&plan, &problems);
    if (take) {
        nf_mixer_play(app->mixer, take);
    }
    note_trouble(sampler, &problems);
}

bool nf_sampler_update(nf_sampler *sampler, nf_app *app, int64_t wall_us)
{
    if (sampler->fetch && nf_fetch_is_done(sampler->fetch)) {
        nf_problems problems = {0};
        sampler->loaded = nf_fetch_finish(sampler->fetch, &problems);
        sampler->fetch = NULL;
        note_trouble(sampler, &problems);
        if (sampler->loaded) {
            nf_leveller_follow(app->leveller, sampler->loaded, true);
        }
    }
    const bool waiting = sampler->path && !sampler->fetched;
    if (waiting && !sampler->fetch && wall_us - sampler->chosen_us >= REST_US) {
        const nf_digits number = nf_format_decimal(sampler->number, 0);
        sampler->fetch = nf_fetch_start(
            &(nf_request){.path = sampler->path, .chart = number.text, .terms = nf_terms_default()},
            NULL, true);
        sampler->fetched = true;
    }
    const nf_take *take = nf_mixer_take(app->mixer);
    const nf_loaded *loaded = sampler->loaded;
    if (!nf_window_has_focus(app->window)) {
        // Nobody is listening, and decoding is most of the work.
        nf_mixer_stop(app->mixer, FADE_US);
    } else if (loaded && (loaded->audio_path || loaded->bank) && !*sampler->trouble &&
               (!take || nf_take_is_over(take))) {
        sound(sampler, app);
    }
    return waiting || sampler->fetch;
}

void nf_sampler_free(nf_sampler *sampler)
{
    nf_fetch_abandon(sampler->fetch);
    nf_loaded_free(sampler->loaded);
    free(sampler->path);
}
