#include "store/library/song_keys.h"

#include "base/fold.h"
#include "formats/formats.h"
#include "os/path.h"

#define DEVICE_PREFIX "device:"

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

char *nf_device_key(const char *device_name)
{
    return nf_string_printf(DEVICE_PREFIX "%s", device_name);
}

bool nf_is_device_key(const char *key)
{
    return strncmp(key, DEVICE_PREFIX, strlen(DEVICE_PREFIX)) == 0;
}

bool nf_is_pack_key(const char *key)
{
    return *key && key[strlen(key) - 1] == '/';
}

// Where the title begins, in the key of a song with a file to each chart; otherwise NULL.
static const char *find_title(const char *key)
{
    const nf_format *format = nf_format_of(key);
    const char *title = NULL;
    if (!nf_is_pack_key(key) && !(format && format->holds_whole_song)) {
        for (const char *at = strstr(key, "/#"); at; at = strstr(at + 1, "/#")) {
            title = at;
        }
    }
    return title;
}

char *nf_song_key_path(const char *key)
{
    const char *title = find_title(key);
    return nf_string_copy_bytes(key, title ? (size_t)(title - key) : strlen(key));
}

const char *nf_song_key_tail(const char *key)
{
    const char *title = find_title(key);
    const char *name = title ? title : strrchr(key, '/');
    while (name && name > key && name[-1] != '/') {
        name--;
    }
    return name ? name : key;
}
