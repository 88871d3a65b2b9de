#include "support/game.h"

#include "files/skin_folder.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"
#include "platform/gfx/offscreen.h"
#include "screens/select/select_screen.h"
#include "ui/note_art.h"

#include <SDL_image.h>
#include <zip.h>

// Its top quarter is red, up to 20 rows, and the rest is `rgb`.
static void write_picture(const char *path, int w, int h, uint32_t rgb)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, w, h, 32, SDL_PIXELFORMAT_RGB888);
    SDL_FillRect(surface, NULL, rgb);
    SDL_FillRect(surface, &(SDL_Rect){0, 0, w, NF_MIN(h / 4, 20)}, 0xFF0000);
    assert_true(nf_folder_create(keep(nf_path_folder(path)), NULL));
    assert_int_equal(IMG_SavePNG(surface, path), 0);
    SDL_FreeSurface(surface);
}

static void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static nf_skin *load(const char *name)
{
    nf_problems problems = {0};
    nf_skin *skin = nf_skin_load(name, NULL, &problems);
    assert_string_equal(keep(take_problems(&problems).items), "");
    return skin;
}

// Pictures are told apart by their widths. 0 is none.
static int width_of(const nf_skin *skin, const nf_sprite *sprite)
{
    return sprite ? nf_skin_image(skin, sprite, 0).region.w : 0;
}

static void assert_lanes(const nf_skin *skin, nf_part part, const char *last_digits)
{
    const int keys = (int)strlen(last_digits);
    char got[NF_MAX_KEYS + 1] = {0};
    for (int lane = 0; lane < keys; lane++) {
        got[lane] = (char)('0' + width_of(skin, nf_skin_part(skin, part, keys, lane)) % 10);
    }
    assert_string_equal(got, last_digits);
}

TEST(usual_names_need_no_ini_and_may_be_a_folder_down)
{
    write_picture("s/in/mania-note1.png", 41, 10, 0);
    write_picture("s/in/Mania-Note2.PNG", 49, 10, 0);
    write_picture("s/in/mania-note2@2x.png", 82, 20, 0);
    write_picture("s/in/mania-noteS-0.png", 45, 10, 0);
    write_picture("s/in/mania-noteS-1.png", 45, 10, 0);
    write_picture("s/in/mania-note1H.png", 43, 10, 0);
    write_picture("s/in/mania-note2T.png", 1, 1, 0);
    nf_skin *skin = load("s");
    static const char *const patterns[] = {"5",     "11",     "151",     "1221",
                                           "12521", "121121", "1215121", "12122121"};
    for (size_t i = 0; i < NF_COUNT(patterns); i++) {
        assert_lanes(skin, NF_PART_TAP, patterns[i]);
    }
    assert_lanes(skin, NF_PART_HOLD_HEAD, "32523");
    assert_lanes(skin, NF_PART_HOLD_TAIL, "31513");
    assert_lanes(skin, NF_PART_RECEPTOR, "0000");
    assert_true(nf_skin_part(skin, NF_PART_HOLD_TAIL, 4, 0)->is_flipped);
    assert_int_equal(nf_skin_part(skin, NF_PART_TAP, 1, 0)->frames, 2);
    assert_near(nf_skin_part(skin, NF_PART_TAP, 1, 0)->seconds, 2 / 60.0, 1e-3);
    nf_skin_destroy(skin);
}

