#include "audio/sample_bank.h"

#include "audio/default_hit_sounds.h"
#include "audio/time_stretch.h"
#include "chart/interval_tree.h"
#include "os/parallel.h"

enum { CHUNK_FRAMES = 1024, MAX_MIB = 2048 };
// Samples are kept in 16 bits at half scale, which leaves room for the overshoot of resampling.
#define FULL_SCALE 16384.0F

// One file. Many sounds may be slices of it.
typedef struct sample_file {
    const char *path; // While loading.
    NF_ARRAY(int16_t) samples;
    bool unreadable;
} sample_file;

typedef struct placed_voice {
    int64_t us;
    nf_voice voice;
} placed_voice;

typedef NF_ARRAY(placed_voice) placed_voices;

// Voices, and an index of the frames over which each sounds.
typedef struct timeline {
    placed_voices voices;
    nf_interval_tree intervals;
} timeline;

struct nf_sample_bank {
    atomic_int references;
    double rate;
    NF_ARRAY(sample_file) files;                        // In order of path.
    sample_file defaults[NF_SAMPLE_SETS][NF_HIT_KINDS]; // Empty unless used.
    timeline backing, whole;
    placed_voices lanes[NF_MAX_KEYS];
    int64_t end;
};

int64_t nf_sample_bank_frame(const nf_sample_bank *bank, int64_t song_us)
{
    return llround(nf_seconds(song_us) / bank->rate * NF_MIX_RATE);
}

// ---- Decoding

typedef struct load_job {
    nf_sample_bank *bank;
    const nf_sample_bank_spec *spec;
    atomic_size_t bytes;
} load_job;

static bool is_full(const load_job *job)
{
    return job->bytes >> 20 >= MAX_MIB;
}

static void append(sample_file *file, const nf_frame *frames, size_t count)
{
    NF_RESERVE(file->samples, file->samples.count + 2 * count);
    for (size_t i = 0; i < count; i++) {
        file->samples.items[file->samples.count++] =
            (int16_t)NF_CLAMP(frames[i].left * FULL_SCALE, -32767, 32767);
        file->samples.items[file->samples.count++] =
            (int16_t)NF_CLAMP(frames[i].right * FULL_SCALE, -32767, 32767);
    }
}

static void decode(void *context, size_t index)
{
    load_job *job = context;
    sample_file *file = &job->bank->files.items[index];
    nf_progress *progress = job->spec->progress;
    nf_problems ignored = {0};
    nf_decoder *decoder =
        progress->cancelled
            ? NULL
            : nf_decoder_open(file->path, job->spec->chart->mp3_start, NULL, &ignored);
    file->unreadable = ignored.list.count > 0;
    nf_problems_clear(&ignored);
    if (decoder) {
        nf_time_stretch *stretch =
            nf_time_stretch_create(decoder, 0, job->bank->rate, job->spec->keeps_pitch, false);
        for (bool more = true; more && !progress->cancelled && !is_full(job);) {
            nf_frame chunk[CHUNK_FRAMES];
            more = nf_time_stretch_read(stretch, chunk, CHUNK_FRAMES);
            append(file, chunk, CHUNK_FRAMES);
            job->bytes += sizeof(int16_t[2][CHUNK_FRAMES]);
        }
        file->samples.items = nf_resize(file->samples.items, file->samples.count, sizeof(int16_t));
        nf_time_stretch_destroy(stretch);
        nf_decoder_close(decoder);
    }
    progress->done++;
}

static void synthesise_defaults(nf_sample_bank *bank, const nf_sample_bank_spec *spec)
{
    for (size_t i = 0; spec->defaults && i < spec->chart->sounds.count; i++) {
        const nf_hit_sound *sound = &spec->defaults[i];
        sample_file *file = &bank->defaults[sound->set][sound->kind];
        if (!spec->paths[i] && file->samples.count == 0) {
            size_t count;
            nf_frame *frames = nf_default_hit_sound(sound->set, sound->kind, &count);
            append(file, frames, count);
            free(frames);
        }
    }
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const sample_file *)a)->path, ((const sample_file *)b)->path);
}

static void list_files(nf_sample_bank *bank, const nf_sample_bank_spec *spec)
{
    for (size_t i = 0; i < spec->chart->sounds.count; i++) {
        if (spec->paths[i]) {
            NF_PUSH(bank->files, (sample_file){.path = spec->paths[i]});
        }
    }
    NF_SORT(bank->files, by_path);
    size_t kept = 0;
    NF_EACH (const sample_file, file, bank->files) {
        if (kept == 0 || by_path(file, &bank->files.items[kept - 1]) != 0) {
            bank->files.items[kept++] = *file;
        }
    }
    bank->files.count = kept;
}

