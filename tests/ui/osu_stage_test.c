// Draws whole osu! skins, made of plain blocks of colour, and looks at the pixels.
#include "support/sandbox.h"

#include "geometry/collision.h"
#include "judge/autoplay.h"
#include "os/file.h"
#include "platform/gfx/canvas_internal.h"
#include "platform/gfx/offscreen.h"
#include "ui/number_font.h"
#include "ui/stage.h"

#include <SDL_image.h>

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF, GREY = 0x808080 };

// Clear but for `ink`.
static void write_part(const char *name, int w, int h, SDL_Rect ink, uint32_t rgb)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, w, h, 32, SDL_PIXELFORMAT_ARGB8888);
    SDL_FillRect(surface, &ink, 0xFF000000 | rgb);
    assert_true(nf_folder_create("s", NULL));
    assert_int_equal(IMG_SavePNG(surface, keep(nf_string_printf("s/%s.png", name))), 0);
    SDL_FreeSurface(surface);
}

static void write_block(const char *name, int w, int h, uint32_t rgb)
{
    write_part(name, w, h, (SDL_Rect){0, 0, w, h}, rgb);
}

// Its lanes are 90 pixels wide, from 460 to 820, and its judge line is at 600, unless `mania`
// differs.
static void write_skin(const char *fonts, const char *mania)
{
    const char *ini = keep(nf_string_printf(
        "[General]\nVersion: latest\n[Fonts]\n%s\n[Mania]\nKeys: 4\nColumnWidth: 60,60,60,60\n"
        "HitPosition: 400\nColumnLineWidth: 0,0,0,0,0\nJudgementLine: 0\nBarlineHeight: 0\n%s",
        fonts, mania));
    write_bytes("s/skin.ini", ini, strlen(ini));
    write_block("mania-note1", 90, 40, WHITE);
    write_block("mania-note2", 90, 40, WHITE);
    write_part("mania-key1", 1, 1, (SDL_Rect){0}, 0);
    write_part("mania-key2", 1, 1, (SDL_Rect){0}, 0);
}

typedef struct fixture {
    nf_offscreen picture;
    nf_ui ui;
    nf_skin *skin;
    nf_chart chart;
    nf_settings settings;
    nf_keymap keymap;
    nf_summary summary;
    nf_play play;
    nf_inputs script;
    size_t scripted;
    nf_note_field *field;
    nf_stage stage;
} fixture;

static fixture *open_chart(nf_chart chart)
{
    const nf_play_options options = nf_play_options_default();
    nf_problems problems = {0};
    fixture *f = NF_NEW(fixture);
    f->skin = nf_skin_load("./s", NULL, &problems);
    assert_string_equal(keep(take_problems(&problems).items), "");
    assert_true(nf_offscreen_open(&f->picture, 1280, 720, NULL));
    f->ui = (nf_ui){.canvas = f->picture.canvas, .skin = f->skin};
    f->chart = chart;
    nf_settings_reset(&f->settings);
    f->keymap = nf_keymap_from_settings(&f->settings, &f->chart);
    f->summary = nf_summarize(&f->chart);
    f->play = nf_play_start(&f->chart, &options);
    f->script = nf_autoplay(&f->chart, &options);
    f->field = nf_note_field_create(&f->chart, true);
    f->stage =
        (nf_stage){.scene = {.play = &f->play, .field = f->field, .keymap = &f->keymap, .speed = 1},
                   .settings = &f->settings,
                   .summary = &f->summary};
    nf_ui_begin(&f->ui, 0);
    return f;
}

static fixture *open_fixture(const char *notes)
{
    return open_chart(chart_from(keep(nf_string_printf("'bpm': 120, 'notes': [%s]", notes))));
}

static void close_fixture(fixture *f)
{
    nf_note_field_destroy(f->field);
    nf_play_free(&f->play);
    free(f->script.items);
    nf_chart_free(&f->chart);
    nf_skin_destroy(f->skin);
    nf_offscreen_close(&f->picture);
    free(f);
}

