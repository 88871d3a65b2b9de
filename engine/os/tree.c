#include "os/tree.h"

#include "os/file.h"
#include "os/path.h"

#include <errno.h>

static bool fail_to_write(nf_problems *problems, const char *path)
{
    return nf_fail(problems, path, "cannot write it: %s", strerror(errno));
}

bool nf_stream_write(FILE *stream, const char *path, const void *bytes, size_t size,
                     nf_problems *problems)
{
    return fwrite(bytes, 1, size, stream) == size || fail_to_write(problems, path);
}

bool nf_stream_close(FILE *stream, const char *path, nf_problems *problems)
{
    return fclose(stream) == 0 || fail_to_write(problems, path);
}

void nf_folder_delete_contents(const char *folder)
{
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        nf_tree_delete(path);
        free(path);
    }
    nf_strings_free(&names);
}
