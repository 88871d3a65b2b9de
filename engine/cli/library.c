#include "cli/command.h"

#include "base/string_map.h"
#include "files/archive.h"
#include "files/song_file.h"
#include "formats/text/json_writer.h"
#include "os/clock.h"
#include "os/parallel.h"
#include "os/path.h"
#include "store/history/import_history.h"
#include "store/library/browse.h"
#include "store/library/index.h"
#include "store/library/moved_songs.h"
#include "store/library/records.h"

#include <limits.h>

typedef struct library {
    char *home;
    nf_player_db library_db;
    nf_preferences *preferences;
    nf_db *index;
    nf_catalog *catalog;
    nf_problems *problems;
} library;

static library open_library(nf_problems *problems)
{
    library opened = {nf_player_folder(), .problems = problems};
    opened.library_db = nf_library_db(opened.home);
    opened.preferences = nf_preferences_open(opened.home, problems);
    nf_note_packs_of_old_index(opened.preferences, opened.home);
    opened.index = nf_index_open(opened.home, problems);
    return opened;
}

static bool close_library(library *opened, bool ok)
{
    if (opened->catalog) {
        nf_follow_moved_songs(opened->preferences, opened->catalog);
    }
    nf_preferences_close(opened->preferences, opened->problems);
    nf_catalog_free(opened->catalog);
    nf_db_close(opened->index);
    free(opened->home);
    return ok && opened->problems->counts[NF_ERROR] == 0;
}

// Scans, and loads the catalog. A damaged index is replaced as it is found, so it gets two tries.
static bool refresh(library *opened, nf_problems *problems)
{
    const size_t errors = problems->counts[NF_ERROR];
    for (int tries = 0; tries < 2 && !opened->catalog && problems->counts[NF_ERROR] == errors;
         tries++) {
        nf_roots roots = {0};
        nf_progress progress = {0};
        nf_scan scan = {.threads = nf_processor_count(), .progress = &progress};
        if (nf_library_db_roots(&opened->library_db, &roots, problems) &&
            nf_index_scan(opened->index, &roots, &scan, problems)) {
            opened->catalog = nf_catalog_load(opened->index, &opened->library_db, problems);
        }
        nf_roots_free(&roots);
    }
    return opened->catalog != NULL;
}

static bool refresh_and_report(library *opened, nf_problems *problems)
{
    if (!refresh(opened, problems)) {
        return false;
    }
    const nf_catalog *catalog = opened->catalog;
    NF_EACH (const nf_problem, skipped, catalog->broken) {
        nf_problem_print(skipped);
    }
    nf_text out = {0};
    nf_text_printf(&out, "The library has %zu charts of %zu songs.", catalog->charts.count,
                   catalog->songs.count);
    const size_t broken = catalog->broken.count - catalog->unplayable - catalog->archives;
    if (broken > 0) {
        nf_text_printf(&out, " Broken files skipped: %zu.", broken);
    }
    if (catalog->archives > 0) {
        nf_text_printf(&out, " Archives skipped: %zu.", catalog->archives);
    }
    if (catalog->unplayable > 0) {
        nf_text_printf(&out, " Songs of other formats or modes skipped: %zu.", catalog->unplayable);
    }
    nf_text_add(&out, "\n");
    return nf_print(out, problems);
}

// Every chart file, and every folder above one.
static nf_string_map paths_with_charts(const nf_catalog *catalog)
{
    nf_string_map paths = {0};
    NF_EACH (const nf_catalog_chart, chart, catalog->charts) {
        char *path = nf_string_copy(chart->path);
        while (nf_string_map_add(&paths, path, 0)) {
            char *above = nf_path_folder(path);
            free(path);
            path = above;
        }
        free(path);
    }
    return paths;
}

static bool import_history(library *opened, const nf_strings *paths, nf_problems *problems)
{
    nf_imported imported = {0};
    bool ok = true;
    NF_EACH (char *, path, *paths) {
        ok = ok && nf_import_history(opened->home, *path, &(nf_progress){0}, &imported, problems);
    }
    nf_text summary = nf_imported_apply(&imported, opened->preferences);
    nf_text_add(&summary, "\n");
    const bool has_any = imported.plays + imported.courses + imported.already_there > 0 ||
                         imported.collections.count > 0;
    nf_imported_free(&imported);
    return nf_print(summary, problems) && ok && has_any;
}

static bool add_songs(library *opened, const nf_strings *paths, nf_problems *problems)
{
    nf_strings roots =
        nf_library_db_add(&opened->library_db, paths->items, paths->count, NULL, problems);
    bool any = false;
    NF_EACH (char *, root, roots) {
        any = any || *root;
    }
    const bool scanned = any && refresh_and_report(opened, problems);
    nf_string_map playable = scanned ? paths_with_charts(opened->catalog) : (nf_string_map){0};
    for (size_t i = 0; scanned && i < roots.count; i++) {
        if (roots.items[i] && !nf_string_map_find(&playable, roots.items[i])) {
            nf_warn(problems, paths->items[i], NF_NOTHING_TO_PLAY);
        }
    }
    nf_string_map_free(&playable);
    nf_strings_free(&roots);
    return scanned;
}

// Songs come first, so that the replays find their charts.
static bool add(const nf_arguments *arguments, nf_problems *problems)
{
    library opened = open_library(problems);
    nf_strings songs = {0};
    nf_strings history = {0};
    for (int i = 0; i < arguments->operand_count; i++) {
        char *path = nf_songs_path_of(arguments->operands[i]);
        if (path) {
            NF_PUSH(songs, path);
        }
        if (nf_has_history(arguments->operands[i])) {
            NF_PUSH(history, nf_string_copy(arguments->operands[i]));
        }
    }
    bool ok = songs.count > 0 ? add_songs(&opened, &songs, problems) : refresh(&opened, problems);
    if (history.count > 0 && opened.catalog) {
        ok = (import_history(&opened, &history, problems) || songs.count > 0) && ok;
    }
    nf_strings_free(&history);
    nf_strings_free(&songs);
    return close_library(&opened, ok);
}

