#include "store/bundle.h"

#include "os/file.h"
#include "os/path.h"

static char *bundled(const char *name)
{
    // Beside the build folder comes first, so that a checkout still works after it is moved.
    char *program = nf_program_folder();
    char *beside = nf_path_folder(program);
    char *marker = nf_path_join(beside, "charts/example.json");
    bool found = nf_file_stat(marker).kind == NF_FILE_REGULAR;
    char *folder = nf_path_join(found ? beside : NF_SOURCE_FOLDER, name);
    free(marker);
    free(beside);
    free(program);
    return folder;
}

char *nf_bundled_charts(void)
{
    return bundled("charts");
}

char *nf_bundled_skins(void)
{
    return bundled("engine/assets/skins");
}
