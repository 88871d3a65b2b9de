#include "audio/mp3_start.h"

#include "audio/codecs/mp3.h"

int64_t nf_audio_lead_us(const char *path, nf_mp3_start mp3_start)
{
    nf_sound_file file;
    if (mp3_start == NF_MP3_GAPLESS || !nf_sound_file_open(path, &file, NULL)) {
        return 0;
    }
    double lead = 0;
    if (file.codec == &nf_mp3_codec) {
        nf_sound_file_index(&file, 0);
        lead = nf_mp3_first_seconds(&file.index, mp3_start) -
               nf_mp3_first_seconds(&file.index, NF_MP3_GAPLESS);
    }
    nf_sound_file_close(&file);
    return nf_us(lead);
}

// How much later the file sounds under `start` than under the other.
static int64_t shift_us(const char *path, nf_mp3_start start)
{
    const int64_t lead_us = nf_audio_lead_us(path, NF_MP3_STEPMANIA);
    return start == NF_MP3_STEPMANIA ? lead_us : -lead_us;
}

static void move_notes(nf_notes *notes, int64_t by_us)
{
    NF_EACH (nf_note, note, *notes) {
        note->start.us += by_us;
        note->end.us += by_us;
    }
}

static void move_chart(nf_chart *chart, int64_t by_us)
{
    chart->offset_us += by_us;
    chart->preview_us = chart->preview_us < 0 ? -1 : NF_MAX(chart->preview_us + by_us, 0);
    move_notes(&chart->notes, by_us);
    move_notes(&chart->fakes, by_us);
    NF_EACH (nf_cue, cue, chart->cues) {
        cue->at.us += by_us;
    }
    NF_EACH (nf_video_change, change, chart->video.changes) {
        change->at.us += by_us;
    }
    NF_EACH (nf_kiai, kiai, chart->kiai) {
        kiai->from.us += by_us;
        kiai->until.us += by_us;
    }
    NF_EACH (nf_moment, bookmark, chart->bookmarks) {
        bookmark->us += by_us;
    }
    NF_EACH (nf_scroll_group, group, chart->groups) {
        NF_EACH (nf_scroll_change, change, group->scroll) {
            change->at.us += by_us;
        }
        NF_EACH (nf_zoom_change, change, group->zoom) {
            change->from.us += by_us;
            change->until.us += by_us;
        }
    }
}

size_t nf_chart_change_mp3_start(nf_chart *chart, nf_mp3_start start)
{
    if (chart->mp3_start == start) {
        return 0;
    }
    chart->mp3_start = start;
    move_chart(chart, shift_us(nf_chart_text(chart, NF_AUDIO), start));
    int64_t *shifts = nf_alloc(chart->sounds.count + 1, sizeof *shifts);
    for (size_t i = 0; i < chart->sounds.count; i++) {
        const nf_sound *sound = &chart->sounds.items[i];
        const bool again = i > 0 && strcmp(sound->file, sound[-1].file) == 0;
        shifts[i] = again ? shifts[i - 1] : shift_us(sound->file, start);
    }
    size_t displaced = 0;
    NF_EACH (nf_cue, cue, chart->cues) {
        if (shifts[cue->sound] != 0 && cue->lane == NF_NO_LANE) {
            cue->at = nf_moment_at(cue->at.us - shifts[cue->sound]);
        } else {
            displaced += shifts[cue->sound] != 0;
        }
    }
    free(shifts);
    nf_chart_sort(chart);
    return displaced;
}
