#include "formats/journal/journal.h"

#include "base/number.h"
#include "formats/json/limits.h"
#include "formats/json/read.h"
#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"

// ---- Writing

static void add_line(nf_text *out, nf_json_writer *line)
{
    nf_write_close(line);
    nf_text_add_bytes(out, line->text.items, line->text.count);
    free(line->text.items);
}

typedef struct header {
    const char *path;
    uint64_t disk_hash;
    size_t base_bytes, unsaved_edits;
    int format;
} header;

static void add_header(nf_text *out, header h)
{
    nf_json_writer line = {0};
    nf_write_object(&line, NULL, NF_ONE_LINE);
    nf_write_integer(&line, "format", h.format);
    nf_write_text(&line, "path", h.path);
    nf_write_digits(&line, "disk", h.disk_hash);
    nf_write_integer(&line, "bytes", (int64_t)h.base_bytes);
    nf_write_integer(&line, "unsaved", (int64_t)h.unsaved_edits);
    add_line(out, &line);
}

void nf_journal_begin(nf_text *out, const char *path, uint64_t disk_hash, const nf_text *base,
                      size_t unsaved_edits)
{
    add_header(out, (header){path, disk_hash, base->count, unsaved_edits, NF_JOURNAL_FORMAT});
    nf_text_add_bytes(out, base->items, base->count);
    nf_text_add(out, "\n");
}

static void write_moment(nf_json_writer *line, nf_moment moment)
{
    nf_write_integer(line, NULL, moment.us);
    nf_write_exact(line, NULL, moment.beat);
}

static void write_notes(nf_json_writer *line, const char *key, const nf_notes *notes, bool whole)
{
    nf_write_list(line, key, NF_ONE_LINE);
    NF_EACH (const nf_note, note, *notes) {
        nf_write_list(line, NULL, NF_ONE_LINE);
        nf_write_integer(line, NULL, note->lane);
        write_moment(line, note->start);
        if (whole) {
            write_moment(line, note->end);
            nf_write_integer(line, NULL, note->type);
            nf_write_integer(line, NULL, note->group);
            nf_write_integer(line, NULL, note->source);
        }
        nf_write_close(line);
    }
    nf_write_close(line);
}

static void write_named_moment(nf_json_writer *line, const char *key, nf_moment moment)
{
    nf_write_list(line, key, NF_ONE_LINE);
    write_moment(line, moment);
    nf_write_close(line);
}

static void write_changes(nf_json_writer *line, const nf_beat_values *changes)
{
    nf_write_list(line, NULL, NF_ONE_LINE);
    NF_EACH (const nf_beat_value, change, *changes) {
        nf_write_exact(line, NULL, change->beat);
        nf_write_exact(line, NULL, change->value);
    }
    nf_write_close(line);
}

static void write_timing(nf_json_writer *line, const nf_timing *timing)
{
    nf_write_list(line, "timing", NF_ONE_LINE);
    write_changes(line, &timing->bpms);
    write_changes(line, &timing->stops);
    write_changes(line, &timing->delays);
    write_changes(line, &timing->warps);
    write_changes(line, &timing->meters);
    nf_write_close(line);
}

static void write_values(nf_json_writer *line, const nf_edit *edit)
{
    write_named_moment(line, "at", edit->at);
    nf_write_exact(line, "value", edit->value);
    if (edit->kind == NF_EDIT_TIMING) {
        write_timing(line, &edit->timing);
    } else if (edit->kind >= NF_EDIT_SCROLL_PASSAGE) {
        write_named_moment(line, "until", edit->until);
    }
    if (edit->kind == NF_EDIT_RAMP) {
        nf_write_exact(line, "end", edit->end_value);
        nf_write_integer(line, "snap", edit->snap);
    }
}

void nf_journal_add_edit(nf_text *out, const nf_edit *edit)
{
    nf_json_writer line = {0};
    nf_write_object(&line, NULL, NF_ONE_LINE);
    nf_write_text(&line, "edit", nf_edit_kind_names[edit->kind]);
    nf_write_integer(&line, "chart", edit->chart);
    if (edit->kind == NF_EDIT_NOTES) {
        write_notes(&line, "removed", &edit->removed, false);
        write_notes(&line, "added", &edit->added, true);
    } else if (edit->kind == NF_EDIT_TEXT) {
        nf_write_integer(&line, "field", edit->field);
        nf_write_text(&line, "text", edit->text);
    } else if (edit->kind < NF_EDIT_NEW_CHART) {
        write_values(&line, edit);
    }
    add_line(out, &line);
}

void nf_journal_add_save(nf_text *out, uint64_t disk_hash)
{
    nf_json_writer line = {0};
    nf_write_object(&line, NULL, NF_ONE_LINE);
    nf_write_digits(&line, "saved", disk_hash);
    add_line(out, &line);
}

// ---- Reading