TEST(the_ini_is_read_as_people_write_it)
{
    write_picture("s/art/\u77E2\u5370/left.png", 41, 10, 0);
    write_picture("s/art/up.png", 42, 10, 0);
    write_text("ini", "==== banner ====\r\n[General]\r\n  Name : Mine // mine\r\n[Mania]\r\n"
                      "NoteImage0: ART\\\u77E2\u5370\\Left\r\n// NoteImage1: gone\r\nKeys: 4\r\n"
                      "noteimage2:art/up.png\r\nNoteImage3: \r\nColumnWidth: x,,1e99,-4\r\n"
                      "HitPosition: 1e300\r\n[Mania]\r\nKeys: 4\r\nNoteImage1: art/up\r\n"
                      "[Mania]\r\nKeys: 400\r\n[Mania]\r\nNoteImage0: gone");
    static const char *const encodings[] = {"UTF-8", "UTF-16", "CP932"};
    for (size_t i = 0; i < NF_COUNT(encodings); i++) {
        assert_int_equal(
            run("iconv", "-f", "UTF-8", "-t", encodings[i], "-o", "s/Skin.ini", "ini").status, 0);
        nf_skin *skin = load("s");
        assert_string_equal(nf_skin_spec_of(skin)->name, "Mine");
        assert_lanes(skin, NF_PART_TAP, "1020");
        assert_false(nf_skin_part(skin, NF_PART_HOLD_TAIL, 4, 0)->is_flipped); // Version 1.
        nf_skin_destroy(skin);
    }
}

TEST(keys_lights_and_grades_are_sized_as_in_osu)
{
    write_picture("s/mania-note1.png", 100, 100, 0);
    write_picture("s/mania-key1@2x.png", 100, 320, 0);
    write_picture("s/lightingN.png", 96, 96, 0);
    write_picture("s/mania-hit300g@2x.png", 201, 40, 0);
    write_picture("s/j/300.png", 102, 20, 0);
    write_picture("s/mania-hit0.png", 103, 20, 0);
    write_text("s/skin.ini", "[General]\nVersion: latest\n[Mania]\nKeys: 4\nHitPosition: 440\n"
                             "ColumnWidth: 50,50,50,50\nLightingNWidth: 40\nHit300: j\\300");
    nf_skin *skin = load("s");
    // The key spans 380 to 480, and a note that is on time 390 to 440.
    const nf_sprite *key = nf_skin_part(skin, NF_PART_RECEPTOR_DOWN, 4, 0);
    assert_near(key->height, 100 / 50.0, 1e-4);
    assert_near(key->y, (430 - 415) / 50.0, 1e-4);
    assert_near(nf_skin_part(skin, NF_PART_HIT, 4, 0)->width, 80 / 50.0, 1e-4);
    assert_int_equal(width_of(skin, nf_skin_grade(skin, "marvelous")), 201);
    assert_int_equal(width_of(skin, nf_skin_grade(skin, "2")), 102);
    assert_int_equal(width_of(skin, nf_skin_grade(skin, "miss")), 103);
    assert_near(nf_skin_grade(skin, "1")->scale, 0.7 * 720 / 768.0 / 2, 1e-4);
    nf_skin_destroy(skin);
}

static uint32_t pixel_at(const nf_offscreen *picture, int y)
{
    nf_canvas_present(picture->canvas);
    return ((const uint32_t *)picture->surface->pixels)[y * picture->surface->pitch / 4 + 100] &
           0x808080;
}

TEST(a_very_tall_body_shows_its_cap_once_and_a_light_has_no_box)
{
    write_picture("s/mania-note1L.png", 40, 40000, 0x0000FF);
    write_picture("s/mania-note1T.png", 1, 1, 0);
    write_picture("s/lightingN.png", 96, 96, 0);
    nf_skin *skin = load("s");
    nf_offscreen picture;
    assert_true(nf_offscreen_open(&picture, 1280, 720, NULL));
    nf_ui_begin(&(nf_ui){.canvas = picture.canvas}, 0);
    for (int rises = 0; rises < 2; rises++) {
        const float end_y = rises ? 720 : 0;
        const nf_note_style note = {{skin, 4, 0, 100, 40, .rises = rises},
                                    NF_HOLD,
                                    NF_NOTE_HELD,
                                    .y = 720 - end_y,
                                    .end_y = end_y,
                                    .stripe_y = end_y};
        nf_draw_body(picture.canvas, &note);
        for (int y = 25; y < 690; y += 5) {
            assert_int_equal(pixel_at(&picture, rises ? 719 - y : y), 0x000080);
        }
        nf_draw_hit(picture.canvas, &note.lane, 360, NF_TEXT, (nf_anim_time){0, 0});
        assert_int_equal(pixel_at(&picture, 360), 0x000080);
    }
    nf_skin_destroy(skin);
    nf_offscreen_close(&picture);
}

