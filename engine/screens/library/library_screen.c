#include "screens/library/library_screen.h"

#include "store/library/song_keys.h"
#include "ui/widgets.h"

#define ROW_HEIGHT 62.0F

enum { SELECT_ROW };

typedef struct row {
    enum { OFFER, ROOT, BROKEN } kind;
    size_t index; // Into the offers, or the catalog's roots or broken files.
} row;

typedef struct library_screen {
    nf_app *app;
    nf_ui *ui;
    nf_library_service *library;

    const nf_game_folders *suggested_folders;
    unsigned generation;
    NF_ARRAY(row) rows;
    int selected;
    nf_tween scroll;
} library_screen;

static bool is_root(const nf_catalog *catalog, const char *path)
{
    NF_EACH (const nf_root, root, catalog->roots) {
        if (strcmp(root->path, path) == 0) {
            return true;
        }
    }
    return false;
}

const nf_game_folder *nf_suggested_folder(const nf_catalog *catalog,
                                          const nf_game_folders *suggested_folders)
{
    return catalog && catalog->roots.count == 1 && suggested_folders->count > 0
               ? suggested_folders->items
               : NULL;
}

static void poll_library(library_screen *screen)
{
    const nf_catalog *catalog = screen->library->catalog;
    if (screen->generation == screen->library->generation) {
        return;
    }
    screen->generation = screen->library->generation;
    screen->rows.count = 0;
    for (size_t i = 0; i < screen->suggested_folders->count; i++) {
        if (!is_root(catalog, screen->suggested_folders->items[i].path)) {
            NF_PUSH(screen->rows, (row){OFFER, i});
        }
    }
    for (size_t i = 0; i < catalog->roots.count; i++) {
        NF_PUSH(screen->rows, (row){ROOT, i});
    }
    for (size_t i = 0; i < catalog->broken.count; i++) {
        NF_PUSH(screen->rows, (row){BROKEN, i});
    }
}

static bool is_removable(const library_screen *screen, row r)
{
    return r.kind == ROOT && screen->library->catalog->roots.items[r.index].kind != NF_ROOT_BUNDLED;
}

static void on_event(void *state, const nf_event *event)
{
    enum { PAGE = 8 };
    library_screen *screen = state;
    nf_library_service *library = screen->library;
    poll_library(screen);
    int wanted = event->type == NF_EVENT_CLICK ? event->index
                                               : screen->selected + nf_event_list_step(event, PAGE);
    screen->selected = NF_CLAMP(wanted, 0, (int)screen->rows.count - 1);
    const row chosen = screen->rows.items[screen->selected];
    if (event->action == NF_ACTION_BACK || event->action == NF_ACTION_SELECT_LIBRARY) {
        nf_app_leave(screen->app);
    } else if (event->action == NF_ACTION_SELECT_RESCAN) {
        nf_scanner_rescan(library->scanner);
    } else if (event->action == NF_ACTION_CONFIRM && chosen.kind == OFFER) {
        nf_app_import(screen->app, screen->suggested_folders->items[chosen.index].path);
    } else if (event->action == NF_ACTION_LIBRARY_FORGET && is_removable(screen, chosen)) {
        nf_scanner_remove(library->scanner, library->catalog->roots.items[chosen.index].path);
        nf_app_notify(screen->app, "Forgotten. Its files are still in %s",
                      library->catalog->roots.items[chosen.index].path);
        screen->selected = 0; // Otherwise a second press would remove the next folder too.
    }
}

static nf_rect list_area(const nf_ui *ui)
{
    nf_rect page = nf_page(ui);
    nf_cut_top(&page, 128);
    nf_cut_bottom(&page, 68);
    return page;
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    library_screen *screen = state;
    poll_library(screen);
    screen->selected = NF_MIN(screen->selected, (int)screen->rows.count - 1);
    nf_tween_to_row(&screen->scroll, screen->selected, (int)screen->rows.count, ROW_HEIGHT,
                    list_area(screen->ui).h, wall_us);
    return (nf_screen_needs){.activity = NF_IDLE};
}

static void draw_lines(nf_ui *ui, nf_rect area, const char *tag, nf_color color, const char *first,
                       const char *second)
{
    nf_canvas_text(ui->canvas, nf_cut_left(&area, 96), nf_with_color(NF_LABEL_TEXT, color), tag);
    area = nf_rect_inset(area, 0, 6);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 25), NF_BODY_TEXT, first);
    nf_canvas_text(ui->canvas, area, NF_NOTE_TEXT, second);
}

