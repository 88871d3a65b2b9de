#include "draft/song_from_audio.h"

#include "analysis/attacks.h"
#include "audio/tags.h"
#include "os/path.h"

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
    NF_PUSH(chart.timing.bpms, (nf_beat_value){0, beat->bpm > 0 ? beat->bpm : FALLBACK_BPM});
    nf_chart_build_tempo(&chart);
    return chart;
}

static bool add_drafts(const char *audio_path, const nf_onsets *onsets, const nf_beat *beat,
                       nf_song *song, nf_problems *problems)
{
    if (beat->bpm <= 0) {
        return nf_fail(problems, audio_path, NF_NO_BEAT);
    }
    nf_attacks attacks = nf_attacks_find(onsets, beat);
    for (int level = 0; level < NF_DRAFT_LEVELS && attacks.count > 0; level++) {
        NF_PUSH(*song, timed_chart(audio_path, beat));
        nf_autochart(&NF_LAST(*song), level, &attacks, onsets->length_us);
    }
    free(attacks.items);
    return song->count > 0 || nf_fail(problems, audio_path, "it has no attacks to put notes on");
}

bool nf_song_from_audio(const char *audio_path, nf_new_song_kind start, nf_progress *progress,
                        nf_song *out, nf_problems *problems)
{
    *out = (nf_song){0};
    nf_onsets onsets;
    if (!nf_onsets_read(audio_path, progress, &onsets, problems)) {
        return false;
    }
    const nf_beat beat = nf_beat_find(&onsets);
    nf_beat_warn(&beat, &onsets, audio_path, problems);
    bool ok = true;
    if (start == NF_NEW_SONG_DRAFTED) {
        ok = add_drafts(audio_path, &onsets, &beat, out, problems);
    } else {
        NF_PUSH(*out, timed_chart(audio_path, &beat));
        if (beat.bpm <= 0) {
            nf_warn(problems, audio_path, NF_NO_BEAT "; the chart has %d BPM", FALLBACK_BPM);
        }
    }
    nf_onsets_free(&onsets);
    if (progress) {
        progress->done = progress->total;
    }
    return ok;
}
