#include "files/song_file.h"

#include "base/number.h"
#include "base/string_map.h"
#include "files/archive.h"
#include "files/find_charts.h"
#include "files/pack_offset.h"
#include "formats/formats.h"
#include "os/file.h"
#include "os/path.h"

typedef struct disk_import {
    nf_import import; // First, so that read_sibling can reach the rest.
    nf_asset_paths *assets;
} disk_import;

static bool read_sibling(const nf_import *import, const char *extension, nf_text *out)
{
    char *path = nf_asset_paths_sibling(((const disk_import *)import)->assets, extension);
    const bool found = path && nf_file_stat(path).kind == NF_FILE_REGULAR &&
                       nf_file_read(path, NF_MAX_CHART_MIB, out, NULL);
    out->count = found ? out->count : 0;
    free(path);
    return found;
}

nf_read_result nf_song_parse(const char *path, const nf_text *bytes, nf_read_options how,
                             nf_song *song, nf_problems *problems)
{
    const disk_import disk = {{path, bytes, how.seed, how.without_cues, read_sibling, problems,
                               nf_pack_offset_us(path, problems)},
                              how.assets ? how.assets : nf_asset_paths_create(path)};
    nf_asset_paths_set_chart(disk.assets, path);
    *song = (nf_song){0};
    const nf_read_result result = nf_format_for(path)->read(&disk.import, song);
    if (!how.assets) {
        nf_asset_paths_destroy(disk.assets);
    }
    return result;
}

nf_read_result nf_song_read(const char *path, nf_read_options how, nf_song *song,
                            nf_problems *problems)
{
    nf_text bytes = {0};
    *song = (nf_song){0};
    nf_read_result result = nf_file_read(path, NF_MAX_CHART_MIB, &bytes, problems)
                                ? nf_song_parse(path, &bytes, how, song, problems)
                                : NF_READ_BROKEN;
    free(bytes.items);
    if (result != NF_READ_OK) {
        nf_song_free(song);
    }
    return result;
}

void nf_title_by_default(nf_chart *chart, const char *path)
{
    if (!*nf_chart_text(chart, NF_TITLE)) {
        char *stem = nf_path_stem(path);
        nf_chart_set_text(chart, NF_TITLE, stem);
        free(stem);
    }
}

char *nf_chart_replaced_path(const nf_chart *chart, const char *path)
{
    if (!*nf_chart_text(chart, NF_REPLACES)) {
        return NULL;
    }
    char *folder = nf_path_folder(path);
    char *replaced = nf_path_join(folder, chart->text[NF_REPLACES]);
    free(folder);
    return replaced;
}

// ---- Several files as one song

typedef struct found_chart {
    nf_chart chart;
    const char *path;
} found_chart;

typedef NF_ARRAY(found_chart) found_charts;

// As in a pack, other game modes are skipped, and a broken chart is only a warning. `label` is what
// messages call `folder`.
static found_charts read_files(const nf_found_files *files, const char *folder, const char *label,
                               nf_read_options how, nf_problems *problems)
{
    found_charts charts = {0};
    how.assets = nf_asset_paths_create(folder);
    NF_EACH (const nf_found_file, found, *files) {
        nf_problems messages = {0};
        nf_song song;
        if (nf_song_read(found->path, how, &song, &messages) == NF_READ_BROKEN) {
            const nf_problem *worst = nf_problems_worst(&messages);
            char *name = nf_string_printf("%s%s", label, found->path + strlen(folder));
            nf_warn_at(problems, (nf_location){name, worst->line, worst->column}, "%s",
                       worst->message);
            free(name);
        }
        NF_EACH (const nf_chart, chart, song) {
            NF_PUSH(charts, (found_chart){*chart, found->path});
        }
        free(song.items);
        nf_problems_clear(&messages);
    }
    nf_asset_paths_destroy(how.assets);
    return charts;
}

static int by_exported_order(const void *a, const void *b)
{
    return NF_COMPARE(((const found_chart *)a)->chart.osu_order,
                      ((const found_chart *)b)->chart.osu_order);
}

// Takes the charts, but for those of a file that another replaces.
static void add_charts(nf_song_file *file, found_charts charts)
{
    nf_string_map replaced = {0};
    NF_EACH (const found_chart, found, charts) {
        char *path = nf_chart_replaced_path(&found->chart, found->path);
        if (path) {
            nf_string_map_add(&replaced, path, 0);
        }
        free(path);
    }
    NF_SORT(charts, by_exported_order);
    NF_EACH (found_chart, found, charts) {
        if (!*nf_chart_text(&found->chart, NF_REPLACES) &&
            nf_string_map_find(&replaced, found->path)) {
            nf_chart_free(&found->chart);
        } else {
            NF_PUSH(file->song, found->chart);
            NF_PUSH(file->paths, nf_string_copy(found->path));
        }
    }
    nf_string_map_free(&replaced);
    free(charts.items);
}

