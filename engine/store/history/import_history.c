#include "store/history/import_history.h"

#include "files/archive.h"
#include "files/course_file.h"
#include "files/json_kind.h"
#include "formats/bms/table.h"
#include "formats/formats.h"
#include "formats/osu_collection/osu_collection.h"
#include "os/file.h"
#include "os/path.h"
#include "store/history/osu_replays.h"
#include "store/library/collections.h"

#define COLLECTIONS_FILE "collection.db"

enum { MAX_TABLE_MIB = 32 };

// ---- What a path holds

static bool has_extension(const char *path, const char *extension)
{
    return nf_equal_nocase(nf_path_extension(path), extension);
}

static bool has_entry(const char *folder, const char *name)
{
    char *path = nf_path_join(folder, name);
    const bool exists = nf_file_stat(path).kind != NF_FILE_NONE;
    free(path);
    return exists;
}

static bool is_osu_folder(const char *path)
{
    return has_entry(path, "Songs") &&
           (has_entry(path, "osu!.db") || has_entry(path, "Data/r") || has_entry(path, "Replays") ||
            has_entry(path, COLLECTIONS_FILE));
}

static bool is_table(const char *path)
{
    return has_extension(path, "json") && nf_json_file_kind(path, 1) == NF_JSON_BMS_TABLE;
}

static bool is_replay_or_course(const char *path)
{
    return has_extension(path, "osr") || has_extension(path, "crs");
}

// The header of the difficulty table in a folder, which the caller frees; or NULL.
static char *table_in(const char *folder)
{
    char *path = nf_path_join(folder, "header.json");
    if (!is_table(path)) {
        free(path);
        return NULL;
    }
    return path;
}

static bool has_table(const char *folder)
{
    char *path = table_in(folder);
    const bool has = path != NULL;
    free(path);
    return has;
}

// The JSON beside a table's header is its data.
static bool may_hold_songs(const char *path, bool is_beside_table)
{
    return (nf_format_of(path) && !(is_beside_table && has_extension(path, "json"))) ||
           nf_is_archive(path) || nf_file_stat(path).kind == NF_FILE_FOLDER;
}

// Adds the replays and courses in a folder to `out`. Returns whether it may hold songs too.
static bool list_entries(const char *folder, nf_strings *out)
{
    nf_strings names = {0};
    const bool is_table_folder = has_table(folder);
    bool has_songs = false;
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        if (is_replay_or_course(path)) {
            NF_PUSH(*out, path);
        } else {
            has_songs = has_songs || may_hold_songs(path, is_table_folder);
            free(path);
        }
    }
    nf_strings_free(&names);
    return has_songs;
}

// The same, and in StepMania's Courses folder also for the groups in it.
static bool list_files(const char *folder, nf_strings *out)
{
    const bool has_songs = list_entries(folder, out);
    if (!nf_equal_nocase(nf_path_name(folder), "Courses")) {
        return has_songs;
    }
    nf_strings groups = {0};
    bool groups_have_songs = false;
    nf_folder_list(folder, &groups, NULL);
    NF_EACH (char *, name, groups) {
        char *group = nf_path_join(folder, *name);
        groups_have_songs = list_entries(group, out) || groups_have_songs;
        free(group);
    }
    nf_strings_free(&groups);
    return groups_have_songs;
}

static bool is_history_file(const char *path)
{
    return nf_file_stat(path).kind == NF_FILE_REGULAR &&
           (is_replay_or_course(path) || has_extension(path, "db") || is_table(path));
}

bool nf_has_history(const char *path)
{
    nf_strings files = {0};
    const bool has = is_history_file(path) || is_osu_folder(path) || has_table(path) ||
                     (list_files(path, &files), files.count > 0);
    nf_strings_free(&files);
    return has;
}

char *nf_songs_path_of(const char *path)
{
    if (is_osu_folder(path)) {
        return nf_path_join(path, "Songs");
    }
    nf_strings files = {0};
    const bool has_no_songs = !list_files(path, &files) && (files.count > 0 || has_table(path));
    nf_strings_free(&files);
    return has_no_songs || is_history_file(path) ? NULL : nf_string_copy(path);
}

// ---- Collections and tables

// Takes `name` and `entries`.
static void add_collection(nf_imported *out, char *name, nf_text entries)
{
    nf_text_add(&entries, "");
    NF_PUSH(out->collections, (nf_preference){name, entries.items, 0});
}

static bool import_collections(const char *path, nf_imported *out, nf_problems *problems)
{
    nf_text bytes = {0};
    nf_osu_collections collections = {0};
    const bool ok = nf_file_read(path, NF_MAX_OSU_COLLECTIONS_MIB, &bytes, problems) &&
                    nf_osu_collections_read(path, &bytes, &collections, problems);
    NF_EACH (const nf_osu_collection, collection, collections) {
        nf_text entries = {0};
        NF_EACH (const nf_md5, md5, collection->charts) {
            nf_collection_add_md5(&entries, md5->hex);
        }
        add_collection(out, nf_string_copy(*collection->name ? collection->name : "Unnamed"),
                       entries);
    }
    nf_osu_collections_free(&collections);
    free(bytes.items);
    return ok;
}

// Each level becomes a collection.
static void add_levels(const nf_bms_table *table, nf_imported *out)
{
    nf_text entries = {0};
    NF_EACH (const nf_bms_table_entry, entry, table->entries) {
        nf_collection_add_md5(&entries, entry->md5);
        if (entry == &NF_LAST(table->entries) || strcmp(entry->level, entry[1].level) != 0) {
            add_collection(out,
                           nf_string_printf("%s %s%s", table->name, table->symbol, entry->level),
                           entries);
            entries = (nf_text){0};
        }
    }
}

