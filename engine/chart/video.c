#include "chart/video.h"

const char *const nf_video_layer_names[] = {"background", "bga", "overlay", "miss", NULL};
const char *const nf_video_end_names[] = {"hide", "stay", "loop", NULL};
const char *const nf_picture_extensions[] = {"png", "jpg", "jpeg", "bmp", NULL};
const char *const nf_video_extensions[] = {"mp4", "avi", "mpg", "mpeg", "wmv", "webm", "flv", "mkv",
                                           "mov", "m4v", "ogv", "m1v",  "m2v", "f4v",  "gif", NULL};

nf_video nf_video_copy(const nf_video *video)
{
    nf_video copy = *video;
    NF_CLONE_ITEMS(copy.changes);
    NF_CLONE_ITEMS(copy.files);
    NF_EACH (char *, file, copy.files) {
        *file = nf_string_copy(*file);
    }
    return copy;
}

void nf_video_free(nf_video *video)
{
    nf_strings_free(&video->files);
    free(video->changes.items);
    *video = (nf_video){0};
}

static int by_layer_then_time(const void *left, const void *right)
{
    const nf_video_change *a = left;
    const nf_video_change *b = right;
    return a->layer != b->layer ? NF_COMPARE(a->layer, b->layer) : NF_COMPARE(a->at.us, b->at.us);
}

void nf_video_sort(nf_video *video)
{
    NF_SORT(video->changes, by_layer_then_time);
}

static bool can_name_a_file(const char *name)
{
    size_t size = 0;
    while (size <= NF_MAX_VIDEO_NAME && name[size]) {
        size++;
    }
    return size > 0 && size <= NF_MAX_VIDEO_NAME;
}

void nf_video_add(nf_video *video, nf_string_map *known, const char *name, nf_video_change change)
{
    if (video->changes.count > NF_MAX_VIDEO_CHANGES) {
        return;
    }
    if (!*name || nf_is_picture_name(name)) { // These mean nothing to a picture.
        change.rate = 1;
        change.end = NF_VIDEO_HIDES;
    }
    change.file = NF_NO_VIDEO_FILE;
    if (can_name_a_file(name)) {
        if (nf_string_map_add(known, name, video->files.count)) {
            NF_PUSH(video->files, nf_string_copy(name));
        }
        change.file = (int)*nf_string_map_find(known, name);
    }
    NF_PUSH(video->changes, change);
}

const char *nf_video_file_name(const nf_video *video, const nf_video_change *change)
{
    return change->file == NF_NO_VIDEO_FILE ? "" : video->files.items[change->file];
}

bool nf_is_picture_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && nf_word_index(dot + 1, nf_picture_extensions) >= 0;
}

bool nf_video_has_layer(const nf_video *video, nf_video_layer layer)
{
    return nf_video_span_at(video, layer, NF_FOREVER).change != NULL;
}

nf_video_span nf_video_span_at(const nf_video *video, nf_video_layer layer, int64_t song_us)
{
    const nf_video_change key = {.at.us = song_us, .layer = layer};
    const size_t next = NF_UPPER_BOUND(video->changes, &key, by_layer_then_time);
    const nf_video_change *changes = video->changes.items;
    nf_video_span span = {NULL, -NF_FOREVER, NF_FOREVER};
    if (next > 0 && changes[next - 1].layer == layer) {
        span.change = &changes[next - 1];
        span.from_us = span.change->at.us;
    }
    if (next < video->changes.count && changes[next].layer == layer) {
        span.until_us = changes[next].at.us;
    }
    return span;
}
