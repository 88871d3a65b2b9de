#include "support/allocations.h"
#include "support/testing.h"

#include "judge/autoplay.h"
#include "platform/gfx/offscreen.h"
#include "platform/text/typeset.h"
#include "ui/stage.h"

typedef struct fixture {
    nf_offscreen picture;
    nf_ui ui;
    nf_chart chart;
    nf_settings settings;
    nf_keymap keymap;
    nf_summary summary;
    nf_play play;
    nf_note_field *field;
    nf_stage stage;
} fixture;

static fixture *open_fixture(nf_chart chart, int w, int h)
{
    nf_problems problems = {0};
    nf_play_options options = nf_play_options_default();
    fixture *s = NF_NEW(fixture);
    assert_true(nf_offscreen_open(&s->picture, w, h, &problems));
    s->ui.canvas = s->picture.canvas;
    s->chart = chart;
    nf_settings_reset(&s->settings);
    s->keymap = nf_keymap_from_settings(&s->settings, &chart);
    s->summary = nf_summarize(&s->chart);
    s->play = nf_play_start(&s->chart, &options);
    s->field = nf_note_field_create(&s->chart, true);
    s->stage = (nf_stage){
        .scene = {.play = &s->play, .field = s->field, .keymap = &s->keymap, .speed = 1},
        .settings = &s->settings,
        .summary = &s->summary,
    };
    return s;
}

static void close_fixture(fixture *s)
{
    nf_note_field_destroy(s->field);
    nf_play_free(&s->play);
    nf_chart_free(&s->chart);
    nf_offscreen_close(&s->picture);
    free(s);
}

static void draw_at(fixture *s, int64_t now_us)
{
    s->stage.scene.now_us = now_us;
    nf_ui_begin(&s->ui, 0);
    nf_stage_draw(&s->ui, &s->stage);
    nf_canvas_present(s->ui.canvas);
}

// The centre of the light in one column of pixels, between two rows.
static double centre_of_light(const SDL_Surface *surface, int x, int top, int bottom)
{
    double light = 0;
    double moment = 0;
    for (int y = top; y < bottom; y++) {
        uint32_t pixel = ((const uint32_t *)surface->pixels)[y * surface->pitch / 4 + x];
        int above_background = (int)(pixel >> 8 & 255) - NF_INSET.g;
        light += above_background;
        moment += above_background * (y + 0.5);
    }
    return moment / light;
}

TEST(a_note_is_drawn_on_the_formula_between_pixels)
{
    static const int sizes[][2] = {{800, 600}, {1280, 720}, {2560, 1440}};
    for (size_t i = 0; i < 2 * NF_COUNT(sizes); i++) {
        const int h = sizes[i / 2][1];
        const bool up = i % 2;
        fixture *s =
            open_fixture(chart_from("'notes': [{'time': 1, 'lane': 0}]"), sizes[i / 2][0], h);
        s->settings.values[NF_SET_UPSCROLL] = up;
        for (int64_t now_us = 500000; now_us < 503000; now_us += 300) {
            draw_at(s, now_us);
            nf_lanes lanes = nf_stage_lanes(&s->ui, &s->chart, &s->settings);
            double travelled = round(0.86 * h) * nf_seconds(now_us);
            int x = (int)(nf_lanes_x(&lanes, 0) * nf_canvas_scale(s->ui.canvas));
            assert_near(centre_of_light(s->picture.surface, x, h / 4, 3 * h / 4),
                        up ? h - travelled : travelled, 0.15);
        }
        close_fixture(s);
    }
}

