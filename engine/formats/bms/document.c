#include "formats/bms/document.h"

#include "base/number.h"
#include "formats/bms/common.h"

#define MAX_MEASURE_LENGTH 1e6
enum { NO_ID = -1, REST = 0 };

const char *nf_bms_header(const nf_bms_document *document, const char *name)
{
    for (size_t i = document->script->commands.count; i-- > 0;) {
        const char *command = document->script->text + document->script->commands.items[i];
        const char *value = nf_bms_argument(command, name);
        if (value && *value) {
            return value;
        }
    }
    return NULL;
}

double nf_bms_header_number(const nf_bms_document *document, const char *name, double otherwise)
{
    const char *value = nf_bms_header(document, name);
    double number;
    return value && nf_scan_number(&value, &number) ? number : otherwise;
}

static int read_digit(char c, int base)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const char *found = memchr(digits, base > 36 ? c : nf_upper(c), (size_t)base);
    return found ? (int)(found - digits) : NO_ID;
}

static int read_id(const char *at, int base)
{
    int high = read_digit(at[0], base);
    int low = high == NO_ID ? NO_ID : read_digit(at[1], base);
    return low == NO_ID ? NO_ID : high * base + low;
}

// If the command is "#NAMExx value", returns the value and sets *id. Otherwise NULL.
static const char *definition(const nf_bms_document *document, const char *command,
                              const char *name, int *id)
{
    if (!nf_starts_with_nocase(command + 1, name)) {
        return NULL;
    }
    const char *at = command + 1 + strlen(name);
    *id = read_id(at, document->base);
    return *id != NO_ID && at[2] ? nf_bms_skip_separator(at + 2) : NULL;
}

static void define_number(const nf_bms_document *document, const char *command, const char *name,
                          nf_bms_number *table)
{
    int id;
    const char *value = definition(document, command, name, &id);
    if (value) {
        table[id].is_defined = nf_scan_number(&value, &table[id].value);
    }
}

static void read_definition(nf_bms_document *document, const char *command)
{
    int id;
    const char *file = definition(document, command, "WAV", &id);
    if (file) {
        document->wavs[id] = file;
    }
    file = definition(document, command, "BMP", &id);
    if (file) {
        document->bmps[id] = file;
    }
    if (nf_starts_with_nocase(command, "#BPM") && command[4] && !nf_is_space(command[4]) &&
        read_id(command + 4, document->base) == NO_ID) {
        nf_source_warn(document->source, (size_t)(command - document->script->text),
                       "this is ignored; #BPM must be followed by a space or an id");
    }
    define_number(document, command, "BPM", document->bpms);
    define_number(document, command, "EXBPM", document->bpms);
    define_number(document, command, "STOP", document->stops);
    define_number(document, command, "SCROLL", document->scrolls);
    define_number(document, command, "SPEED", document->speeds);
    const char *hold_end = nf_bms_argument(command, "LNOBJ");
    id = hold_end ? read_id(hold_end, document->base) : NO_ID;
    if (id != NO_ID) {
        document->ends_hold[id] = true;
    }
}

typedef struct data_line {
    int measure;
    char channel[3]; // In capitals.
    const char *data;
} data_line;

// Reads "#mmmcc:data".
static bool read_data_line(const char *command, data_line *line)
{
    if (!nf_is_digit(command[1]) || !nf_is_digit(command[2]) || !nf_is_digit(command[3]) ||
        read_id(command + 4, 36) == NO_ID) {
        return false;
    }
    const char *colon = nf_skip_spaces(command + 6);
    *line = (data_line){read_digit(command[1], 10) * 100 + read_id(command + 2, 10),
                        {nf_upper(command[4]), nf_upper(command[5])},
                        nf_skip_spaces(colon + (*colon == ':'))};
    return true;
}

static size_t offset_of(const nf_bms_document *document, const char *at)
{
    return (size_t)(at - document->script->text);
}

static void read_measure_length(nf_bms_document *document, const data_line *line)
{
    const char *at = line->data;
    double length;
    if (nf_scan_number(&at, &length) && *at != ',' && length > 0 && length <= MAX_MEASURE_LENGTH) {
        document->measure_beats[line->measure] = 4 * length;
    } else {
        nf_source_warn(document->source, offset_of(document, line->data),
                       "a measure's length must be above 0 and at most 1000000, as in 0.75; "
                       "this one is ignored");
    }
}

