// Arranges the play screen as a player would, and checks what else keeps out of the lanes' way.
#include "support/game.h"
#include "support/sound.h"

#include "files/skin_arrangement.h"
#include "screens/arrange/arrange.h"
#include "screens/select/select_screen.h"

#define SAVED "home/arrangements/bars.json"

static nf_app *open_arranging(void)
{
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, NULL, 0));
    run_until(app, app->needs.activity == NF_IDLE);
    type_keys(app, "F2");
    run_to_screen(app, "config");
    type_keys(app, "F6");
    assert_string_equal(screen_name(app), "arrange");
    return app;
}

static nf_piece piece_of(nf_app *app, nf_hud_element element)
{
    return nf_arrange_layout(screen_state(app)).pieces[element];
}

static void select_piece(nf_app *app, nf_hud_element element)
{
    while (((nf_arrange *)screen_state(app))->selected != element) {
        type_keys(app, "Tab");
    }
}

static void start_drag(nf_app *app, float x, float y, float dx, float dy)
{
    point_at(app, x, y);
    press_button(app, SDL_BUTTON_LEFT, true);
    point_at(app, x + dx, y + dy);
}

static void drag(nf_app *app, float x, float y, float dx, float dy)
{
    start_drag(app, x, y, dx, dy);
    press_button(app, SDL_BUTTON_LEFT, false);
}

TEST(a_dragged_piece_snaps_to_a_guide_unless_snapping_is_off)
{
    nf_app *app = open_arranging();
    const nf_rect home = piece_of(app, NF_HUD_SCORE).area;
    start_drag(app, home.x + 50, home.y + 50, 1244 - home.x - home.w - 4, 3);
    assert_true(picture_has(app, NF_PINK, (nf_rect){1242, 400, 4, 10}));
    press_button(app, SDL_BUTTON_LEFT, false);
    nf_rect area = piece_of(app, NF_HUD_SCORE).area;
    assert_near(area.x + area.w, 1244, 0.01);
    assert_near(area.y, home.y, 0.01);
    type_keys(app, "s");
    drag(app, area.x + 50, area.y + 50, -4, 3);
    area = piece_of(app, NF_HUD_SCORE).area;
    assert_near(area.x + area.w, 1240, 0.01);
    type_keys(app, "ctrl+z ctrl+z");
    assert_near(piece_of(app, NF_HUD_SCORE).area.x, home.x, 0);
    assert_true(nf_app_close(app));
}

TEST(a_corner_resizes_a_piece_about_the_opposite_one)
{
    nf_app *app = open_arranging();
    select_piece(app, NF_HUD_SCORE);
    const nf_rect before = piece_of(app, NF_HUD_SCORE).area;
    drag(app, before.x - 8, before.y + before.h + 4, -before.w / 2, before.h / 2);
    const nf_rect after = piece_of(app, NF_HUD_SCORE).area;
    assert_near(after.w, 1.5 * before.w, 0.01);
    assert_near(after.x + after.w, before.x + before.w, 0.01);
    assert_near(after.y, before.y, 0.01);
    assert_true(nf_app_close(app));
}

TEST(no_piece_can_be_lost_off_the_window)
{
    nf_app *app = open_arranging();
    const nf_rect home = piece_of(app, NF_HUD_SCORE).area;
    drag(app, home.x + 10, home.y + 10, 1279 - home.x - 10, 670);
    resize_window(app, 800, 600);
    const nf_rect area = piece_of(app, NF_HUD_SCORE).area;
    assert_near(area.x + area.w, 960, 0.01);
    assert_near(area.y + area.h, 720, 0.01);
    type_keys(app, "shift+Left");
    assert_near(piece_of(app, NF_HUD_SCORE).area.x, area.x - 1, 0.02);
    assert_true(nf_app_close(app));
}

static const char *render(const char *skin)
{
    write_json("c.json", "{'audio': 'a', 'notes': []}");
    return notefall("render", "c.json", "--at=0", "--out=o.png", "--json", "--skin", skin).out;
}

