#include "files/bundled_data.h"

#include "os/file.h"
#include "os/path.h"

// Paths from the program's folder to the data, which in a build folder is links into the source
// tree. If none exists, messages name the last.
static const char *const data_paths[] = {
    "share/games/notefall",    // From the game in a build folder.
    NF_INSTALLED_DATA,         // From the game once it is installed, under any prefix.
    "../share/games/notefall", // From a test.
};

static char *bundled(const char *name)
{
    char *program = nf_program_folder();
    char *path = NULL;
    for (size_t i = 0; i < NF_COUNT(data_paths); i++) {
        free(path);
        path = nf_string_printf("%s/%s/%s", program, data_paths[i], name);
        if (nf_file_stat(path).kind == NF_FILE_FOLDER) {
            break;
        }
    }
    char *resolved = nf_path_resolve(path);
    free(path);
    free(program);
    return resolved;
}

bool nf_is_installed_data(const char *path)
{
    char *program = nf_program_folder();
    char *data = nf_path_join(program, NF_INSTALLED_DATA);
    char *resolved = nf_path_resolve(data);
    const bool is_within = nf_path_is_within(path, resolved);
    free(resolved);
    free(data);
    free(program);
    return is_within;
}

char *nf_bundled_charts(void)
{
    return bundled("charts");
}

char *nf_bundled_skins(void)
{
    return bundled("skins");
}