static void draw_at(fixture *f, double seconds)
{
    f->stage.scene.now_us = nf_us(seconds);
    f->scripted = nf_play_feed(&f->play, &f->script, f->scripted, nf_us(seconds));
    nf_play_advance(&f->play, nf_us(seconds));
    f->stage.scene.down = nf_play_keys_down(&f->play);
    nf_ui_begin(&f->ui, 0);
    nf_stage_draw(&f->ui, &f->stage);
    nf_canvas_present(f->ui.canvas);
}

static uint32_t pixel_at(const fixture *f, int x, int y)
{
    const SDL_Surface *surface = f->picture.surface;
    return ((const uint32_t *)surface->pixels)[y * surface->pitch / 4 + x] & WHITE;
}

static void assert_pixel(const fixture *f, int x, int y, uint32_t want)
{
    const uint32_t got = pixel_at(f, x, y);
    for (int shift = 0; shift < 24; shift += 8) {
        if (abs((int)(got >> shift & 255) - (int)(want >> shift & 255)) > 8) {
            fail_msg("(%d, %d) is %06X, not %06X", x, y, (unsigned)got, (unsigned)want);
        }
    }
}

#define BACKDROP 0x0D0F18

TEST(render_reports_the_skins_lanes_unless_the_player_keeps_their_own)
{
    write_skin("",
               "ColumnStart: 10\nColumnWidth: 80,40,40\nColumnSpacing: 10,0,4\nHitPosition: 900");
    write_json("c.json", "{'audio': 'a', 'notes': [{'time': 1, 'lane': 3}]}");
    const char *out =
        notefall("render", "c.json", "--at=0.5", "--out=o.png", "--skin=./s", "--json").out;
    // 120 + 15 + 60 + 60 + 6 + 45 is 306, so they start at 487.
    assert_contains(out, "\"judge_y\": 720");
    assert_contains(out,
                    "{\"x\": 547.0, \"width\": 120.0},\n    {\"x\": 652.0, \"width\": 60.0},\n"
                    "    {\"x\": 712.0, \"width\": 60.0},\n    {\"x\": 770.5, \"width\": 45.0}");
    assert_contains(out, "\"type\": \"tap\", \"x\": 770.5");
    write_json("home/settings.json", "{'keep_own_lanes': true}");
    assert_string_equal(
        notefall("render", "c.json", "--at=0.5", "--out=o.png", "--skin=./s", "--json").out,
        notefall("render", "c.json", "--at=0.5", "--out=o.png", "--json").out);
}

TEST(columns_have_their_colours_lines_and_gaps)
{
    write_skin("", "Colour1: 255,0,0\nColour2: 255,255,255,128\nColumnSpacing: 0,0,20\n"
                   "ColumnLineWidth: 0,0,9,0,0\nColourColumnLine: 0,255,0\n"
                   "JudgementLine: 1\nColourJudgementLine: 0,0,255,0\nHitPosition: 401");
    fixture *f = open_fixture("{'time': 9, 'lane': 0}");
    draw_at(f, 0.2);
    assert_pixel(f, 446, 100, RED);
    assert_pixel(f, 580, 100, 0x4A4B52); // Half of a half of white, over the backdrop.
    assert_pixel(f, 622, 100, GREEN);
    assert_pixel(f, 628, 100, GREEN);
    assert_pixel(f, 628, 650, 0);
    assert_pixel(f, 730, 100, BACKDROP);
    assert_true((pixel_at(f, 800, 601) & 255) + (pixel_at(f, 800, 602) & 255) > 240);
    const nf_lanes lanes = nf_stage_lanes(&f->ui, &f->chart, &f->settings);
    assert_int_equal(nf_lanes_nearest(&lanes, 729), 2);
    assert_int_equal(nf_lanes_nearest(&lanes, 731), 3);
    close_fixture(f);
}

