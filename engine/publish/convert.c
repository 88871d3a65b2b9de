#include "publish/convert.h"

#include "audio/mp3_start.h"
#include "files/archive.h"
#include "files/export_assets.h"
#include "files/pack_offset.h"
#include "files/schema_file.h"
#include "formats/json/write.h"
#include "formats/osu/write.h"
#include "formats/stepmania/write.h"
#include "os/file.h"
#include "os/path.h"

#define IS_THE_SOURCE                                                                              \
    "this is the file being converted, and would lose all that Notefall does not read; name "      \
    "another"

static void write_json(const nf_song *song, nf_export *out)
{
    nf_export_add_loss(out, song->items[0].file_had.comments, "the file's comments are left out");
    NF_PUSH(out->files, (nf_export_file){nf_string_copy("song.json"), nf_json_chart_write(song)});
}

typedef struct target {
    const char *extension;
    nf_chart_writer *write;
    bool is_json;           // JSON can record which decoder a chart was timed against.
    nf_mp3_start mp3_start; // For other formats, their game's decoder.
} target;

static const target targets[] = {
    {"json", write_json, .is_json = true},
    {"nfz", write_json, .is_json = true},
    {"osz", nf_osu_write, .mp3_start = NF_MP3_GAPLESS},
    {"ssc", nf_stepmania_write, .mp3_start = NF_MP3_STEPMANIA},
};

typedef struct converter {
    const char *from, *to; // As they were typed.
    char *to_path;         // Canonical.
    const target *target;
    nf_export written;
    nf_problems *problems;
} converter;

static const target *target_of(const char *path)
{
    for (size_t i = 0; i < NF_COUNT(targets); i++) {
        if (nf_equal_nocase(nf_path_extension(path), targets[i].extension)) {
            return &targets[i];
        }
    }
    return NULL;
}

// Only our own format can be written again without loss.
static bool would_spoil(const char *source, const char *to_path)
{
    return nf_path_is_same(source, to_path) && !nf_equal_nocase(nf_path_extension(to_path), "json");
}

bool nf_conversion_check(const nf_conversion *conversion, nf_problems *problems)
{
    const char *to = conversion->to;
    if (!target_of(to)) {
        return nf_fail(problems, to,
                       "end the name in .json, .nfz, .osz or .ssc, to say what to write");
    }
    char *path = nf_canonical_path(to); // So that "new/../a.json" is seen to exist.
    const nf_file_kind kind = nf_file_stat(path).kind;
    const bool spoils_source = would_spoil(conversion->from, path);
    free(path);
    if (kind == NF_FILE_NONE) {
        return true;
    }
    if (kind != NF_FILE_REGULAR) {
        return nf_fail(problems, to, "this is not a file; name the file to write");
    }
    if (spoils_source) {
        return nf_fail(problems, to, IS_THE_SOURCE);
    }
    return conversion->may_replace ||
           nf_fail(problems, to, "the file exists; add --force to replace it");
}

void nf_song_file_locate(nf_song_file *file)
{
    for (size_t i = 0; i < file->song.count; i++) {
        nf_chart_locate_files(&file->song.items[i], file->paths.items[i]);
    }
}

static void warn_of_missing_files(const converter *c, nf_chart *chart)
{
    nf_file_names names = nf_chart_file_names(chart);
    const nf_file_name *first_sound = NULL;
    size_t sounds = 0;
    NF_EACH (const nf_file_name, file, names) {
        const char *name = nf_path_name(*file->name);
        if (nf_file_stat(*file->name).kind == NF_FILE_REGULAR) {
            continue;
        }
        if (file->name == &chart->text[NF_AUDIO]) {
            const bool needed = !c->target->is_json && chart->mp3_start != c->target->mp3_start &&
                                nf_equal_nocase(nf_path_extension(name), "mp3");
            nf_warn(c->problems, c->from, "the audio file \"%s\" was not found%s", name,
                    needed ? "; the games start an MP3 differently, so the notes may be 50 ms off"
                           : "");
        } else if (file->media != NF_MEDIA_AUDIO) {
            nf_warn(c->problems, c->from, "the %s \"%s\" was not found",
                    file->media == NF_MEDIA_VIDEO ? "video" : "picture", name);
        } else if (sounds++ == 0) {
            first_sound = file;
        }
    }
    if (first_sound) {
        nf_warn(c->problems, c->from, "the sound \"%s\" was not found (%zu in all)",
                nf_path_name(*first_sound->name), sounds);
    }
    free(names.items);
}

// No other format that we write has a BGA, so its files are neither looked for nor copied.
static void forget_bga_files(nf_video *video)
{
    bool *is_kept = nf_alloc(video->files.count + 1, sizeof *is_kept);
    NF_EACH (const nf_video_change, change, video->changes) {
        if (change->layer == NF_LAYER_BACKGROUND && change->file != NF_NO_VIDEO_FILE) {
            is_kept[change->file] = true;
        }
    }
    for (size_t i = 0; i < video->files.count; i++) {
        if (!is_kept[i]) {
            *video->files.items[i] = '\0';
        }
    }
    free(is_kept);
}

