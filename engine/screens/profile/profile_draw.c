// Lays out the profile screen, and draws its header and its two lists.
#include "screens/profile/profile_state.h"

#include "ui/widgets.h"

#define CARD_TITLE_HEIGHT 46.0F

typedef struct layout {
    nf_rect header, upper, lower, list, footer;
} layout;

static layout lay_out(const nf_ui *ui)
{
    layout l;
    nf_rect page = nf_page(ui);
    l.header = nf_cut_top(&page, 104);
    l.footer = nf_cut_bottom(&page, 68);
    l.lower = nf_cut_left(&page, page.w * 0.44F);
    l.upper = nf_cut_top(&l.lower, l.lower.h * 0.47F);
    nf_cut_top(&l.lower, NF_GAP / 2);
    nf_cut_left(&page, NF_GAP);
    l.list = page;
    return l;
}

nf_rect nf_profile_list_area(const nf_ui *ui)
{
    nf_rect area = nf_rect_inset(lay_out(ui).list, 10, 0);
    nf_cut_top(&area, CARD_TITLE_HEIGHT);
    nf_cut_bottom(&area, 10);
    return area;
}

// ---- The header

static nf_short_text describe_time_played(double seconds)
{
    const int minutes = (int)(seconds / 60);
    nf_short_text out;
    if (minutes >= 60) {
        snprintf(out.text, sizeof out.text, "%d h %d min", minutes / 60, minutes % 60);
    } else {
        snprintf(out.text, sizeof out.text, "%d min", minutes);
    }
    return out;
}

static void draw_totals(const nf_profile *profile, nf_ui *ui, nf_rect line)
{
    const nf_totals *today = &profile->today;
    nf_cut_left(&line, 20 + nf_canvas_textf(ui->canvas, line, NF_NOTE_TEXT, "%d play%s · %s",
                                            profile->all.plays, profile->all.plays == 1 ? "" : "s",
                                            describe_time_played(profile->all.seconds).text));
    if (today->plays > 0) {
        nf_canvas_textf(ui->canvas, line, nf_with_color(NF_NOTE_TEXT, NF_TEXT),
                        "Today: %d play%s · %s · %.0f notes · rating %+.2f", today->plays,
                        today->plays == 1 ? "" : "s", describe_time_played(today->seconds).text,
                        today->notes.notes, profile->rating.overall - profile->rating_before_today);
    } else if (profile->other_plays > 0) {
        nf_canvas_textf(ui->canvas, line, nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                        "Not counted: %d imported under another name, such as %s",
                        profile->other_plays, profile->other_player.text);
    }
}

static void draw_header(const nf_profile_state *screen, nf_ui *ui, nf_rect area)
{
    static const char *const tabs[] = {"Overview", "Training", NULL};
    nf_cut_top(&area, 24);
    nf_rect line = nf_cut_top(&area, 44);
    nf_tabs(ui, &line, tabs, (int)screen->tab, NF_PROFILE_TAB);
    if (screen->is_renaming) {
        nf_text_box_draw(&screen->name, ui, nf_rect_inset(nf_cut_left(&line, 360), 0, 3));
    } else {
        nf_canvas_text(ui->canvas, line, NF_TITLE_TEXT,
                       nf_preferences_player(screen->library->preferences));
    }
    draw_totals(nf_score_service_profile(screen->scores), ui, nf_cut_top(&area, 26));
}

// ---- The lists

// Draws a row's background, its figure and its title, and returns its second line.
static nf_rect start_row(const nf_profile_state *screen, nf_ui *ui, nf_rect row, int index,
                         float rating, const char *title)
{
    nf_row(ui, row, index == screen->row, NF_PROFILE_ROW, index);
    row = nf_rect_inset(row, 14, 5);
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, 50),
                    nf_tabular(nf_with_color(NF_HEADING_TEXT, nf_rating_color(rating)), NF_RIGHT),
                    "%.*f", rating < 99.9F, rating);
    nf_cut_left(&row, 16);
    nf_canvas_text(ui->canvas, nf_cut_top(&row, 24), NF_BODY_TEXT, title);
    return row;
}