TEST(a_note_is_on_time_at_its_leading_edge_and_nothing_of_ours_is_drawn_in_the_lanes)
{
    write_skin("", "ScorePosition: 500\nComboPosition: -5");
    for (int rises = 0; rises < 2; rises++) {
        fixture *f = open_fixture("{'time': 0.95, 'lane': 3}, {'time': 1.01, 'lane': 0}");
        f->settings.values[NF_SET_UPSCROLL] = rises;
        draw_at(f, 1);
        for (int y = 0; y < 720; y++) {
            const int row = rises ? 719 - y : y;
            assert_pixel(f, 470, row, y >= 554 && y < 594 ? WHITE : 0);
            assert_pixel(f, 800, row, 0);
        }
        assert_int_equal(nf_stage_lay_out(&f->ui, &f->stage).pieces[NF_HUD_DANCER].area.w, 0);
        close_fixture(f);
    }
}

TEST(stage_art_goes_beside_under_and_over_the_notes)
{
    write_skin("", "");
    write_part("mania-stage-left", 4000, 100, (SDL_Rect){3936, 0, 64, 100}, RED);
    write_block("mania-stage-right@2x", 64, 20, GREEN);
    write_block("mania-stage-hint", 10, 74, BLUE);
    write_block("mania-stage-bottom", 200, 40, GREY);
    fixture *f = open_fixture("{'time': 1, 'lane': 1}");
    draw_at(f, 0.99);
    assert_pixel(f, 402, 700, RED);
    assert_pixel(f, 397, 700, BACKDROP);
    assert_pixel(f, 848, 700, GREEN);
    assert_pixel(f, 852, 700, BACKDROP);
    assert_pixel(f, 470, 553, BLUE);
    assert_pixel(f, 470, 547, 0);
    assert_pixel(f, 600, 580, WHITE);
    assert_pixel(f, 492, 662, GREY);
    assert_pixel(f, 486, 662, 0);
    close_fixture(f);
}

TEST(lights_follow_the_key_and_the_hold)
{
    write_skin("", "ColourLight1: 255,0,0\nLightPosition: 200\nLightingLWidth: 30");
    write_block("mania-stage-light", 10, 64, WHITE);
    write_block("lightingL", 256, 64, BLUE);
    fixture *f = open_fixture("{'time': 1, 'lane': 0, 'end': 1.3}");
    draw_at(f, 0.2);
    assert_pixel(f, 470, 270, 0);
    assert_pixel(f, 600, 620, 0);
    draw_at(f, 1.1);
    assert_pixel(f, 470, 270, RED);
    assert_pixel(f, 470, 305, 0);
    assert_pixel(f, 600, 620, BLUE);
    draw_at(f, 2);
    assert_pixel(f, 470, 270, 0);
    assert_pixel(f, 600, 620, 0);
    close_fixture(f);
}

TEST(a_percy_holds_cap_stays_on_its_body)
{
    write_skin("", "");
    write_part("mania-note1L", 90, 9000, (SDL_Rect){0, 100, 90, 8900}, BLUE);
    write_part("mania-note1T", 90, 40, (SDL_Rect){0, 0, 90, 30}, RED);
    for (int rises = 0; rises < 2; rises++) {
        fixture *f = open_fixture("{'time': 1, 'lane': 0, 'end': 1.5}");
        f->settings.values[NF_SET_UPSCROLL] = rises;
        draw_at(f, 0.9); // The end is at 240, so the body starts at 220 and shows from 320.
        for (int y = 0; y < 495; y++) {
            if (abs(y - 291) > 2 && abs(y - 320) > 2) {
                assert_pixel(f, 470, rises ? 719 - y : y, y < 291 ? 0 : (y < 320 ? RED : BLUE));
            }
            assert_true(y < 294 || pixel_at(f, 470, rises ? 719 - y : y) > 0xE0);
        }
        draw_at(f, 1.47); // All that is left is clear, and the cap has gone under the head.
        for (int y = 602; y < 720; y++) {
            assert_pixel(f, 470, rises ? 719 - y : y, 0);
        }
        close_fixture(f);
    }
}

