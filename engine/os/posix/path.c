#include "os/path.h"

#include "os/process.h"
#include "os/system.h"

const char *nf_path_separators(void)
{
    return "/";
}

size_t nf_path_root_length(const char *path)
{
    return *path == '/';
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

char *nf_path_native(const char *path)
{
    return nf_string_copy(path);
}

char *nf_system_program_path(void)
{
    return nf_path_resolve("/proc/self/exe");
}

char *nf_system_temporary_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return nf_string_copy(chosen && *chosen == '/' ? chosen : "/tmp");
}

char *nf_system_player_folder(void)
{
    char *data = nf_environment("XDG_DATA_HOME");
    char *home = nf_environment("HOME");
    char *folder = data ? nf_path_join(data, "notefall")
                        : nf_path_join(home ? home : ".", ".local/share/notefall");
    free(home);
    free(data);
    return folder;
}
