#include "files/asset_paths.h"

#include "base/fold.h"
#include "os/file.h"
#include "os/path.h"

static const char *const extensions[][7] = {
    [NF_MEDIA_AUDIO] = {"ogg", "wav", "flac", "mp3", "opus", "oga", NULL},
    [NF_MEDIA_PICTURE] = {"png", "jpg", "jpeg", "bmp", NULL},
};

typedef struct entry {
    char *folded, *name;
} entry;

typedef struct listing {
    char *folder;
    NF_ARRAY(entry) entries; // In order of `folded`.
} listing;

struct nf_finder {
    char *folder;
    nf_reach reach;
    NF_ARRAY(listing) listings;
};

bool nf_is_named_like(const char *path, nf_media media)
{
    return nf_word_index(nf_path_extension(path), extensions[media]) >= 0;
}

nf_finder *nf_finder_create(const char *chart_path)
{
    nf_finder *finder = NF_NEW(nf_finder);
    finder->folder = nf_path_folder(chart_path);
    finder->reach = nf_format_for(chart_path)->reach;
    return finder;
}

void nf_finder_destroy(nf_finder *finder)
{
    NF_EACH (listing, l, finder->listings) {
        NF_EACH (entry, e, l->entries) {
            free(e->folded);
            free(e->name);
        }
        free(l->entries.items);
        free(l->folder);
    }
    free(finder->listings.items);
    free(finder->folder);
    free(finder);
}

static int by_folded_name(const void *a, const void *b)
{
    return strcmp(((const entry *)a)->folded, ((const entry *)b)->folded);
}

static const listing *list(nf_finder *finder, const char *folder)
{
    NF_EACH (const listing, known, finder->listings) {
        if (strcmp(known->folder, folder) == 0) {
            return known;
        }
    }
    listing fresh = {.folder = nf_string_copy(folder)};
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        NF_PUSH(fresh.entries, (entry){nf_fold_name(*name), *name});
    }
    NF_SORT(fresh.entries, by_folded_name);
    NF_PUSH(finder->listings, fresh);
    free(names.items);
    return &NF_LAST(finder->listings);
}

// The path of one name in one folder, if it is of this kind. The exact spelling comes first.
static char *look_up(nf_finder *finder, const char *folder, const char *name, nf_file_kind kind)
{
    char *path = nf_path_join(folder, name);
    if (nf_file_stat(path).kind == kind) {
        return path;
    }
    free(path);
    const listing *l = list(finder, folder);
    entry key = {nf_fold_name(name), NULL};
    size_t rank = NF_RANK(l->entries, &key, by_folded_name);
    bool found = rank > 0 && by_folded_name(&l->entries.items[rank - 1], &key) == 0;
    path = found ? nf_path_join(folder, l->entries.items[rank - 1].name) : NULL;
    free(key.folded);
    if (path && nf_file_stat(path).kind != kind) {
        free(path);
        return NULL;
    }
    return path;
}

static char *look_up_media(nf_finder *finder, const char *folder, const char *name, nf_media media)
{
    char *path = look_up(finder, folder, name, NF_FILE_REGULAR);
    char *stem = nf_path_stem(name);
    const char *const stems[] = {stem, name}; // A name with no extension may yet hold a dot.
    for (size_t i = 0; i < NF_COUNT(stems); i++) {
        for (const char *const *extension = extensions[media]; !path && *extension; extension++) {
            char *other = nf_string_printf("%s.%s", stems[i], *extension);
            path = look_up(finder, folder, other, NF_FILE_REGULAR);
            free(other);
        }
    }
    free(stem);
    return path;
}

bool nf_finder_may_reach(const nf_finder *finder, const char *name)
{
    const nf_reach reach = finder->reach;
    int room = reach == NF_SONG_LIBRARY ? 2 : 0; // Songs/Pack/Song
    if (name[0] == '/' || (name[0] && name[1] == ':')) {
        return reach == NF_ANYWHERE;
    }
    for (const char *part = name; *part && room >= 0; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        room += strspn(part, ".") < length || length > 2 ? 1 : 1 - (int)length;
        part += length;
    }
    return room >= 0 || reach == NF_ANYWHERE;
}

char *nf_finder_find(nf_finder *finder, const char *name, nf_media media)
{
    char *parts = nf_string_copy(name);
    nf_path_use_slashes(parts);
    char *folder = *parts && nf_finder_may_reach(finder, parts)
                       ? nf_string_copy(*parts == '/' ? "/" : finder->folder)
                       : NULL;
    char *part = parts;
    for (char *slash; folder && (slash = strchr(part, '/')); part = slash + 1) {
        *slash = '\0';
        char *deeper = look_up(finder, folder, *part ? part : ".", NF_FILE_FOLDER);
        free(folder);
        folder = deeper;
    }
    char *path = folder ? look_up_media(finder, folder, part, media) : NULL;
    free(folder);
    free(parts);
    return path;
}

char *nf_finder_music(nf_finder *finder, const char *name)
{
    char *path = nf_finder_find(finder, name, NF_MEDIA_AUDIO);
    if (path || finder->reach != NF_SONG_LIBRARY) {
        return path;
    }
    const listing *l = list(finder, finder->folder);
    NF_EACH (const entry, e, l->entries) {
        if (*e->name != '.' && nf_is_named_like(e->name, NF_MEDIA_AUDIO)) {
            return nf_path_join(finder->folder, e->name);
        }
    }
    return NULL;
}
