#include "cli/command.h"

#include "audio/mp3_start.h"
#include "files/export_assets.h"
#include "files/pack_offset.h"
#include "files/schema_file.h"
#include "files/song_file.h"
#include "formats/json/write.h"
#include "formats/osu/write.h"
#include "formats/stepmania/write.h"
#include "os/file.h"
#include "os/path.h"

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
    {"osz", nf_osu_write, .mp3_start = NF_MP3_GAPLESS},
    {"ssc", nf_stepmania_write, .mp3_start = NF_MP3_STEPMANIA},
};

typedef struct conversion {
    const char *from, *to; // As they were typed.
    char *to_path;         // Canonical, so that "new/../a.json" is seen to exist.
    const target *target;
    nf_export written;
    nf_problems *problems;
} conversion;

static const target *target_of(const char *path)
{
    for (size_t i = 0; i < NF_COUNT(targets); i++) {
        if (nf_equal_nocase(nf_path_extension(path), targets[i].extension)) {
            return &targets[i];
        }
    }
    return NULL;
}

static bool may_write(const conversion *c, bool force)
{
    const nf_file_kind kind = nf_file_stat(c->to_path).kind;
    if (kind == NF_FILE_NONE) {
        return true;
    }
    if (kind != NF_FILE_REGULAR) {
        return nf_fail(c->problems, c->to, "this is not a file; name the file to write");
    }
    if (!c->target->is_json && nf_path_is_same(c->from, c->to_path)) {
        return nf_fail(c->problems, c->to,
                       "this is the file being converted, and would lose all that Notefall does "
                       "not read; name another");
    }
    return force || nf_fail(c->problems, c->to, "the file exists; add --force to replace it");
}

static void warn_of_missing_files(const conversion *c, nf_chart *chart)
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

static void prepare_chart(conversion *c, nf_chart *chart, const char *path,
                          nf_export_assets *exported)
{
    if (!c->target->is_json) {
        forget_bga_files(&chart->video);
    }
    nf_chart_locate_files(chart, path);
    warn_of_missing_files(c, chart);
    nf_export_add_loss(&c->written, chart->is_seeded,
                       "random parts are fixed as one draw, which --seed chooses");
    if (!c->target->is_json) {
        nf_title_by_default(chart, path);
        nf_export_add_loss(&c->written, nf_chart_change_mp3_start(chart, c->target->mp3_start),
                           "MP3 keysounds may sound up to 50 ms early or late");
    }
    nf_export_assets_add(exported, chart, &c->written);
}

// A song within one format's limits may be past another's.
static bool reads_back(const conversion *c, const nf_export_file *file)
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

static bool check_written(const conversion *c)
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

static bool print_summary(const conversion *c, size_t files)
{
    nf_text line = {0};
    nf_text_add(&line, "Wrote ");
    nf_text_add_printable(&line, c->to);
    if (files > 0) {
        nf_text_printf(&line, ", with %zu sound or picture file%s", files, files > 1 ? "s" : "");
    }
    nf_text_add(&line, "\n");
    return nf_print(line, c->problems);
}

static bool convert(conversion *c, nf_song_file *file)
{
    char *unpacked = file->unpacked ? nf_path_resolve(file->unpacked->path) : NULL;
    nf_export_assets exported = {.to_path = c->to_path, .temporary_folder = unpacked};
    for (size_t i = 0; i < file->song.count; i++) {
        prepare_chart(c, &file->song.items[i], file->paths.items[i], &exported);
    }
    c->written.pack_offset_us = nf_pack_offset_us(c->to_path, NULL);
    c->target->write(&file->song, &c->written);
    const bool ok = check_written(c) && nf_export_assets_write(&exported, &c->written, c->problems);
    if (ok && c->target->is_json) {
        nf_schema_place_beside(c->to_path);
    }
    const size_t files = exported.files.count;
    nf_export_free(&c->written);
    nf_export_assets_free(&exported);
    free(unpacked);
    return ok && print_summary(c, files);
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    conversion c = {
        .from = arguments->operands[0], .to = arguments->operands[1], .problems = problems};
    c.target = target_of(c.to);
    if (!c.target) {
        return nf_fail(problems, c.to, "end the name in .json, .osz or .ssc, to say what to write");
    }
    c.to_path = nf_canonical_path(c.to);
    nf_song_file file = {0};
    const bool ok =
        may_write(&c, arguments->text[NF_OPT_FORCE] != NULL) &&
        nf_song_file_open(c.from, (nf_read_options){.seed = arguments->seed}, &file, problems) &&
        convert(&c, &file);
    nf_song_file_close(&file);
    free(c.to_path);
    return ok;
}

const nf_command nf_convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .min_operands = 2,
    .max_operands = 2,
    .optional = NF_OPT(SEED) | NF_OPT(FORCE),
    .summary = "Writes any chart file as .json, .osz or .ssc, by OUT's extension.",
    .run = run,
};