TEST(a_cap_turns_over_when_notes_rise_but_an_arrow_does_not)
{
    write_skin("", "");
    write_part("mania-note1", 90, 90, (SDL_Rect){0, 0, 90, 80}, WHITE);
    write_part("mania-note1H", 90, 90, (SDL_Rect){0, 45, 90, 45}, RED);
    fixture *f = open_fixture("{'time': 1, 'lane': 0}, {'time': 1, 'lane': 3, 'end': 2}");
    f->settings.values[NF_SET_UPSCROLL] = true;
    draw_at(f, 0.7); // Their edges are at 300.
    assert_pixel(f, 470, 304, WHITE);
    assert_pixel(f, 470, 386, 0);
    assert_pixel(f, 810, 304, RED);
    close_fixture(f);
}

TEST(the_life_bar_stands_beside_the_lanes_and_fills_upwards)
{
    write_skin("", "");
    write_block("scorebar-bg", 640, 64, BLUE);
    write_block("scorebar-colour", 600, 16, GREEN);
    fixture *f = open_fixture("{'time': 9, 'lane': 0}");
    f->play.score.life_gained = 0.5 - f->play.options.rules.initial_life;
    draw_at(f, 0);
    assert_pixel(f, 823, 303, BLUE);
    assert_pixel(f, 823, 297, BACKDROP);
    assert_pixel(f, 835, 516, BLUE);
    assert_pixel(f, 835, 524, GREEN);
    close_fixture(f);
}

static void write_digits(const char *prefix, int h)
{
    for (int digit = 0; digit < 10; digit++) {
        write_block(keep(nf_string_printf("%s-%d", prefix, digit)), 32, h,
                    digit == 5 ? RED : GREEN);
    }
}

TEST(numbers_are_in_the_skins_digits_and_a_font_that_is_not_there_hides_the_combo)
{
    write_skin("ComboPrefix: c\nComboOverlap: -16", "ComboPosition: 100");
    write_digits("c", 64);
    write_digits("score", 32);
    write_block("score-percent", 4000, 32, BLUE);
    fixture *f = open_fixture("{'beat': 0, 'step': 0.5, 'rows': ['xxxx', 'x...']}");
    draw_at(f, 0.6);
    assert_pixel(f, 640, 150, RED);
    assert_near(nf_number_width((nf_number_style){f->skin, NF_COMBO_FONT, .scale = 1}, "12"), 90,
                0.01);
    assert_near(nf_number_width((nf_number_style){f->skin, NF_SCORE_FONT, .scale = 1}, "1%"), 30,
                0.01);
    assert_pixel(f, 1230, 53, GREEN);
    close_fixture(f);
    write_skin("ComboPrefix: nothing", "");
    f = open_fixture("");
    assert_false(nf_stage_lay_out(&f->ui, &f->stage).pieces[NF_HUD_COMBO].is_shown);
    close_fixture(f);
}

TEST(the_grade_the_combo_and_early_or_late_never_overlap)
{
    write_digits("score", 120);
    write_block("mania-hit0", 300, 200, RED);
    for (int i = 0; i < 25; i++) {
        write_skin("", keep(nf_string_printf("ScorePosition: %d\nComboPosition: %d", i / 5 * 120,
                                             i % 5 * 120)));
        fixture *f = open_fixture("");
        f->settings.values[NF_SET_UPSCROLL] = i % 2;
        const nf_stage_layout layout = nf_stage_lay_out(&f->ui, &f->stage);
        for (nf_hud_element a = NF_HUD_COMBO; a <= NF_HUD_ERROR_BAR; a++) {
            for (nf_hud_element b = NF_HUD_COMBO; b < a; b++) {
                assert_false(nf_rects_overlap(layout.pieces[a].area, layout.pieces[b].area));
            }
        }
        close_fixture(f);
    }
}

TEST(a_note_and_a_grade_both_show_where_they_cross)
{
    write_skin("", "ScorePosition: 200");
    write_block("mania-hit300g", 200, 120, BLUE);
    fixture *f = open_fixture("{'time': 1, 'lane': 0}, {'time': 1.67, 'lane': 1}");
    draw_at(f, 1.2); // The note covers rows 278 to 318.
    assert_pixel(f, 680, 300, BLUE);
    assert_pixel(f, 555, 300, WHITE);
    assert_pixel(f, 620, 300, 0x6161FF);
    assert_pixel(f, 574, 300, 0x616161); // The grade's outline.
    close_fixture(f);
}

