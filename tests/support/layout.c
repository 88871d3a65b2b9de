#include "support/layout.h"

#include "geometry/collision.h"
#include "support/screenshot.h"

typedef struct line {
    nf_rect ink;
    char text[64];
} line;

typedef struct page {
    NF_ARRAY(line) lines;
    nf_text faults;
    nf_rect bounds;
} page;

// Records layout faults. Song metadata and paths may be truncated, but the game's own text may not.
static void check_text(void *context, const char *text, nf_rect ink, bool is_shortened)
{
    page *p = context;
    if (!text) {
        p->lines.count = 0;
        return;
    }
    if (is_shortened && !strstr(text, "夜") && !strchr(text, '/')) {
        nf_text_printf(&p->faults, "\"%s\" is cut short. ", text);
    }
    if (ink.x < 0 || ink.y < 0 || ink.x + ink.w > p->bounds.w || ink.y + ink.h > p->bounds.h) {
        nf_text_printf(&p->faults, "\"%s\" is off the screen. ", text);
    }
    NF_EACH (const line, other, p->lines) {
        if (nf_rects_overlap(other->ink, ink)) {
            nf_text_printf(&p->faults, "\"%s\" lies on \"%s\". ", text, other->text);
        }
    }
    NF_PUSH(p->lines, (line){.ink = ink});
    snprintf(NF_LAST(p->lines).text, sizeof NF_LAST(p->lines).text, "%s", text);
}

// Draws the screen with its animations finished, and no toasts.
static void draw_after_animations(nf_app *app, page *p)
{
    nf_ui_measure(&app->ui);
    *p = (page){.bounds = app->ui.bounds};
    nf_canvas_observe_text(app->ui.canvas, check_text, p);
    nf_app_draw_screen(app, nf_app_now(app) + 3 * NF_SECOND);
    nf_canvas_observe_text(app->ui.canvas, NULL, NULL);
    nf_canvas_present(app->ui.canvas);
}

void check_layout(nf_app *app, const char *name, nf_rect changing)
{
    static const int sizes[][2] = {{800, 600}, {2560, 1080}, {2560, 1440}, {1280, 720}};
    nf_text faults = {0};
    for (size_t i = 0; i < NF_COUNT(sizes); i++) {
        page p;
        resize_window(NULL, sizes[i][0], sizes[i][1]);
        draw_after_animations(app, &p);
        keep_picture(keep(nf_string_printf("%s-%dx%d", name, sizes[i][0], sizes[i][1])),
                     the_picture());
        assert_true(p.lines.count > 2);
        if (p.faults.count > 0) {
            nf_text_printf(&faults, "%s at %dx%d: %s\n", name, sizes[i][0], sizes[i][1],
                           p.faults.items);
        }
        free(p.lines.items);
        free(p.faults.items);
    }
    assert_looks_like(name, the_picture(), changing);
    if (faults.count > 0) {
        fail_msg("%s", keep(faults.items));
    }
}

const char *layout_faults(nf_app *app)
{
    page p;
    draw_after_animations(app, &p);
    free(p.lines.items);
    return p.faults.count ? keep(p.faults.items) : "";
}
