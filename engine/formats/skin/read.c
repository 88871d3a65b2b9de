#include "formats/skin/reader.h"

#include "base/number.h"
#include "base/utf8.h"

#include <stdio.h>

// A variant's keys come first, so that the same list serves under "keys" when it is cut short.
enum {
    COLORS = NF_PARTS,
    LANE_COLORS,
    SNAP_COLORS,
    TURNS,
    ROUND,
    LAYOUT,
    STAGE,
    VARIANT_KEYS,
    FORMAT = VARIANT_KEYS,
    NAME,
    AUTHOR,
    BY_KEYS,
    GRADES,
    DANCER,
    FONTS,
    LIFE_BAR,
    KEYS
};
static const char *const keys[] = {
    "tap",        "hold_head", "hold_body", "hold_tail",   "roll_head",     "roll_body",
    "roll_tail",  "mine",      "lift",      "receptor",    "receptor_down", "hit",
    "hold_light", "key_light", "colors",    "lane_colors", "snap_colors",   "turns",
    "round",      "layout",    "stage",     "format",      "name",          "author",
    "keys",       "grades",    "dancer",    "fonts",       "life_bar",      NULL};

const cJSON *nf_skin_entries(nf_json *json, const cJSON *list, int max, int *count)
{
    if (!nf_json_list(json, list)) {
        return NULL;
    }
    const int size = cJSON_GetArraySize(list);
    if (size < 1 || size > max) {
        nf_json_error(json, list, "this list needs 1 to %d entries, not %d", max, size);
        return NULL;
    }
    *count = size;
    return list->child;
}

static void read_part(nf_skin_reader *in, const cJSON *node, nf_part part, nf_skin_variant *variant)
{
    const bool is_list = cJSON_IsArray(node);
    const bool is_head = part == NF_PART_TAP || part == NF_PART_HOLD_HEAD ||
                         part == NF_PART_ROLL_HEAD || part == NF_PART_MINE || part == NF_PART_LIFT;
    nf_sprite *sprite = variant->parts[part].items;
    variant->parts[part].count = 1;
    for (const cJSON *entry =
             is_list ? nf_skin_entries(&in->json, node, NF_MAX_KEYS, &variant->parts[part].count)
                     : node;
         entry; entry = is_list ? entry->next : NULL, sprite++) {
        *sprite = (nf_sprite){
            .width = 1, .beats = part != NF_PART_HIT, .seconds = part == NF_PART_HIT ? 0.22 : 0};
        nf_skin_read_sprite(in, cJSON_IsNull(entry) ? NULL : entry, NULL, sprite);
        if (is_head && sprite->y != 0) {
            nf_json_error(&in->json, entry,
                          "a note is centred on its time, so it cannot have a \"y\"");
        }
    }
}

static void read_colors(nf_json *json, const cJSON *list, int max, uint32_t *out, int *count)
{
    for (const cJSON *entry = nf_skin_entries(json, list, max, count); entry;
         entry = entry->next, out++) {
        const char *text;
        if (nf_json_text(json, entry, &text) && !nf_parse_color(text, out)) {
            nf_json_error(json, entry, "a colour is six hex digits, such as \"#4FD6FF\"");
        }
    }
}

// Release 1.0.0 did not know this key, so a skin may use it in a way of its own.
static const cJSON *if_object(nf_json *json, const cJSON *member)
{
    if (member && !cJSON_IsObject(member)) {
        nf_json_warn(json, member, "\"%s\" is ignored; it must be an object in { }",
                     member->string);
        return NULL;
    }
    return member;
}

static void read_variant(nf_skin_reader *in, const cJSON *const *members, nf_skin_variant *variant)
{
    static const char *const colorings[] = {"lane", "snap", NULL};
    nf_json *json = &in->json;
    int coloring;
    for (nf_part part = 0; part < NF_PARTS; part++) {
        if (members[part]) {
            read_part(in, members[part], part, variant);
        }
    }
    variant->colors_by_snap = nf_json_word(json, members[COLORS], colorings, &coloring)
                                  ? coloring
                                  : variant->colors_by_snap;
    read_colors(json, members[LANE_COLORS], NF_MAX_KEYS, variant->lane_colors,
                &variant->lane_color_count);
    read_colors(json, members[SNAP_COLORS], NF_SNAP_COLORS, variant->snap_colors,
                &variant->snap_color_count);
    float *turn = variant->turns;
    for (const cJSON *entry =
             nf_skin_entries(json, members[TURNS], NF_MAX_KEYS, &variant->turn_count);
         entry; entry = entry->next) {
        nf_skin_read_float(in, entry, -360, 360, turn++);
    }
    nf_json_bool(json, members[ROUND], &variant->is_round);
    nf_skin_read_layout(in, members[LAYOUT], variant->layout);
    nf_skin_read_stage(in, if_object(json, members[STAGE]), &variant->stage);
}

