// The top of the config screen: its title, the search and the tabs.
#include "screens/config/config.h"

#include "base/utf8.h"
#include "ui/text_box.h"

#define SEARCH_WIDTH 340.0F
#define ICON_SIZE 24.0F

// A rounded box in an icon. It is filled unless it has a stroke.
typedef struct icon_part {
    float x, y, w, h, radius, stroke;
} icon_part;

typedef struct tab_look {
    const char *name;
    nf_color color;
    icon_part icon[5];
} tab_look;

static tab_look look_of(int tab)
{
    const tab_look looks[] = {
        {"Playfield",
         NF_CYAN,
         {{0, 2, 13, 5, 2, 0}, {5.5F, 9.5F, 13, 5, 2, 0}, {11, 17, 13, 5, 2, 0}}},
        {"Timing", NF_GOLD, {{1, 1, 22, 22, 11, 2.5F}, {11, 6, 2, 7, 1, 0}, {11, 11, 6, 2, 1, 0}}},
        {"Keys",
         NF_GREEN,
         {{8, 3, 8, 8, 2, 0}, {-2, 13, 8, 8, 2, 0}, {8, 13, 8, 8, 2, 0}, {18, 13, 8, 8, 2, 0}}},
        {"Rules",
         NF_RED,
         {{1, 1, 22, 22, 11, 2}, {5.5F, 5.5F, 13, 13, 6.5F, 2}, {10, 10, 4, 4, 2, 0}}},
        {"Modifiers",
         NF_ORANGE,
         {{1, 1, 22, 22, 5, 2}, {6, 6, 4, 4, 2, 0}, {10, 10, 4, 4, 2, 0}, {14, 14, 4, 4, 2, 0}}},
        {"Sound",
         NF_PINK,
         {{0.5F, 9, 3, 6, 1.5F, 0},
          {5.5F, 4, 3, 16, 1.5F, 0},
          {10.5F, 1, 3, 22, 1.5F, 0},
          {15.5F, 6, 3, 12, 1.5F, 0},
          {20.5F, 9, 3, 6, 1.5F, 0}}},
        {"Display", NF_VIOLET, {{0, 2, 24, 16, 3, 2.5F}, {7, 20, 10, 2.5F, 1, 0}}},
    };
    const char *name = nf_config_tab_name(tab);
    for (size_t i = 0; i < NF_COUNT(looks); i++) {
        if (strcmp(looks[i].name, name) == 0) {
            return looks[i];
        }
    }
    return (tab_look){name, NF_TEXT, {{4, 4, 16, 16, 8, 2.5F}}};
}

nf_color nf_config_tab_color(int tab)
{
    return look_of(tab).color;
}

// It skips the colours of the tabs that the highlight passes, which would flash.
static nf_color lit_color(const nf_config *config, const nf_ui *ui)
{
    const nf_tween *lit = &config->lit_tab;
    const float way = lit->to - lit->from;
    return nf_color_mix(nf_config_tab_color((int)lroundf(lit->from)),
                        nf_config_tab_color((int)lit->to),
                        way == 0 ? 1 : (nf_tween_shown(lit, ui) - lit->from) / way);
}

static void draw_icon(nf_ui *ui, nf_rect square, const tab_look *look, nf_color color)
{
    for (size_t i = 0; i < NF_COUNT(look->icon) && look->icon[i].w > 0; i++) {
        const icon_part *part = &look->icon[i];
        nf_canvas_shape(ui->canvas, (nf_shape){NF_SHAPE_BOX, part->radius, .stroke = part->stroke},
                        (nf_rect){square.x + part->x, square.y + part->y, part->w, part->h}, color);
    }
}

static bool has_listed_row(const nf_config *config, int tab)
{
    for (nf_setting row = 0; row < NF_SETTINGS; row++) {
        if (config->listed[row] && nf_config_tab_of(row) == tab) {
            return true;
        }
    }
    return false;
}

// `lit` is how much of the tab the highlight covers. A search dims the tabs that it does not find.
static void draw_tab(const nf_config *config, nf_ui *ui, nf_rect area, int tab, float lit)
{
    const tab_look look = look_of(tab);
    const bool hot = nf_ui_clickable(ui, area, NF_CONFIG_TAB, tab);
    const float opacity = *config->search && !has_listed_row(config, tab) && !hot ? 0.35F : 1;
    const nf_color ink = nf_color_mix(hot ? NF_TEXT : NF_TEXT_DIM, NF_BACKDROP, lit);
    if (hot && lit == 0) {
        nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS + 2, nf_faded(look.color, 0.16F));
    }
    area = nf_rect_inset(area, 0, 7);
    draw_icon(ui, nf_rect_centred(nf_cut_top(&area, 28), ICON_SIZE, ICON_SIZE), &look,
              nf_faded(nf_color_mix(look.color, NF_BACKDROP, lit), opacity));
    nf_canvas_text(ui->canvas, area,
                   (nf_style){14, NF_BOLD, nf_faded(ink, opacity), NF_CENTRE, false}, look.name);
}

void nf_config_draw_tabs(const nf_config *config, nf_ui *ui, nf_rect area)
{
    const int tabs = nf_config_tab_count();
    const float width = area.w / (float)tabs;
    const float at = nf_tween_shown(&config->lit_tab, ui);
    if (!*config->search) {
        nf_canvas_panel(ui->canvas, (nf_rect){area.x + width * at, area.y, width, area.h},
                        NF_SMALL_RADIUS + 2, lit_color(config, ui));
    }
    for (int tab = 0; tab < tabs; tab++) {
        const float lit = *config->search ? 0 : fmaxf(0, 1 - fabsf(at - (float)tab));
        draw_tab(config, ui, nf_cut_left(&area, width), tab, lit);
    }
}

static void draw_search(const nf_config *config, nf_ui *ui, nf_rect box)
{
    const bool has_caret = config->binding_lane < 0 && !nf_config_shows_number_caret(config, ui);
    nf_canvas_panel(ui->canvas, box, box.h / 2, nf_faded(NF_INSET, 0.7F));
    nf_canvas_outline(ui->canvas, box, box.h / 2, 1, *config->search ? ui->accent : NF_TRACK);
    box = nf_rect_inset(box, 18, 0);
    const float composed = has_caret ? nf_composition_width(ui, NF_BODY_TEXT, box.w - 4) : 0;
    const char *shown = config->search; // The end of a long search stays in view.
    while (*shown && nf_canvas_text_width(ui->canvas, NF_BODY_TEXT, shown) > box.w - 4 - composed) {
        nf_utf8_next(&shown);
    }
    nf_cut_left(&box, nf_canvas_text(ui->canvas, box, NF_BODY_TEXT, shown) + 1);
    if (has_caret) {
        nf_draw_caret(ui, nf_rect_centred(nf_cut_left(&box, composed), composed, 20), NF_BODY_TEXT);
    }
    if (!*config->search && composed == 0) {
        nf_cut_left(&box, 8);
        nf_canvas_text(ui->canvas, box, nf_with_color(NF_NOTE_TEXT, NF_TEXT_FAINT),
                       "Type to find a setting");
    }
}

void nf_config_draw_title(const nf_config *config, nf_ui *ui, nf_rect area)
{
    draw_search(config, ui, nf_rect_centred(nf_cut_right(&area, SEARCH_WIDTH), SEARCH_WIDTH, 38));
    nf_canvas_text(ui->canvas, area, NF_TITLE_TEXT, "Config");
}
