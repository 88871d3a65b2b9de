#include "store/library/song_keys.h"

#include "base/fold.h"
#include "formats/formats.h"
#include "os/path.h"

char *nf_song_key(const char *chart_path, const char *title)
{
    if (nf_format_for(chart_path)->holds_whole_song) {
        return nf_string_copy(chart_path);
    }
    char *folder = nf_path_folder(chart_path);
    char *name = nf_fold_text(title);
    size_t length = *name ? 1 + strcspn(name + 1, "[(<~-\"") : 0;
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    char *key = nf_string_printf("%s/#%.*s", folder, (int)length, name);
    free(name);
    free(folder);
    return key;
}

char *nf_folder_title(const char *path)
{
    enum { HASH_DIGITS = 16 };
    const char *name = nf_path_name(path);
    const char *hash = strrchr(name, '[');
    bool hashed = hash && hash > name && strspn(hash + 1, "0123456789abcdef") == HASH_DIGITS &&
                  strcmp(hash + 1 + HASH_DIGITS, "]") == 0;
    return nf_string_copy_bytes(name, hashed ? (size_t)(hash - 1 - name) : strlen(name));
}

char *nf_pack_key(const char *chart_path)
{
    char *song_folder = nf_path_folder(chart_path);
    char *pack_folder = nf_path_folder(song_folder);
    char *key = nf_string_printf("%s/", pack_folder);
    free(pack_folder);
    free(song_folder);
    return key;
}
