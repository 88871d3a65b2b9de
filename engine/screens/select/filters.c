#include "screens/select/filters.h"

#include "ui/widgets.h"

typedef struct choice {
    const char *name;
    nf_range range;
} choice;

static const struct {
    const char *label;
    choice choices[NF_ORDERS + 1]; // Ending with a NULL name.
} table[NF_FILTERS] = {
    {"Keys", {{.name = "Any"}}},
    {"Rating",
     {{.name = "Any"},
      {"Under 3", {0, 3}},
      {"3 to 6", {3, 6}},
      {"6 to 10", {6, 10}},
      {"10 to 15", {10, 15}},
      {"15 to 20", {15, 20}},
      {"20 and up", {20, 0}}}},
    {"Length",
     {{.name = "Any"},
      {"Under 1:30", {0, 90}},
      {"1:30 to 3:00", {90, 180}},
      {"3:00 to 5:00", {180, 300}},
      {"5:00 and up", {300, 0}}}},
    // The next three are in the order of nf_subset, nf_order and nf_grouping.
    {"Show",
     {{.name = "All songs"},
      {.name = "Favourites"},
      {.name = "Unplayed"},
      {.name = "Uncleared"},
      {.name = "Played"}}},
    {"Sort by",
     {{.name = "Title"},
      {.name = "Artist"},
      {.name = "Rating"},
      {.name = "Length"},
      {.name = "BPM"},
      {.name = "Newest"},
      {.name = "Last played"},
      {.name = "Grade"},
      {.name = "Stream"},
      {.name = "Jumpstream"},
      {.name = "Handstream"},
      {.name = "Jack"},
      {.name = "Chordjack"},
      {.name = "Technical"},
      {.name = "Holds"},
      {.name = "Stamina"}}},
    {"Group by",
     {{.name = "Nothing"},
      {.name = "Pack"},
      {.name = "Rating"},
      {.name = "Pattern"},
      {.name = "Grade"},
      {.name = "Lamp"},
      {.name = "Last played"},
      {.name = "Added"}}},
    {"List", {{.name = "Songs"}, {.name = "Charts"}}},
};

void nf_filters_step(nf_filters *filters, int filter, int direction, const nf_catalog *catalog)
{
    uint32_t offered = 1;
    for (int i = 0; table[filter].choices[i].name; i++) {
        offered |= 1U << i;
    }
    for (size_t i = 0; filter == NF_FILTER_KEYS && i < catalog->charts.count; i++) {
        offered |= 1U << nf_catalog_keys(&catalog->charts.items[i]);
    }
    int *chosen = &filters->choices[filter];
    do {
        *chosen = (*chosen + direction + 32) % 32;
    } while (!(offered >> *chosen & 1));
}

bool nf_filters_clear(nf_filters *filters)
{
    bool any = false;
    for (int filter = 0; filter < NF_FILTER_SORT; filter++) {
        any = any || filters->choices[filter];
        filters->choices[filter] = 0;
    }
    return any;
}

// Each is stored under its label, as the index of its choice.
void nf_filters_save(const nf_filters *filters, nf_preferences *preferences)
{
    for (int filter = 0; filter < NF_FILTERS; filter++) {
        nf_preferences_set_value(preferences, table[filter].label,
                                 nf_format_decimal(filters->choices[filter], 0).text);
    }
}

nf_filters nf_filters_load(const nf_preferences *preferences)
{
    nf_filters filters = {0};
    for (int filter = 0; filter < NF_FILTERS; filter++) {
        const char *noted = nf_preferences_value(preferences, table[filter].label);
        size_t chosen = strtoul(noted, NULL, 10);
        bool exists = filter == NF_FILTER_KEYS ? chosen <= NF_MAX_KEYS
                                               : chosen < NF_COUNT(table[0].choices) &&
                                                     table[filter].choices[chosen].name;
        filters.choices[filter] = exists ? (int)chosen : 0;
    }
    return filters;
}

