#include "support/sandbox.h"
#include "support/screenshot.h"
#include "support/sprite_sheet.h"

#include "os/clock.h"
#include "platform/gfx/offscreen.h"
#include "skin/skin_manager.h"
#include "ui/dancer.h"
#include "ui/note_art.h"

#include <SDL_image.h>

static const char *const shipped[] = {"bars", "circles", "arrows", "contrast"};

typedef struct fixture {
    nf_offscreen picture;
    nf_ui ui;
    nf_skin *skin;
} fixture;

static fixture *open_fixture(const char *skin, int w, int h)
{
    nf_problems problems = {0};
    fixture *e = NF_NEW(fixture);
    e->skin = nf_skin_load(skin, NULL, &problems);
    assert_string_equal(keep(take_problems(&problems).items), "");
    assert_true(nf_offscreen_open(&e->picture, w, h, NULL));
    e->ui = (nf_ui){.canvas = e->picture.canvas, .skin = e->skin};
    return e;
}

static void close_fixture(fixture *e)
{
    nf_skin_destroy(e->skin);
    nf_offscreen_close(&e->picture);
    free(e);
}

#define BACKGROUND 0x00FF00U // Unlike anything that is drawn on it.

static bool is_not_background(uint32_t rgb)
{
    return (rgb >> 8 & 255) < 128 || (rgb & 255) > 127 || rgb >> 16 > 127;
}

static bool is_sock(uint32_t rgb)
{
    return (rgb & 255) > 200 && rgb >> 16 > 200;
}

// The box round the pixels that pass a test. Empty if none does.
static SDL_Rect box_of(fixture *e, SDL_Rect within, bool (*passes)(uint32_t rgb))
{
    const SDL_Surface *surface = e->picture.surface;
    SDL_Rect box = {0};
    nf_canvas_present(e->ui.canvas);
    for (int y = within.y; y < within.y + within.h; y++) {
        for (int x = within.x; x < within.x + within.w; x++) {
            if (passes(((const uint32_t *)surface->pixels)[y * surface->pitch / 4 + x] &
                       0xFFFFFF)) {
                SDL_UnionRect(&box, &(SDL_Rect){x, y, 1, 1}, &box);
            }
        }
    }
    return box;
}

TEST(every_shipped_skin_centres_every_note_on_its_place)
{
    for (size_t i = 0; i < 2 * NF_COUNT(shipped); i++) {
        fixture *e = open_fixture(shipped[i / 2], i % 2 ? 1920 : 800, i % 2 ? 1440 : 600);
        for (int turn = 0; turn < 5 * 4; turn++) {
            const nf_note_style style = {
                {e->skin, 4, turn % 4, 100, 84, .anim_time = {0, turn * 0.3}},
                turn / 4,
                .color = NF_PINK,
                .y = 100 + 0.13F * (float)turn};
            nf_canvas_begin(e->ui.canvas, NF_RGB(BACKGROUND));
            nf_draw_head(e->ui.canvas, &style);
            const float scale = nf_canvas_scale(e->ui.canvas);
            const SDL_Rect box = box_of(e, (SDL_Rect){0, 0, 400, 400}, is_not_background);
            assert_true(box.h > 15);
            assert_near(box.y + box.h / 2.0, style.y * scale, 0.75);
            assert_near(box.x + box.w / 2.0, style.lane.x * scale, 1);
        }
        close_fixture(e);
    }
}

TEST(every_shipped_skin_matches_its_reference_picture)
{
    write_json("c.json",
               "{'audio': 'a', 'bpm': 120, 'notes': [{'beat': 0, 'step': 0.5, 'rows': "
               "['x..x', '[.x.', '.{.*', '..^.', ']..x', '.]x.']}, {'beat': '1/3', 'lane': 1}]}");
    for (size_t i = 0; i < NF_COUNT(shipped); i++) {
        assert_int_equal(notefall("render", "c.json", "--at", "0.06", "--speed", "0.7", "--skin",
                                  shipped[i], "--out", "o.png")
                             .status,
                         0);
        SDL_Surface *picture = IMG_Load("o.png");
        keep_picture(keep(nf_string_printf("skin-%s-whole", shipped[i])), picture);
        assert_looks_like(keep(nf_string_printf("skin-%s", shipped[i])), picture, (nf_rect){0});
        SDL_FreeSurface(picture);
    }
}

