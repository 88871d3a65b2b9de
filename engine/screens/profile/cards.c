// The profile's graphs: the rating over time, the skills, and accuracy by pattern and by finger.
#include "screens/profile/profile_state.h"

#include "store/backups.h"
#include "ui/widgets.h"

#define LEAST_REACH 2.0 // In points of accuracy, so that small differences look small.

nf_rect nf_profile_card(nf_ui *ui, nf_rect area, const char *title)
{
    nf_canvas_panel(ui->canvas, area, NF_RADIUS, NF_CARD);
    area = nf_rect_inset(area, 22, 12);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 28), NF_LABEL_TEXT, title);
    return area;
}

// ---- Ratings

static void draw_history(const nf_profile *profile, nf_ui *ui, nf_rect area)
{
    const int64_t from = profile->history.items[0].unix_time;
    const int64_t until = NF_LAST(profile->history).unix_time;
    const nf_rect dates = nf_cut_bottom(&area, 22);
    const nf_color color = nf_rating_color(profile->rating.overall);
    const int columns = (int)(area.w / 2);
    const int reach = columns * 9 / 10; // The last rise gets some room.
    size_t point = 0;
    for (int column = 0; column < columns; column++) {
        const int64_t time = from + (until - from) * column / reach;
        while (point + 1 < profile->history.count &&
               profile->history.items[point + 1].unix_time <= time) {
            point++;
        }
        const float height =
            area.h * profile->history.items[point].overall / profile->rating.overall;
        const nf_rect bar = {area.x + 2 * (float)column, area.y + area.h - height, 2, height};
        nf_canvas_fill(ui->canvas, bar, nf_faded(color, 0.16F));
        nf_canvas_fill(ui->canvas, (nf_rect){bar.x, bar.y, 2, 2}, color);
    }
    nf_canvas_textf(ui->canvas, dates, NF_LABEL_TEXT, "%.*s", NF_DATE_LENGTH,
                    nf_format_date(from).text);
    nf_canvas_textf(ui->canvas, dates, nf_aligned(NF_LABEL_TEXT, NF_RIGHT), "%.*s", NF_DATE_LENGTH,
                    nf_format_date(until).text);
}

void nf_draw_rating_card(const nf_profile *profile, nf_ui *ui, nf_rect area)
{
    const float rating = profile->rating.overall;
    area = nf_profile_card(ui, area, "Rating");
    nf_canvas_textf(ui->canvas, nf_cut_top(&area, 54),
                    (nf_style){46, NF_BOLD, nf_rating_color(rating), NF_LEFT, false}, "%.2f",
                    rating);
    nf_cut_top(&area, 10);
    if (profile->history.count > 1) {
        draw_history(profile, ui, area);
    } else {
        nf_canvas_paragraph(
            ui->canvas, area, NF_NOTE_TEXT,
            "It comes from your best play of each chart, and settles after about ten "
            "charts. From your second day, its graph is here.");
    }
}

void nf_draw_skills_card(const nf_profile *profile, nf_ui *ui, nf_rect area)
{
    area = nf_profile_card(ui, area, "Skills");
    const float height = area.h / NF_SKILLS;
    for (int skill = 0; skill < NF_SKILLS; skill++) {
        const float rating = profile->rating.skills[skill];
        nf_rect row = nf_cut_top(&area, height);
        nf_canvas_text(ui->canvas, nf_cut_left(&row, 110), nf_with_color(NF_NOTE_TEXT, NF_TEXT),
                       nf_capitalized(nf_skill_names[skill]).text);
        nf_canvas_textf(ui->canvas, nf_cut_right(&row, 58), nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                        "%.2f", rating);
        nf_meter(ui, nf_rect_centred(row, row.w, 8), rating / fmaxf(profile->rating.overall, 1),
                 nf_rating_color(rating));
    }
}

// ---- Losses

static double reach_of(const nf_loss *losses, const int *ranked, int count)
{
    double reach = LEAST_REACH;
    for (int i = 0; i < count; i++) {
        reach = fmax(reach, fabs(nf_loss_difference(losses[ranked[i]])));
    }
    return reach;
}

