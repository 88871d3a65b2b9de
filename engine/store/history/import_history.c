#include "store/history/import_history.h"

#include "files/course_file.h"
#include "files/json_kind.h"
#include "formats/bms/table.h"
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

// Adds the replays and courses in a folder to `out`, and returns how many other entries it has.
static size_t list_files(const char *folder, nf_strings *out)
{
    nf_strings names = {0};
    size_t others = 0;
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        if (is_replay_or_course(*name)) {
            NF_PUSH(*out, nf_path_join(folder, *name));
        } else {
            others++;
        }
    }
    nf_strings_free(&names);
    return others;
}

static bool is_history_file(const char *path)
{
    return nf_file_stat(path).kind == NF_FILE_REGULAR &&
           (is_replay_or_course(path) || has_extension(path, "db") || is_table(path));
}

bool nf_has_history(const char *path)
{
    nf_strings files = {0};
    const bool has =
        is_history_file(path) || is_osu_folder(path) || (list_files(path, &files), files.count > 0);
    nf_strings_free(&files);
    return has;
}

char *nf_songs_path_of(const char *path)
{
    if (is_osu_folder(path)) {
        return nf_path_join(path, "Songs");
    }
    nf_strings files = {0};
    const bool has_no_songs = list_files(path, &files) == 0 && files.count > 0;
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
        if (has_extension(*path, "crs")) {
            const bool ok = nf_course_file_install(home, *path, &found);
            out->courses += ok;
            out->unreadable += !ok;
            free(*path);
        } else {
            files->items[kept++] = *path;
        }
    }
    files->count = kept;
    nf_problems_move_as_warnings(&found, problems);
}

bool nf_import_history(const char *home, const char *path, nf_progress *progress, nf_imported *out,
                       nf_problems *problems)
{
    nf_strings files = {0};
    if (is_osu_folder(path)) {
        static const char *const folders[] = {"Data/r", "Replays"};
        for (size_t i = 0; i < NF_COUNT(folders); i++) {
            char *folder = nf_path_join(path, folders[i]);
            list_files(folder, &files);
            free(folder);
        }
        char *collections = nf_path_join(path, COLLECTIONS_FILE);
        if (has_entry(path, COLLECTIONS_FILE)) {
            import_list(collections, out, problems);
        }
        free(collections);
    } else if (nf_file_stat(path).kind == NF_FILE_FOLDER) {
        list_files(path, &files);
    } else if (is_replay_or_course(path)) {
        NF_PUSH(files, nf_string_copy(path));
    } else {
        import_list(path, out, problems);
    }
    take_courses(home, &files, out, problems);
    const bool ok = nf_import_osu_replays(home, &files, progress, out, problems);
    nf_strings_free(&files);
    return ok;
}

void nf_imported_add_collections(const nf_imported *imported, nf_preferences *preferences)
{
    NF_EACH (const nf_preference, collection, imported->collections) {
        nf_collection_merge(preferences, collection->key, collection->text);
    }
}

nf_text nf_imported_describe(const nf_imported *imported)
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
        nf_text_printf(&out,
                       " Of charts that are not in the library: %d; add those and import again.",
                       imported->without_chart);
    }
    if (imported->unreadable > 0) {
        nf_text_printf(&out, " Files skipped: %d.", imported->unreadable);
    }
    return out;
}

void nf_imported_free(nf_imported *imported)
{
    NF_EACH (nf_preference, collection, imported->collections) {
        free(collection->key);
        free(collection->text);
    }
    free(imported->collections.items);
    *imported = (nf_imported){0};
}