enum { SWATCH = 200, SWATCH_PIXELS = SWATCH * SWATCH };

static int grey_at(const SDL_Surface *surface, int x, int y)
{
    const uint32_t rgb = ((const uint32_t *)surface->pixels)[y * surface->pitch / 4 + x];
    return (int)(2 * (rgb >> 16 & 255) + 7 * (rgb >> 8 & 255) + (rgb & 255)) / 10;
}

// The lines of a note, for someone who sees no colour: where its grey changes sharply.
static void find_edges(fixture *e, nf_note_type type, bool edges[SWATCH_PIXELS])
{
    const nf_note_style style = {{e->skin, 4, 0, 100, 84, .rises = false},
                                 type,
                                 .color = NF_TEXT,
                                 .y = 150,
                                 .end_y = type == NF_HOLD || type == NF_ROLL ? 40 : 150};
    const SDL_Surface *surface = e->picture.surface;
    nf_canvas_begin(e->ui.canvas, NF_INSET);
    nf_draw_body(e->ui.canvas, &style);
    nf_draw_head(e->ui.canvas, &style);
    nf_canvas_present(e->ui.canvas);
    for (int at = 0; at < SWATCH_PIXELS; at++) {
        const int x = at % SWATCH;
        const int y = at / SWATCH;
        edges[at] = abs(grey_at(surface, x, y) - grey_at(surface, x + 1, y + 1)) > 24;
    }
}

static int count_differences(const bool *a, const bool *b)
{
    int count = 0;
    for (int at = 0; at < SWATCH_PIXELS; at++) {
        count += a[at] != b[at];
    }
    return count;
}

TEST(every_shipped_skin_tells_the_types_of_note_apart_by_shape)
{
    bool(*edges)[SWATCH_PIXELS] = nf_alloc(NF_LIFT + 1, sizeof *edges);
    for (size_t i = 0; i < NF_COUNT(shipped); i++) {
        fixture *e = open_fixture(shipped[i], 1280, 720);
        for (nf_note_type type = NF_TAP; type <= NF_LIFT; type++) {
            find_edges(e, type, edges[type]);
            for (nf_note_type other = NF_TAP; other < type; other++) {
                if (count_differences(edges[type], edges[other]) < 150) {
                    fail_msg("%s: types %d and %d look alike", shipped[i], other, type);
                }
            }
        }
        close_fixture(e);
    }
    free(edges);
}

