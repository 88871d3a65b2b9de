// Reads a skin's "stage": the sizes and colours of its lanes, and the pictures round them.
#include "formats/skin/reader.h"

enum {
    PICTURES = NF_STAGE_COLORS,
    WIDTHS = PICTURES + NF_STAGE_PICTURES,
    GAPS,
    LINES,
    JUDGE_LINE,
    BAR_LINE_WIDTH,
    ANCHOR,
    RECEPTORS_ON_TOP,
    EFFECTS,
    KEYS
};
static const char *const keys[] = {"lane_color",
                                   "light_color",
                                   "line_color",
                                   "judge_line_color",
                                   "bar_line_color",
                                   "beat_line_color",
                                   "left",
                                   "right",
                                   "under",
                                   "over",
                                   "widths",
                                   "gaps",
                                   "lines",
                                   "judge_line",
                                   "bar_line_width",
                                   "anchor",
                                   "receptors_on_top",
                                   "effects",
                                   NULL};

// One value stands for a list of one.
static const cJSON *first_of(nf_json *json, const cJSON *node, int max, int *count)
{
    if (node && !cJSON_IsArray(node)) {
        *count = 1;
        return node;
    }
    return nf_skin_entries(json, node, max, count);
}

static void read_sizes(nf_skin_reader *in, const cJSON *node, double low, nf_lane_sizes *out)
{
    const cJSON *entry = first_of(&in->json, node, NF_MAX_KEYS + 1, &out->count);
    for (int i = 0; entry && i < out->count; i++, entry = entry->next) {
        nf_skin_read_float(in, entry, low, 720, &out->items[i]);
    }
}

static bool parse_rgba(const char *text, uint32_t *out)
{
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    const uint32_t value = (uint32_t)strtoul(text, NULL, 16);
    *out = digits == 6 ? value << 8 | 0xFF : value;
    return !text[digits] && (digits == 6 || digits == 8);
}

static void read_colors(nf_json *json, const cJSON *node, nf_stage_colors *out)
{
    const cJSON *entry = first_of(json, node, NF_MAX_KEYS, &out->count);
    for (int i = 0; entry && i < out->count; i++, entry = entry->next) {
        const char *text;
        if (nf_json_text(json, entry, &text) && !parse_rgba(text, &out->items[i])) {
            nf_json_error(json, entry,
                          "a colour is six hex digits, or eight with its opacity: \"#4FD6FF80\"");
        }
    }
}

void nf_skin_read_stage(nf_skin_reader *in, const cJSON *node, nf_stage_spec *stage)
{
    static const char *const anchors[] = {"centre", "edge", NULL};
    nf_json *json = &in->json;
    const cJSON *members[KEYS];
    if (!nf_json_members(json, node, keys, members)) {
        return;
    }
    for (int i = 0; i < NF_STAGE_COLORS; i++) {
        read_colors(json, members[i], &stage->colors[i]);
    }
    for (int i = 0; i < NF_STAGE_PICTURES; i++) {
        const cJSON *picture = members[PICTURES + i];
        if (picture) {
            stage->pictures[i] = (nf_sprite){.scale = 1, .beats = 1};
            nf_skin_read_sprite(in, cJSON_IsNull(picture) ? NULL : picture, NULL,
                                &stage->pictures[i]);
        }
    }
    read_sizes(in, members[WIDTHS], 1, &stage->widths);
    read_sizes(in, members[GAPS], 0, &stage->gaps);
    read_sizes(in, members[LINES], 0, &stage->lines);
    nf_skin_read_float(in, members[JUDGE_LINE], 50, 100, &stage->judge_percent);
    nf_skin_read_float(in, members[BAR_LINE_WIDTH], 0.1, 32, &stage->bar_line_width);
    nf_json_bool(json, members[RECEPTORS_ON_TOP], &stage->has_receptors_on_top);
    int anchor;
    if (nf_json_word(json, members[ANCHOR], anchors, &anchor)) {
        stage->has_notes_on_edge = anchor;
    }
    bool has_effects;
    if (nf_json_bool(json, members[EFFECTS], &has_effects)) {
        stage->lacks_effects = !has_effects;
    }
}