static bool remove_root(const nf_arguments *arguments, nf_problems *problems)
{
    library opened = open_library(problems);
    return close_library(
        &opened, nf_library_db_remove(&opened.library_db, arguments->operands[0], problems) &&
                     refresh_and_report(&opened, problems));
}

static bool scan(const nf_arguments *arguments, nf_problems *problems)
{
    (void)arguments;
    library opened = open_library(problems);
    return close_library(&opened, refresh_and_report(&opened, problems));
}

static bool list(const nf_arguments *arguments, nf_problems *problems)
{
    (void)arguments;
    library opened = open_library(problems);
    nf_roots roots = {0};
    nf_text out = {0};
    bool ok = nf_library_db_roots(&opened.library_db, &roots, problems);
    NF_EACH (const nf_root, root, roots) {
        nf_text_add_printable(&out, root->path);
        nf_text_add(&out, "\n");
    }
    nf_roots_free(&roots);
    return close_library(&opened, nf_print(out, problems) && ok);
}

// ---- Search

static void write_match(nf_json_writer *out, const nf_catalog_chart *chart)
{
    nf_write_object(out, NULL, NF_ONE_LINE);
    nf_write_text(out, "title", chart->title);
    nf_write_text(out, "artist", chart->artist);
    nf_write_text(out, "difficulty", chart->difficulty);
    nf_write_integer(out, "keys", chart->keys);
    nf_write_text(out, "path", chart->path);
    nf_write_integer(out, "chart", chart->number);
    nf_write_text(out, "author", chart->author);
    nf_write_text(out, "pack", chart->pack);
    nf_write_number(out, "rating", chart->rating.overall, 2);
    nf_write_skills(out, &chart->rating);
    nf_write_seconds(out, "length", chart->summary.last_us);
    nf_write_close(out);
}

static void describe_match(nf_text *out, const nf_catalog_chart *chart)
{
    char *line = nf_string_printf("%5.1f %3s  %s%s%s [%s]  %s", chart->rating.overall,
                                  nf_lanes_label(chart->keys, chart->scratch_lanes).text,
                                  chart->title, *chart->artist ? " by " : "", chart->artist,
                                  chart->difficulty, chart->path);
    nf_text_add_printable(out, line);
    nf_text_add(out, "\n");
    free(line);
}

static nf_text find(const library *opened, const char *text, bool as_json)
{
    const nf_catalog *catalog = opened->catalog;
    nf_browse browse = {0};
    nf_json_writer out = {0};
    nf_browse_run(&browse, catalog,
                  &(nf_query){text, .context = {opened->preferences, 1, nf_unix_time()}});
    if (as_json) {
        nf_write_object(&out, NULL, NF_LINE_EACH);
        nf_write_list(&out, "charts", NF_LINE_EACH);
    }
    NF_EACH (const nf_browse_row, row, browse.rows) {
        const nf_catalog_song *song = &catalog->songs.items[catalog->charts.items[row->chart].song];
        for (int i = song->first; i < song->first + song->count; i++) {
            if (browse.matches[i] && as_json) {
                write_match(&out, &catalog->charts.items[i]);
            } else if (browse.matches[i]) {
                describe_match(&out.text, &catalog->charts.items[i]);
            }
        }
    }
    while (out.depth > 0) {
        nf_write_close(&out);
    }
    nf_browse_free(&browse);
    return out.text;
}

// Only a term can ask about the scores, and reading them all takes time.
static bool mark_records(const library *opened, const char *text)
{
    const nf_player_db db = nf_scores_db(opened->home);
    nf_saved_plays plays = {0};
    const bool ok = !strpbrk(text, "=<>:") || nf_scores_list(&db, &plays, opened->problems);
    nf_saved_plays_mark_own(&plays, nf_preferences_player(opened->preferences));
    nf_catalog_mark_records(opened->catalog, &plays, "");
    free(plays.items);
    return ok;
}

// It answers from the index as it stands, unless there is none yet.
static bool search(const nf_arguments *arguments, nf_problems *problems)
{
    library opened = open_library(problems);
    opened.catalog = nf_catalog_load(opened.index, &opened.library_db, problems);
    if (opened.catalog && opened.catalog->charts.count == 0) {
        nf_catalog_free(opened.catalog);
        opened.catalog = NULL;
    }
    bool ok =
        refresh(&opened, problems) && mark_records(&opened, arguments->operands[0]) &&
        nf_print(find(&opened, arguments->operands[0], arguments->text[NF_OPT_JSON]), problems);
    return close_library(&opened, ok);
}

const nf_command nf_library_add_command = {
    .name = "library add",
    .operands = "PATH...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary =
        "Adds folders, charts or archives; imports replays, collections, tables and courses.",
    .run = add,
};

const nf_command nf_library_remove_command = {
    .name = "library remove",
    .operands = "PATH",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Forgets something that was added. No file is deleted.",
    .run = remove_root,
};

const nf_command nf_library_list_command = {
    .name = "library list",
    .operands = "",
    .summary = "Shows the folders that the library covers.",
    .run = list,
};

const nf_command nf_library_scan_command = {
    .name = "library scan",
    .operands = "",
    .summary = "Notices new, changed and removed files, and lists the broken ones.",
    .run = scan,
};

const nf_command nf_library_search_command = {
    .name = "library search",
    .operands = "TEXT",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(JSON),
    .summary =
        "Lists the charts that match TEXT: words, and terms such as bpm>180. \"\" lists all.",
    .run = search,
};
