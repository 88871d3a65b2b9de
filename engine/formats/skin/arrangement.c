#include "formats/skin/arrangement.h"

#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"

enum { FORMAT = 1, DECIMALS = 2 };

const char *const nf_hud_element_names[] = {
    "lanes", "judge_line", "combo",     "grade", "timing", "error_bar", "key_names",
    "song",  "score",      "pacemaker", "life",  "dancer", NULL};

bool nf_adjustment_equal(nf_adjustment a, nf_adjustment b)
{
    return a.x == b.x && a.y == b.y && a.growth_percent == b.growth_percent &&
           a.visibility == b.visibility;
}

bool nf_arrangement_equal(const nf_arrangement *a, const nf_arrangement *b)
{
    for (int i = 0; i < NF_HUD_ELEMENTS; i++) {
        if (!nf_adjustment_equal(a->pieces[i], b->pieces[i])) {
            return false;
        }
    }
    return true;
}

static nf_adjustment read_adjustment(nf_json *json, const cJSON *node)
{
    enum { X, Y, SIZE, SHOW, MEMBERS };
    static const char *const names[] = {"x", "y", "size_percent", "show", NULL};
    const cJSON *members[MEMBERS];
    double x = 0;
    double y = 0;
    int percent = 100;
    bool shown;
    nf_visibility visibility = NF_AS_IN_SKIN;
    if (nf_json_members(json, node, names, members)) {
        nf_json_number(json, members[X], -NF_MAX_PIECE_OFFSET, NF_MAX_PIECE_OFFSET, &x);
        nf_json_number(json, members[Y], -NF_MAX_PIECE_OFFSET, NF_MAX_PIECE_OFFSET, &y);
        nf_json_integer(json, members[SIZE], NF_MIN_PIECE_PERCENT, NF_MAX_PIECE_PERCENT, &percent);
        if (nf_json_bool(json, members[SHOW], &shown)) {
            visibility = shown ? NF_SHOWN : NF_HIDDEN;
        }
    }
    return (nf_adjustment){(float)x, (float)y, percent - 100, visibility};
}

bool nf_arrangement_read(const char *name, const nf_text *bytes, nf_arrangement *out,
                         nf_problems *problems)
{
    enum { VERSION, PIECES, MEMBERS };
    static const char *const names[] = {"format", "pieces", NULL};
    nf_json json = nf_json_open(name, bytes, problems);
    const cJSON *members[MEMBERS];
    const cJSON *pieces[NF_HUD_ELEMENTS];
    nf_arrangement read = {0};
    if (json.root && nf_json_version(&json, json.root, FORMAT) &&
        nf_json_members(&json, json.root, names, members) &&
        nf_json_members(&json, members[PIECES], nf_hud_element_names, pieces)) {
        for (int i = 0; i < NF_HUD_ELEMENTS; i++) {
            read.pieces[i] = read_adjustment(&json, pieces[i]);
        }
    }
    const bool ok = nf_json_close(&json);
    *out = ok ? read : (nf_arrangement){0};
    return ok;
}

static void write_adjustment(nf_json_writer *out, const char *key, nf_adjustment adjustment)
{
    nf_write_object(out, key, NF_ONE_LINE);
    nf_write_number(out, "x", adjustment.x, DECIMALS);
    nf_write_number(out, "y", adjustment.y, DECIMALS);
    nf_write_integer(out, "size_percent", 100 + adjustment.growth_percent);
    if (adjustment.visibility != NF_AS_IN_SKIN) {
        nf_write_bool(out, "show", adjustment.visibility == NF_SHOWN);
    }
    nf_write_close(out);
}

nf_text nf_arrangement_write(const nf_arrangement *arrangement)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "format", FORMAT);
    nf_write_object(&out, "pieces", NF_LINE_EACH);
    for (int i = 0; i < NF_HUD_ELEMENTS; i++) {
        if (!nf_adjustment_equal(arrangement->pieces[i], (nf_adjustment){0})) {
            write_adjustment(&out, nf_hud_element_names[i], arrangement->pieces[i]);
        }
    }
    nf_write_close(&out);
    nf_write_close(&out);
    return out.text;
}
