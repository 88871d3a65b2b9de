#include "os/tree.h"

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