// Takes a number off the front of a list. One that is null or is not there is `otherwise`.
static double next_number(nf_json *json, const cJSON **next, double low, double high,
                          double otherwise)
{
    if (*next && !cJSON_IsNull(*next)) {
        nf_json_number(json, *next, low, high, &otherwise);
    }
    *next = *next ? (*next)->next : NULL;
    return otherwise;
}

static nf_moment next_moment(nf_json *json, const cJSON **next)
{
    const int64_t us = (int64_t)next_number(json, next, -1e18, 1e18, 0);
    return (nf_moment){us, next_number(json, next, -NF_MAX_BEAT, NF_MAX_BEAT, NAN)};
}

static nf_notes read_notes(nf_json *json, const cJSON *list)
{
    nf_notes notes = {0};
    for (const cJSON *entry = nf_json_first(json, list); entry; entry = entry->next) {
        const cJSON *next = entry->child;
        nf_note note = {.lane = (uint8_t)next_number(json, &next, 0, NF_MAX_KEYS - 1, 0)};
        note.start = next_moment(json, &next);
        note.end = next_moment(json, &next);
        note.type = (uint8_t)next_number(json, &next, NF_TAP, NF_LIFT, NF_TAP);
        note.group = (uint16_t)next_number(json, &next, 0, UINT16_MAX, 0);
        note.source = (uint32_t)next_number(json, &next, 0, UINT32_MAX, 0);
        NF_PUSH(notes, note);
    }
    return notes;
}

static nf_moment read_moment(nf_json *json, const cJSON *list)
{
    const cJSON *next = list ? list->child : NULL;
    return next_moment(json, &next);
}

static nf_timing read_timing(nf_json *json, const cJSON *lists)
{
    nf_timing timing = {0};
    nf_beat_values *const order[] = {&timing.bpms, &timing.stops, &timing.delays, &timing.warps,
                                     &timing.meters};
    const cJSON *list = nf_json_first(json, lists);
    for (size_t i = 0; list && i < NF_COUNT(order); i++, list = list->next) {
        for (const cJSON *next = list->child; next;) {
            const double beat = next_number(json, &next, -NF_MAX_BEAT, NF_MAX_BEAT, 0);
            const double value = next_number(json, &next, 0, NF_MAX_BPM, 0);
            NF_PUSH(*order[i], (nf_beat_value){beat, value});
        }
    }
    return timing;
}

static bool read_hash(nf_json *json, const cJSON *node, uint64_t *out)
{
    const char *digits;
    return nf_json_text(json, node, &digits) && nf_parse_seed(digits, out);
}

static bool replay_line(nf_json *json, nf_recovery *out)
{
    enum {
        SAVED,
        EDIT,
        CHART,
        REMOVED,
        ADDED,
        FIELD,
        TEXT,
        AT,
        VALUE,
        UNTIL,
        END,
        SNAP,
        TIMING,
        KEYS
    };
    static const char *const keys[] = {"saved", "edit", "chart",  "removed", "added",
                                       "field", "text", "at",     "value",   "until",
                                       "end",   "snap", "timing", NULL};
    const cJSON *members[KEYS];
    int kind;
    int field = 0;
    if (!nf_json_members(json, json->root, keys, members)) {
        return false;
    }
    if (read_hash(json, members[SAVED], &out->disk_hash)) {
        out->saved_version = nf_edit_buffer_version(&out->buffer);
        out->unsaved_edits = 0;
        return true;
    }
    if (!nf_json_word(json, members[EDIT], nf_edit_kind_names, &kind)) {
        return false;
    }
    nf_edit edit = {kind, 0, read_notes(json, members[REMOVED]), read_notes(json, members[ADDED]),
                    .text = ""};
    nf_json_integer(json, members[CHART], 0, INT32_MAX, &edit.chart);
    nf_json_integer(json, members[FIELD], 0, NF_CHART_FIELDS - 1, &field);
    nf_json_text(json, members[TEXT], &edit.text);
    edit.field = field;
    edit.at = read_moment(json, members[AT]);
    edit.until = read_moment(json, members[UNTIL]);
    edit.timing = read_timing(json, members[TIMING]);
    nf_json_integer(json, members[SNAP], 1, INT32_MAX, &edit.snap);
    edit.end_value = next_number(json, &members[END], -1e15, 1e15, NAN);
    edit.value = next_number(json, &members[VALUE], -1e15, 1e15, NAN);
    const bool ok = json->source.errors == 0 && !nf_edit_buffer_apply(&out->buffer, &edit);
    out->unsaved_edits += ok;
    free(edit.removed.items);
    free(edit.added.items);
    nf_timing_free(&edit.timing);
    return ok;
}

// The whole line that starts at `at`, with its newline; or nothing. The caller frees it.
static nf_text line_at(const nf_text *bytes, size_t at)
{
    const char *end = at < bytes->count ? memchr(bytes->items + at, '\n', bytes->count - at) : NULL;
    nf_text line = {0};
    nf_text_add_bytes(&line, end ? bytes->items + at : "",
                      end ? (size_t)(end - bytes->items) + 1 - at : 0);
    return line;
}

