#include "formats/formats.h"

#include "formats/native/read.h"
#include "os/path.h"

static nf_verdict read_native(const nf_import *import, nf_song *song)
{
    return nf_native_read(import->name, import->bytes, song, import->problems) ? NF_READ
                                                                               : NF_BROKEN;
}

static const nf_format formats[] = {
    {"json", read_native, NF_ANYWHERE},
};

const nf_format *nf_format_of(const char *path)
{
    for (size_t i = 0; i < NF_COUNT(formats); i++) {
        if (nf_same_word(nf_path_extension(path), formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}