static void report_failures(const load_job *job, nf_problems *problems)
{
    const char *first = NULL;
    size_t count = 0;
    NF_EACH (const sample_file, file, job->bank->files) {
        first = first || !file->unreadable ? first : file->path;
        count += file->unreadable;
    }
    if (first) {
        nf_warn(problems, first, "this sound cannot be read, and will be silent (%zu in all)",
                count);
    }
    if (is_full(job)) {
        nf_warn(problems, NULL,
                "the chart's sounds are past the limit of %d MiB; some will be silent", MAX_MIB);
    }
}

// ---- Placing voices in time

// NULL for silence.
static const sample_file *file_of(const nf_sample_bank *bank, const nf_sample_bank_spec *spec,
                                  uint32_t sound)
{
    const sample_file key = {.path = spec->paths[sound]};
    if (key.path) {
        return &bank->files.items[NF_UPPER_BOUND(bank->files, &key, by_path) - 1];
    }
    return spec->defaults ? &bank->defaults[spec->defaults[sound].set][spec->defaults[sound].kind]
                          : NULL;
}

static nf_voice voice_of(const nf_sample_bank *bank, const nf_sample_bank_spec *spec,
                         const nf_cue *cue)
{
    const nf_sound *sound = &spec->chart->sounds.items[cue->sound];
    const sample_file *file = file_of(bank, spec, cue->sound);
    nf_voice voice = {.volume = cue->volume,
                      .sound = cue->sound,
                      .cuts = sound->cuts,
                      .is_hit_sound = spec->defaults != NULL};
    if (file) {
        int64_t length = (int64_t)file->samples.count / 2;
        int64_t from = NF_CLAMP(nf_sample_bank_frame(bank, sound->from_us), 0, length);
        int64_t until = sound->length_us
                            ? nf_sample_bank_frame(bank, sound->from_us + sound->length_us)
                            : length;
        voice.frames = NF_CLAMP(until, from, length) - from;
        voice.samples = voice.frames ? file->samples.items + 2 * from : NULL;
    }
    return voice;
}

static int note_against_time(const void *note, const void *us)
{
    return NF_COMPARE(((const nf_note *)note)->start.us, *(const int64_t *)us);
}

static bool is_on_a_note(const nf_chart *chart, const nf_cue *cue)
{
    for (size_t i = NF_UPPER_BOUND(chart->notes, &cue->at.us, note_against_time);
         i > 0 && chart->notes.items[i - 1].start.us == cue->at.us; i--) {
        if (chart->notes.items[i - 1].lane == cue->lane) {
            return chart->notes.items[i - 1].type != NF_MINE;
        }
    }
    return false;
}

// Going backwards, each voice knows when its sound is next played, and so when it is cut off.
static void index_voices(nf_sample_bank *bank, timeline *a, size_t sounds)
{
    int64_t *next_start = nf_alloc(sounds, sizeof *next_start);
    for (size_t i = 0; i < sounds; i++) {
        next_start[i] = NF_FOREVER;
    }
    for (size_t i = a->voices.count; i-- > 0;) {
        nf_voice *voice = &a->voices.items[i].voice;
        int64_t start = nf_sample_bank_frame(bank, a->voices.items[i].us);
        voice->frames =
            voice->cuts ? NF_MIN(voice->frames, next_start[voice->sound] - start) : voice->frames;
        next_start[voice->sound] = start;
        bank->end = NF_MAX(bank->end, start + voice->frames);
        nf_interval_tree_add(&a->intervals, (double)start, (double)(start + voice->frames), 0,
                             (uint32_t)i);
    }
    nf_interval_tree_index(&a->intervals);
    free(next_start);
}

static void build_timelines(nf_sample_bank *bank, const nf_sample_bank_spec *spec)
{
    NF_EACH (const nf_cue, cue, spec->chart->cues) {
        placed_voice placed = {cue->at.us, voice_of(bank, spec, cue)};
        if (cue->lane == NF_NO_LANE) {
            NF_PUSH(bank->backing.voices, placed);
        } else {
            NF_PUSH(bank->lanes[cue->lane], placed);
        }
        if (cue->lane == NF_NO_LANE || is_on_a_note(spec->chart, cue)) {
            NF_PUSH(bank->whole.voices, placed);
        }
    }
    index_voices(bank, &bank->backing, spec->chart->sounds.count);
    index_voices(bank, &bank->whole, spec->chart->sounds.count);
}

