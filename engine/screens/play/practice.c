#include "screens/play/practice.h"

enum { SEEK_ZONE };
#define STEP_US (2 * NF_SECOND)
#define SHORTEST_US NF_SECOND
#define RATE_STEP 0.05
#define CLEAN_ACCURACY 95.0

static void step_rate(nf_play_options *options, int steps)
{
    options->rate =
        NF_CLAMP(round((options->rate + RATE_STEP * steps) * 100) / 100, NF_MIN_RATE, NF_MAX_RATE);
}

void nf_practice_end_lap(nf_practice *practice, const nf_play *lap, nf_play_options *options)
{
    const nf_score *score = &lap->score;
    memmove(practice->recent + 1, practice->recent,
            sizeof practice->recent - sizeof practice->recent[0]);
    practice->recent[0].accuracy = nf_play_accuracy(lap);
    practice->recent[0].rate = options->rate;
    practice->laps++;
    bool clean = nf_score_is_full_combo(score) && nf_play_accuracy(lap) >= CLEAN_ACCURACY;
    step_rate(options, practice->climbs && clean);
}

bool nf_practice_event(nf_practice *practice, const nf_event *event, const nf_session *session,
                       nf_play_options *options)
{
    const nf_play_options before = *options;
    const int64_t first_us = session->players.items[0].summary.first_us;
    const int64_t last_us = session->players.items[0].summary.last_us + 1;
    const int64_t length_us = options->end_us - options->start_us;
    const bool clicked = event->type == NF_EVENT_CLICK;
    int64_t from_us = options->start_us + STEP_US * nf_event_step(event, NF_ACTION_PRACTICE_EARLIER,
                                                                  NF_ACTION_PRACTICE_LATER);
    from_us = clicked ? first_us + llround((double)(last_us - first_us) * event->along) : from_us;
    int64_t until_us =
        from_us + length_us +
        STEP_US * nf_event_step(event, NF_ACTION_PRACTICE_SHORTER, NF_ACTION_PRACTICE_LONGER);
    if (event->action == NF_ACTION_PRACTICE_START_HERE) {
        from_us = session->clock.now_us;
    } else if (event->action == NF_ACTION_PRACTICE_END_HERE) {
        until_us = session->clock.now_us;
    } else if (event->action == NF_ACTION_PRACTICE_CLIMB) {
        practice->climbs = !practice->climbs;
    }
    if (from_us != options->start_us || until_us != options->end_us) {
        options->start_us = NF_MAX(NF_MIN(from_us, last_us - SHORTEST_US), first_us);
        options->end_us = NF_MAX(NF_MIN(until_us, last_us), options->start_us + SHORTEST_US);
    }
    if (nf_event_step(event, NF_ACTION_PRACTICE_SLOWER, NF_ACTION_PRACTICE_FASTER)) {
        step_rate(options,
                  nf_event_step(event, NF_ACTION_PRACTICE_SLOWER, NF_ACTION_PRACTICE_FASTER));
    }
    return options->start_us != before.start_us || options->end_us != before.end_us ||
           options->rate != before.rate;
}

static void draw_graph(nf_ui *ui, nf_rect area, const nf_session *session)
{
    const nf_summary *summary = &session->players.items[0].summary;
    const nf_play_options *options = &session->players.items[0].play.options;
    const int64_t span_us = summary->last_us - summary->first_us + 1;
    int tallest = 1;
    for (int bin = 0; bin < NF_DENSITY_BINS; bin++) {
        tallest = NF_MAX(tallest, summary->density[bin]);
    }
    nf_ui_clickable(ui, area, SEEK_ZONE, 0);
    for (int bin = 0; bin < NF_DENSITY_BINS; bin++) {
        const int64_t at_us = summary->first_us + span_us * bin / NF_DENSITY_BINS;
        const bool looped =
            at_us + span_us / NF_DENSITY_BINS >= options->start_us && at_us < options->end_us;
        const float height = 2 + (area.h - 2) * (float)summary->density[bin] / (float)tallest;
        nf_canvas_fill(ui->canvas,
                       (nf_rect){area.x + area.w * (float)bin / NF_DENSITY_BINS,
                                 area.y + area.h - height, area.w / NF_DENSITY_BINS, height},
                       looped ? NF_ACCENT : NF_BORDER);
    }
    const float along =
        (float)NF_CLAMP(session->clock.now_us - summary->first_us, 0, span_us) / (float)span_us;
    nf_canvas_fill(ui->canvas, (nf_rect){area.x + area.w * along - 1, area.y, 2, area.h}, NF_TEXT);
}

void nf_practice_draw(const nf_practice *practice, nf_ui *ui, nf_rect area,
                      const nf_session *session)
{
    const nf_play_options *options = &session->players.items[0].play.options;
    static const char *const climbing[2][2] = {{"Climb: off", "Climb: on"},
                                               {"Faster if clean: off", "Faster if clean: on"}};
    const bool is_roomy = area.w > 200;
    const nf_hint hints[] = {
        NF_HINT_PAIR(PRACTICE_EARLIER, PRACTICE_LATER, is_roomy ? "Move the loop" : "Move"),
        NF_HINT_PAIR(PRACTICE_LONGER, PRACTICE_SHORTER, is_roomy ? "Longer, shorter" : "Length"),
        NF_HINT_PAIR(PRACTICE_START_HERE, PRACTICE_END_HERE, is_roomy ? "Cut here" : "Cut"),
        NF_HINT_PAIR(PRACTICE_FASTER, PRACTICE_SLOWER, "Rate"),
        NF_HINT(PRACTICE_CLIMB, climbing[is_roomy][practice->climbs])};
    nf_canvas_textf(ui->canvas, nf_cut_top(&area, 28), is_roomy ? NF_BODY_TEXT : NF_NOTE_TEXT,
                    "%s%s to %s", is_roomy ? "Loop " : "",
                    nf_describe_time(options->start_us, options->rate).text,
                    nf_describe_time(options->end_us, options->rate).text);
    nf_cut_top(&area, 4);
    draw_graph(ui, nf_cut_top(&area, 40), session);
    nf_cut_top(&area, 10);
    for (size_t i = 0; i < NF_COUNT(hints); i++) {
        nf_hint_draw(ui, nf_cut_top(&area, 30), hints[i]);
    }
    nf_cut_top(&area, 8);
    for (int i = 0; i < NF_MIN(practice->laps, NF_LAPS_SHOWN); i++) {
        const nf_rect row = nf_cut_top(&area, 24);
        const nf_style style = nf_with_color(NF_NOTE_TEXT, i == 0 ? NF_TEXT : NF_TEXT_FAINT);
        nf_canvas_textf(ui->canvas, row, style, "Lap %d at %g×", practice->laps - i,
                        practice->recent[i].rate);
        nf_canvas_text(ui->canvas, row, nf_tabular(style, NF_RIGHT),
                       nf_format_accuracy(practice->recent[i].accuracy).text);
    }
}