static void draw_top_play(const void *state, nf_ui *ui, nf_rect row, int index)
{
    const nf_profile_state *screen = state;
    const nf_top_play *top = &nf_score_service_profile(screen->scores)->top_plays.items[index];
    row = start_row(screen, ui, row, index, top->worth, top->play.title);
    nf_cut_right(&row,
                 12 + nf_canvas_textf(ui->canvas, row, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                                      "%s at %g×%s", nf_format_accuracy(top->accuracy).text,
                                      top->play.rate, top->play.is_imported ? " · imported" : ""));
    nf_canvas_text(ui->canvas, row, NF_LABEL_TEXT, top->play.difficulty);
}

static void draw_suggestion(const void *state, nf_ui *ui, nf_rect row, int index)
{
    const nf_profile_state *screen = state;
    const nf_suggestion *suggestion = &screen->suggestions.items[index];
    const nf_catalog_chart *chart = &screen->library->catalog->charts.items[suggestion->chart];
    row = start_row(screen, ui, row, index, suggestion->rating, chart->title);
    const nf_style style = nf_aligned(nf_with_color(NF_LABEL_TEXT, ui->accent), NF_RIGHT);
    nf_cut_right(&row,
                 12 + nf_canvas_textf(ui->canvas, row, style, "%s at %g×%s",
                                      nf_capitalized(nf_skill_names[suggestion->skill]).text,
                                      suggestion->rate, suggestion->mirror ? ", mirrored" : ""));
    nf_canvas_text(ui->canvas, row, NF_LABEL_TEXT, chart->difficulty);
}

static void draw_list(const nf_profile_state *screen, nf_ui *ui, nf_rect card)
{
    const bool is_training = screen->tab == NF_PROFILE_TRAINING;
    const nf_rect inside =
        nf_profile_card(ui, card,
                        is_training ? "Play next: your weak spots, at the edge of your ability"
                                    : "Top plays, all judged as Etterna's J4");
    if (nf_profile_rows(screen) == 0) {
        const bool has_played = nf_score_service_profile(screen->scores)->rating.overall > 0;
        nf_canvas_paragraph(ui->canvas, inside, NF_NOTE_TEXT,
                            has_played
                                ? "The library has no chart near your level. Add more songs."
                                : "Finish a song, or drop your osu! folder on song select to "
                                  "bring your history.");
    }
    nf_list_draw(ui, (nf_list){nf_profile_list_area(ui), &screen->scroll,
                               (size_t)nf_profile_rows(screen), NF_PROFILE_ROW_HEIGHT,
                               is_training ? draw_suggestion : draw_top_play, screen});
}

void nf_profile_draw(const void *state, nf_ui *ui)
{
    static const nf_hint renaming[] = {NF_HINT(BACK, "Cancel"), NF_HINT(CONFIRM, "Done")};
    static const nf_hint hints[] = {NF_HINT(BACK, "Back"), NF_HINT_PAIR(LEFT, RIGHT, "Page"),
                                    NF_HINT(PROFILE_RENAME, "Your name"),
                                    NF_HINT(CONFIRM, "Go to the chart")};
    const nf_profile_state *screen = state;
    const nf_profile *profile = nf_score_service_profile(screen->scores);
    layout l = lay_out(ui);
    draw_header(screen, ui, l.header);
    if (screen->tab == NF_PROFILE_OVERVIEW) {
        nf_draw_rating_card(profile, ui, l.upper);
        nf_draw_skills_card(profile, ui, l.lower);
    } else {
        nf_draw_fingers_card(profile, ui, l.upper);
        nf_draw_patterns_card(profile, ui, l.lower);
    }
    draw_list(screen, ui, l.list);
    if (screen->is_renaming) {
        nf_footer(ui, &l.footer, renaming, NF_COUNT(renaming));
    } else {
        nf_footer(ui, &l.footer, hints, NF_COUNT(hints) - (nf_profile_rows(screen) == 0));
    }
}