static nf_color color_of(double difference)
{
    return difference < 0 ? NF_RED : NF_GREEN;
}

static void draw_too_few_notes(nf_ui *ui, nf_rect area)
{
    nf_canvas_paragraph(ui->canvas, area, NF_NOTE_TEXT, "This needs a few more plays.");
}

void nf_draw_patterns_card(const nf_profile *profile, nf_ui *ui, nf_rect area)
{
    int ranked[NF_SKILLS];
    const int count = nf_rank_losses(profile->patterns, NF_SKILLS, ranked);
    const double reach = reach_of(profile->patterns, ranked, count);
    area = nf_profile_card(ui, area, "Patterns, against your accuracy in the same plays");
    const float height = area.h / (NF_SKILLS - 1);
    for (int i = 0; i < count; i++) {
        const double difference = nf_loss_difference(profile->patterns[ranked[i]]);
        nf_rect row = nf_cut_top(&area, height);
        nf_canvas_text(ui->canvas, nf_cut_left(&row, 110), nf_with_color(NF_NOTE_TEXT, NF_TEXT),
                       nf_capitalized(nf_skill_names[ranked[i]]).text);
        nf_canvas_textf(ui->canvas, nf_cut_right(&row, 70),
                        nf_tabular(nf_with_color(NF_NOTE_TEXT, color_of(difference)), NF_RIGHT),
                        "%+.1f%%", difference);
        const float middle = row.x + row.w / 2;
        const float length = (float)(row.w / 2 * difference / reach);
        nf_canvas_fill(ui->canvas, (nf_rect){middle, row.y, 1, row.h}, NF_TRACK);
        nf_canvas_fill(
            ui->canvas,
            (nf_rect){middle + fminf(length, 0), row.y + row.h / 2 - 4, fabsf(length), 8},
            color_of(difference));
    }
    if (count == 0) {
        draw_too_few_notes(ui, area);
    }
}

static void draw_finger(nf_ui *ui, nf_rect column, int finger, double difference, double reach)
{
    const nf_style label = nf_aligned(NF_LABEL_TEXT, NF_CENTRE);
    const char *name = nf_finger_names[finger];
    nf_canvas_textf(ui->canvas, nf_cut_bottom(&column, 18), label, "%.*s", column.w < 50 ? 3 : 9,
                    strchr(name, ' ') + 1);
    nf_canvas_text(ui->canvas, nf_cut_bottom(&column, 18), label,
                   finger <= NF_LEFT_THUMB ? "Left" : "Right");
    nf_canvas_textf(ui->canvas, nf_cut_top(&column, 24), nf_with_color(label, color_of(difference)),
                    "%+.1f", difference);
    column = nf_rect_inset(column, 0, 4);
    const float middle = column.y + column.h / 2;
    const float length = (float)(column.h / 2 * difference / reach);
    nf_canvas_fill(ui->canvas, (nf_rect){column.x, middle, column.w, 1}, NF_TRACK);
    nf_canvas_fill(
        ui->canvas,
        (nf_rect){column.x + column.w / 2 - 9, middle - fmaxf(length, 0), 18, fabsf(length)},
        color_of(difference));
}

void nf_draw_fingers_card(const nf_profile *profile, nf_ui *ui, nf_rect area)
{
    int ranked[NF_FINGERS];
    const int count = nf_rank_losses(profile->fingers, NF_FINGERS, ranked);
    const double reach = reach_of(profile->fingers, ranked, count);
    area = nf_profile_card(ui, area, "Fingers, against your accuracy in the same plays");
    if (count == 0) {
        draw_too_few_notes(ui, area);
        return;
    }
    const float width = area.w / (float)count;
    for (int finger = 0; finger < NF_FINGERS; finger++) {
        if (profile->fingers[finger].tally.notes >= NF_LEAST_NOTES) {
            draw_finger(ui, nf_cut_left(&area, width), finger,
                        nf_loss_difference(profile->fingers[finger]), reach);
        }
    }
}
