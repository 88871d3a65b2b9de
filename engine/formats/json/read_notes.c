// The JSON chart loader: the "notes" list, of single notes and blocks of rows.
#include "formats/json/reader.h"

#include "base/utf8.h"

enum { BEAT, TIME, LANE, TYPE, LENGTH, END, GROUP, STEP, ROWS, KEYS };
static const char *const keys[] = {"beat", "time",  "lane", "type", "length",
                                   "end",  "group", "step", "rows", NULL};

// In rows, a `]` is kept as a note of this type until it is paired with its `[` or `{`.
enum { BRACKET_CLOSE = UINT8_MAX };

typedef struct note_reader {
    nf_chart_parser *in;
    nf_notes *out; // The chart's notes, or its fakes.
    nf_notes brackets;
} note_reader;

static void add_note(note_reader *r, nf_note note)
{
    nf_chart_parser *in = r->in;
    if (in->notes++ < NF_MAX_NOTES) {
        NF_PUSH(*r->out, note);
    } else if (!in->over_limit) {
        in->over_limit = true;
        nf_source_error(&in->json.source, note.source,
                        "the file has more notes than the limit of 1,000,000");
    }
}

static void add_long_note(note_reader *r, nf_note note)
{
    if (note.end.us > note.start.us) {
        add_note(r, note);
    } else {
        nf_source_error(&r->in->json.source, note.source, "this %s must end after it starts",
                        nf_note_type_names[note.type]);
    }
}

// ---- Single notes

static bool read_lane(nf_chart_parser *in, const cJSON *node, nf_note *note)
{
    int count = in->chart->keys;
    double lane;
    if (!nf_json_number(&in->json, node, -INFINITY, INFINITY, &lane)) {
        return false;
    }
    if (lane < 0 || lane >= count || lane != floor(lane)) {
        return nf_json_error(&in->json, node,
                             "lane %.12g does not exist; a %d-key chart has lanes 0 to %d", lane,
                             count, count - 1);
    }
    note->lane = (uint8_t)lane;
    return true;
}

static bool read_type(nf_chart_parser *in, const cJSON *entry, const cJSON **members, nf_note *note)
{
    const cJSON *length_node = members[LENGTH] ? members[LENGTH] : members[END];
    int type = length_node ? NF_HOLD : NF_TAP;
    if (members[TYPE] && !nf_json_word(&in->json, members[TYPE], nf_note_type_names, &type)) {
        return false;
    }
    note->type = (uint8_t)type;
    if (members[LENGTH] && members[END]) {
        return nf_json_error(&in->json, entry, "give \"length\" or \"end\", not both");
    }
    if (length_node && !nf_note_is_long(note)) {
        return nf_json_error(&in->json, length_node, "a %s has no length; only holds and rolls do",
                             nf_note_type_names[type]);
    }
    return length_node || !nf_note_is_long(note) ||
           nf_json_error(&in->json, entry, "a %s needs a \"length\"", nf_note_type_names[type]);
}

static bool read_end(nf_chart_parser *in, const cJSON **members, nf_position position,
                     nf_note *note)
{
    double length = 0;
    const cJSON *node = members[LENGTH] ? members[LENGTH] : members[END];
    bool ok = members[LENGTH]
                  ? nf_json_positive(&in->json, node, NF_MAX_BEAT, &length)
                  : nf_json_number(&in->json, node, -NF_MAX_BEAT, NF_MAX_BEAT, &position.value);
    return ok && nf_chart_parser_moment(in, node, position, length, &note->end);
}

// `position` is NULL if it was wrong: the rest is then read only for its mistakes.
static void read_single(note_reader *r, const cJSON *entry, const cJSON **members,
                        const nf_position *position, nf_note note)
{
    nf_chart_parser *in = r->in;
    if (members[STEP]) {
        nf_json_error(&in->json, members[STEP], "\"step\" goes with \"rows\"");
    }
    bool ok = nf_json_require(&in->json, entry, members[LANE], "lane") &&
              read_lane(in, members[LANE], &note);
    ok = read_type(in, entry, members, &note) && ok;
    if (!ok || !position || !nf_chart_parser_moment(in, entry, *position, 0, &note.start)) {
        return;
    }
    note.end = note.start;
    if (!nf_note_is_long(&note)) {
        add_note(r, note);
    } else if (read_end(in, members, *position, &note)) {
        add_long_note(r, note);
    }
}

