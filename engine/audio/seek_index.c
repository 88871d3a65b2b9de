#include "audio/seek_index.h"

#include "audio/codecs/codec.h"

nf_seek_index *nf_seek_index_build(const char *path, const nf_progress *progress)
{
    nf_seek_index *index = NF_NEW(nf_seek_index);
    nf_sound_file file;
    if (!nf_sound_file_open(path, &file, NULL)) {
        return index;
    }
    file.index.file = nf_file_stat(path);
    if (file.codec->scan) {
        file.codec->scan(&file, INFINITY, progress);
    }
    if (file.codec->load_library) {
        file.codec->load_library();
    }
    file.index.file.size = progress->cancelled ? -1 : file.index.file.size; // Never to be used.
    *index = file.index;
    file.index = (nf_seek_index){0};
    nf_sound_file_close(&file);
    return index;
}

void nf_seek_index_destroy(nf_seek_index *index)
{
    if (index) {
        free(index->runs.items);
        free(index);
    }
}
