#include "formats/bms/bms.h"

#include "formats/bms/common.h"
#include "formats/bms/timing.h"
#include "os/path.h"

enum { KEY_NUMBERS = 30, LONG_NOTES_BY_SLOT = 2 };

static const nf_bms_layout beat_layouts[] = {
    {{16, 11, 12, 13, 14, 15}, 1},
    {{16, 11, 12, 13, 14, 15, 18, 19}, 1},
    {{16, 11, 12, 13, 14, 15, 21, 22, 23, 24, 25, 26}, 1 | 1 << 11},
    {{16, 11, 12, 13, 14, 15, 18, 19, 21, 22, 23, 24, 25, 28, 29, 26}, 1 | 1 << 15},
};

static const nf_bms_layout popn_layouts[] = {
    {{11, 12, 13, 14, 15, 22, 23, 24, 25}, 0},
    {{11, 12, 13, 14, 15, 18, 19, 16, 17}, 0},
};

// Headers are unreliable, so this picks the first layout that has most of the keys in use.
static const nf_bms_layout *choose_layout(const nf_bms_document *document, const char *path)
{
    const bool is_popn = nf_equal_nocase(nf_path_extension(path), "pms");
    const nf_bms_layout *layouts = is_popn ? popn_layouts : beat_layouts;
    const size_t count = is_popn ? NF_COUNT(popn_layouts) : NF_COUNT(beat_layouts);
    bool is_used[KEY_NUMBERS] = {0};
    NF_EACH (const nf_bms_object, object, document->objects) {
        is_used[object->key] = true;
    }
    const nf_bms_layout *best = layouts;
    int max = 0;
    for (const nf_bms_layout *layout = layouts; layout < layouts + count; layout++) {
        int used = 0;
        for (const uint8_t *key = layout->keys; *key; key++) {
            used += is_used[*key];
        }
        best = used > max ? layout : best;
        max = NF_MAX(used, max);
    }
    return best;
}

typedef struct reader {
    const nf_bms_document *document;
    const nf_bms_layout *layout;
    bool holds_fill_slots;  // #LNTYPE 2.
    int sounds[NF_BMS_IDS]; // Each id's index among the chart's sounds.
    nf_bms_hits hits;
    // The object that began the last hit, while another of its channel may still lengthen it.
    const nf_bms_object *head;
} reader;

static void read_sounds(reader *in, nf_chart *chart, bool without_cues)
{
    bool is_used[NF_BMS_IDS] = {0};
    NF_EACH (const nf_bms_object, object, in->document->objects) {
        is_used[object->id] |=
            object->role == NF_BMS_BACKGROUND || (object->key && object->role != NF_BMS_KEY_MINE);
    }
    for (int id = 0; id < NF_BMS_IDS; id++) {
        const char *file = is_used[id] && !without_cues ? in->document->wavs[id] : NULL;
        in->sounds[id] = file ? nf_bms_add_sound(chart, file, 0, 0) : NF_BMS_SILENT;
    }
}

static void add_hit(reader *in, const nf_bms_object *object, nf_bms_kind kind)
{
    NF_PUSH(in->hits,
            (nf_bms_hit){.beat = object->beat,
                         .end = object->beat,
                         .source = object->source,
                         .sound = kind == NF_BMS_MINE ? NF_BMS_SILENT : in->sounds[object->id],
                         .lane = nf_bms_lane(in->layout, object->key),
                         .kind = kind});
    in->head = object;
}

static void end_hold(reader *in, double beat)
{
    if (in->head) {
        NF_LAST(in->hits).end = beat;
        in->head = NULL;
    }
}

static void read_long_object(reader *in, const nf_bms_object *object)
{
    if (in->holds_fill_slots) {
        if (!in->head || object->beat > NF_LAST(in->hits).end + NF_BEAT_EPSILON) {
            add_hit(in, object, NF_BMS_NOTE);
        }
        NF_LAST(in->hits).end = fmax(NF_LAST(in->hits).end, object->slot_end);
    } else if (in->head) {
        end_hold(in, object->beat);
    } else {
        add_hit(in, object, NF_BMS_NOTE);
    }
}

static void read_object(reader *in, const nf_bms_object *object)
{
    if (object->role == NF_BMS_KEY_LONG) {
        read_long_object(in, object);
    } else if (object->role == NF_BMS_KEY_NOTE && in->document->ends_hold[object->id]) {
        end_hold(in, object->beat);
    } else if (object->role == NF_BMS_KEY_NOTE || object->role == NF_BMS_BACKGROUND) {
        add_hit(in, object, NF_BMS_NOTE);
    } else if (object->role == NF_BMS_KEY_MINE) {
        add_hit(in, object, NF_BMS_MINE);
    } else if (object->role == NF_BMS_KEY_INVISIBLE) {
        add_hit(in, object, NF_BMS_INVISIBLE);
    }
}

