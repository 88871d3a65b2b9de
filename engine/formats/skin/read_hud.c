// Reads what a skin says of the HUD: where its pieces go, its number fonts and its life bar.
#include "formats/skin/reader.h"

static void read_placement(nf_skin_reader *in, const cJSON *node, nf_placement *out)
{
    enum { X, Y, DOWN, SIDE, AT_EDGE, SHOW, MEMBERS };
    static const char *const names[] = {"x", "y", "down", "side", "at_edge", "show", NULL};
    static const char *const sides[] = {"left", "right", NULL};
    const cJSON *members[MEMBERS];
    int side;
    bool shown;
    if (nf_json_members(&in->json, node, names, members)) {
        nf_skin_read_float(in, members[X], -2000, 2000, &out->x);
        nf_skin_read_float(in, members[Y], -2000, 2000, &out->y);
        nf_skin_read_float(in, members[DOWN], 1, 100, &out->down_percent);
        out->side = nf_json_word(&in->json, members[SIDE], sides, &side)
                        ? (nf_side)(NF_LEFT_SIDE + side)
                        : out->side;
        nf_json_bool(&in->json, members[AT_EDGE], &out->is_at_edge);
        out->is_hidden = nf_json_bool(&in->json, members[SHOW], &shown) ? !shown : out->is_hidden;
    }
}

void nf_skin_read_layout(nf_skin_reader *in, const cJSON *node, nf_placement *layout)
{
    const cJSON *members[NF_HUD_ELEMENTS];
    const bool given = nf_json_members(&in->json, node, nf_hud_element_names, members);
    for (int element = 0; given && element < NF_HUD_ELEMENTS; element++) {
        read_placement(in, members[element], &layout[element]);
    }
}

static void read_font(nf_skin_reader *in, const cJSON *node, nf_number_font *font)
{
    enum { DIGITS = 10, OVERLAP = NF_COUNT(font->glyphs), SCALE, MEMBERS };
    static const char *const names[] = {"0", "1", "2", "3", "4",       "5",     "6", "7",
                                        "8", "9", ".", "%", "overlap", "scale", NULL};
    const cJSON *members[MEMBERS];
    if (!nf_json_members(&in->json, node, names, members)) {
        return;
    }
    for (int i = 0; i < OVERLAP; i++) {
        font->glyphs[i] = (nf_sprite){.scale = 1, .beats = 1};
        if (i >= DIGITS || nf_json_require(&in->json, node, members[i], names[i])) {
            nf_skin_read_sprite(in, members[i], node, &font->glyphs[i]);
        }
    }
    nf_skin_read_float(in, members[OVERLAP], -100, 100, &font->overlap);
}

void nf_skin_read_fonts(nf_skin_reader *in, const cJSON *node)
{
    static const char *const names[] = {"combo", "score", NULL};
    const cJSON *members[NF_FONT_USES];
    const bool given = nf_json_members(&in->json, node, names, members);
    for (int use = 0; given && use < NF_FONT_USES; use++) {
        read_font(in, members[use], &in->spec->fonts[use]);
    }
}

void nf_skin_read_life_bar(nf_skin_reader *in, const cJSON *node)
{
    enum { BACK, FILL, FILL_X, FILL_Y, MEMBERS };
    static const char *const names[] = {"back", "fill", "fill_x", "fill_y", NULL};
    nf_life_bar_spec *bar = &in->spec->life_bar;
    const cJSON *members[MEMBERS];
    if (nf_json_members(&in->json, node, names, members) &&
        nf_json_require(&in->json, node, members[FILL], names[FILL])) {
        bar->back = bar->fill = (nf_sprite){.scale = 1, .beats = 1};
        nf_skin_read_sprite(in, members[BACK], NULL, &bar->back);
        nf_skin_read_sprite(in, members[FILL], NULL, &bar->fill);
        nf_skin_read_float(in, members[FILL_X], -2000, 2000, &bar->fill_x);
        nf_skin_read_float(in, members[FILL_Y], -2000, 2000, &bar->fill_y);
    }
}
