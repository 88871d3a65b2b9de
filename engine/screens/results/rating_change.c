#include "screens/results/rating_change.h"

#define LEAST_SHOWN 0.005F

static float gain_in(const nf_profile *profile, int skill)
{
    return profile->rating.skills[skill] - profile->latest.rating_before.skills[skill];
}

void nf_draw_rating_change(const nf_profile *profile, nf_ui *ui, nf_rect area)
{
    const float gain = profile->rating.overall - profile->latest.rating_before.overall;
    const nf_style style = nf_aligned(NF_NOTE_TEXT, NF_RIGHT);
    nf_rect line = nf_cut_top(&area, 40);
    if (gain >= LEAST_SHOWN) {
        nf_cut_right(&line, 10 + nf_canvas_textf(
                                     ui->canvas, line,
                                     nf_aligned(nf_with_color(NF_HEADING_TEXT, NF_GREEN), NF_RIGHT),
                                     "%+.2f", gain));
    }
    nf_canvas_textf(ui->canvas, line, nf_aligned(NF_HEADING_TEXT, NF_RIGHT), "Your rating %.2f",
                    profile->rating.overall);
    int best = 0;
    for (int skill = 1; skill < NF_SKILLS; skill++) {
        best = gain_in(profile, skill) > gain_in(profile, best) ? skill : best;
    }
    line = nf_cut_top(&area, 24);
    if (gain_in(profile, best) >= LEAST_SHOWN) {
        nf_canvas_textf(ui->canvas, line, style, "Worth %.2f · %s %+.2f",
                        profile->latest.worth.overall, nf_skill_names[best],
                        gain_in(profile, best));
    } else {
        nf_canvas_textf(ui->canvas, line, style, "This play is worth %.2f",
                        profile->latest.worth.overall);
    }
}