static void end_channel(reader *in)
{
    if (in->head && in->head->role == NF_BMS_KEY_LONG && !in->holds_fill_slots) {
        nf_source_warn(in->document->source, in->head->source,
                       "this long note never ends, so it only sounds");
        NF_LAST(in->hits).lane = NF_NO_LANE;
    }
    in->head = NULL;
}

static void read_hits(reader *in)
{
    NF_EACH (const nf_bms_object, object, in->document->objects) {
        if (in->head && (object->role != in->head->role || object->key != in->head->key)) {
            end_channel(in);
        }
        read_object(in, object);
    }
    end_channel(in);
}

// An id that names no picture empties its layer. #BMP00 is the miss picture until another is set.
static void read_pictures(const nf_bms_document *document, nf_chart *chart)
{
    nf_string_map known = {0};
    if (document->bmps[0] && !document->without_pictures) {
        nf_bms_add_picture(chart, &known, NF_LAYER_MISS, 0, document->bmps[0]);
    }
    NF_EACH (const nf_bms_object, object, document->objects) {
        if (nf_bms_is_picture(object)) {
            const char *file = document->bmps[object->id];
            nf_bms_add_picture(chart, &known, NF_LAYER_BGA + object->role - NF_BMS_BGA,
                               object->beat, file ? file : "");
        }
    }
    nf_string_map_free(&known);
}

static void read_text(const nf_bms_document *document, nf_chart *chart)
{
    static const struct {
        const char *header;
        nf_chart_field field;
    } fields[] = {
        // Of two headers for one field, the later here is preferred.
        {"TITLE", NF_TITLE},        {"SUBTITLE", NF_SUBTITLE},    {"ARTIST", NF_ARTIST},
        {"SUBARTIST", NF_AUTHOR},   {"MAKER", NF_AUTHOR},         {"PLAYLEVEL", NF_LEVEL},
        {"BACKBMP", NF_BACKGROUND}, {"STAGEFILE", NF_BACKGROUND}, {"PREVIEW", NF_PREVIEW_AUDIO},
        {"GENRE", NF_GENRE},        {"BANNER", NF_BANNER},
    };
    static const char *const difficulties[] = {"BEGINNER", "NORMAL", "HYPER", "ANOTHER", "INSANE"};
    for (size_t i = 0; i < NF_COUNT(fields); i++) {
        const char *text = nf_bms_header(document, fields[i].header);
        if (text) {
            nf_chart_set_text(chart, fields[i].field, text);
        }
    }
    double difficulty = nf_bms_header_number(document, "DIFFICULTY", 0);
    if (difficulty >= 1 && difficulty <= 5) {
        nf_chart_set_text(chart, NF_DIFFICULTY, difficulties[(int)difficulty - 1]);
    }
}

// #DEFEXRANK is in percent of the normal rank.
static void read_rank_and_total(const nf_bms_document *document, nf_chart *chart)
{
    const double exact = nf_bms_header_number(document, "DEFEXRANK", 0);
    const double percent = exact > 0
                               ? floor(nf_bms_rank_percent(2) * exact / 100)
                               : nf_bms_rank_percent(nf_bms_header_number(document, "RANK", 2));
    const double total = nf_bms_header_number(document, "TOTAL", 0);
    chart->bms_judge_rank = NF_CLAMP(percent, 1, NF_MAX_JUDGE_RANK);
    chart->bms_total = NF_CLAMP(total, 0, NF_MAX_TOTAL);
}

static nf_read_result read_chart(const nf_import *import, const nf_bms_document *document,
                                 nf_chart *chart)
{
    reader in = {
        .document = document,
        .layout = choose_layout(document, import->name),
        .holds_fill_slots = nf_bms_header_number(document, "LNTYPE", 1) == LONG_NOTES_BY_SLOT,
    };
    chart->is_seeded = document->script->is_seeded;
    read_text(document, chart);
    read_rank_and_total(document, chart);
    nf_bms_read_timing(document, chart);
    read_pictures(document, chart);
    read_sounds(&in, chart, import->without_cues);
    read_hits(&in);
    nf_read_result result = nf_bms_finish(document->source, chart, in.layout, &in.hits);
    free(in.hits.items);
    return result;
}

nf_read_result nf_bms_read(const nf_import *import, nf_song *song)
{
    nf_source source = nf_source_open_legacy(import->name, import->bytes, import->problems);
    nf_bms_script script = nf_bms_script_read(&source, import->seed);
    nf_bms_document *document = nf_bms_document_read(&source, &script, import->without_cues);
    NF_PUSH(*song, nf_chart_make());
    nf_read_result result =
        document ? read_chart(import, document, &NF_LAST(*song)) : NF_READ_BROKEN;
    nf_bms_document_free(document);
    nf_bms_script_free(&script);
    nf_source_close(&source);
    return result;
}
