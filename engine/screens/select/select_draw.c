// Draws song select's header and footer, and lays out the rest.
#include "screens/select/select.h"

#include "base/utf8.h"
#include "screens/library/library_screen.h"
#include "screens/online/board_view.h"
#include "ui/text_box.h"
#include "ui/widgets.h"

nf_select_layout nf_select_lay_out(const nf_ui *ui)
{
    nf_select_layout l;
    nf_rect page = nf_page(ui);
    l.footer = nf_cut_bottom(&page, 68);
    l.filters = (nf_rect){page.x, 72, page.w, 44};
    l.list = nf_cut_left(&page, fminf(page.w * 0.45F, 620));
    l.header = nf_rect_inset(nf_cut_top(&l.list, 78), 0, 17);
    nf_cut_top(&l.list, 42);
    nf_cut_left(&page, 2 * NF_GAP);
    const float chart_rows = NF_CLAMP(floorf((ui->bounds.h - 340) / 76), 4, 9);
    l.details = nf_cut_bottom(&page, NF_DETAILS_HEIGHT + chart_rows * NF_CHART_ROW_HEIGHT);
    // It covers the art only if the footer has no room for it.
    l.status = l.footer.w > 1100 ? nf_rect_inset(nf_cut_right(&l.footer, 250), 0, 13)
                                 : (nf_rect){page.x + page.w - 250, 22, 236, 42};
    const float left = l.list.x + l.list.w + 4;
    l.art = (nf_rect){left, 0, ui->bounds.w - left, l.details.y + 44};
    const float board_top = l.status.y < l.footer.y ? 76 : 17;
    l.board = (nf_rect){page.x + page.w - 290, board_top, 290, l.details.y - board_top - 6};
    return l;
}

nf_short_text nf_describe_tempo(const nf_summary *summary, double rate)
{
    nf_short_text out = {"–"};
    const double low = round(fmin(summary->min_bpm * rate, 9999));
    const double high = round(fmin(summary->max_bpm * rate, 9999));
    if (low != high) {
        snprintf(out.text, sizeof out.text, "%g–%g", low, high);
    } else if (summary->max_bpm > 0) {
        snprintf(out.text, sizeof out.text, "%g", high);
    }
    return out;
}

static void draw_empty_list(const nf_select *select, nf_ui *ui)
{
    const nf_library_service *library = select->library;
    const bool has_songs = library->catalog && library->catalog->charts.count > 0;

    if (has_songs) {
        char advice[96];
        snprintf(advice, sizeof advice, "%s clears the search, and then the filters.",
                 nf_key_in_text(&ui->keys, NF_ACTION_BACK).text);
        const bool has_term = strpbrk(select->search, "<>=") != NULL;
        nf_draw_empty(
            ui, ui->bounds, "No song matches",
            has_term
                ? "Terms look like these: bpm>180  keys=4  rating<12.5  length<2:00  pattern=jack"
                : advice);
    } else if (!library->scan.is_busy) {
        nf_draw_empty(ui, ui->bounds, "There are no songs yet",
                      "Drop a folder, a pack, a chart or a piece of music on this window.");
    }
}

// ---- The header and the footer

static void draw_search(const nf_select *select, nf_ui *ui, nf_rect box)
{
    nf_canvas_panel(ui->canvas, box, NF_SMALL_RADIUS + 2, NF_CARD);
    nf_canvas_outline(ui->canvas, box, NF_SMALL_RADIUS + 2, 1,
                      *select->search ? ui->accent : NF_HIGHLIGHT);
    box = nf_rect_inset(box, 16, 0);
    const bool by_chart = select->filters.choices[NF_FILTER_ROWS];
    const int count = by_chart ? select->list.chart_count : select->list.song_count;
    nf_cut_right(&box, 10 + nf_canvas_textf(ui->canvas, box, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                                            "%d %s%s", count, by_chart ? "chart" : "song",
                                            count == 1 ? "" : "s"));
    const float composed = nf_composition_width(ui, NF_BODY_TEXT, box.w - 4);
    const char *shown = select->search;
    while (*shown && nf_canvas_text_width(ui->canvas, NF_BODY_TEXT, shown) >
                         box.w - 4 - composed) { // The end of a long search stays in view.
        nf_utf8_next(&shown);
    }
    nf_cut_left(&box, nf_canvas_text(ui->canvas, box, NF_BODY_TEXT, shown) + 1);
    nf_draw_caret(ui, nf_rect_centred(nf_cut_left(&box, composed), composed, 20), NF_BODY_TEXT);
    nf_cut_left(&box, 8);
    const char *hint = box.w > 250 ? "Type to search, or try bpm>180" : "Type to search";
    nf_canvas_text(ui->canvas, box, nf_with_color(NF_NOTE_TEXT, NF_TEXT_FAINT),
                   *select->search || composed > 0 ? "" : hint);
}

// Right-aligned. `keys` follows the text if there is room for it.
static void draw_status_line(nf_ui *ui, nf_rect area, nf_action action, nf_color color,
                             const char *text, const char *keys)
{
    const bool hot = nf_ui_clickable(ui, area, NF_AREA_ACTION, (int)action);
    const nf_style style = nf_aligned(nf_with_color(NF_NOTE_TEXT, hot ? NF_TEXT : color), NF_RIGHT);
    char line[200];
    snprintf(line, sizeof line, "%s · %s", text, keys);
    const bool fits = nf_canvas_text_width(ui->canvas, style, line) <= area.w;
    nf_canvas_text(ui->canvas, area, style, fits ? line : text);
}

