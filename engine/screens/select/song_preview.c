#include "screens/select/song_preview.h"

#define REST_US (120 * NF_MS)
#define FADE_US (250 * NF_MS)
#define END_FADE_US NF_SECOND
#define SHORTEST_US (3 * NF_SECOND)

void nf_song_preview_select(nf_song_preview *preview, const char *path, int number, int64_t wall_us)
{
    if (preview->loader) {
        nf_chart_loader_cancel(preview->loader);
    }
    nf_loaded_free(preview->loaded);
    free(preview->path);
    *preview = (nf_song_preview){.sound = preview->sound,
                                 .path = path ? nf_string_copy(path) : NULL,
                                 .number = number,
                                 .chosen_us = wall_us,
                                 .loader = preview->loader};
    nf_mixer_stop(preview->sound->mixer, FADE_US);
}

static void set_error(nf_song_preview *preview, nf_problems *problems)
{
    if (problems->counts[NF_ERROR] > 0) {
        snprintf(preview->error, sizeof preview->error, "%s", nf_problems_worst(problems)->message);
        preview->error[0] = nf_upper(preview->error[0]);
    }
    nf_problems_clear(problems);
}

static void start_music(nf_song_preview *preview)
{
    nf_problems problems = {0};
    nf_track_spec plan = nf_loaded_track(preview->loaded);
    plan.from_us = preview->loaded->audio.preview_us;
    plan.is_preview = true;
    nf_music_stream *stream = nf_music_stream_create(&plan, &problems);
    if (stream) {
        nf_mixer_play(preview->sound->mixer, stream);
    }
    set_error(preview, &problems);
}

// A preview file of its own is played whole.
static void end_at_its_length(nf_song_preview *preview, int64_t wall_us)
{
    nf_mixer *mixer = preview->sound->mixer;
    const nf_loaded_chart *loaded = preview->loaded;
    const int64_t length_us = loaded->chart->preview_length_us;
    if (length_us > 0 && !loaded->audio.is_preview_file && nf_mixer_stream(mixer) &&
        nf_mixer_song_time(mixer, wall_us) >=
            loaded->audio.preview_us + NF_MAX(length_us, SHORTEST_US) - END_FADE_US) {
        nf_mixer_stop(mixer, END_FADE_US);
        preview->restart_us = wall_us + END_FADE_US;
    }
}

bool nf_song_preview_update(nf_song_preview *preview, bool has_focus, int64_t wall_us)
{
    if (preview->loader && nf_chart_loader_is_done(preview->loader)) {
        nf_problems problems = {0};
        preview->loaded = nf_chart_loader_finish(preview->loader, &problems);
        preview->loader = NULL;
        set_error(preview, &problems);
        if (preview->loaded) {
            nf_loudness_cache_select(preview->sound->loudness, preview->loaded, true);
        }
    }
    const bool waiting = preview->path && !preview->is_load_started;
    if (waiting && !preview->loader && wall_us - preview->chosen_us >= REST_US) {
        const nf_short_text number = nf_format_decimal(preview->number, 0);
        preview->loader = nf_chart_loader_start(
            &(nf_play_request){
                .path = preview->path, .chart = number.text, .options = nf_play_options_default()},
            NULL, true);
        preview->is_load_started = true;
    }
    const nf_loaded_chart *loaded = preview->loaded;
    if (loaded) {
        end_at_its_length(preview, wall_us);
    }
    const nf_music_stream *stream = nf_mixer_stream(preview->sound->mixer);
    if (!has_focus) {
        // The preview is muted, so the decoding is skipped.
        nf_mixer_stop(preview->sound->mixer, FADE_US);
    } else if (loaded && (loaded->audio.music_path || loaded->audio.bank) && !*preview->error &&
               wall_us >= preview->restart_us && (!stream || nf_music_stream_is_over(stream))) {
        start_music(preview);
    }
    return waiting || preview->loader;
}

void nf_song_preview_free(nf_song_preview *preview)
{
    nf_chart_loader_destroy(preview->loader);
    nf_loaded_free(preview->loaded);
    free(preview->path);
}
