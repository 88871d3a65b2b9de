#include "files/export_assets.h"

#include "base/fold.h"
#include "files/archive.h"
#include "os/file.h"
#include "os/path.h"

#include <zip.h>

enum { LARGEST_ASSET_MIB = 2048 };

static char *path_beside_output(const nf_export_assets *exported, const char *name)
{
    char *folder = nf_path_folder(exported->to_path);
    char *path = nf_path_join(folder, name);
    free(folder);
    return path;
}

static bool have_same_bytes(const char *a, const char *b)
{
    nf_text first = {0};
    nf_text second = {0};
    const bool same =
        nf_file_stat(b).kind == NF_FILE_REGULAR && nf_file_stat(a).size == nf_file_stat(b).size &&
        nf_file_read(a, LARGEST_ASSET_MIB, &first, NULL) &&
        nf_file_read(b, LARGEST_ASSET_MIB, &second, NULL) && first.count == second.count &&
        (first.count == 0 || memcmp(first.items, second.items, first.count) == 0);
    free(first.items);
    free(second.items);
    return same;
}

// Whether `name` is unused. An identical file from an earlier conversion may be reused.
static bool is_free(const nf_export_assets *exported, const char *name, const char *path)
{
    char *folded = nf_fold_name(name);
    char *destination = path_beside_output(exported, name);
    const bool is_free =
        !nf_string_map_find(&exported->names, folded) &&
        (nf_is_archive(exported->to_path) || nf_file_stat(destination).kind == NF_FILE_NONE ||
         have_same_bytes(path, destination));
    free(destination);
    free(folded);
    return is_free;
}

// "NAME.EXT", else "NAME-2.EXT" and so on, from the last number that the name was given.
static char *take_free_name(nf_export_assets *exported, const char *path)
{
    char *name = nf_export_file_name(nf_path_name(path));
    char *stem = nf_path_stem(name);
    char *folded = nf_fold_name(name);
    size_t *last_number = nf_string_map_find(&exported->names, folded);
    size_t number = last_number ? *last_number : 1;
    while (!is_free(exported, name, path)) {
        free(name);
        name = nf_string_printf("%s-%zu.%s", stem, ++number, nf_path_extension(path));
    }
    if (last_number) {
        *last_number = number;
    }
    free(folded);
    folded = nf_fold_name(name);
    nf_string_map_add(&exported->names, folded, 1);
    free(folded);
    free(stem);
    return name;
}

// The caller frees the name.
static char *add_asset(nf_export_assets *exported, const char *path)
{
    if (nf_string_map_add(&exported->by_path, path, exported->files.count)) {
        char *name = take_free_name(exported, path);
        NF_PUSH(exported->files, (nf_export_asset){nf_string_copy(path), name});
    }
    return nf_string_copy(
        exported->files.items[*nf_string_map_find(&exported->by_path, path)].name);
}

// A path may hold bytes that a chart's text cannot, or that it would take for a separator.
static bool can_be_written(const char *name)
{
    nf_text text = {0};
    nf_text_add_printable(&text, name);
    const bool is_intact = strcmp(text.items, name) == 0 && !strchr(name, '\\');
    free(text.items);
    return is_intact;
}

// StepMania splits #KEYSOUNDS at every comma, even an escaped one.
static bool would_split_list(const nf_export_assets *exported, const nf_file_name *file)
{
    return file->is_keysound && strchr(*file->name, ',') &&
           nf_equal_nocase(nf_path_extension(exported->to_path), "ssc");
}

// A chart may name any file at all, so only sounds, pictures and videos are copied.
static char *exported_name(nf_export_assets *exported, const char *path, nf_media media,
                           nf_export *losses)
{
    const bool exists = nf_file_stat(path).kind == NF_FILE_REGULAR;
    if (exists && nf_has_media_extension(path, media)) {
        return add_asset(exported, path);
    }
    nf_export_add_loss(losses, exists,
                       "files that are not named like sounds or pictures are not copied");
    return nf_export_file_name(nf_path_name(path));
}