// How far the socks move over the idle frames, in pixels on screen and as they are worked out.
static nf_point sock_spread(double scale, nf_side side)
{
    fixture *e = open_fixture("./s", 1280, 720);
    nf_chart chart = chart_from("'bpm': 60, 'notes': []");
    const nf_play play = {.chart = &chart};
    nf_point low = {INFINITY, INFINITY};
    nf_point high = {-INFINITY, -INFINITY};
    for (int frame = 0; frame < SHEET_COLUMNS; frame++) {
        nf_ui_begin(&e->ui, 0);
        nf_dancer_draw(&e->ui, (nf_rect){0, 0, 400, 400}, side, &play, frame * NF_SECOND);
        const SDL_Rect socks =
            box_of(e, (SDL_Rect){0, 400 - (int)(30 * scale), 400, (int)(30 * scale)}, is_sock);
        const nf_sprite_region region =
            nf_skin_image(e->skin, &nf_skin_spec_of(e->skin)->dancer[NF_DANCER_IDLE], frame).region;
        // The outer edge of the sock that is away from the glint.
        const nf_point at = {side == NF_LEFT_SIDE ? socks.x + socks.w : socks.x,
                             (sheet_wander[frame] + region.offset.x) * scale};
        assert_true(socks.w > 0);
        low = (nf_point){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (nf_point){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    nf_chart_free(&chart);
    close_fixture(e);
    return (nf_point){high.x - low.x, high.y - low.y};
}

static void write_dancer(double scale, const char *offsets)
{
    write_json("s/skin.json",
               keep(nf_string_printf("{'dancer': {'image': 'd.png', 'cell': [%d, %d], 'scale': %g, "
                                     "'idle': {'beats': %d, %s}}}",
                                     SHEET_CELL_W, SHEET_CELL_H, scale, SHEET_COLUMNS, offsets)));
}

TEST(a_steadied_dancer_keeps_her_feet_still_when_scaled_and_mirrored)
{
    static const double scales[] = {0.625, 1, 1.7};
    write_dancer(1, "");
    write_sliding_sheet("s/d.png");
    const char *measured =
        strstr(notefall("steady", "s/d.png", "--cell", "120x140", "--row", "0", "--json").out,
               "\"offsets\"");
    const char *offsets = keep(nf_string_copy_bytes(measured, strcspn(measured, "\n")));
    for (size_t i = 0; i < 2 * NF_COUNT(scales); i++) {
        const double scale = scales[i / 2];
        const nf_side side = i % 2 ? NF_LEFT_SIDE : NF_RIGHT_SIDE;
        write_dancer(scale, "");
        assert_near(sock_spread(scale, side).x, 6 * scale, 1);
        write_dancer(scale, offsets);
        const nf_point steadied = sock_spread(scale, side);
        assert_near(steadied.x, 0, 0);
        assert_near(steadied.y, 0, 0.1);
    }
}

// Whether the dancer is drawn as in a play with no events.
static bool is_idling(fixture *e, const nf_play *play, int64_t now_us)
{
    uint64_t sums[2] = {0};
    for (int i = 0; i < 2; i++) {
        nf_ui_begin(&e->ui, 0);
        nf_dancer_draw(&e->ui, (nf_rect){0, 0, 300, 300}, NF_LEFT_SIDE,
                       i ? play : &(nf_play){.chart = play->chart}, now_us);
        nf_canvas_present(e->ui.canvas);
        for (int at = 0; at < e->picture.surface->h * e->picture.surface->pitch; at++) {
            sums[i] += ((const uint8_t *)e->picture.surface->pixels)[at];
        }
    }
    return sums[0] == sums[1];
}

TEST(only_a_skin_that_asks_has_the_games_dancer)
{
    write_json("s/skin.json", "{}");
    write_json("t/skin.json", "{'dancer': true}");
    static const char *const names[] = {"./s", "./t", "circles"};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        fixture *e = open_fixture(names[i], 64, 48);
        assert_int_equal(nf_dancer_area(&e->ui, (nf_rect){0, 0, 300, 300}).w > 0, i > 0);
        close_fixture(e);
    }
}

TEST(the_dancer_cheers_a_milestone_and_stumbles_on_a_miss)
{
    fixture *e = open_fixture("default", 480, 360);
    nf_chart chart = chart_from("'notes': []");
    for (int i = 1; i <= NF_MILESTONE + 1; i++) {
        NF_PUSH(chart.notes, (nf_note){nf_moment_at(2 * NF_SECOND * i),
                                       nf_moment_at(2 * NF_SECOND * i), .lane = 0});
    }
    const nf_play_options options = nf_play_options_default();
    nf_play play = nf_play_start(&chart, &options);
    for (int i = 1; i <= NF_MILESTONE; i++) {
        nf_play_key(&play, (nf_input){2 * NF_SECOND * i, 0, true});
        nf_play_key(&play, (nf_input){2 * NF_SECOND * i, 0, false});
        if (i >= NF_MILESTONE - 1) {
            assert_int_equal(is_idling(e, &play, 2 * NF_SECOND * i + 400 * NF_MS),
                             i < NF_MILESTONE);
        }
    }
    assert_true(is_idling(e, &play, 101500 * NF_MS));
    nf_play_advance(&play, 102500 * NF_MS);
    assert_false(is_idling(e, &play, 102500 * NF_MS));
    e->ui.reduce_motion = true;
    assert_true(is_idling(e, &play, 102500 * NF_MS));
    nf_play_free(&play);
    nf_chart_free(&chart);
    close_fixture(e);
}

TEST(a_broken_skin_names_the_line_and_reads_nothing_outside_its_folder)
{
    static const char *const cases[][2] = {
        {"'tap': '../outside.png'", "can read nothing outside"},
        {"'tap': 'link.png'", "can read nothing outside"},
        {"'tap': '/etc/../nowhere.png'", "can read nothing outside"},
        {"'tap': 'gone.png'", "no such file"},
        {"'tap': 'skin.json'", "not a PNG"},
        {"'tap': {'image': 'd.png', 'cell': [120, 140], 'row': 2}",
         "does not have 6 cells of 120x140 from row 2"},
        {"'tap': {'image': 'd.png', 'y': 1}", "centred"},
        {"'tap': {'image': 'd.png', 'offsets': [null, null]}", "1 frames need 1 offsets, not 2"},
        {"'lane_colors': ['red']", "six hex digits"},
        {"'stage': {'lane_color': '#12345'}", "or eight with its opacity"},
        {"'stage': {'widths': [60, 0]}", "from 1 to 720"},
        {"'fonts': {'combo': {}}", "\"0\""},
        {"'life_bar': {}", "\"fill\""},
        {"'dancer': {}", "needs \"idle\""},
        {"'format': 2", "format"}};
    write_json("s/skin.json", "{}");
    write_sliding_sheet("s/d.png");
    write_sliding_sheet("outside.png");
    assert_int_equal(run("ln", "-s", "../outside.png", "s/link.png").status, 0);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_problems problems = {0};
        write_json("s/skin.json", keep(nf_string_printf("{\n%s}", cases[i][0])));
        assert_null(nf_skin_load("./s", NULL, &problems));
        const char *messages = keep(take_problems(&problems).items);
        assert_contains(messages, "skin.json:2:");
        assert_contains(messages, cases[i][1]);
        messages = notefall("check", i % 2 ? "s" : "s/skin.json").err;
        assert_contains(messages, "skin.json:2:");
        assert_contains(messages, cases[i][1]);
    }
}

static bool skin_changed(nf_skin_manager *skin_manager, nf_problems *problems)
{
    const unsigned before = skin_manager->generation;
    nf_skin_manager_update(skin_manager, "mine", nf_wall_us(), problems);
    return skin_manager->generation != before;
}

TEST(a_skin_falls_back_while_it_is_broken_and_reloads_when_any_file_is_saved)
{
    nf_problems problems = {0};
    nf_skin_manager skin_manager = {0};
    write_json(
        "home/skins/mine/skin.json",
        "{'tap': 'a.png', 'keys': {'7': {'tap': ['a.png', {'image': 'a.png', 'width': 2}]}}}");
    assert_true(skin_changed(&skin_manager, &problems));
    assert_contains(keep(take_problems(&problems).items), "no such file");
    assert_string_equal(nf_skin_spec_of(skin_manager.skin)->name, "Bars");
    write_sliding_sheet("home/skins/mine/a.png");
    await(skin_changed(&skin_manager, &problems));
    assert_non_null(nf_skin_part(skin_manager.skin, NF_PART_ROLL_HEAD, 4, 0)); // The tap stands in.
    assert_null(nf_skin_part(skin_manager.skin, NF_PART_MINE, 4, 0));
    assert_near(nf_skin_part(skin_manager.skin, NF_PART_TAP, 7, 5)->width, 2, 0);
    assert_near(nf_skin_part(skin_manager.skin, NF_PART_TAP, 7, 6)->width, 1, 0);
    assert_int_equal(nf_skin_spec_of(skin_manager.skin)->dancer[NF_DANCER_IDLE].frames, 0);
    nf_problems_clear(&problems);
    write_json("home/skins/mine/skin.json", "{");
    await(skin_changed(&skin_manager, &problems) || problems.list.count > 0);
    assert_non_null(nf_skin_part(skin_manager.skin, NF_PART_TAP, 4, 0));
    nf_problems_clear(&problems);
    nf_skin_manager_free(&skin_manager);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(every_shipped_skin_centres_every_note_on_its_place),
        sandboxed(every_shipped_skin_tells_the_types_of_note_apart_by_shape),
        sandboxed(every_shipped_skin_matches_its_reference_picture),
        sandboxed(a_steadied_dancer_keeps_her_feet_still_when_scaled_and_mirrored),
        sandboxed(only_a_skin_that_asks_has_the_games_dancer),
        sandboxed(the_dancer_cheers_a_milestone_and_stumbles_on_a_miss),
        sandboxed(a_broken_skin_names_the_line_and_reads_nothing_outside_its_folder),
        sandboxed(a_skin_falls_back_while_it_is_broken_and_reloads_when_any_file_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