// ---- Rows

// Our own symbols, the first five in the order of nf_note_type, and then StepMania's for the same.
// Its last is a fake tap, for which we have none.
static const char symbols[] = "x[{*^].";
static const char simfile_symbols[] = "124ml30f";
enum { CELL_END = 5, CELL_EMPTY, CELL_FAKE, CELL_UNKNOWN };

static int cell_of(char c)
{
    const char *ours = strchr(symbols, nf_lower(c));
    const char *theirs = strchr(simfile_symbols, nf_lower(c));
    if (!c || !(ours || theirs)) {
        return CELL_UNKNOWN;
    }
    return (int)(ours ? ours - symbols : theirs - simfile_symbols);
}

static bool check_row(nf_chart_parser *in, const cJSON *row, const char *cells)
{
    size_t good = 0;
    while (cell_of(cells[good]) != CELL_UNKNOWN) {
        good++;
    }
    if (cells[good]) {
        const char *next = cells + good;
        nf_utf8_next(&next);
        return nf_source_error(
            &in->json.source, nf_json_offset(row) + 1 + good,
            "'%.*s' means nothing in a row; use . x [ { ] * ^, or StepMania's 0 1 2 4 3 M L F",
            (int)(next - cells - good), cells + good);
    }
    return good == (size_t)in->chart->keys ||
           nf_json_error(&in->json, row, "this row has %zu lanes, but the chart has %d keys", good,
                         in->chart->keys);
}

static void read_cells(note_reader *r, const char *cells, nf_note note)
{
    for (note.lane = 0; cells[note.lane]; note.lane++) {
        const int cell = cell_of(cells[note.lane]);
        note.source++;
        note.type = cell == CELL_END ? BRACKET_CLOSE : cell == CELL_FAKE ? NF_TAP : (uint8_t)cell;
        if (nf_note_is_long(&note) || cell == CELL_END) {
            NF_PUSH(r->brackets, note);
        } else if (cell == CELL_FAKE) {
            add_note(&(note_reader){.in = r->in, .out = &r->in->chart->fakes}, note);
        } else if (cell != CELL_EMPTY) {
            add_note(r, note);
        }
    }
}

// Messages answer in the symbols that the row was typed in.
static bool is_typed_as_simfile(const nf_source *source, const nf_note *note)
{
    return note->source < source->text.count && nf_is_digit(source->text.items[note->source]);
}

static void read_rows(note_reader *r, const cJSON *entry, const cJSON **members,
                      const nf_position *position, nf_note note)
{
    nf_chart_parser *in = r->in;
    for (int key = LANE; key <= END; key++) {
        if (members[key]) {
            nf_json_error(&in->json, members[key], "\"%s\" does not go with \"rows\"", keys[key]);
        }
    }
    double step = 0;
    if (members[STEP] || cJSON_GetArraySize(members[ROWS]) > 1) {
        bool ok = nf_json_require(&in->json, entry, members[STEP], "step") &&
                  nf_json_positive(&in->json, members[STEP], NF_MAX_BEAT, &step);
        position = ok ? position : NULL;
    }
    size_t index = 0;
    NF_EACH_ENTRY (in, row, members[ROWS]) {
        const char *cells;
        double later = step * (double)index++;
        if (cJSON_IsNumber(row)) {
            nf_json_error(&in->json, row, "put this row in quotes, as in \"0100\"");
        } else if (nf_json_text(&in->json, row, &cells) && check_row(in, row, cells) && position &&
                   nf_chart_parser_moment(in, row, *position, later, &note.start)) {
            note.end = note.start;
            note.source = (uint32_t)nf_json_offset(row);
            read_cells(r, cells, note);
        }
    }
}

static int by_lane_then_time(const void *left, const void *right)
{
    const nf_note *a = left;
    const nf_note *b = right;
    if (a->lane != b->lane || a->start.us != b->start.us) {
        return a->lane != b->lane ? a->lane - b->lane : NF_COMPARE(a->start.us, b->start.us);
    }
    return b->type - a->type; // An end comes before a start at the same time.
}

