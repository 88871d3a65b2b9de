#include "os/path.h"

#include "base/utf8.h"

char *nf_path_join(const char *folder, const char *name)
{
    if (name[0] == '/' || !*folder || strcmp(folder, ".") == 0) {
        return nf_string_copy(name);
    }
    return nf_string_printf("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

const char *nf_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *nf_path_folder(const char *path)
{
    size_t length = (size_t)(nf_path_name(path) - path);
    return length == 0 ? nf_string_copy(".") : nf_string_copy_bytes(path, NF_MAX(length - 1, 1));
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

char *nf_path_resolve(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved) {
        return resolved;
    }
    char *here = realpath(".", NULL);
    resolved = nf_path_join(here ? here : "/", path);
    free(here);
    return resolved;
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
           (path[length] == '/' || !path[length] || length == 1);
}

char *nf_path_relative(const char *path, const char *folder)
{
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
    char *program = nf_path_resolve("/proc/self/exe");
    char *folder = nf_path_folder(program);
    free(program);
    return folder;
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

char *nf_player_folder(void)
{
    const char *chosen = variable("NOTEFALL_HOME");
    const char *data = variable("XDG_DATA_HOME");
    const char *home = variable("HOME");
    if (chosen) {
        return nf_string_copy(chosen);
    }
    return data ? nf_path_join(data, "notefall")
                : nf_path_join(home ? home : ".", ".local/share/notefall");
}

char *nf_player_path(const char *name)
{
    char *home = nf_player_folder();
    char *path = nf_path_join(home, name);
    free(home);
    return path;
}
