#include "formats/formats.h"

#include "formats/bms/bms.h"
#include "formats/json/read.h"
#include "formats/osu/read.h"
#include "formats/quaver/read.h"
#include "formats/stepmania/read.h"
#include "os/path.h"

static const nf_format formats[] = {
    {"json", nf_json_chart_read, NF_ANYWHERE, true, false},
    {"osu", nf_osu_read, NF_SONG_FOLDER, false, true},
    {"qua", nf_quaver_read, NF_SONG_FOLDER, false, false},
    {"sm", nf_stepmania_read, NF_SONG_LIBRARY, true, true},
    {"ssc", nf_stepmania_read, NF_SONG_LIBRARY, true, true},
    {"bms", nf_bms_read, NF_SONG_FOLDER, false, true},
    {"bme", nf_bms_read, NF_SONG_FOLDER, false, true},
    {"bml", nf_bms_read, NF_SONG_FOLDER, false, true},
    {"pms", nf_bms_read, NF_SONG_FOLDER, false, true},
    {"bmson", nf_bmson_read, NF_SONG_FOLDER, false, false},
};

const nf_format *nf_format_of(const char *path)
{
    for (size_t i = 0; i < NF_COUNT(formats); i++) {
        if (nf_equal_nocase(nf_path_extension(path), formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

const nf_format *nf_format_for(const char *path)
{
    const nf_format *format = nf_format_of(path);
    return format ? format : &formats[0];
}
