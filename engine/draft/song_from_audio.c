#include "draft/song_from_audio.h"

#include "analysis/beat.h"
#include "audio/tags.h"
#include "draft/levels.h"
#include "os/path.h"
#include "rating/difficulty.h"

#define FALLBACK_BPM 120

static nf_chart timed_chart(const char *audio_path, const nf_beat *beat)
{
    nf_chart chart = nf_chart_make();
    nf_chart_set_title_from_tags(&chart, audio_path);
    // Only the folder is resolved: music that is a link stays named as the link.
    char *folder = nf_path_folder(audio_path);
    char *resolved = nf_path_resolve(folder);
    chart.text[NF_AUDIO] = nf_path_join(resolved, nf_path_name(audio_path));
    free(resolved);
    free(folder);
    chart.offset_us = beat->offset_us;
    chart.timing = beat->timing;
    NF_CLONE_ITEMS(chart.timing.bpms);
    NF_CLONE_ITEMS(chart.timing.stops);
    if (beat->bpm <= 0) {
        NF_PUSH(chart.timing.bpms, (nf_beat_value){0, FALLBACK_BPM});
    }
    nf_chart_build_tempo(&chart);
    return chart;
}

static bool add_drafts(const char *audio_path, const nf_onsets *onsets, const nf_chart *blank,
                       double rating, nf_song *song, nf_problems *problems)
{
    if (rating > 0) {
        nf_draft_level(onsets, blank, rating, song);
    } else {
        nf_draft_levels(onsets, blank, song);
    }
    if (song->count == 0) {
        return nf_fail(problems, audio_path, "it has no attacks to put notes on");
    }
    if (rating > 0 && !nf_draft_is_near(song->items, rating)) {
        nf_warn(problems, audio_path,
                "this music cannot be drafted at a rating of %g; the nearest is %.1f", rating,
                nf_chart_rating(song->items));
    }
    return true;
}

bool nf_song_from_audio(const char *audio_path, nf_new_song_options options, nf_progress *progress,
                        nf_song *out, nf_problems *problems)
{
    *out = (nf_song){0};
    nf_onsets onsets;
    if (!nf_onsets_read(audio_path, progress, &onsets, problems)) {
        return false;
    }
    nf_beat beat = nf_beat_find(&onsets);
    nf_beat_warn(&beat, &onsets, audio_path, problems);
    nf_chart blank = timed_chart(audio_path, &beat);
    blank.keys = options.keys;
    bool ok = true;
    if (options.is_drafted) {
        ok = beat.bpm > 0 ? add_drafts(audio_path, &onsets, &blank, options.rating, out, problems)
                          : nf_fail(problems, audio_path, NF_NO_BEAT);
        nf_chart_free(&blank);
    } else {
        NF_PUSH(*out, blank);
        if (beat.bpm <= 0) {
            nf_warn(problems, audio_path, NF_NO_BEAT "; the chart has %d BPM", FALLBACK_BPM);
        }
    }
    nf_beat_free(&beat);
    nf_onsets_free(&onsets);
    if (progress) {
        progress->done = progress->total;
    }
    return ok;
}
