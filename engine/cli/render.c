#include "cli/recording.h"

#include "formats/text/json_writer.h"

enum { DECIMALS = 6 };

static int by_note(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_visible_note *)a)->id, ((const nf_visible_note *)b)->id);
}

static void write_note(nf_json_writer *out, const nf_note *note, double x, double y, double end_y)
{
    nf_write_object(out, NULL, NF_ONE_LINE);
    nf_write_seconds(out, "time", note->start.us);
    nf_write_integer(out, "lane", note->lane);
    nf_write_text(out, "type", nf_note_type_names[note->type]);
    nf_write_number(out, "x", x, 3);
    nf_write_number(out, "y", y, DECIMALS);
    if (nf_note_is_long(note)) {
        nf_write_number(out, "end_y", end_y, DECIMALS);
    }
    nf_write_close(out);
}

// The lanes' geometry is whole pixels, so scaling it back from units loses nothing.
static nf_text describe(const nf_ui *ui, const nf_stage *stage, int height)
{
    const nf_chart *chart = stage->scene.play->chart;
    const double scale = nf_canvas_scale(ui->canvas);
    const nf_lanes units = nf_stage_lanes(ui, chart, stage->settings);
    const nf_lanes lanes = {.area.h = (float)height,
                            .judge_y = round(units.judge_y * scale),
                            .dist = round(units.dist * scale)};
    NF_ARRAY(nf_visible_note) seen = {0};
    NF_RESERVE(seen, chart->notes.count);
    seen.count = nf_playfield_notes(&lanes, &stage->scene, seen.items, chart->notes.count);
    NF_SORT(seen, by_note);

    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_number(&out, "judge_y", lanes.judge_y, 0);
    nf_write_number(&out, "dist", lanes.dist, 0);
    nf_write_list(&out, "lanes", NF_LINE_EACH);
    for (int lane = 0; lane < chart->keys; lane++) {
        nf_write_object(&out, NULL, NF_ONE_LINE);
        nf_write_number(&out, "x", nf_lanes_x(&units, lane) * scale, 3);
        nf_write_number(&out, "width", nf_lanes_area_of(&units, lane).w * scale, 3);
        nf_write_close(&out);
    }
    nf_write_close(&out);
    nf_write_list(&out, "notes", NF_LINE_EACH);
    NF_EACH (const nf_visible_note, note, seen) {
        if (fmax(note->y, note->end_y) > -1e-6 && fmin(note->y, note->end_y) < height + 1e-6) {
            const nf_note *source = &chart->notes.items[note->id];
            write_note(&out, source, nf_lanes_x(&units, source->lane) * scale, note->y,
                       note->end_y);
        }
    }
    nf_write_close(&out);
    nf_write_close(&out);
    free(seen.items);
    return out.text;
}

static bool draw(const nf_arguments *arguments, const nf_recording *recording,
                 nf_problems *problems)
{
    const nf_settings settings = nf_arguments_settings(arguments, problems);
    nf_play_request_follow(&recording->loaded->request, &settings);
    nf_load_background(recording->loaded, &(nf_progress){0}, problems);
    const nf_play_renderer_spec spec = nf_recording_picture(recording, arguments, &settings);
    nf_play_renderer *renderer = nf_play_renderer_create(&spec, problems);
    if (!renderer) {
        return false;
    }
    nf_play_renderer_draw(renderer, nf_us(arguments->number[NF_OPT_AT]), problems);
    const bool ok = nf_offscreen_save(&renderer->picture, arguments->text[NF_OPT_OUT], problems) &&
                    (!arguments->text[NF_OPT_JSON] ||
                     nf_print(describe(&renderer->ui, &renderer->stage, spec.h), problems));
    nf_play_renderer_destroy(renderer);
    return ok;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    nf_recording recording = {0};
    const bool ok = nf_arguments_protect_input(arguments, NF_OPT_OUT, problems) &&
                    nf_recording_load(arguments, &recording, problems) &&
                    draw(arguments, &recording, problems);
    nf_recording_free(&recording);
    return ok;
}

const nf_command nf_render_command = {
    .name = "render",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(AT) | NF_OPT(OUT),
    .optional = NF_OPT(INPUTS) | NF_OPT(CHART) | NF_OPT(SPEED) | NF_OPT(SIZE) | NF_OPT(SKIN) |
                NF_OPT(SEED) | NF_OPT(JSON),
    .summary = "Draws the play screen at a song time, with every earlier note hit.",
    .run = run,
};