static bool open_archive(const char *path, nf_read_options how, nf_song_file *out,
                         nf_problems *problems)
{
    out->unpacked = nf_scratch_folder_create(problems);
    char *folder =
        out->unpacked ? nf_archive_unpack(path, out->unpacked->path, NULL, problems) : NULL;
    if (!folder) {
        return false;
    }
    nf_found_files files = {0};
    const atomic_bool never = false;
    nf_find_chart_files(folder, 0, &never, &files);
    nf_found_files_sort_unique(&files);
    add_charts(out, read_files(&files, folder, path, how, problems));
    nf_found_files_free(&files);
    free(folder);
    return out->song.count > 0 || nf_fail(problems, path, NF_NOTHING_TO_PLAY);
}

static bool open_folder(const char *path, nf_read_options how, nf_song_file *out,
                        nf_problems *problems)
{
    nf_found_files files = {0};
    nf_find_charts_in(path, &files);
    const bool has_files = files.count > 0;
    add_charts(out, read_files(&files, path, path, how, problems));
    nf_found_files_free(&files);
    return out->song.count > 0 ||
           nf_fail(problems, path,
                   has_files
                       ? NF_NOTHING_TO_PLAY
                       : "there is no chart file in this folder itself; name one song's folder");
}

static void set_one_path(nf_song_file *file, const char *path)
{
    while (file->paths.count < file->song.count) {
        NF_PUSH(file->paths, nf_string_copy(path));
    }
}

bool nf_song_file_open(const char *path, nf_read_options how, nf_song_file *out,
                       nf_problems *problems)
{
    *out = (nf_song_file){0};
    if (nf_file_stat(path).kind == NF_FILE_FOLDER) {
        return open_folder(path, how, out, problems);
    }
    if (nf_has_media_extension(path, NF_MEDIA_AUDIO)) {
        return nf_fail(problems, path, NF_SOUND_IS_NO_CHART);
    }
    if (nf_is_archive(path)) {
        return open_archive(path, how, out, problems);
    }
    const bool ok = nf_song_read(path, how, &out->song, problems) == NF_READ_OK;
    set_one_path(out, path);
    return ok;
}

nf_song_file nf_song_file_copy_of(const nf_song *song, const char *path)
{
    nf_song_file file = {0};
    NF_EACH (const nf_chart, chart, *song) {
        NF_PUSH(file.song, nf_chart_copy(chart));
    }
    set_one_path(&file, path);
    return file;
}

void nf_song_file_close(nf_song_file *file)
{
    nf_scratch_folder_delete(file->unpacked);
    nf_strings_free(&file->paths);
    nf_song_free(&file->song);
}

// ---- Choosing a chart

static void report_unknown_choice(const nf_song *song, const char *path, const char *choice,
                                  nf_problems *problems)
{
    enum { MAX_LISTED = 30 };
    nf_text choices = {0};
    nf_text_add(&choices, "");
    for (size_t i = 0; i < song->count && i < MAX_LISTED; i++) {
        const char *name = nf_chart_text(&song->items[i], NF_DIFFICULTY);
        nf_text_printf(&choices, "%s%zu%s%s%s", i ? ", " : "", i + 1, *name ? " (" : "", name,
                       *name ? ")" : "");
    }
    nf_fail(problems, path, "there is no chart \"%s\"; choose from %s%s", choice, choices.items,
            song->count > MAX_LISTED ? ", ..." : "");
    free(choices.items);
}

// A simfile's slots come first, so that an Edit called "Hard" does not hide the Hard chart.
static int find_by_name(const nf_song *song, const char *choice)
{
    enum { NAMES = 3 };
    for (int rank = 0; rank < NAMES; rank++) {
        NF_EACH (const nf_chart, chart, *song) {
            const char *shown = nf_chart_text(chart, NF_DIFFICULTY);
            const char *const names[NAMES] = {chart->slot || chart->own_name ? chart->slot : shown,
                                              shown, chart->own_name};
            if (names[rank] && nf_equal_nocase(choice, names[rank])) {
                return (int)(chart - song->items);
            }
        }
    }
    return -1;
}

int nf_song_choose(const nf_song *song, const char *path, const char *choice, nf_problems *problems)
{
    double number = 1;
    // A number comes first, because reports give the chart by number whatever the names are.
    if (!choice || (nf_parse_number(choice, &number) && number == floor(number) && number >= 1 &&
                    number <= (double)song->count)) {
        return (int)number - 1;
    }
    const int index = find_by_name(song, choice);
    if (index < 0) {
        report_unknown_choice(song, path, choice, problems);
    }
    return index;
}
