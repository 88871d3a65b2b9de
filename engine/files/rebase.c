#include "files/rebase.h"

#include "os/path.h"

nf_file_names nf_chart_file_names(nf_chart *chart)
{
    nf_file_names names = {0};
    for (nf_chart_field field = 0; field < NF_CHART_FIELDS; field++) {
        if (nf_chart_field_is_file(field) && *nf_chart_text(chart, field)) {
            nf_media media =
                field == NF_AUDIO || field == NF_PREVIEW_AUDIO ? NF_MEDIA_AUDIO : NF_MEDIA_PICTURE;
            NF_PUSH(names, (nf_file_name){&chart->text[field], media, false});
        }
    }
    NF_EACH (nf_sound, sound, chart->sounds) {
        if (*sound->file) {
            NF_PUSH(names, (nf_file_name){&sound->file, NF_MEDIA_AUDIO, true});
        }
    }
    NF_EACH (char *, file, chart->video.files) {
        if (**file) {
            NF_PUSH(names, (nf_file_name){file, nf_media_of_layer_file(*file), false});
        }
    }
    return names;
}

static void replace(char **string, char *by)
{
    free(*string);
    *string = by;
}

// Absolute, with no "." or "..". A link is followed only where a ".." needs it to be, so that a
// name which goes through one still does.
static char *normalize_path(const char *path)
{
    const char *separators = nf_path_separators();
    const char *at = path + nf_path_root_length(path);
    char *reached =
        at > path ? nf_string_copy_bytes(path, (size_t)(at - path)) : nf_string_copy(".");
    replace(&reached, nf_path_resolve(reached));
    for (; *(at += strspn(at, separators)); at += strcspn(at, separators)) {
        char *part = nf_string_copy_bytes(at, strcspn(at, separators));
        if (strcmp(part, "..") == 0) {
            replace(&reached, nf_path_resolve(reached));
            replace(&reached, nf_path_folder(reached));
        } else if (strcmp(part, ".") != 0) {
            replace(&reached, nf_path_join(reached, part));
        }
        free(part);
    }
    return reached;
}

char *nf_canonical_path(const char *chart_path)
{
    char *folder = nf_path_folder(chart_path);
    replace(&folder, normalize_path(folder));
    replace(&folder, nf_path_resolve(folder));
    replace(&folder, nf_path_join(folder, nf_path_name(chart_path)));
    return folder;
}

// Where a missing file would be. A path that the source format forbids is cut to its file name, so
// that it does not start to work in our format, which allows any path.
static char *expected_path(const nf_asset_paths *assets, const char *chart_path, const char *name)
{
    char *parts = nf_string_copy(name);
    nf_path_use_slashes(parts);
    char *path = nf_path_folder(chart_path);
    replace(&path,
            nf_path_join(path, nf_asset_paths_allow(assets, parts) ? parts : nf_path_name(parts)));
    free(parts);
    return path;
}

void nf_chart_locate_files(nf_chart *chart, const char *from_path)
{
    char *from = nf_canonical_path(from_path);
    nf_asset_paths *assets = nf_asset_paths_create(from);
    const char *named = nf_chart_text(chart, NF_AUDIO);
    char *music = *named || chart->cues.count == 0 ? nf_asset_paths_music(assets, named) : NULL;
    if (music) { // So that it is among the names, even if it was found without one.
        nf_chart_set_text(chart, NF_AUDIO, music);
    }
    nf_file_names names = nf_chart_file_names(chart);
    NF_EACH (const nf_file_name, file, names) {
        char *path = music && file->name == &chart->text[NF_AUDIO]
                         ? nf_string_copy(music)
                         : nf_asset_paths_find(assets, *file->name, file->media);
        path = path ? path : expected_path(assets, from, *file->name);
        replace(file->name, normalize_path(path));
        free(path);
    }
    free(names.items);
    free(music);
    nf_asset_paths_destroy(assets);
    free(from);
}

void nf_chart_relate_files(nf_chart *chart, const char *to_path)
{
    char *folder = nf_canonical_path(to_path);
    replace(&folder, nf_path_folder(folder));
    nf_file_names names = nf_chart_file_names(chart);
    NF_EACH (const nf_file_name, file, names) {
        replace(file->name, nf_path_relative(*file->name, folder));
    }
    free(names.items);
    free(folder);
}
