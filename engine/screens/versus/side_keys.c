#include "screens/versus/side_keys.h"

// No key is in both halves, so the defaults never clash, whatever the two charts are. Up to five
// lanes lie on the home row, and up to ten zigzag along the two lower rows, as on an arcade
// controller. More than that start on the two upper rows.
static const struct half {
    const char *home, *lower, *upper;
} halves[NF_SIDES] = {{"ASDFG", "AZSXDCFVGB", "1Q2W3E4R5"}, {"JKL;'", "HNJMK,L.;/", "7U8I9O0P-"}};

static char default_key(int side, const nf_key_layout *layout, int column)
{
    enum { HOME_KEYS = 5, LOWER_KEYS = 10 };
    const struct half *half = &halves[side];
    const int lanes = layout->lanes;
    if (lanes <= HOME_KEYS) {
        return half->home[column + side * (HOME_KEYS - lanes)];
    }
    if (lanes <= LOWER_KEYS) {
        return half->lower[column + !(lanes == LOWER_KEYS || layout->scratch_lanes & 1)];
    }
    const int upper = lanes / 2;
    return *(column < upper ? half->upper + column : half->lower + 1 + column - upper);
}

static int layout_of(const nf_versus *versus, int side)
{
    const nf_versus_chart *chart = nf_versus_chart_of(versus, side);
    return nf_settings_key_layout(&versus->sides[side].settings, chart->keys, chart->scratch_lanes);
}

static nf_long_text preference_name(const nf_versus *versus, int side)
{
    const uint16_t pad = versus->sides[side].pad;
    char pad_name[16];
    snprintf(pad_name, sizeof pad_name, "pad %04X", pad);
    nf_long_text name;
    snprintf(name.text, sizeof name.text, "side-by-side/%s/keys/%s",
             pad ? pad_name : nf_side_name(side),
             nf_key_layout_describe(layout_of(versus, side))->name);
    return name;
}

// A pad starts with whatever the owner has bound on it.
static nf_lane_keys default_keys(const nf_versus *versus, int side, int layout)
{
    const nf_key_layout *lanes = nf_key_layout_describe(layout);
    const nf_lane_keys *owners = &nf_app_settings(versus->app)->keys[layout];
    const uint16_t pad = versus->sides[side].pad;
    nf_lane_keys keys = {0};
    for (int column = 0; column < lanes->lanes; column++) {
        if (!pad) {
            keys.names[0][column].text[0] = default_key(side, lanes, column);
        }
        for (int binding = 0, kept = 0; pad && binding < NF_BINDINGS; binding++) {
            if (nf_control_pad(nf_control_named(owners->names[binding][column].text)) == pad) {
                keys.names[kept++][column] = owners->names[binding][column];
            }
        }
    }
    return keys;
}

// A name on each line.
static nf_lane_keys parse_keys(const char *text)
{
    nf_lane_keys keys = {0};
    for (int column = 0; column < NF_MAX_KEYS && *text; column++) {
        const size_t length = strcspn(text, "\n");
        snprintf(keys.names[0][column].text, sizeof keys.names[0][column].text, "%.*s", (int)length,
                 text);
        text += length + (text[length] != '\0');
    }
    return keys;
}

void nf_side_keys_load(nf_versus *versus, int side)
{
    nf_versus_side *own = &versus->sides[side];
    const nf_versus_chart *chart = nf_versus_chart_of(versus, side);
    const int layout = layout_of(versus, side);
    const char *stored =
        nf_preferences_value(versus->preferences, preference_name(versus, side).text);
    own->settings.keys[layout] = *stored ? parse_keys(stored) : default_keys(versus, side, layout);
    own->keymap = nf_keymap_from_settings(
        &own->settings, &(nf_chart){.keys = chart->keys, .scratch_lanes = chart->scratch_lanes});
    if (!nf_versus_is_live(own)) {
        own->keymap = (nf_keymap){.lanes = chart->keys, .scratch_lanes = chart->scratch_lanes};
    }
}

void nf_side_keys_store(nf_versus *versus, int side, const nf_control *controls)
{
    nf_text text = {0};
    nf_text_add(&text, "");
    for (int column = 0; controls && column < nf_versus_chart_of(versus, side)->keys; column++) {
        nf_text_printf(&text, "%s\n", nf_control_name(controls[column]).text);
    }
    nf_preferences_set_value(versus->preferences, preference_name(versus, side).text, text.items);
    free(text.items);
}

nf_control nf_side_key_in_column(const nf_versus_side *side, int column)
{
    const nf_keymap *keymap = &side->keymap;
    const int shift = nf_settings_lane_shift(&side->settings, keymap->lanes, keymap->scratch_lanes);
    return keymap->controls[0][nf_lane_column(column, keymap->lanes, -shift)];
}

// A keymap lets any pad play, so the pad is checked first.
int nf_side_lane(const nf_versus_side *side, const nf_event *event)
{
    const bool is_own = nf_versus_is_live(side) && nf_control_pad(event->control) == side->pad;
    return is_own ? nf_keymap_lane(&side->keymap, event) : -1;
}

nf_long_text nf_side_clash(const nf_versus *versus, int side, nf_control control)
{
    const nf_versus_side *other = &versus->sides[!side];
    const uint16_t pad = nf_control_pad(control);
    nf_long_text cause = {""};
    if (pad && pad == other->pad && nf_versus_is_live(other)) {
        snprintf(cause.text, sizeof cause.text,
                 "The %s side plays on pad %04X already. Each side needs its own.",
                 nf_side_name(!side), pad);
    } else if (!pad && nf_side_lane(other, &(nf_event){.control = control}) >= 0) {
        snprintf(cause.text, sizeof cause.text,
                 "%s plays a lane on the %s side already. Each side needs its own keys.",
                 nf_control_label(control).text, nf_side_name(!side));
    }
    return cause;
}