// Every note of an osu! map has the plain one, which is no loss.
static size_t count_chosen_hit_sounds(const nf_chart *chart)
{
    size_t count = 0;
    NF_EACH (const nf_hit_sound, sound, chart->hit_sounds) {
        count +=
            sound->kind != NF_HIT_NORMAL || sound->set != NF_SAMPLES_NORMAL || sound->index > 0;
    }
    return count;
}

static void prepare_chart(converter *c, nf_chart *chart, const char *path,
                          nf_export_assets *exported)
{
    if (!c->target->is_json) {
        forget_bga_files(&chart->video);
    }
    if (!nf_path_is_same(path, c->to_path)) {
        nf_chart_set_text(chart, NF_REPLACES, ""); // A copy must not hide the original too.
    }
    warn_of_missing_files(c, chart);
    nf_export_add_loss(&c->written, count_chosen_hit_sounds(chart), "hit sounds are left out");
    nf_export_add_loss(&c->written, chart->is_seeded,
                       "random parts are fixed as one draw, which --seed chooses");
    if (!c->target->is_json || exported->copies_all) {
        nf_title_by_default(chart, path);
    }
    if (!c->target->is_json) {
        nf_export_add_loss(&c->written, nf_chart_change_mp3_start(chart, c->target->mp3_start),
                           "MP3 keysounds may sound up to 50 ms early or late");
    }
    nf_export_assets_add(exported, chart, &c->written);
}

// A song within one format's limits may be past another's.
static bool reads_back(const converter *c, const nf_export_file *file)
{
    nf_problems found = {0};
    nf_song song = {0};
    const nf_import import = {.name = file->name, .bytes = &file->text, .problems = &found};
    if (file->text.count > (size_t)NF_MAX_CHART_MIB << 20) {
        nf_fail(&found, file->name, "it is larger than the limit of %d MiB", NF_MAX_CHART_MIB);
    } else {
        nf_format_for(file->name)->read(&import, &song);
    }
    const bool ok = found.counts[NF_ERROR] == 0 ||
                    nf_fail(c->problems, c->to, "not written, as it could not be read again: %s",
                            nf_problems_worst(&found)->message);
    nf_song_free(&song);
    nf_problems_clear(&found);
    return ok;
}

static bool check_written(const converter *c)
{
    NF_EACH (const nf_loss, loss, c->written.losses) {
        nf_warn(c->problems, c->to, "%s (%zu in all)", loss->what, loss->count);
    }
    bool ok = c->written.files.count > 0 ||
              nf_fail(c->problems, c->to, "not written, as .%s can hold none of the charts",
                      c->target->extension);
    NF_EACH (const nf_export_file, file, c->written.files) {
        ok = ok && reads_back(c, file);
    }
    return ok;
}

// A song that was named by its folder is known only now to have come from these files.
static bool spares_sources(const converter *c, const nf_song_file *file)
{
    NF_EACH (char *, path, file->paths) {
        if (would_spoil(*path, c->to_path)) {
            return nf_fail(c->problems, c->to, IS_THE_SOURCE);
        }
    }
    return true;
}

// A folder that is converted again holds the last result, which is no part of the song.
static void forget_earlier_output(nf_song_file *file, const char *to_path)
{
    size_t others = 0;
    NF_EACH (char *, path, file->paths) {
        others += !nf_path_is_same(*path, to_path);
    }
    size_t kept = 0;
    for (size_t i = 0; i < file->song.count; i++) {
        if (others > 0 && nf_path_is_same(file->paths.items[i], to_path)) {
            nf_chart_free(&file->song.items[i]);
            free(file->paths.items[i]);
        } else {
            file->song.items[kept] = file->song.items[i];
            file->paths.items[kept++] = file->paths.items[i];
        }
    }
    file->song.count = file->paths.count = kept;
}

bool nf_convert(nf_conversion *conversion, nf_song_file *file, nf_problems *problems)
{
    converter c = {conversion->from, conversion->to, nf_canonical_path(conversion->to),
                   target_of(conversion->to), .problems = problems};
    char *unpacked = file->unpacked ? nf_path_resolve(file->unpacked->path) : NULL;
    nf_export_assets exported = {.to_path = c.to_path,
                                 .temporary_folder = unpacked,
                                 .copies_all = conversion->copies_all || nf_is_archive(c.to)};
    if (c.target->is_json) {
        forget_earlier_output(file, c.to_path);
    }
    for (size_t i = 0; i < file->song.count; i++) {
        prepare_chart(&c, &file->song.items[i], file->paths.items[i], &exported);
    }
    c.written.pack_offset_us = nf_pack_offset_us(c.to_path, NULL);
    c.target->write(&file->song, &c.written);
    const bool ok = spares_sources(&c, file) && check_written(&c) &&
                    nf_export_assets_write(&exported, &c.written, problems);
    if (ok && c.target->is_json && !nf_is_archive(c.to)) {
        nf_schema_place_beside(c.to_path);
    }
    conversion->copied = exported.files.count;
    nf_export_free(&c.written);
    nf_export_assets_free(&exported);
    free(unpacked);
    free(c.to_path);
    return ok;
}