void nf_export_assets_add(nf_export_assets *exported, nf_chart *chart, nf_export *losses)
{
    nf_chart located = nf_chart_copy(chart);
    nf_chart_relate_files(chart, exported->to_path);
    nf_file_names paths = nf_chart_file_names(&located);
    nf_file_names names = nf_chart_file_names(chart);
    nf_asset_paths *assets = nf_asset_paths_create(exported->to_path);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = *paths.items[i].name;
        char **name = names.items[i].name;
        if (exported->copies_all || !nf_asset_paths_allow(assets, *name) ||
            !can_be_written(*name) || would_split_list(exported, &names.items[i]) ||
            (exported->temporary_folder && nf_path_is_within(path, exported->temporary_folder))) {
            free(*name);
            *name = exported_name(exported, path, names.items[i].media, losses);
        }
    }
    nf_asset_paths_destroy(assets);
    free(names.items);
    free(paths.items);
    nf_chart_free(&located);
}

static bool copy_beside(const nf_export_assets *exported, const nf_export_asset *asset,
                        nf_problems *problems)
{
    char *destination = path_beside_output(exported, asset->name);
    nf_text bytes = {0};
    const bool ok = nf_file_stat(destination).kind != NF_FILE_NONE ||
                    (nf_file_read(asset->path, LARGEST_ASSET_MIB, &bytes, problems) &&
                     nf_file_write_copy(destination, bytes.items, bytes.count, problems));
    free(bytes.items);
    free(destination);
    return ok;
}

static bool add_entry(zip_t *zip, const char *name, zip_source_t *source)
{
    const bool ok = source && zip_file_add(zip, name, source, ZIP_FL_ENC_UTF_8) >= 0;
    if (!ok) {
        zip_source_free(source);
    }
    return ok;
}

static bool fill_zip(zip_t *zip, const nf_export_assets *exported, const nf_export *charts)
{
    bool ok = true;
    NF_EACH (const nf_export_file, file, charts->files) {
        ok = ok && add_entry(zip, file->name,
                             zip_source_buffer(zip, file->text.items, file->text.count, 0));
    }
    NF_EACH (const nf_export_asset, asset, exported->files) {
        char *native = nf_path_native(asset->path);
        ok = ok && add_entry(zip, asset->name, zip_source_file(zip, native, 0, -1));
        free(native);
    }
    return ok;
}

// libzip writes to a temporary file and renames it, as nf_file_write does.
static bool write_zip(const nf_export_assets *exported, const nf_export *charts,
                      nf_problems *problems)
{
    char *target = nf_path_resolve(exported->to_path); // A link stays a link.
    char *native = nf_path_native(target);
    int code = 0;
    zip_t *zip = zip_open(native, ZIP_CREATE | ZIP_TRUNCATE, &code);
    free(native);
    free(target);
    if (zip && fill_zip(zip, exported, charts) && zip_close(zip) == 0) {
        return true;
    }
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    nf_fail(problems, exported->to_path, "cannot write it: %s",
            zip ? zip_strerror(zip) : zip_error_strerror(&error));
    zip_error_fini(&error);
    zip_discard(zip);
    return false;
}

bool nf_export_assets_write(const nf_export_assets *exported, const nf_export *charts,
                            nf_problems *problems)
{
    char *folder = nf_path_folder(exported->to_path);
    bool ok = nf_folder_create(folder, problems);
    free(folder);
    if (nf_is_archive(exported->to_path)) {
        return ok && write_zip(exported, charts, problems);
    }
    NF_EACH (const nf_export_asset, asset, exported->files) {
        ok = ok && copy_beside(exported, asset, problems);
    }
    const nf_text *text = &charts->files.items[0].text;
    return ok && nf_file_write(exported->to_path, text->items, text->count, problems);
}

void nf_export_assets_free(nf_export_assets *exported)
{
    NF_EACH (nf_export_asset, asset, exported->files) {
        free(asset->path);
        free(asset->name);
    }
    free(exported->files.items);
    nf_string_map_free(&exported->by_path);
    nf_string_map_free(&exported->names);
}