// Brackets pair up by time, so a hold may start in one block of rows and end in another.
static void pair_brackets(note_reader *r)
{
    NF_SORT(r->brackets, by_lane_then_time);
    nf_source *source = &r->in->json.source;
    for (size_t i = 0; i < r->brackets.count; i++) {
        nf_note *note = &r->brackets.items[i];
        bool closed = i + 1 < r->brackets.count && note[1].lane == note->lane &&
                      note[1].type == BRACKET_CLOSE;
        const char *marks = is_typed_as_simfile(source, note) ? "23" : "[]";
        if (note->type == BRACKET_CLOSE) {
            nf_source_error(source, note->source,
                            "this %c ends nothing; start a hold with %c in lane %d", marks[1],
                            marks[0], note->lane);
        } else if (!closed) {
            nf_source_error(source, note->source,
                            "this %s never ends; put a %c in lane %d of a later row",
                            nf_note_type_names[note->type], marks[1], note->lane);
        } else {
            note->end = r->brackets.items[++i].start;
            add_long_note(r, *note);
        }
    }
}

// The unknown keys of a block of rows are attached to its first note.
static uint32_t source_of_first_note(const cJSON *rows)
{
    for (const cJSON *row = rows->child; cJSON_IsString(row); row = row->next) {
        size_t lane = strspn(row->valuestring, ".]03");
        if (row->valuestring[lane]) {
            return (uint32_t)(nf_json_offset(row) + 1 + lane);
        }
    }
    return (uint32_t)nf_json_offset(rows);
}

// ---- The list

static void read_entry(note_reader *r, const cJSON *entry)
{
    nf_chart_parser *in = r->in;
    const cJSON *members[KEYS];
    if (!nf_json_members(&in->json, entry, keys, members)) {
        return;
    }
    int group = 0;
    nf_json_integer(&in->json, members[GROUP], 0, (int)in->chart->groups.count - 1, &group);
    nf_note note = {.source = (uint32_t)nf_json_offset(entry), .group = (uint16_t)group};
    nf_position position;
    bool placed = nf_chart_parser_position(in, entry, members[BEAT], members[TIME], &position);
    uint32_t source = members[ROWS] ? source_of_first_note(members[ROWS]) : note.source;
    nf_chart_parser_keep_extras(in, entry, keys, (nf_owner){NF_OF_NOTE, source, 0});
    if (members[ROWS]) {
        in->saw_rows = true;
        read_rows(r, entry, members, placed ? &position : NULL, note);
    } else {
        read_single(r, entry, members, placed ? &position : NULL, note);
    }
}

static void report_overlap(nf_source *source, const nf_note *before, const nf_note *note)
{
    const char *name = nf_note_type_names[note->type];
    const char *other = nf_note_type_names[before->type];
    if (!nf_note_is_long(before) || note->start.us < before->end.us) {
        bool listed = nf_problems_have_room(source->problems, NF_ERROR);
        nf_source_error(source, note->source, "this %s overlaps the %s on line %d, in lane %d",
                        name, other, listed ? nf_source_locate(source, before->source).line : 0,
                        note->lane);
    } else if (note->type != NF_LIFT) {
        nf_source_warn(
            source, note->source,
            "this %s is on the very end of a %s, which must be let go early; leave a gap", name,
            other);
    }
}

static void check_overlaps(nf_chart_parser *in)
{
    const nf_note *last[NF_MAX_KEYS] = {0};
    NF_EACH (const nf_note, note, in->chart->notes) {
        const nf_note *before = last[note->lane];
        if (before && note->start.us <= before->end.us) {
            report_overlap(&in->json.source, before, note);
        }
        if (!before || note->end.us >= before->end.us) {
            last[note->lane] = note;
        }
    }
}

static void read_list(nf_chart_parser *in, const cJSON *list, nf_notes *out)
{
    note_reader r = {.in = in, .out = out};
    size_t errors = in->json.source.errors;
    NF_EACH_ENTRY (in, entry, list) {
        read_entry(&r, entry);
    }
    if (in->json.source.errors ==
        errors) { // A row that could not be read may hold the matching bracket.
        pair_brackets(&r);
    }
    free(r.brackets.items);
}

void nf_read_notes(nf_chart_parser *in, const cJSON *notes, const cJSON *fakes)
{
    read_list(in, notes, &in->chart->notes);
    read_list(in, fakes, &in->chart->fakes);
    nf_chart_sort(in->chart);
    check_overlaps(in);
}