nf_query nf_filters_query(const nf_filters *filters, const char *text)
{
    const int *chosen = filters->choices;
    return (nf_query){
        .text = text,
        .keys = chosen[NF_FILTER_KEYS],
        .rating = table[NF_FILTER_RATING].choices[chosen[NF_FILTER_RATING]].range,
        .seconds = table[NF_FILTER_LENGTH].choices[chosen[NF_FILTER_LENGTH]].range,
        .subset = (nf_subset)chosen[NF_FILTER_SHOW],
        .order = (nf_order)chosen[NF_FILTER_SORT],
        .grouping = (nf_grouping)chosen[NF_FILTER_GROUP],
        .row_per_chart = chosen[NF_FILTER_ROWS],
    };
}

static nf_short_text describe(int filter, int chosen)
{
    static const char *const before[NF_FILTERS] = {"", "Rating ", "", "", "By ", "Grouped by ", ""};
    nf_short_text out;
    if (filter == NF_FILTER_KEYS) {
        snprintf(out.text, sizeof out.text, "%dK", chosen);
        return out;
    }
    snprintf(out.text, sizeof out.text, "%s%s", before[filter], table[filter].choices[chosen].name);
    char *name = out.text + strlen(before[filter]);
    if (*before[filter] && name[1] != nf_upper(name[1])) {
        *name = nf_lower(*name);
    }
    return out;
}

void nf_filters_draw_summary(const nf_filters *filters, nf_ui *ui, nf_rect area)
{
    const nf_hint hint = NF_HINT(NEXT, "Filters");
    const nf_style style = nf_with_color(NF_NOTE_TEXT, ui->accent);
    const float more_width = 44;
    int left_out = 0;
    nf_ui_clickable(ui, area, NF_AREA_ACTION, NF_ACTION_NEXT);
    nf_hint_draw(ui, nf_cut_left(&area, nf_hint_width(ui, hint)), hint);
    for (int filter = 0; filter < NF_FILTERS; filter++) {
        const nf_short_text words = describe(filter, filters->choices[filter]);
        const float width = nf_canvas_text_width(ui->canvas, style, words.text) + 20;
        if (filters->choices[filter] && width + 8 + more_width > area.w) {
            left_out++;
        } else if (filters->choices[filter]) {
            nf_cut_left(&area, 8);
            const nf_rect chip = nf_rect_centred(nf_cut_left(&area, width), width, 26);
            nf_canvas_panel(ui->canvas, chip, 13, NF_CARD);
            nf_canvas_text(ui->canvas, chip, nf_aligned(style, NF_CENTRE), words.text);
        }
    }
    if (left_out > 0) {
        nf_canvas_textf(ui->canvas, nf_cut_left(&area, more_width), nf_aligned(style, NF_CENTRE),
                        "+%d", left_out);
    }
}

void nf_filters_draw(const nf_filters *filters, nf_ui *ui, nf_rect area, int action)
{
    const float gap = 8;
    const float width = (area.w - gap * (NF_FILTERS - 1)) / NF_FILTERS;
    for (int filter = 0; filter < NF_FILTERS; filter++) {
        const int chosen = filters->choices[filter];
        const bool focused = filters->focus == filter + 1;
        nf_rect chip = nf_cut_left(&area, width);
        nf_cut_left(&area, gap);
        nf_canvas_panel(ui->canvas, chip, NF_SMALL_RADIUS + 2, NF_PANEL);
        nf_row(ui, chip, focused, action, filter);
        chip = nf_rect_inset(chip, 8, 3);
        nf_stepper(ui, chip, "", focused, action, filter);
        nf_canvas_text(ui->canvas, nf_cut_top(&chip, 18), nf_aligned(NF_LABEL_TEXT, NF_CENTRE),
                       table[filter].label);
        nf_canvas_text(
            ui->canvas, chip,
            nf_aligned(nf_with_color(NF_NOTE_TEXT, chosen ? ui->accent : NF_TEXT), NF_CENTRE),
            filter == NF_FILTER_KEYS && chosen ? nf_format_decimal(chosen, 0).text
                                               : table[filter].choices[chosen].name);
    }
}
