#include "cli/command.h"

#include "files/skin_folder.h"
#include "formats/text/json_writer.h"
#include "judge/autoplay.h"
#include "os/path.h"
#include "platform/gfx/offscreen.h"
#include "store/settings/settings_file.h"
#include "ui/stage.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DECIMALS = 6 };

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

// A skin that was asked for must load; the one in the settings falls back to the default.
static nf_skin *load_skin(const nf_arguments *arguments, const nf_settings *settings,
                          nf_problems *problems)
{
    const char *named = arguments->text[NF_OPT_SKIN];
    nf_skin *skin = nf_skin_load(named ? named : settings->skin, NULL, problems);
    return skin || named ? skin : nf_skin_load(NF_DEFAULT_SKIN, NULL, problems);
}

// Frees the background, which must go before the canvas that drew it.
static bool draw(const nf_arguments *arguments, const nf_stage *stage, nf_problems *problems)
{
    const bool sized = arguments->text[NF_OPT_SIZE];
    nf_skin *skin = load_skin(arguments, stage->settings, problems);
    nf_offscreen picture = {0};
    bool ok = skin && nf_offscreen_open(&picture, sized ? arguments->width : DEFAULT_WIDTH,
                                        sized ? arguments->height : DEFAULT_HEIGHT, problems);
    if (ok) {
        nf_ui ui = {.canvas = picture.canvas,
                    .skin = skin,
                    .reduce_motion = stage->settings->values[NF_SET_REDUCE_MOTION]};
        nf_ui_begin(&ui, 0);
        nf_stage_draw(&ui, stage);
        nf_canvas_present(picture.canvas);
        ok = nf_offscreen_save(&picture, arguments->text[NF_OPT_OUT], problems) &&
             (!arguments->text[NF_OPT_JSON] ||
              nf_print(describe(&ui, stage, picture.surface->h), problems));
    }
    nf_skin_destroy(skin);
    nf_image_destroy(stage->background);
    nf_offscreen_close(&picture);
    return ok;
}

static nf_settings read_settings(const nf_arguments *arguments, nf_problems *problems)
{
    nf_settings settings;
    char *home = nf_player_folder();
    nf_settings_load(home, &settings, problems);
    free(home);
    if (arguments->text[NF_OPT_SPEED]) {
        settings.values[NF_SET_SPEED] = arguments->number[NF_OPT_SPEED];
    }
    return settings;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const nf_play_request request = nf_arguments_request(arguments, nf_play_options_default());
    nf_loaded_chart *loaded = nf_arguments_protect_input(arguments, NF_OPT_OUT, problems)
                                  ? nf_load_chart(&request, problems)
                                  : NULL;
    if (!loaded) {
        return false;
    }
    nf_load_background(loaded, problems);
    const nf_chart *chart = loaded->chart;
    const int64_t now_us = nf_us(arguments->number[NF_OPT_AT]);
    const nf_settings settings = read_settings(arguments, problems);
    const nf_keymap keymap = nf_keymap_from_settings(&settings, chart);
    const nf_summary summary = nf_summarize(chart);
    nf_note_field *field = nf_note_field_create(chart, settings.values[NF_SET_SCROLL_EFFECTS]);
    nf_inputs script = nf_autoplay(chart, &request.options);
    nf_play play = nf_play_start(chart, &request.options);
    nf_play_feed(&play, &script, 0, now_us);
    nf_play_advance(&play, now_us);

    nf_playfield_state scene = {&play,
                                field,
                                &keymap,
                                now_us,
                                settings.values[NF_SET_SPEED],
                                .down = nf_play_keys_down(&play)};
    bool ok =
        draw(arguments, &(nf_stage){scene, &settings, &summary, loaded->background, NULL, false},
             problems);
    loaded->background = NULL;
    nf_play_free(&play);
    free(script.items);
    nf_note_field_destroy(field);
    nf_loaded_free(loaded);
    return ok;
}

const nf_command nf_render_command = {
    .name = "render",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(AT) | NF_OPT(OUT),
    .optional =
        NF_OPT(CHART) | NF_OPT(SPEED) | NF_OPT(SIZE) | NF_OPT(SKIN) | NF_OPT(SEED) | NF_OPT(JSON),
    .summary = "Draws the play screen at a song time, with every earlier note hit.",
    .run = run,
};