static bool import_table(const char *path, nf_imported *out, nf_problems *problems)
{
    nf_text header = {0};
    nf_text data = {0};
    nf_bms_table table = {0};
    char *folder = nf_path_folder(path);
    char *name = nf_file_read(path, MAX_TABLE_MIB, &header, problems)
                     ? nf_bms_table_data_name(path, &header, problems)
                     : NULL;
    char *data_path = name ? nf_path_join(folder, name) : NULL;
    const bool ok = data_path && nf_file_read(data_path, MAX_TABLE_MIB, &data, problems) &&
                    nf_bms_table_read(path, &header, data_path, &data, &table, problems);
    add_levels(&table, out);
    nf_bms_table_free(&table);
    free(data_path);
    free(name);
    free(folder);
    free(data.items);
    free(header.items);
    return ok;
}

// ---- Importing

static void import_list(const char *path, nf_imported *out, nf_problems *problems)
{
    nf_problems found = {0};
    out->unreadable += !(is_table(path) ? import_table : import_collections)(path, out, &found);
    nf_problems_move_as_warnings(&found, problems);
}

// Installs the courses among `files`, and leaves the replays.
static void take_courses(const char *home, nf_strings *files, nf_imported *out,
                         nf_problems *problems)
{
    nf_problems found = {0};
    size_t kept = 0;
    NF_EACH (char *, path, *files) {
        if (!has_extension(*path, "crs")) {
            files->items[kept++] = *path;
            continue;
        }
        if (!out->is_unfinished) {
            const bool ok = nf_course_file_install(home, *path, &found);
            out->courses += ok;
            out->unreadable += !ok;
        }
        free(*path);
    }
    files->count = kept;
    nf_problems_move_as_warnings(&found, problems);
}

// Adds the replays and courses at `path` to `out`. Returns the path of any list of collections
// there, which the caller frees.
static char *find_files(const char *path, nf_strings *out)
{
    static const char *const osu_folders[] = {"Data/r", "Replays"};
    if (is_osu_folder(path)) {
        for (size_t i = 0; i < NF_COUNT(osu_folders); i++) {
            char *folder = nf_path_join(path, osu_folders[i]);
            list_files(folder, out);
            free(folder);
        }
        return has_entry(path, COLLECTIONS_FILE) ? nf_path_join(path, COLLECTIONS_FILE) : NULL;
    }
    if (nf_file_stat(path).kind == NF_FILE_FOLDER) {
        list_files(path, out);
        return table_in(path);
    }
    if (is_replay_or_course(path)) {
        NF_PUSH(*out, nf_string_copy(path));
        return NULL;
    }
    return nf_string_copy(path);
}

static int by_path(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

bool nf_import_history(const char *home, const char *path, nf_progress *progress, nf_imported *out,
                       nf_problems *problems)
{
    nf_strings files = {0};
    char *list = find_files(path, &files);
    NF_SORT(files, by_path);
    if (list && !out->is_unfinished) {
        import_list(list, out, problems);
    }
    take_courses(home, &files, out, problems);
    out->replays_read = out->is_unfinished ? out->replays_read : 0;
    const bool ok = nf_import_osu_replays(home, &files, progress, out, problems);
    out->is_unfinished = ok && out->replays_read < files.count;
    nf_strings_free(&files);
    free(list);
    return ok;
}

static nf_text describe(const nf_imported *imported)
{
    const struct {
        int count;
        const char *noun;
    } kinds[] = {{imported->plays, "play"},
                 {(int)imported->collections.count, "collection"},
                 {imported->courses, "course"}};
    nf_text out = {0};
    for (size_t i = 0; i < NF_COUNT(kinds); i++) {
        if (kinds[i].count > 0) {
            nf_text_printf(&out, "%s %d %s%s", out.count > 0 ? " and" : "Imported", kinds[i].count,
                           kinds[i].noun, kinds[i].count == 1 ? "" : "s");
        }
    }
    nf_text_add(&out, out.count > 0 ? "." : "Imported nothing.");
    if (imported->already_there > 0) {
        nf_text_printf(&out, " Imported before: %d.", imported->already_there);
    }
    if (imported->without_chart > 0) {
        nf_text_printf(
            &out,
            " Replays whose charts are not in the library: %d. Add those songs, and import again.",
            imported->without_chart);
    }
    if (imported->unreadable > 0) {
        nf_text_printf(&out, " Files skipped: %d.", imported->unreadable);
    }
    return out;
}

nf_text nf_imported_apply(const nf_imported *imported, nf_preferences *preferences)
{
    NF_EACH (const nf_preference, collection, imported->collections) {
        nf_collection_merge(preferences, collection->key, collection->text);
    }
    nf_text out = describe(imported);
    if (!imported->player || !*imported->player ||
        nf_equal_nocase(imported->player, nf_preferences_player(preferences))) {
        return out;
    }
    const bool takes_name =
        !nf_preferences_has_player(preferences) && imported->plays + imported->already_there > 1;
    if (takes_name) {
        nf_preferences_set_player(preferences, imported->player);
    }
    nf_text_add(&out, takes_name ? " Your name in the profile is now "
                                 : " To count as yours, set your name in the profile to ");
    nf_text_add_printable(&out, imported->player);
    nf_text_add(&out, ".");
    return out;
}

void nf_imported_free(nf_imported *imported)
{
    free(imported->player);
    nf_string_map_free(&imported->names);
    NF_EACH (nf_preference, collection, imported->collections) {
        free(collection->key);
        free(collection->text);
    }
    free(imported->collections.items);
    *imported = (nf_imported){0};
}