static void read_variants_by_keys(nf_skin_reader *in, const cJSON *node)
{
    static const char *const counts[] = {"1",  "2",  "3",  "4",  "5",  "6",  "7",  "8",  "9", "10",
                                         "11", "12", "13", "14", "15", "16", "17", "18", NULL};
    const char *variant_keys[VARIANT_KEYS + 1] = {0};
    const cJSON *variants[NF_MAX_KEYS] = {0};
    const cJSON *members[VARIANT_KEYS];
    memcpy(variant_keys, keys, VARIANT_KEYS * sizeof *keys);
    nf_json_members(&in->json, node, counts, variants);
    for (int lanes = 1; lanes <= NF_MAX_KEYS; lanes++) {
        in->spec->variants[lanes] = in->spec->variants[0];
        if (nf_json_members(&in->json, variants[lanes - 1], variant_keys, members)) {
            read_variant(in, members, &in->spec->variants[lanes]);
        }
    }
}

static void copy_name(char *out, size_t size, const char *name)
{
    snprintf(out, size, "%.*s", (int)nf_utf8_fit(name, size - 1), name);
}

static void check_spelling(nf_json *json, const cJSON *grade)
{
    static const char *const usual[] = {"marvelous", "fantastic", "perfect", "excellent", "great",
                                        "good",      "decent",    "okay",    "ok",        "meh",
                                        "bad",       "miss",      NULL};
    const char *meant = nf_word_index(grade->string, usual) < 0 && strlen(grade->string) > 2
                            ? nf_nearest_word(grade->string, usual)
                            : NULL;
    if (meant) {
        nf_json_warn(json, grade, "no built-in ruleset has a grade \"%s\"; did you mean \"%s\"?",
                     grade->string, meant);
    }
}

// Rulesets name their own grades, so any key will do.
static void read_grades(nf_skin_reader *in, const cJSON *node)
{
    nf_skin_spec *spec = in->spec;
    if (node && (!cJSON_IsObject(node) || cJSON_GetArraySize(node) > NF_MAX_GRADE_SPRITES)) {
        nf_json_expected(&in->json, node, "an object of up to 32 sprites, named for their grades");
        return;
    }
    spec->grade_count = node ? 0 : spec->grade_count;
    for (const cJSON *entry = node ? node->child : NULL; entry;
         entry = entry->next, spec->grade_count++) {
        nf_sprite *sprite = &spec->grades[spec->grade_count].sprite;
        *sprite = (nf_sprite){.scale = 1, .seconds = 0.3};
        copy_name(spec->grades[spec->grade_count].name, sizeof spec->grades[0].name, entry->string);
        check_spelling(&in->json, entry);
        nf_skin_read_sprite(in, entry, NULL, sprite);
    }
}

static void read_dancer(nf_skin_reader *in, const cJSON *node)
{
    enum { FACES = NF_DANCER_MOVES, MEMBERS = FACES + 4 };
    static const char *const names[] = {"idle",  "cheer", "stumble", "faces",
                                        "image", "cell",  "scale",   NULL};
    static const char *const directions[] = {"right", "left", NULL};
    const cJSON *members[MEMBERS];
    int direction = 0;
    const nf_placement place = in->spec->variants[0].layout[NF_HUD_DANCER];
    const bool is_placed = place.x != 0 || place.y != 0 || place.side != NF_USUAL_SIDE;
    in->spec->asks_for_dancer = node ? !cJSON_IsFalse(node) : is_placed;
    if (cJSON_IsBool(node) || !nf_json_members(&in->json, node, names, members)) {
        return;
    }
    if (!members[NF_DANCER_IDLE]) {
        nf_json_error(&in->json, node,
                      "a dancer needs \"idle\"; for the usual one, write \"dancer\": true");
    }
    nf_json_word(&in->json, members[FACES], directions, &direction);
    in->spec->dancer_faces_left = direction;
    for (nf_dancer_move move = 0; move < NF_DANCER_MOVES; move++) {
        in->spec->dancer[move] = (nf_sprite){.scale = 1,
                                             .beats = move == NF_DANCER_IDLE ? 2 : 0,
                                             .seconds = move == NF_DANCER_IDLE ? 0 : 0.8};
        nf_skin_read_sprite(in, members[move], node, &in->spec->dancer[move]);
    }
}

bool nf_skin_read(const nf_skin_import *import, nf_skin_spec *spec)
{
    nf_skin_reader in = {nf_json_open(import->name, import->bytes, import->problems), import, spec};
    const cJSON *members[KEYS];
    const char *name = "";
    const char *author = "";
    if (in.json.root && nf_json_version(&in.json, in.json.root, NF_SKIN_FORMAT) &&
        nf_json_members(&in.json, in.json.root, keys, members)) {
        nf_json_text(&in.json, members[NAME], &name);
        nf_json_text(&in.json, members[AUTHOR], &author);
        copy_name(spec->name, sizeof spec->name, name);
        copy_name(spec->author, sizeof spec->author, author);
        read_variant(&in, members, &spec->variants[0]);
        read_variants_by_keys(&in, members[BY_KEYS]);
        read_grades(&in, members[GRADES]);
        read_dancer(&in, members[DANCER]);
        nf_skin_read_fonts(&in, if_object(&in.json, members[FONTS]));
        nf_skin_read_life_bar(&in, if_object(&in.json, members[LIFE_BAR]));
    }
    return nf_json_close(&in.json);
}