TEST(a_stage_that_has_been_still_looks_the_same_and_still_follows_a_change)
{
    write_skin("", "Colour1: 255,255,255,128");
    write_block("mania-stage-left", 64, 100, RED);
    fixture *f = open_fixture("{'time': 9, 'lane': 0}");
    const size_t size = (size_t)f->picture.surface->pitch * 720;
    draw_at(f, 0);
    void *first = nf_array_copy(f->picture.surface->pixels, size, 1);
    for (int frame = 0; frame < 70; frame++) {
        draw_at(f, 0);
    }
    assert_memory_equal(f->picture.surface->pixels, first, size);
    nf_skin_set_arrangement(f->skin, &(nf_arrangement){.pieces[NF_HUD_LANES].x = 100});
    draw_at(f, 0);
    assert_pixel(f, 430, 700, BACKDROP);
    assert_pixel(f, 530, 700, RED);
    free(first);
    close_fixture(f);
}

TEST(no_sprite_is_resampled_during_play)
{
    write_skin("", "");
    write_digits("score", 32);
    static const char *const names[] = {
        "mania-stage-left", "mania-stage-light", "mania-stage-bottom", "lightingN-0",
        "lightingN-1",      "lightingL",         "mania-hit300g",      "scorebar-bg",
        "scorebar-colour",  "mania-note1L"};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        write_part(names[i], 200, 200, (SDL_Rect){10, 10, 180, 180}, BLUE);
    }
    fixture *f = open_chart(steady_chart(120));
    f->settings.values[NF_SET_UPSCROLL] = true;
    draw_at(f, -2);
    nf_stage_preload(&f->ui, &f->stage);
    const unsigned before = f->ui.canvas->uploads;
    for (int frame = 0; frame < 40; frame++) {
        draw_at(f, frame * 0.157);
    }
    assert_int_equal(f->ui.canvas->uploads, before);
    assert_true(f->play.score.combo > 90);
    close_fixture(f);
}

TEST(a_skin_for_four_keys_alone_leaves_seven_on_our_own_stage)
{
    write_skin("", "NoteImage0: own\nNoteImage1: own\nNoteImage2: own\nNoteImage3: own\n");
    write_block("own", 90, 40, RED);
    assert_int_equal(remove("s/mania-note1.png") + remove("s/mania-note2.png"), 0);
    fixture *f = open_fixture("{'time': 1, 'lane': 0}");
    assert_int_not_equal(nf_skin_variant_for(f->skin, 4)->stage.widths.count, 0);
    assert_int_equal(nf_skin_variant_for(f->skin, 7)->stage.widths.count, 0);
    close_fixture(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(render_reports_the_skins_lanes_unless_the_player_keeps_their_own),
        sandboxed(columns_have_their_colours_lines_and_gaps),
        sandboxed(a_note_is_on_time_at_its_leading_edge_and_nothing_of_ours_is_drawn_in_the_lanes),
        sandboxed(stage_art_goes_beside_under_and_over_the_notes),
        sandboxed(lights_follow_the_key_and_the_hold),
        sandboxed(a_percy_holds_cap_stays_on_its_body),
        sandboxed(a_cap_turns_over_when_notes_rise_but_an_arrow_does_not),
        sandboxed(the_life_bar_stands_beside_the_lanes_and_fills_upwards),
        sandboxed(numbers_are_in_the_skins_digits_and_a_font_that_is_not_there_hides_the_combo),
        sandboxed(the_grade_the_combo_and_early_or_late_never_overlap),
        sandboxed(a_note_and_a_grade_both_show_where_they_cross),
        sandboxed(a_stage_that_has_been_still_looks_the_same_and_still_follows_a_change),
        sandboxed(no_sprite_is_resampled_during_play),
        sandboxed(a_skin_for_four_keys_alone_leaves_seven_on_our_own_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