TEST(a_lane_whose_key_is_down_is_lit_from_the_line_with_no_visible_step)
{
    for (int up = 0; up < 2; up++) {
        fixture *s = open_fixture(chart_from("'notes': [{'time': 9, 'lane': 0}]"), 1280, 720);
        s->settings.values[NF_SET_UPSCROLL] = up;
        s->stage.scene.down = 1;
        draw_at(s, 0);
        const nf_lanes lanes = nf_stage_lanes(&s->ui, &s->chart, &s->settings);
        const SDL_Surface *surface = s->picture.surface;
        const uint32_t *column = (const uint32_t *)surface->pixels + (int)nf_lanes_x(&lanes, 0);
        int last = -1;
        for (int away = 240; away > 20; away--) {
            const int y = (int)lanes.judge_y + (up ? away : -away);
            const int blue = (int)(column[y * surface->pitch / 4] & 255) - NF_INSET.b;
            assert_in_range(blue, NF_MAX(last, 0), last < 0 ? 0 : last + 3);
            last = blue;
        }
        assert_in_range(last, 45, 55); // 26% of white at the line, falling with the square.
        close_fixture(s);
    }
}

TEST(a_frame_allocates_nothing)
{
    nf_random random = {11};
    fixture *s = open_fixture(random_chart(&random, 1500, 60 * NF_MS), 640, 480);
    nf_inputs inputs = random_inputs(&random, &s->chart);
    draw_at(s, -2 * NF_SECOND);
    nf_stage_preload(&s->ui, &s->stage);
    size_t before = allocations_so_far();
    size_t next = 0;
    for (int64_t now_us = -2 * NF_SECOND; !nf_judge_is_finished(s->play.judge); now_us += 157111) {
        next = nf_play_feed(&s->play, &inputs, next, now_us);
        nf_play_advance(&s->play, now_us);
        draw_at(s, now_us);
    }
    assert_int_equal(allocations_so_far() - before, 0);
    assert_true(s->play.score.hits > 500);
    free(inputs.items);
    close_fixture(s);
}

TEST(text_is_joined_and_ordered_as_its_script_requires)
{
    nf_fonts *fonts = nf_fonts_open();
    assert_non_null(fonts);
    nf_typesetter *typesetter = nf_typesetter_create(fonts);
    const nf_glyph alone = nf_typeset(typesetter, "ب", NF_REGULAR, false)->glyphs[0];
    const nf_glyph latin = nf_typeset(typesetter, "A", NF_REGULAR, false)->glyphs[0];
    assert_true(alone.id != 0 && alone.face != latin.face);
    const nf_line *line = nf_typeset(typesetter, "ببب A", NF_REGULAR, false);
    assert_true(line->right_to_left);
    assert_int_equal(line->glyphs[0].id, latin.id);
    assert_int_not_equal(line->glyphs[line->count - 1].id, alone.id);
    float ones = nf_typeset(typesetter, "1111", NF_BOLD, true)->width;
    assert_near(nf_typeset(typesetter, "8080", NF_BOLD, true)->width, ones, 0.01);
    nf_typesetter_destroy(typesetter);
    nf_fonts_close(fonts);
}

static void record_text(void *words, const char *text, nf_rect ink, bool is_shortened)
{
    (void)ink;
    (void)is_shortened;
    nf_text_printf(words, "%s\n", text ? text : "");
}

TEST(a_grade_and_early_or_late_are_shown_as_text)
{
    fixture *s = open_fixture(
        chart_from("'notes': [{'time': 1, 'lane': 0}, {'time': 2, 'lane': 1}]"), 1280, 720);
    nf_text words = {0};
    nf_canvas_observe_text(s->ui.canvas, record_text, &words);
    nf_play_key(&s->play, (nf_input){970 * NF_MS, 0, true});
    draw_at(s, NF_SECOND);
    assert_contains(words.items, "Great\n30 ms early\n");
    nf_play_key(&s->play, (nf_input){2030 * NF_MS, 1, true});
    draw_at(s, 2050 * NF_MS);
    assert_contains(words.items, "Great\n30 ms late\n");
    free(words.items);
    close_fixture(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_note_is_drawn_on_the_formula_between_pixels),
        cmocka_unit_test(a_frame_allocates_nothing),
        cmocka_unit_test(text_is_joined_and_ordered_as_its_script_requires),
        cmocka_unit_test(a_grade_and_early_or_late_are_shown_as_text),
        cmocka_unit_test(a_lane_whose_key_is_down_is_lit_from_the_line_with_no_visible_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
