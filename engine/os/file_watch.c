#include "os/file_watch.h"

#define POLL_INTERVAL_US (90 * NF_MS)

static bool same(nf_file_info a, nf_file_info b)
{
    return a.kind == b.kind && a.size == b.size && a.modified_ns == b.modified_ns;
}

nf_file_watch nf_file_watch_start(const char *path)
{
    const nf_file_info now = nf_file_stat(path);
    return (nf_file_watch){now, now, 0};
}

bool nf_file_watch_poll(nf_file_watch *watch, const char *path, int64_t wall_us)
{
    if (wall_us - watch->polled_us < POLL_INTERVAL_US) {
        return false;
    }
    const nf_file_info now = nf_file_stat(path);
    const bool changed = same(now, watch->seen) && !same(now, watch->known);
    *watch = (nf_file_watch){changed ? now : watch->known, now, wall_us};
    return changed;
}