TEST(bad_pictures_are_warnings_at_their_lines_and_none_is_outside)
{
    write_picture("s/mania-note1.png", 41, 10, 0);
    write_picture("out.png", 49, 10, 0);
    write_text("s/bad.png", "not a picture");
    assert_int_equal(run("ln", "-s", "../out.png", "s/link.png").status, 0);
    write_text("s/skin.ini", "[Mania]\nKeys: 4\nNoteImage0: gone\nNoteImage1: ..\\out\n"
                             "NoteImage2: link\nNoteImage3: bad\n");
    nf_problems problems = {0};
    nf_skin *skin = nf_skin_load("s", NULL, &problems);
    assert_lanes(skin, NF_PART_TAP, "1001");
    assert_int_equal(problems.list.count, 4);
    const char *messages = keep(take_problems(&problems).items);
    assert_contains(messages, "s/skin.ini:3:13: warning: there is no picture \"gone\"");
    assert_contains(messages,
                    "s/skin.ini:6:13: warning: \"bad.png\" is left out: this is not a PNG");
    nf_skin_destroy(skin);

    write_text("other/skin.ini", "[General]\nName: For circles only");
    assert_null(nf_skin_load("other", NULL, &problems));
    assert_contains(keep(take_problems(&problems).items), "skin.ini: error: this osu! skin has no");
}

static void write_osk(const char *path)
{
    static const char *const names[] = {"in/skin.ini", "in/mania-note1.png"};
    write_text(names[0], "[General]\nName: Packed\n[Mania]\nKeys: 4\nKeyImage0: gone");
    write_picture(names[1], 41, 10, 0);
    zip_t *zip = zip_open(path, ZIP_CREATE, NULL);
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        assert_true(zip_file_add(zip, names[i], zip_source_file(zip, names[i], 0, -1), 0) >= 0);
    }
    assert_int_equal(zip_close(zip), 0);
}

TEST(rendering_with_an_osk_leaves_nothing_behind)
{
    write_osk("a.osk");
    write_json("c.json", "{'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 0}]}");
    assert_true(nf_folder_create("tmp", NULL));
    const char *tmp = keep(nf_string_printf("TMPDIR=%s", keep(nf_path_resolve("tmp"))));
    const result r =
        run("env", tmp, NF_PROGRAM, "render", "c.json", "--at=1", "--out=o.png", "--skin=a.osk");
    assert_int_equal(r.status, 0);
    assert_contains(r.err, "a.osk/skin.ini:5:12: warning");
    assert_string_equal(run("ls", "-A", "tmp").out, "");
    assert_false(exists("home/skins"));
}

static bool has_toast(const nf_app *app, const char *text)
{
    bool found = false;
    for (int i = 0; i < NF_MAX_TOASTS; i++) {
        found = found || strstr(app->toasts.items[i].text, text);
    }
    return found;
}

static void drop(nf_app *app, const char *path)
{
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
    SDL_PushEvent(&event);
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the game frees the path with the event.
    frame_or_give_up(app, nf_wall_us(), path);
}

TEST(a_named_or_dropped_skin_is_applied_unless_it_is_broken)
{
    write_osk("a.osk");
    write_text("broken.osk", "not a zip");
    write_json("arrows/skin.json", "{'format': 1}");
    write_text("song/skin.ini", "");
    write_text("song/a.osu", "");
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"a.osk"}, 1));
    run_until(app, has_toast(app, "Your skin is now Packed"));
    assert_true(
        exists(keep(nf_string_printf("home/skins/%s/in/skin.ini", app->settings.current.skin))));
    drop(app, "arrows");
    drop(app, "broken.osk");
    drop(app, "song");
    assert_string_equal(app->settings.current.skin, keep(nf_path_resolve("arrows")));
    assert_true(nf_app_close(app));
    assert_contains(contents("home/settings.json"), "/arrows\"");
}

