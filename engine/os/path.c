#include "os/path.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "os/file.h"
#include "os/process.h"
#include "os/system.h"

#include <inttypes.h>

#define PORTABLE_MARKER "portable.txt"

char *nf_path_join(const char *folder, const char *name)
{
    if (nf_path_root_length(name) > 0 || !*folder || strcmp(folder, ".") == 0) {
        return nf_string_copy(name);
    }
    const bool has_separator = strchr(nf_path_separators(), folder[strlen(folder) - 1]);
    return nf_string_printf("%s%s%s", folder, has_separator ? "" : "/", name);
}

const char *nf_path_name(const char *path)
{
    const char *name = path + nf_path_root_length(path);
    for (size_t length; name[length = strcspn(name, nf_path_separators())];) {
        name += length + 1;
    }
    return name;
}

char *nf_path_folder(const char *path)
{
    const size_t length = (size_t)(nf_path_name(path) - path);
    return length == 0 ? nf_string_copy(".")
                       : nf_string_copy_bytes(path, NF_MAX(length - 1, nf_path_root_length(path)));
}

bool nf_is_absolute_anywhere(const char *name)
{
    const bool has_letter = nf_lower(name[0]) >= 'a' && nf_lower(name[0]) <= 'z';
    return name[0] == '/' || (has_letter && name[1] == ':' && name[2] == '/');
}

bool nf_path_has_same_root(const char *a, const char *b)
{
    const size_t length = nf_path_root_length(a);
    return length == nf_path_root_length(b) && strncmp(a, b, length) == 0;
}

const char *nf_path_extension(const char *path)
{
    const char *name = nf_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : name + strlen(name);
}

char *nf_path_stem(const char *path)
{
    const char *name = nf_path_name(path);
    const char *extension = nf_path_extension(name);
    return nf_string_copy_bytes(name, (size_t)(extension - name) - (*extension != '\0'));
}

void nf_path_use_slashes(char *path)
{
    while ((path = strchr(path, '\\'))) {
        *path = '/';
    }
}

char *nf_clean_file_name(const char *text, size_t max_bytes)
{
    nf_text name = {0};
    nf_text_add(&name, "");
    for (const char *end = text + nf_utf8_fit(text, max_bytes); text < end;) {
        const char *start = text;
        const uint32_t code = nf_utf8_next(&text);
        const bool is_invalid = code == NF_REPLACEMENT && text == start + 1;
        if (is_invalid || nf_is_control(code) || strchr("/\\:*?\"<>|", *start)) {
            nf_text_add(&name, "_");
        } else {
            nf_text_add_bytes(&name, start, (size_t)(text - start));
        }
    }
    return name.items;
}

char *nf_file_name_from(const char *title)
{
    enum { MAX_BYTES = 120 };
    title += strspn(title, ". ");
    size_t length = nf_utf8_fit(title, MAX_BYTES);
    while (length > 0 && strchr(". ", title[length - 1])) {
        length--;
    }
    return length ? nf_clean_file_name(title, length) : nf_string_copy("Untitled");
}

char *nf_twin_name(const char *name)
{
    const char *extension = nf_path_extension(name);
    const int stem_length = (int)(extension - name) - (*extension != '\0');
    return nf_string_printf("%.*s~%08" PRIx32 "%s", stem_length, name,
                            (uint32_t)(nf_hash_string(NF_HASH_START, name) >> 32),
                            name + stem_length);
}

bool nf_path_is_same(const char *a, const char *b)
{
    char *first = nf_path_resolve(a);
    char *second = nf_path_resolve(b);
    const bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

bool nf_path_is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || !path[length] || length == nf_path_root_length(folder));
}

char *nf_path_relative(const char *path, const char *folder)
{
    if (!nf_path_has_same_root(path, folder)) {
        return nf_string_copy(path);
    }
    nf_text way = {0};
    char *above = nf_string_copy(folder);
    while (!nf_path_is_within(path, above)) {
        char *parent = nf_path_folder(above);
        free(above);
        above = parent;
        nf_text_add(&way, "../");
    }
    const char *rest = path + strlen(above);
    nf_text_add(&way, rest + (*rest == '/'));
    free(above);
    return way.items;
}

char *nf_program_folder(void)
{
    char *program = nf_system_program_path();
    char *folder = nf_path_folder(program);
    free(program);
    return folder;
}

static char *portable_folder(void)
{
    char *program = nf_program_folder();
    char *marker = nf_path_join(program, PORTABLE_MARKER);
    char *folder = nf_file_stat(marker).kind == NF_FILE_NONE ? NULL : nf_path_join(program, "data");
    free(marker);
    free(program);
    return folder;
}

char *nf_player_folder(void)
{
    char *folder = nf_environment("NOTEFALL_HOME");
    folder = folder ? folder : portable_folder();
    return folder ? folder : nf_system_player_folder();
}

char *nf_player_path(const char *name)
{
    char *home = nf_player_folder();
    char *path = nf_path_join(home, name);
    free(home);
    return path;
}
