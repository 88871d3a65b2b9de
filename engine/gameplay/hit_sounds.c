#include "gameplay/hit_sounds.h"

#include "files/skin_detect.h"
#include "files/skin_folder.h"
#include "os/path.h"

static int by_sample(const void *left, const void *right)
{
    const nf_hit_sound *a = left;
    const nf_hit_sound *b = right;
    if (a->index != b->index) {
        return NF_COMPARE(a->index, b->index);
    }
    return a->set != b->set ? a->set - b->set : a->kind - b->kind;
}

// An index of 1 has no number in its name.
static char *name_of(const nf_hit_sound *sound, uint32_t index)
{
    static const char *const sets[NF_SAMPLE_SETS] = {"normal", "soft", "drum"};
    static const char *const kinds[NF_HIT_KINDS] = {"normal", "whistle", "finish", "clap"};
    return index == 1 ? nf_string_printf("%s-hit%s.wav", sets[sound->set], kinds[sound->kind])
                      : nf_string_printf("%s-hit%s%u.wav", sets[sound->set], kinds[sound->kind],
                                         (unsigned)index);
}

typedef struct sources {
    nf_asset_paths *map;
    nf_skin_folder skin;
    nf_asset_paths *in_skin; // NULL with no skin.
} sources;

static sources open_sources(nf_asset_paths *map, const char *skin)
{
    sources s = {.map = map};
    // An .osk would be unpacked to a folder that is gone before long.
    if (skin && !nf_is_osk(skin) && nf_skin_folder_find(skin, &s.skin, NULL)) {
        char *file = nf_path_join(s.skin.path, NF_OSU_SKIN_FILE);
        s.in_skin = nf_asset_paths_create(file);
        free(file);
    }
    return s;
}

static void close_sources(sources *s)
{
    if (s->in_skin) {
        nf_asset_paths_destroy(s->in_skin);
    }
    nf_skin_folder_free(&s->skin);
}

// The map's own file comes first, and then the skin's.
static char *find_file(const nf_hit_sound *sound, const sources *s)
{
    char *in_map = name_of(sound, sound->index);
    char *in_skin = name_of(sound, 1);
    char *path = sound->index > 0 ? nf_asset_paths_find(s->map, in_map, NF_MEDIA_AUDIO) : NULL;
    if (!path && s->in_skin) {
        path = nf_skin_folder_find_media(&s->skin, s->in_skin, in_skin, NF_MEDIA_AUDIO);
    }
    free(in_skin);
    free(in_map);
    return path;
}

// A bank plays cues, so the hit sounds become the only cues of a copy of the chart.
static nf_sample_bank *load(const nf_chart *chart, const sources *s, nf_progress *progress)
{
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
            NF_PUSH(paths, progress->cancelled ? NULL : find_file(sound, s));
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

nf_sample_bank *nf_hit_sounds_load(const nf_chart *chart, nf_asset_paths *assets, const char *skin,
                                   nf_progress *progress)
{
    if (chart->hit_sounds.count == 0) {
        return NULL;
    }
    sources s = open_sources(assets, skin);
    nf_sample_bank *bank = load(chart, &s, progress);
    close_sources(&s);
    return bank;
}

nf_sample_bank *nf_hit_sounds_load_plain(const nf_chart *chart, const char *skin,
                                         nf_progress *progress)
{
    sources s = open_sources(NULL, skin);
    char *file = find_file(&(nf_hit_sound){0}, &s);
    nf_chart plain = {.notes = chart->notes};
    NF_EACH (const nf_note, note, chart->notes) {
        if (file && note->type != NF_MINE) {
            NF_PUSH(plain.hit_sounds,
                    (nf_hit_sound){note->start.us, .volume = 1, .lane = note->lane});
        }
    }
    nf_sample_bank *bank = plain.hit_sounds.count ? load(&plain, &s, progress) : NULL;
    free(plain.hit_sounds.items);
    free(file);
    close_sources(&s);
    return bank;
}