static bool is_listed(const char *name)
{
    nf_strings names = {0};
    int count = 0;
    nf_skin_list(&names);
    NF_EACH (char *, each, names) {
        count += strcmp(*each, name) == 0;
    }
    nf_strings_free(&names);
    assert_true(count <= 1);
    return count;
}

TEST(a_skin_added_as_a_folder_stays_in_the_list_while_it_exists)
{
    write_json("one/look/skin.json", "{}");
    write_json("two/look/skin.json", "{}");
    write_json("broken/skin.json", "{");
    const char *dropped = keep(nf_path_resolve("one/look"));
    const char *from_before = keep(nf_path_resolve("two/look"));
    write_json("home/settings.json", keep(nf_string_printf("{'skin': '%s'}", from_before)));
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"one/look"}, 1));
    drop(app, "broken");
    drop(app, "one/look");
    run_until(app, !app->skin_installer.job);
    nf_settings_step(&app->settings.current, NF_SET_SKIN, 1, false);
    assert_true(nf_app_close(app));
    assert_true(is_listed(dropped) && is_listed(from_before));
    assert_false(is_listed(keep(nf_path_resolve("broken"))));
    nf_tree_delete("one");
    assert_false(is_listed(dropped));
}

TEST(the_library_skips_skins_but_not_a_song_called_skin)
{
    write_json("pack/look/skin.json", "{'format': 1, 'tap': 'a.png'}");
    write_json("pack/song/skin.json", "{'audio': 'a.ogg', 'notes': 3}");
    const result r = notefall("library", "add", "pack");
    const char *messages = keep(nf_string_printf("%s%s", r.out, r.err));
    assert_contains(messages, "song/skin.json");
    assert_null(strstr(messages, "look/skin.json"));
}

TEST(frames_go_on_while_a_skin_is_installed)
{
    write_osk("a.osk");
    assert_true(nf_folder_create("home/skins", NULL));
    const nf_folder_lock lock = nf_folder_lock_acquire("home/skins", NULL); // Holds up the job.
    nf_app *app = open_game_in_real_time();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"a.osk"}, 1));
    run_until(app, has_toast(app, "Loading a.osk"));
    nf_folder_lock_release(lock);
    run_until(app, has_toast(app, "Your skin is now Packed"));
    assert_false(has_toast(app, "Loading a.osk"));
    const unsigned generation = app->skin_manager.generation;
    assert_int_equal(nf_app_load_skin(app)->generation, generation); // It is not loaded twice.
    assert_string_equal(nf_skin_spec_of(app->ui.skin)->name, "Packed");
    assert_true(nf_app_close(app));
}

TEST(an_osk_with_no_skin_in_it_is_not_left_installed)
{
    needs_posix();
    zip_t *zip = zip_open("a.osk", ZIP_CREATE, NULL);
    assert_true(zip_file_add(zip, "readme", zip_source_buffer(zip, "hello", 5, 0), 0) >= 0);
    assert_int_equal(zip_close(zip), 0);
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"a.osk"}, 1));
    run_until(app, has_toast(app, "nor an osu! skin"));
    assert_string_equal(run("ls", "-A", "home/skins").out, "");
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(usual_names_need_no_ini_and_may_be_a_folder_down),
        sandboxed(the_ini_is_read_as_people_write_it),
        sandboxed(keys_lights_and_grades_are_sized_as_in_osu),
        sandboxed(a_very_tall_body_shows_its_cap_once_and_a_light_has_no_box),
        sandboxed(bad_pictures_are_warnings_at_their_lines_and_none_is_outside),
        sandboxed(rendering_with_an_osk_leaves_nothing_behind),
        sandboxed(a_named_or_dropped_skin_is_applied_unless_it_is_broken),
        sandboxed(a_skin_added_as_a_folder_stays_in_the_list_while_it_exists),
        sandboxed(the_library_skips_skins_but_not_a_song_called_skin),
        sandboxed(frames_go_on_while_a_skin_is_installed),
        sandboxed(an_osk_with_no_skin_in_it_is_not_left_installed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