// The scan's progress if there is one, and otherwise the two settings that matter most.
static void draw_status(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const nf_library_service *library = select->library;
    const nf_game_folder *offer = nf_suggested_folder(library->catalog, &select->suggested_folders);
    const double speed = select->settings->values[NF_SET_SPEED];
    if (library->scan.is_busy && library->scan.total > 0) {
        nf_draw_scan(ui, area, &library->scan);
        return;
    }
    const char *doing;
    const nf_progress *progress = nf_score_service_progress(select->scores, &doing);
    if (progress && progress->total > 1) {
        nf_canvas_textf(ui->canvas, nf_cut_top(&area, area.h / 2),
                        nf_aligned(NF_NOTE_TEXT, NF_RIGHT), "%s: %zu of %zu", doing,
                        (size_t)progress->done, (size_t)progress->total);
        nf_meter(ui, nf_rect_centred(area, area.w, 6), nf_progress_fraction(progress), ui->accent);
        return;
    }
    char text[96];
    char keys[96];
    snprintf(text, sizeof text, "Speed %.2f, %.0f ms", speed, 1000 / speed);
    snprintf(keys, sizeof keys, "%s %s", nf_key_in_text(&ui->keys, NF_ACTION_SLOWER).text,
             nf_key_in_text(&ui->keys, NF_ACTION_FASTER).text);
    draw_status_line(ui, nf_cut_top(&area, area.h / 2), NF_ACTION_CONFIG, NF_TEXT_DIM, text, keys);
    if (offer) {
        snprintf(text, sizeof text, "%s songs found", offer->game);
        draw_status_line(ui, area, NF_ACTION_SELECT_LIBRARY, NF_GOLD, text,
                         nf_key_in_text(&ui->keys, NF_ACTION_SELECT_LIBRARY).text);
    } else {
        snprintf(text, sizeof text, "Offset %g ms", select->settings->values[NF_SET_AUDIO_OFFSET]);
        snprintf(keys, sizeof keys, "%s calibrates",
                 nf_key_in_text(&ui->keys, NF_ACTION_SELECT_CALIBRATE).text);
        draw_status_line(ui, area, NF_ACTION_SELECT_CALIBRATE, NF_TEXT_DIM, text, keys);
    }
}

static void draw_header(const nf_select *select, nf_ui *ui, nf_select_layout l)
{
    const nf_rect logo = nf_cut_left(&l.header, 54);
    nf_draw_logo(ui, (nf_rect){logo.x, logo.y + 3, 39, 39}, 1);
    draw_search(select, ui, l.header);
    if (select->filters.focus) {
        nf_filters_draw(&select->filters, ui, l.filters, NF_SELECT_FILTER);
        return;
    }
    nf_filters_draw_summary(&select->filters, ui,
                            (nf_rect){l.list.x, l.filters.y, l.list.w, l.filters.h});
    if (l.status.y < l.footer.y) {
        nf_canvas_panel(ui->canvas, nf_rect_inset(l.status, -14, -5), NF_SMALL_RADIUS + 2,
                        NF_SHADE);
    }
    draw_status(select, ui, l.status);
}

static const char *back_label(const nf_select *select, int64_t now_us)
{
    if (select->filters.focus || select->modifiers.is_open) {
        return "Done";
    }
    if (*select->search || select->row < 0) {
        return "Clear";
    }
    if (select->pick) {
        return "Back to the room";
    }
    return now_us < select->quit_armed_until_us ? "Again to quit" : "Quit";
}

// The row of filters runs through its place.
static void draw_board(const nf_select *select, nf_ui *ui, nf_rect area)
{
    if (nf_lobby_has_server(nf_online_service_lobby(select->online)) && !select->filters.focus &&
        !select->pick) {
        const nf_board_query query = nf_board_query_of(nf_select_chart(select), select->settings);
        nf_draw_board_card(ui, area,
                           nf_board_cache_find(nf_online_service_boards(select->online), &query));
    }
}

void nf_select_draw(const void *state, nf_ui *ui)
{
    const nf_select *select = state;
    const bool changes = select->filters.focus || select->modifiers.is_open;
    const nf_hint hints[] = {NF_HINT_PAIR(LEFT, RIGHT, changes ? "Change" : "Chart"),
                             NF_HINT(SELECT_VERSUS, "2 players"),
                             NF_HINT(SELECT_ONLINE, "Online"),
                             NF_HINT(SELECT_PROFILE, "Profile"),
                             NF_HINT(SELECT_PLAYLISTS, "Courses"),
                             NF_HINT(SELECT_LIBRARY, "Library"),
                             NF_HINT(CONFIG, "Config"),
                             NF_HINT(BACK, back_label(select, ui->now_us))};
    const nf_hint picking_hints[] = {hints[0], NF_HINT(SELECT_LIBRARY, "Library"),
                                     hints[NF_COUNT(hints) - 1]};
    nf_select_layout l = nf_select_lay_out(ui);
    draw_header(select, ui, l);
    nf_footer(ui, &l.footer, select->pick ? picking_hints : hints,
              select->pick ? NF_COUNT(picking_hints) : NF_COUNT(hints));
    if (select->modifiers.is_open) {
        nf_modifier_panel_draw(&select->modifiers, select->settings, ui, l.list,
                               NF_SELECT_MODIFIER);
    } else if (select->row >= 0) {
        nf_select_draw_list(select, ui, l.list);
    } else {
        draw_empty_list(select, ui);
    }
    if (select->row >= 0) {
        nf_select_draw_details(select, ui, l.details);
        draw_board(select, ui, l.board);
        nf_error_banner_draw(&select->error_banner, ui);
    }
}
