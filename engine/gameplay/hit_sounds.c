#include "gameplay/hit_sounds.h"

static int by_sample(const void *left, const void *right)
{
    const nf_hit_sound *a = left;
    const nf_hit_sound *b = right;
    if (a->index != b->index) {
        return NF_COMPARE(a->index, b->index);
    }
    return a->set != b->set ? a->set - b->set : a->kind - b->kind;
}

static char *find_file(const nf_hit_sound *sound, nf_asset_paths *assets)
{
    static const char *const sets[NF_SAMPLE_SETS] = {"normal", "soft", "drum"};
    static const char *const kinds[NF_HIT_KINDS] = {"normal", "whistle", "finish", "clap"};
    if (sound->index == 0) {
        return NULL;
    }
    char *name = sound->index == 1
                     ? nf_string_printf("%s-hit%s.wav", sets[sound->set], kinds[sound->kind])
                     : nf_string_printf("%s-hit%s%u.wav", sets[sound->set], kinds[sound->kind],
                                        (unsigned)sound->index);
    char *path = nf_asset_paths_find(assets, name, NF_MEDIA_AUDIO);
    free(name);
    return path;
}

// A bank plays cues, so the hit sounds become the only cues of a copy of the chart.
nf_sample_bank *nf_hit_sounds_load(const nf_chart *chart, nf_asset_paths *assets,
                                   nf_progress *progress)
{
    if (chart->hit_sounds.count == 0) {
        return NULL;
    }
    nf_chart cued = {
        .notes = chart->notes, .hit_sounds = chart->hit_sounds, .mp3_start = chart->mp3_start};
    NF_CLONE_ITEMS(cued.notes);
    NF_CLONE_ITEMS(cued.hit_sounds);
    NF_SORT(cued.hit_sounds, by_sample);
    NF_ARRAY(nf_hit_sound) samples = {0};
    nf_strings paths = {0};
    NF_EACH (const nf_hit_sound, sound, cued.hit_sounds) {
        if (samples.count == 0 || by_sample(sound, &NF_LAST(samples)) != 0) {
            NF_PUSH(samples, *sound);
            NF_PUSH(paths, progress->cancelled ? NULL : find_file(sound, assets));
            NF_PUSH(cued.sounds, (nf_sound){0});
        }
        NF_PUSH(cued.cues, (nf_cue){nf_moment_at(sound->us), (uint32_t)samples.count - 1,
                                    sound->volume, sound->lane});
    }
    nf_chart_sort(&cued);
    const nf_sample_bank_spec spec = {.chart = &cued,
                                      .paths = paths.items,
                                      .rate = 1,
                                      .progress = progress,
                                      .defaults = samples.items};
    progress->done = 0;
    nf_sample_bank *bank = nf_sample_bank_load(&spec, NULL);
    nf_strings_free(&paths);
    free(samples.items);
    nf_chart_free(&cued);
    return bank;
}
