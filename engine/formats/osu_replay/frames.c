// The key frames are text, "delta|x|y|z," for each. The deltas are milliseconds of song time, and
// x has a bit for each key that is down.
#include "formats/osu_replay/reader.h"

#include "base/number.h"

enum { DELTA, X, Y, Z, FIELDS };
enum { SEED_DELTA = -12345, MARKER_X = 256, MARKER_Y = -500, MARKERS = 2 };
enum { MAX_FRAME_BYTES = 64 << 20, MAX_INPUTS = 4 * NF_MAX_NOTES };

typedef struct frame_reader {
    nf_inputs *out;
    size_t frames;
    double time_ms, latest_ms;
    uint32_t keys;
} frame_reader;

static bool scan_frame(const char **cursor, double *fields)
{
    for (int i = 0; i < FIELDS; i++) {
        if (!nf_scan_number(cursor, &fields[i]) || (i < Z && **cursor != '|')) {
            return false;
        }
        *cursor += i < Z;
    }
    return true;
}

static void set_keys(frame_reader *reader, uint32_t keys)
{
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        if ((keys ^ reader->keys) >> lane & 1) {
            NF_PUSH(*reader->out,
                    (nf_input){llround(reader->time_ms * NF_MS), (uint8_t)lane, keys >> lane & 1});
        }
    }
    reader->keys = keys;
    reader->latest_ms = reader->time_ms;
}

// Returns what is wrong, or NULL.
static const char *add_frame(frame_reader *reader, const double *fields)
{
    if (fields[DELTA] == SEED_DELTA) {
        return NULL;
    }
    reader->time_ms += fields[DELTA];
    if (fabs(reader->time_ms) * NF_MS > (double)NF_MAX_TIME_US) {
        return "has a time that is outside any song";
    }
    if (fields[X] < 0 || fields[X] >= 1 << NF_MAX_KEYS) {
        return "has keys that no chart has";
    }
    // Stable opens with two frames that only mark the lead-in and a skipped intro.
    const bool is_marker =
        reader->frames++ < MARKERS && fields[X] == MARKER_X && fields[Y] == MARKER_Y;
    if (!is_marker && reader->time_ms >= reader->latest_ms) {
        set_keys(reader, (uint32_t)fields[X]);
    }
    return reader->out->count > MAX_INPUTS ? "is past the limit on key presses" : NULL;
}

void nf_osu_read_frames(nf_osu_binary *in, nf_inputs *out)
{
    const size_t start = in->at;
    nf_text text = nf_osu_read_packed(in, MAX_FRAME_BYTES, "the key frames");
    frame_reader reader = {.out = out, .latest_ms = -INFINITY};
    const char *cursor = text.items ? text.items : "";
    for (size_t number = 1; !in->failed; number++) {
        cursor += strspn(cursor, ", \r\n");
        if (!*cursor) {
            break;
        }
        double fields[FIELDS];
        const char *cause =
            scan_frame(&cursor, fields) ? add_frame(&reader, fields) : "is not four numbers";
        if (cause) {
            char *what = nf_string_printf("key frame %zu", number);
            nf_osu_binary_fail(in, start, what, cause);
            free(what);
        }
    }
    if (reader.frames == 0) {
        nf_osu_binary_fail(in, start, "the key frames", "are missing; this is only a score");
    }
    free(text.items);
}