TEST(keys_arrange_each_skin_on_its_own_and_render_follows)
{
    nf_app *app = open_arranging();
    type_keys(app, "Left Left - - - - - h Tab Up shift+Up");
    assert_true(piece_of(app, NF_HUD_LANES).is_shown);
    select_piece(app, NF_HUD_SONG);
    assert_contains(words_on_screen(app), "Its artist");
    type_keys(app, "h");
    assert_null(strstr(words_on_screen(app), "Its artist"));
    assert_true(nf_app_close(app));
    assert_contains(contents(SAVED), "\"format\": 1");
    assert_contains(render("bars"), "\"judge_y\": 608");
    assert_contains(render("bars"), "{\"x\": 525.5, \"width\": 63.0}");
    assert_contains(render("circles"), "\"judge_y\": 619");

    app = open_arranging();
    assert_false(piece_of(app, NF_HUD_SONG).is_shown);
    type_keys(app, "Delete");
    assert_near(piece_of(app, NF_HUD_LANES).area.x, 472, 0);
    assert_false(piece_of(app, NF_HUD_SONG).is_shown);
    type_keys(app, "ctrl+r Escape");
    assert_string_equal(screen_name(app), "config");
    assert_true(nf_app_close(app));
    assert_string_equal(render("bars"), render("circles"));
}

TEST(a_file_that_cannot_be_read_is_a_warning_and_is_kept)
{
    write_json(SAVED, "{'format': 2, 'pieces': {'lanes': {'x': 50}}}");
    nf_problems problems = {0};
    const nf_arrangement loaded = nf_arrangement_load("bars", &problems);
    assert_true(nf_arrangement_equal(&loaded, &(nf_arrangement){0}));
    assert_contains(keep(take_problems(&problems).items),
                    "bars.json:1:2: warning: format 2 is newer");
    assert_true(nf_arrangement_save("bars", &loaded, NULL));
    assert_contains(contents(SAVED ".damaged"), "\"format\": 2");
}

// ---- The play screen

static nf_app *open_playing(int keys)
{
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 30, 0.5, 0.5});
    write_json("c.json",
               keep(nf_string_printf("{'audio': 'a.wav', 'keys': %d, 'notes': ["
                                     "{'time': 0.2, 'lane': 0}, {'time': 29, 'lane': 0}]}",
                                     keys)));
    return open_on_a_play(
        (nf_play_request){.path = "c.json", .options = nf_play_options_default()});
}

static void run_for(nf_app *app, int seconds)
{
    for (int frame = 0; frame < seconds * TEST_FPS; frame++) {
        nf_app_frame(app);
    }
}

TEST(hints_fade_once_play_is_under_way_and_return_in_a_pause)
{
    nf_app *app = open_playing(4);
    assert_contains(words_on_screen(app), "Speed");
    run_for(app, 6);
    assert_null(strstr(words_on_screen(app), "Speed"));
    type_keys(app, "Escape");
    assert_contains(words_on_screen(app), "Speed");
    assert_true(nf_app_close(app));
}

static bool shows_toast(nf_app *app, nf_rect within)
{
    return picture_has(app, NF_RAISED, within);
}

TEST(a_toast_goes_where_there_is_room_beside_the_lanes)
{
    write_json(SAVED, "{'pieces': {'lanes': {'x': 900}}}");
    nf_app *app = open_playing(4);
    nf_app_notify(app, "Something has happened");
    run_for(app, 1);
    assert_true(shows_toast(app, (nf_rect){20, 594, 300, 20}));
    assert_false(shows_toast(app, (nf_rect){app->ui.lanes.x + 2, 618, app->ui.lanes.w - 4, 6}));
    assert_true(nf_app_close(app));
}

TEST(a_toast_with_no_room_waits_for_a_pause)
{
    nf_app *app = open_playing(18);
    resize_window(app, 800, 600);
    nf_app_notify(app, "Something has happened");
    const nf_rect strip = {800, 618, 140, 6};
    for (int second = 0; second < 6; second++) {
        run_for(app, 1);
        assert_false(shows_toast(app, strip));
    }
    type_keys(app, "Escape");
    run_for(app, 1);
    assert_true(shows_toast(app, strip));
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_dragged_piece_snaps_to_a_guide_unless_snapping_is_off),
        sandboxed(a_corner_resizes_a_piece_about_the_opposite_one),
        sandboxed(no_piece_can_be_lost_off_the_window),
        sandboxed(keys_arrange_each_skin_on_its_own_and_render_follows),
        sandboxed(a_file_that_cannot_be_read_is_a_warning_and_is_kept),
        sandboxed(hints_fade_once_play_is_under_way_and_return_in_a_pause),
        sandboxed(a_toast_goes_where_there_is_room_beside_the_lanes),
        sandboxed(a_toast_with_no_room_waits_for_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
