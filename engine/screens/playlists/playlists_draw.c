// Draws the list of courses or collections, and the charts of the selected one.
#include "screens/playlists/playlists_state.h"

typedef struct layout {
    nf_rect header, list, card, footer;
} layout;

static layout lay_out(const nf_ui *ui)
{
    layout l;
    l.card = nf_page(ui);
    l.header = nf_cut_top(&l.card, 108);
    l.footer = nf_cut_bottom(&l.card, 68);
    l.list = nf_cut_left(&l.card, l.card.w * 0.44F);
    nf_cut_left(&l.card, NF_GAP + 10);
    return l;
}

nf_rect nf_playlists_list_area(const nf_ui *ui)
{
    return lay_out(ui).list;
}

static void draw_header(const nf_playlists_state *screen, nf_ui *ui, nf_rect area)
{
    static const char *const tabs[] = {"Courses", "Collections", NULL};
    nf_cut_top(&area, 24);
    nf_rect line = nf_cut_top(&area, 44);
    nf_tabs(ui, &line, tabs, (int)screen->tab, NF_PLAYLISTS_TAB);
    if (screen->is_naming) {
        nf_text_box_draw(&screen->name, ui, nf_rect_inset(nf_cut_left(&line, 420), 0, 3));
    } else {
        nf_canvas_text(ui->canvas, line, NF_TITLE_TEXT, tabs[screen->tab]);
    }
    line = nf_cut_top(&area, 26);
    if (screen->is_naming) {
        nf_canvas_text(ui->canvas, line, NF_NOTE_TEXT, "Type a name for the new collection.");
    } else if (screen->tab == NF_COURSES_TAB) {
        nf_canvas_text(ui->canvas, line, NF_NOTE_TEXT,
                       "Several charts on one life gauge. Drop a .crs file here to add a course.");
    } else if (screen->chosen >= 0) {
        const nf_catalog_chart *chart = &screen->library->catalog->charts.items[screen->chosen];
        nf_canvas_textf(ui->canvas, line, NF_NOTE_TEXT, "The chosen chart is %s%s%s", chart->title,
                        *chart->difficulty ? " · " : "", chart->difficulty);
    }
}

typedef struct row_text {
    const char *name;
    size_t charts;
    uint64_t id;
    const char *remark;
} row_text;

static row_text describe_row(const nf_playlists_state *screen, int index)
{
    if (screen->tab == NF_COURSES_TAB) {
        const nf_crs *crs = &screen->courses.items[index];
        return (row_text){crs->name, crs->entries.count, nf_crs_id(crs), ""};
    }
    const nf_preference *collection = &nf_playlists_collections(screen)->items[index];
    return (row_text){collection->key, nf_collection_size(collection),
                      nf_collection_id(screen->library->preferences, collection),
                      nf_playlists_has_chosen(screen, index) ? " · has the chosen chart" : ""};
}

static void draw_row(const void *state, nf_ui *ui, nf_rect row, int index)
{
    const nf_playlists_state *screen = state;
    const row_text text = describe_row(screen, index);
    const double best = nf_course_best(screen->library->preferences, text.id);
    nf_row(ui, row, index == screen->row, NF_PLAYLISTS_ROW, index);
    row = nf_rect_inset(row, 16, 7);
    if (!isnan(best)) {
        const nf_style style = nf_aligned(nf_with_color(NF_NOTE_TEXT, NF_GREEN), NF_RIGHT);
        nf_cut_right(&row, 12 + nf_canvas_textf(ui->canvas, row, style, "Passed, %s",
                                                nf_format_accuracy(best).text));
    }
    nf_canvas_text(ui->canvas, nf_cut_top(&row, 24), NF_BODY_TEXT, text.name);
    nf_canvas_textf(ui->canvas, row, NF_LABEL_TEXT, "%zu chart%s%s", text.charts,
                    text.charts == 1 ? "" : "s", text.remark);
}

static void draw_pass_mark(const nf_playlist *shown, nf_ui *ui, nf_rect row)
{
    char value[48] = "Play through, no gauge";
    if (shown->is_course) {
        snprintf(value, sizeof value, "A course, to pass at %g%%", shown->pass_mark);
    }
    nf_stepper(ui, nf_rect_inset(nf_cut_left(&row, 300), 0, 6), value, true, NF_PLAYLISTS_MARK, 0);
}

