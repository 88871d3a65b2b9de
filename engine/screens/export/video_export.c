#include "screens/export/video_export.h"

#include "gameplay/replay_sound.h"
#include "screens/app/sound_service.h"
#include "video/encoder.h"

// These are in real time.
#define PASSAGE_LEAD_IN_US (2 * NF_SECOND)
#define OUTRO_US (3 * NF_SECOND)
#define FADE_US NF_SECOND

// INT64_MAX if it did not fail.
static int64_t failed_at_us(const nf_play *play)
{
    nf_score score = {0};
    int64_t last_key_us = play->inputs.count > 0 ? NF_LAST(play->inputs).time_us : INT64_MIN;
    NF_EACH (const nf_outcome, outcome, *nf_judge_outcomes(play->judge)) {
        nf_score_add(&score, &play->options, outcome);
        if (score.life_ran_out && nf_play_has_failed(play)) {
            return NF_MAX(outcome->time_us, last_key_us);
        }
    }
    return INT64_MAX;
}

nf_video_range nf_video_range_of(const nf_play *finished, int64_t lead_in_us)
{
    const nf_play_options *options = &finished->options;
    const nf_summary summary = nf_summarize(finished->chart);
    const int64_t first_us = NF_MAX(summary.first_us, options->start_us);
    const int64_t last_us =
        NF_MIN(NF_MIN(summary.last_us, options->end_us), failed_at_us(finished));
    return (nf_video_range){
        .start_us = options->start_us > summary.first_us
                        ? first_us - llround(PASSAGE_LEAD_IN_US * options->rate)
                        : NF_MIN(0, first_us - llround((double)lead_in_us * options->rate)),
        .end_us = NF_MAX(last_us, first_us) + llround(OUTRO_US * options->rate),
        .fades_out = true};
}

typedef struct exporter {
    const nf_video_export_spec *spec;
    nf_play_renderer *renderer;
    nf_replay_sound *sound;
    nf_encoder *encoder;
    int64_t sound_done, sound_total; // In frames of sound.
} exporter;

// The player's master and music volumes suit their own speakers, so a video has neither.
static nf_replay_sound *open_sound(const nf_video_export_spec *spec, nf_problems *problems)
{
    const nf_loaded_chart *loaded = spec->picture.loaded;
    const double tick_share = spec->picture.settings->values[NF_SET_TICK_VOLUME] / 100;
    const nf_replay_sound_spec sound = {
        .chart = loaded->chart,
        .options = &loaded->request.options,
        .inputs = spec->picture.inputs,
        .track = nf_loaded_track(loaded),
        .from_us = spec->range.start_us,
        .song_offset_us = nf_offsets_from_settings(spec->picture.settings).song_us,
        .tick_gain = (float)(tick_share * tick_share)};
    return nf_replay_sound_open(&sound, problems);
}

static int64_t sound_frames_in(size_t pictures, double fps)
{
    return llround((double)pictures / fps * NF_MIX_RATE);
}

static bool add_sound_until(exporter *e, int64_t until)
{
    bool ok = true;
    while (ok && e->sound_done < until) {
        const int64_t left = e->sound_total - e->sound_done;
        const int count = (int)NF_MIN(left, NF_ENCODER_SOUND_FRAMES);
        nf_frame block[NF_ENCODER_SOUND_FRAMES];
        if (e->spec->range.fades_out && left * NF_SECOND / NF_MIX_RATE <= FADE_US) {
            nf_replay_sound_fade_out(e->sound, left * NF_SECOND / NF_MIX_RATE);
        }
        nf_replay_sound_read(e->sound, block, (size_t)count);
        ok = nf_encoder_add_sound(e->encoder, block, count);
        e->sound_done += count;
    }
    return ok;
}

static bool add_frames(exporter *e, nf_progress *progress, nf_problems *problems)
{
    const nf_video_export_spec *spec = e->spec;
    const double step_us = NF_SECOND * spec->picture.loaded->request.options.rate / spec->fps;
    // Those before the end, which is known only to the microsecond.
    const double length_us = (double)(spec->range.end_us - spec->range.start_us);
    const size_t frames = (size_t)fmax(ceil((length_us - 1) / step_us), 1);
    e->sound_total = sound_frames_in(frames, spec->fps);
    progress->done = 0;
    progress->total = frames;
    bool ok = true;
    for (size_t n = 0; ok && n < frames; progress->done = ++n) {
        nf_play_renderer_draw(e->renderer, spec->range.start_us + llround((double)n * step_us),
                              problems);
        ok = nf_encoder_add_picture(e->encoder, e->renderer->picture.surface) &&
             add_sound_until(e, sound_frames_in(n + 1, spec->fps)) && !progress->cancelled;
    }
    return ok;
}

bool nf_video_export(const nf_video_export_spec *spec, nf_progress *progress, nf_problems *problems)
{
    const nf_encoder_spec file = {spec->path, spec->picture.w, spec->picture.h, spec->fps};
    exporter e = {spec, .renderer = nf_play_renderer_create(&spec->picture, problems)};
    e.sound = e.renderer ? open_sound(spec, problems) : NULL;
    e.encoder = e.sound ? nf_encoder_open(file, problems) : NULL;
    const bool ok = e.encoder && add_frames(&e, progress, problems) && nf_encoder_finish(e.encoder);
    nf_encoder_close(e.encoder);
    nf_replay_sound_close(e.sound);
    nf_play_renderer_destroy(e.renderer);
    return ok;
}