// Sets the object's role and key. False for a channel that we ignore.
static bool classify(const char *channel, nf_bms_object *object)
{
    // By role.
    static const char *const keyless[] = {"01", "03", "08", "09", "SC",
                                          "SP", "04", "07", "06", NULL};
    static const char sides[] = "123456DE"; // Two for each role that belongs to a key.
    int role = nf_word_index(channel, keyless);
    const char *side = strchr(sides, channel[0]);
    if (role < 0 && side && channel[1] >= '1' && channel[1] <= '9') {
        role = NF_BMS_KEY_NOTE + (int)(side - sides) / 2;
        object->key = (uint8_t)(10 * (1 + (side - sides) % 2) + channel[1] - '0');
    }
    object->role = (uint8_t)role;
    return role >= 0;
}

// Some charts space their ids out, and some follow them with a comment.
static size_t count_slots(const char *data)
{
    size_t slots = 0;
    for (; data[0] && data[1] && !strchr(";/", data[0]); data = nf_skip_spaces(data + 2)) {
        slots++;
    }
    return slots;
}

// The fraction comes first, so that 1/3 and 2/6 give the very same beat.
static double beat_of(const nf_bms_document *document, int measure, size_t slot, size_t slots)
{
    return document->measure_starts[measure] +
           document->measure_beats[measure] * ((double)slot / (double)slots);
}

static bool read_objects(nf_bms_document *document, const data_line *line)
{
    nf_bms_object object = {0};
    if (!classify(line->channel, &object) ||
        (document->without_pictures && nf_bms_is_picture(&object))) {
        return true;
    }
    const size_t slots = count_slots(line->data);
    const char *at = line->data;
    bool has_warned = false;
    for (size_t slot = 0; slot < slots; slot++, at = nf_skip_spaces(at + 2)) {
        int id = read_id(at, object.role == NF_BMS_HEX_BPM ? 16 : document->base);
        object.source = (uint32_t)offset_of(document, at);
        if (id == NO_ID && !has_warned && !nf_bms_is_picture(&object)) {
            nf_source_warn(document->source, object.source, "this is not an id, so it is a rest");
            has_warned = true;
        }
        if (id == NO_ID || id == REST) {
            continue;
        }
        if (document->objects.count == NF_BMS_MAX_OBJECTS) {
            return nf_source_error(document->source, object.source,
                                   "the file has more objects than the limit of 3,000,000");
        }
        object.id = (uint16_t)id;
        object.beat = beat_of(document, line->measure, slot, slots);
        object.slot_end = beat_of(document, line->measure, slot + 1, slots);
        NF_PUSH(document->objects, object);
    }
    return true;
}

static int by_channel_then_beat(const void *left, const void *right)
{
    const nf_bms_object *a = left;
    const nf_bms_object *b = right;
    if (a->role != b->role) {
        return a->role - b->role;
    }
    return a->key != b->key ? a->key - b->key : NF_COMPARE(a->beat, b->beat);
}

// A later object replaces one at the same position, except in the background channel, where all
// play.
static void overlay_objects(nf_bms_document *document)
{
    NF_SORT(document->objects, by_channel_then_beat);
    size_t kept = 0;
    NF_EACH (const nf_bms_object, object, document->objects) {
        kept -= kept > 0 && object->role != NF_BMS_BACKGROUND &&
                by_channel_then_beat(object, &document->objects.items[kept - 1]) == 0;
        document->objects.items[kept++] = *object;
    }
    document->objects.count = kept;
}

static void read_definitions_and_measures(nf_bms_document *document)
{
    for (int measure = 0; measure < NF_BMS_MEASURES; measure++) {
        document->measure_beats[measure] = 4;
    }
    NF_EACH (const uint32_t, offset, document->script->commands) {
        data_line line;
        if (!read_data_line(document->script->text + *offset, &line)) {
            read_definition(document, document->script->text + *offset);
        } else if (strcmp(line.channel, "02") == 0) {
            read_measure_length(document, &line);
        }
    }
    for (int measure = 0; measure < NF_BMS_MEASURES; measure++) {
        document->measure_starts[measure + 1] = beat_of(document, measure, 1, 1);
    }
}

nf_bms_document *nf_bms_document_read(nf_source *source, const nf_bms_script *script,
                                      bool without_pictures)
{
    nf_bms_document *document = NF_NEW(nf_bms_document);
    document->source = source;
    document->script = script;
    document->without_pictures = without_pictures;
    document->base = nf_bms_header_number(document, "BASE", 36) == 62 ? 62 : 36;
    read_definitions_and_measures(document);
    NF_EACH (const uint32_t, offset, script->commands) {
        data_line line;
        if (read_data_line(script->text + *offset, &line) && !read_objects(document, &line)) {
            nf_bms_document_free(document);
            return NULL;
        }
    }
    overlay_objects(document);
    return document;
}

void nf_bms_document_free(nf_bms_document *document)
{
    if (document) {
        free(document->objects.items);
        free(document);
    }
}
