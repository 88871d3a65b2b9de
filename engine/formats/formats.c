#include "formats/formats.h"

#include "formats/bms/bms.h"
#include "formats/json/read.h"
#include "formats/malody/read.h"
#include "formats/osu/read.h"
#include "formats/quaver/read.h"
#include "formats/stepmania/dwi.h"
#include "formats/stepmania/read.h"
#include "os/path.h"

static const nf_format formats[] = {
    {"json", nf_json_chart_read, NF_ANYWHERE, true, false},
    {"osu", nf_osu_read, NF_SONG_FOLDER, false, true},
    {"qua", nf_quaver_read, NF_SONG_FOLDER, false, false},
    {"sm", nf_stepmania_read, NF_SONG_LIBRARY, true, true},
    {"ssc", nf_stepmania_read, NF_SONG_LIBRARY, true, true},
    {"dwi", nf_dwi_read, NF_SONG_LIBRARY, true, true},
    {"bms", nf_bms_read, NF_SONG_FOLDER, false, true},
    {"bme", nf_bms_read, NF_SONG_FOLDER, false, true},
    {"bml", nf_bms_read, NF_SONG_FOLDER, false, true},
    {"pms", nf_bms_read, NF_SONG_FOLDER, false, true},
    {"mc", nf_malody_read, NF_SONG_FOLDER, false, false},
    {"bmson", nf_bmson_read, NF_SONG_FOLDER, false, false},
};

// Known only so that a song in one of them is not passed over in silence.
static const struct {
    const char *extension, *game;
} unread_formats[] = {
    {"ksf", "Kick It Up"},     {"sma", "StepMania AMX"}, {"ucs", "Pump It Up"},
    {"nx", "Pump It Up"},      {"stx", "Pump It Up"},    {"ojn", "O2Jam"},
    {"dtx", "DTXMania"},       {"gda", "DTXMania"},      {"ksh", "K-Shoot MANIA"},
    {"kson", "K-Shoot MANIA"}, {"tja", "Taiko Jiro"},    {"chart", "Clone Hero"},
};

static const char *unread_game(const char *path)
{
    for (size_t i = 0; i < NF_COUNT(unread_formats); i++) {
        if (nf_equal_nocase(nf_path_extension(path), unread_formats[i].extension)) {
            return unread_formats[i].game;
        }
    }
    return NULL;
}

static nf_read_result refuse_unread(const nf_import *import, nf_song *song)
{
    (void)song;
    nf_fail(import->problems, import->name, "Notefall does not read %s's .%s files",
            unread_game(import->name), nf_path_extension(import->name));
    return NF_READ_UNSUPPORTED;
}

const nf_format *nf_format_of(const char *path)
{
    for (size_t i = 0; i < NF_COUNT(formats); i++) {
        if (nf_equal_nocase(nf_path_extension(path), formats[i].extension)) {
            return &formats[i];
        }
    }
    static const nf_format unread = {"", refuse_unread, NF_SONG_FOLDER, false, true};
    return unread_game(path) ? &unread : NULL;
}

const nf_format *nf_format_for(const char *path)
{
    const nf_format *format = nf_format_of(path);
    return format ? format : &formats[0];
}