nf_sample_bank *nf_sample_bank_load(const nf_sample_bank_spec *spec, nf_problems *problems)
{
    nf_sample_bank *bank = NF_NEW(nf_sample_bank);
    load_job job = {bank, spec, 0};
    bank->references = 1;
    bank->rate = spec->rate;
    list_files(bank, spec);
    spec->progress->total = bank->files.count;
    nf_parallel(bank->files.count, nf_processor_count(), decode, &job);
    synthesise_defaults(bank, spec);
    report_failures(&job, problems);
    build_timelines(bank, spec);
    return bank;
}

nf_sample_bank *nf_sample_bank_retain(nf_sample_bank *bank)
{
    if (bank) {
        bank->references++;
    }
    return bank;
}

void nf_sample_bank_release(nf_sample_bank *bank)
{
    if (!bank || --bank->references > 0) {
        return;
    }
    NF_EACH (sample_file, file, bank->files) {
        free(file->samples.items);
    }
    for (int i = 0; i < NF_SAMPLE_SETS * NF_HIT_KINDS; i++) {
        free(bank->defaults[i / NF_HIT_KINDS][i % NF_HIT_KINDS].samples.items);
    }
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        free(bank->lanes[lane].items);
    }
    free(bank->files.items);
    free(bank->backing.voices.items);
    free(bank->backing.intervals.items);
    free(bank->whole.voices.items);
    free(bank->whole.intervals.items);
    free(bank);
}

// ---- Playing

int64_t nf_sample_bank_end(const nf_sample_bank *bank)
{
    return bank->end;
}

static void skip(nf_voice *voice, int64_t frames)
{
    if (frames > 0) {
        voice->samples += 2 * frames;
        voice->frames -= frames;
    }
}

void nf_voice_mix(nf_voice *voice, nf_frame *out, size_t count)
{
    const int64_t frames = NF_MIN(voice->frames, (int64_t)count);
    const float gain = voice->volume / FULL_SCALE;
    for (int64_t i = 0; i < frames; i++) {
        out[i].left += (float)voice->samples[2 * i] * gain;
        out[i].right += (float)voice->samples[2 * i + 1] * gain;
    }
    skip(voice, frames);
}

void nf_voice_mix_at(nf_voice voice, int64_t wait, nf_frame *out, size_t count)
{
    skip(&voice, -wait);
    wait = NF_MAX(wait, 0);
    nf_voice_mix(&voice, out + wait, count - (size_t)wait);
}

typedef struct mix_context {
    const timeline *from;
    int64_t first_frame;
    nf_frame *out;
    size_t count;
} mix_context;

static bool mix_interval(void *context, const nf_interval *interval)
{
    const mix_context *m = context;
    nf_voice_mix_at(m->from->voices.items[interval->id].voice,
                    (int64_t)interval->low - m->first_frame, m->out, m->count);
    return true;
}

void nf_sample_bank_mix(const nf_sample_bank *bank, bool with_keysounds, int64_t first_frame,
                        nf_frame *out, size_t count)
{
    mix_context m = {with_keysounds ? &bank->whole : &bank->backing, first_frame, out, count};
    nf_interval_tree_find(&m.from->intervals,
                          &(nf_interval_query){(double)first_frame,
                                               (double)(first_frame + (int64_t)count), 0,
                                               mix_interval, &m});
}

bool nf_sample_bank_cue(const nf_sample_bank *bank, size_t index, int64_t *song_us, nf_voice *out)
{
    if (index >= bank->whole.voices.count) {
        return false;
    }
    *song_us = bank->whole.voices.items[index].us;
    *out = bank->whole.voices.items[index].voice;
    return true;
}

static int voice_against_time(const void *placed, const void *us)
{
    return NF_COMPARE(((const placed_voice *)placed)->us, *(const int64_t *)us);
}

size_t nf_sample_bank_keysounds(const nf_sample_bank *bank, int lane, int64_t song_us, bool exact,
                                nf_voice *out, size_t capacity)
{
    const placed_voices *voices = &bank->lanes[lane];
    size_t end = NF_UPPER_BOUND(*voices, &song_us, voice_against_time);
    if (!exact && voices->count > 0) {
        bool later = end == 0 || (end < voices->count && voices->items[end].us - song_us <
                                                             song_us - voices->items[end - 1].us);
        song_us = voices->items[end - !later].us;
        end = NF_UPPER_BOUND(*voices, &song_us, voice_against_time);
    }
    size_t count = 0;
    while (count < capacity && end > 0 && voices->items[end - 1].us == song_us) {
        out[count++] = voices->items[--end].voice;
    }
    return count;
}