// `bytes_after` is the length of the rest of the journal. The path is borrowed from `json`.
static bool read_header(nf_json *json, size_t bytes_after, header *out)
{
    enum { FORMAT, PATH, DISK, BYTES, UNSAVED, KEYS };
    static const char *const keys[] = {"format", "path", "disk", "bytes", "unsaved", NULL};
    const cJSON *members[KEYS];
    int size;
    if (!json->root || !nf_json_version(json, json->root, NF_JOURNAL_FORMAT) ||
        !nf_json_members(json, json->root, keys, members)) {
        return false;
    }
    if (!nf_json_text(json, members[PATH], &out->path) ||
        !read_hash(json, members[DISK], &out->disk_hash) ||
        !nf_json_integer(json, members[BYTES], 0, INT32_MAX, &size) ||
        (size_t)size >= bytes_after) {
        nf_json_error(json, json->root, "this is not the beginning of a journal");
        return false;
    }
    int unsaved_edits = 0; // Version 1 had none.
    nf_json_integer(json, members[UNSAVED], 0, INT32_MAX, &unsaved_edits);
    out->format = 1;
    nf_json_integer(json, members[FORMAT], 1, NF_JOURNAL_FORMAT, &out->format);
    out->base_bytes = (size_t)size;
    out->unsaved_edits = (size_t)unsaved_edits;
    return true;
}

static bool read_beginning(nf_json *json, const nf_text *bytes, nf_recovery *out)
{
    header h;
    if (!read_header(json, bytes->count - out->whole_bytes, &h)) {
        return false;
    }
    out->format = h.format;
    out->disk_hash = h.disk_hash;
    out->unsaved_edits = h.unsaved_edits;
    out->saved_version = h.unsaved_edits > 0 ? UINT64_MAX : 0;
    nf_text base = {0};
    nf_text_add_bytes(&base, bytes->items + out->whole_bytes, h.base_bytes);
    out->path = nf_string_copy(h.path);
    out->whole_bytes += h.base_bytes + 1;
    const nf_read_result result = nf_json_chart_read(
        &(nf_import){.name = h.path, .bytes = &base, .problems = NULL}, &out->buffer.song);
    free(base.items);
    return result == NF_READ_OK ||
           nf_json_error(json, json->root, "the chart in this journal is damaged");
}

static bool replay_next(const char *name, const nf_text *line, nf_recovery *out)
{
    nf_json json = nf_json_open(name, line, NULL);
    const bool ok = json.root && replay_line(&json, out);
    nf_json_close(&json);
    return ok;
}

bool nf_journal_replay(const char *name, const nf_text *bytes, nf_recovery *out,
                       nf_problems *problems)
{
    nf_text line = line_at(bytes, 0);
    *out = (nf_recovery){.whole_bytes = line.count};
    nf_json json = nf_json_open(name, &line, problems);
    const bool ok = read_beginning(&json, bytes, out);
    nf_json_close(&json);
    for (bool more = ok; more; out->whole_bytes += more ? line.count : 0) {
        free(line.items);
        line = line_at(bytes, out->whole_bytes);
        more = line.count > 0 && replay_next(name, &line, out);
    }
    if (ok && line.count > 0) {
        nf_warn(problems, name,
                "the journal is damaged at byte %zu; the edits before that are whole",
                out->whole_bytes);
    }
    free(line.items);
    return ok;
}

void nf_recovery_free(nf_recovery *recovery)
{
    nf_edit_buffer_free(&recovery->buffer);
    free(recovery->path);
    *recovery = (nf_recovery){0};
}

// ---- Moving

char *nf_journal_read_path(const nf_text *bytes)
{
    nf_text line = line_at(bytes, 0);
    nf_json json = nf_json_open("", &line, NULL);
    header h;
    char *path = read_header(&json, bytes->count - line.count, &h) ? nf_string_copy(h.path) : NULL;
    nf_json_close(&json);
    free(line.items);
    return path;
}

nf_text nf_journal_with_path(const nf_text *bytes, const char *path)
{
    nf_text line = line_at(bytes, 0);
    nf_json json = nf_json_open("", &line, NULL);
    nf_text out = {0};
    header h;
    if (read_header(&json, bytes->count - line.count, &h)) {
        h.path = path;
        add_header(&out, h);
        nf_text_add_bytes(&out, bytes->items + line.count, bytes->count - line.count);
    }
    nf_json_close(&json);
    free(line.items);
    return out;
}

bool nf_journal_has_same_base(const nf_text *bytes, const nf_text *fresh)
{
    const char *rest = strchr(bytes->items, '\n');
    const char *base = strchr(fresh->items, '\n');
    return rest && base && strncmp(rest, base, strlen(base)) == 0;
}