static void draw_row(const void *state, nf_ui *ui, nf_rect area, int index)
{
    const library_screen *screen = state;
    static const char *const tags[] = {[NF_ROOT_BUNDLED] = "Bundled",
                                       [NF_ROOT_IN_PLACE] = "In place",
                                       [NF_ROOT_UNPACKED] = "Unpacked"};
    const nf_catalog *catalog = screen->library->catalog;
    const row r = screen->rows.items[index];
    char text[640];
    nf_row(ui, area, index == screen->selected, SELECT_ROW, index);
    area = nf_rect_inset(area, 16, 0);
    if (index == screen->selected && (r.kind == OFFER || is_removable(screen, r))) {
        nf_hint hint = r.kind == OFFER ? (nf_hint)NF_HINT(CONFIRM, "Add")
                                       : (nf_hint)NF_HINT(LIBRARY_FORGET, "Forget");
        nf_button(ui, nf_rect_centred(nf_cut_right(&area, 150), 150, 40), hint, r.kind == OFFER);
    }
    if (r.kind == OFFER) {
        snprintf(text, sizeof text, "Your %s songs",
                 screen->suggested_folders->items[r.index].game);
        draw_lines(ui, area, "Found", NF_GOLD, text,
                   screen->suggested_folders->items[r.index].path);
    } else if (r.kind == ROOT) {
        const nf_root *root = &catalog->roots.items[r.index];
        char *title =
            nf_folder_title(root->kind == NF_ROOT_BUNDLED ? "Notefall's own songs" : root->path);
        draw_lines(ui, area, tags[root->kind], ui->accent, title, root->path);
        free(title);
    } else {
        const nf_problem *problem = &catalog->broken.items[r.index];
        const char *file = problem->file;
        while (*file && nf_canvas_text_width(ui->canvas, NF_BODY_TEXT, file) > area.w - 96 &&
               strchr(file, '/')) {
            // A long path is cut at its start, since its end identifies it.
            file = strchr(file, '/') + 1;
        }
        snprintf(text, sizeof text, "Line %d: %s", problem->line, problem->message);
        draw_lines(ui, area, "Skipped", NF_RED, file, problem->line > 0 ? text : problem->message);
    }
}

void nf_draw_scan(nf_ui *ui, nf_rect area, const nf_scan_status *news)
{
    area = nf_rect_centred(area, area.w, 32);
    nf_meter(ui, nf_cut_bottom(&area, 6), (float)news->done / (float)NF_MAX(news->total, 1),
             ui->accent);
    nf_canvas_text(ui->canvas, area, NF_NOTE_TEXT, "Scanning");
    if (news->total > 0) {
        nf_canvas_textf(ui->canvas, area, nf_tabular(NF_NOTE_TEXT, NF_RIGHT), "%zu of %zu",
                        news->done, news->total);
    }
}

static void draw(const void *state, nf_ui *ui)
{
    const library_screen *screen = state;
    const nf_library_service *library = screen->library;
    const nf_hint hints[] = {NF_HINT(BACK, "Back"), NF_HINT_PAIR(UP, DOWN, "Select"),
                             NF_HINT(SELECT_RESCAN, "Scan again")};
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, NF_COUNT(hints));
    nf_cut_top(&page, 24);
    nf_rect title = nf_cut_top(&page, 60);
    nf_canvas_text(ui->canvas, title, NF_TITLE_TEXT, "Library");
    if (library->scan.is_busy) {
        nf_draw_scan(ui, nf_cut_right(&title, 260), &library->scan);
    } else {
        nf_canvas_textf(ui->canvas, title, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                        "%zu songs · %zu charts · %zu skipped", library->catalog->songs.count,
                        library->catalog->charts.count, library->catalog->broken.count);
    }
    nf_canvas_text(ui->canvas, nf_cut_top(&page, 28), NF_NOTE_TEXT,
                   "To add songs, drop a folder, a chart or an archive on this window. "
                   "Folders stay where they are.");
    nf_list_draw(ui, (nf_list){list_area(ui), &screen->scroll, screen->rows.count, ROW_HEIGHT,
                               draw_row, screen});
}

static void close_screen(void *state)
{
    library_screen *screen = state;
    free(screen->rows.items);
    free(screen);
}

nf_screen nf_library_screen(nf_app *app, const nf_game_folders *suggested_folders)
{
    static const nf_screen_type type = {"library", on_event,     update,
                                        draw,      close_screen, .context = NF_CONTEXT_LIBRARY};
    library_screen *screen = NF_NEW(library_screen);
    *screen = (library_screen){.app = app,
                               .ui = nf_app_ui(app),
                               .library = nf_app_library(app),
                               .suggested_folders = suggested_folders};
    return (nf_screen){&type, screen};
}