// The line under the list of charts, of which `hidden` did not fit.
static void draw_remarks(const nf_playlists_state *screen, nf_ui *ui, nf_rect line, size_t hidden)
{
    if (hidden > 0) {
        nf_cut_left(&line,
                    18 + nf_canvas_textf(ui->canvas, line, NF_NOTE_TEXT, "And %zu more.", hidden));
    }
    if (screen->tab == NF_COLLECTIONS_TAB && screen->shown.missing > 0) {
        nf_canvas_textf(ui->canvas, line, nf_with_color(NF_NOTE_TEXT, NF_ORANGE),
                        "Not in the library: %d.", screen->shown.missing);
    } else if (screen->tab == NF_COURSES_TAB &&
               screen->courses.items[screen->row].has_unused_rules) {
        nf_canvas_text(ui->canvas, line, NF_NOTE_TEXT,
                       "Its lives, time limit and modifiers are not used.");
    }
}

static void draw_card(const nf_playlists_state *screen, nf_ui *ui, nf_rect card)
{
    const nf_playlist *shown = &screen->shown;
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_CARD);
    card = nf_rect_inset(card, 24, 18);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 32), NF_HEADING_TEXT, shown->name);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 24), NF_NOTE_TEXT,
                   nf_describe_playlist(shown).text);
    if (screen->tab == NF_COLLECTIONS_TAB) {
        draw_pass_mark(shown, ui, nf_cut_top(&card, 50));
    }
    nf_cut_top(&card, 10);
    const nf_rect remarks = nf_cut_bottom(&card, 24);
    size_t drawn = 0;
    for (; drawn < shown->entries.count && card.h >= NF_PLAYLIST_ROW_HEIGHT; drawn++) {
        nf_draw_playlist_entry(ui, nf_rect_inset(nf_cut_top(&card, NF_PLAYLIST_ROW_HEIGHT), -14, 3),
                               &shown->entries.items[drawn], (int)drawn);
    }
    draw_remarks(screen, ui, remarks, shown->entries.count - drawn);
}

static void draw_footer(const nf_playlists_state *screen, nf_ui *ui, nf_rect area)
{
    static const nf_hint naming[] = {NF_HINT(BACK, "Cancel"), NF_HINT(CONFIRM, "Done")};
    const bool has_collection = screen->tab == NF_COLLECTIONS_TAB && nf_playlists_rows(screen) > 0;
    const bool has_chosen = has_collection && nf_playlists_has_chosen(screen, screen->row);
    const nf_hint hints[] = {
        NF_HINT(BACK, "Back"),
        NF_HINT(NEXT, screen->tab == NF_COURSES_TAB ? "Collections" : "Courses"),
        NF_HINT(PLAYLISTS_NEW, "New collection"),
        NF_HINT(CONFIRM, "Play"),
        NF_HINT(PLAYLISTS_ADD, has_chosen ? "Take chart out" : "Add chart"),
        NF_HINT(PLAYLISTS_SHOW, "Show"),
        NF_HINT(PLAYLISTS_DELETE, "Delete")};
    if (screen->is_naming) {
        nf_footer(ui, &area, naming, NF_COUNT(naming));
    } else {
        nf_footer(ui, &area, hints,
                  has_collection ? NF_COUNT(hints) : 3 + (size_t)(nf_playlists_rows(screen) > 0));
    }
}

void nf_playlists_draw(const void *state, nf_ui *ui)
{
    const nf_playlists_state *screen = state;
    const layout l = lay_out(ui);
    draw_header(screen, ui, l.header);
    if (screen->shown.name) {
        nf_list_draw(ui, (nf_list){l.list, &screen->scroll, (size_t)nf_playlists_rows(screen),
                                   NF_PLAYLIST_ROW_HEIGHT, draw_row, screen});
        draw_card(screen, ui, l.card);
    } else {
        nf_draw_empty(
            ui, nf_page(ui), "Nothing here yet",
            "Make a collection, or drop osu!'s collection.db or a BMS table's header.json.");
    }
    draw_footer(screen, ui, l.footer);
    if (screen->question.title) {
        nf_dialog_draw(&screen->question, ui);
    }
}
