#include "support/sandbox.h"

#include "platform/gfx/image.h"
#include "support/sprite_sheet.h"

#define steady(...) notefall("steady", "s.png", "--cell", "120x140", __VA_ARGS__)

static void assert_refused(result r, int status, const char *why)
{
    assert_int_equal(r.status, status);
    assert_string_equal(r.out, "");
    assert_contains(r.err, why);
}

TEST(the_sock_is_followed_and_the_decoys_are_not)
{
    write_sliding_sheet("s.png");
    result r = steady("--row", "0", "--json");
    assert_string_equal(r.err, "");
    assert_contains(r.out, "\"anchors\": [[48.0, 125], [51.0, 125], [46.0, 125], [49.0, 125], "
                           "[45.0, 125], [49.0, 125]],");
    assert_contains(r.out, "\"offsets\": [[0.0, 0.0], [-3.0, 0.0], [2.0, 0.0], [-1.0, 0.0], "
                           "[3.0, 0.0], [-1.0, 0.0]],");
    assert_contains(r.out, "\"spread\": [6.0, 0.0]\n");
}

TEST(each_row_has_its_own_mean_and_a_bare_cell_is_named)
{
    write_sliding_sheet("s.png");
    result r = steady("--json");
    assert_int_equal(r.status, 0);
    assert_contains(r.err, "s.png: warning: cell 2 of row 1 has no landmark");
    assert_contains(r.out, "[-1.0, 0.0], [0.4, -3.0], [-2.6, 1.0], null, [-0.6, 5.0]");
    assert_string_equal(steady("--row", "1", "--row", "0", "--json").out, r.out);
    assert_string_equal(steady("--row", "0,1", "--json").out, r.out);
    assert_null(strstr(steady("--row", "1").out, "Row 0"));
}

TEST(every_option_changes_the_measure)
{
    static const char *const cases[][3] = {
        {"--rightmost", "--band=10", "[[64.0, 125]"},
        {"--min-width=1", "--band=10", "[[36.0, 123]"},
        {"--min-width=1", "--brightness=250", "[[48.0, 125]"},
        {"--dark", "--band=5", "[[33.0, 126]"},
        {"--colour=#282040", "--tolerance=0", "[[33.0, 126]"},
        {"--colour=00ff00", "--tolerance=40", NULL},
        {"--figure-alpha=0", "--band=8", NULL},
        {"--landmark-alpha=255", "--band=10", NULL},
    };
    write_sliding_sheet("s.png");
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        result r = steady("--row=0", "--json", cases[i][0], cases[i][1]);
        if (cases[i][2]) {
            assert_contains(r.out, cases[i][2]);
        } else {
            assert_refused(r, 1, "no cell has a landmark");
        }
    }
}

TEST(mistakes_are_explained)
{
    write_sliding_sheet("s.png");
    write_json("text.png", "not a picture");
    assert_refused(steady("--row", "2"), 1, "there is no row 2; the sheet has rows 0 to 1");
    assert_refused(steady("--row", "0,"), 2, "--row takes");
    assert_refused(steady("--band", "1.5"), 2, "--band takes a whole number");
    assert_refused(steady("--colour", "red"), 2, "--colour takes");
    assert_refused(steady("--colour", "ff0000", "--dark"), 2, "does not go with");
    assert_refused(steady("--cell", "0x5"), 2, "--cell takes");
    assert_refused(steady("--cell", "130x140"), 1, "720x280 does not divide into cells of 130x140");
    assert_refused(steady("--cell", "120x300"), 1, "does not divide");
    assert_refused(steady("--out", "./s.png"), 1, "give --out another name");
    assert_refused(notefall("steady", "text.png", "--cell", "8x8"), 1, "not a PNG");
    assert_refused(notefall("steady", "none.png", "--cell", "8x8"), 1, "none.png: error: ");
}

// In one line of the preview, the distances from each upright of a cross to its cell's mean line.
static const char *crosses_from_lines(const SDL_Surface *preview, int y)
{
    const uint8_t *crosses = (const uint8_t *)preview->pixels + y * preview->pitch;
    const uint8_t *lines = crosses - 20 * preview->pitch;
    nf_text out = {0};
    for (int x = 10; x < preview->w - 10; x++) {
        int dx = -10;
        if (memcmp(lines + x * 4, "\x30\xE0\xFF", 3) == 0) {
            while (dx < 10 && memcmp(crosses + (x + dx) * 4, "\xFF\x30\xC0", 3) != 0) {
                dx++;
            }
            nf_text_printf(&out, "%d ", dx + 1);
        }
    }
    return keep(out.items);
}

TEST(the_preview_marks_each_anchor_before_and_after)
{
    enum { BEFORE_TOP = 64, AFTER_TOP = 268 };
    write_sliding_sheet("s.png");
    assert_int_equal(steady("--row", "0", "--out", "proof.png").status, 0);
    SDL_Surface *preview = nf_image_read_rgba("proof.png", &(nf_problems){0});
    assert_non_null(preview);
    assert_string_equal(crosses_from_lines(preview, BEFORE_TOP + SHEET_SOCK_Y + 5),
                        "0 3 -2 1 -3 1 -3 ");
    assert_string_equal(crosses_from_lines(preview, AFTER_TOP + SHEET_SOCK_Y + 5),
                        "0 0 0 0 0 0 0 ");
    SDL_FreeSurface(preview);
}

#define steady_in(skin, ...)                                                                       \
    notefall("steady", "k/s.png", "--cell", "120x140", "--skin", skin, __VA_ARGS__)
#define ROW_0 "[[0.0, 0.0], [-3.0, 0.0], [2.0, 0.0], [-1.0, 0.0], [3.0, 0.0], [-1.0, 0.0]]"
#define SKIN(tap, idle, cheer)                                                                     \
    "\uFEFF{ // Mine ]}\r\n'tap': [{'image': './s.png', 'cell': [120, 140]" tap " /* } */,}],\r\n" \
    "'mine': {'image': 's.png', 'cell': [60, 140]}, 'lift': 's.png',\r\n"                          \
    "'dancer': {'idle': {" idle "}, 'image': 's.png', 'cell': [120, 140],\r\n"                     \
    "'cheer': {'Offsets' : " cheer ", 'row': 1, 'frames': 3}}}"
#define OLD_OFFSETS "[[9, 9], /* ] */ null, [9, 9],]"

static void assert_skin_is(const char *single_quoted)
{
    assert_string_equal(contents("k/skin.json"), keep(json_text(single_quoted).items));
}

TEST(offsets_go_into_a_skin_and_the_rest_of_its_text_stays)
{
    write_json("k/skin.json", SKIN("", "", OLD_OFFSETS));
    write_sliding_sheet("k/s.png");
    assert_contains(steady_in("k", "--row", "0").out, "Wrote the offsets of 2 sprites");
    assert_skin_is(SKIN(", 'offsets': " ROW_0, "'offsets': " ROW_0, OLD_OFFSETS));
    assert_string_equal(steady_in("k", "--json").out,
                        notefall("steady", "k/s.png", "--cell=120x140", "--json").out);
    assert_skin_is(
        SKIN(", 'offsets': " ROW_0, "'offsets': " ROW_0, "[[0.4, -3.0], [-2.6, 1.0], null]"));
    write_json("c.json", "{'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 0}]}");
    assert_int_equal(notefall("render", "c.json", "--at=1", "--out=o.png", "--skin=k").status, 0);
}

TEST(a_skin_that_cannot_take_offsets_is_left_alone)
{
    const char *skin = "{'tap': {'image': 's.png', 'cell': [120, 140], 'frames': 8}}";
    write_json("k/skin.json", skin);
    write_json("osu/skin.ini", "");
    write_sliding_sheet("k/s.png");
    assert_refused(steady_in("k", "--row=1"), 1, "no sprite here has that sheet");
    assert_refused(steady_in("k", "--row=0"), 1,
                   "skin.json:1:2: error: this sprite runs on into row 1");
    assert_refused(steady_in("bars", "--row=0"), 1, "a bundled skin is never changed");
    assert_refused(steady_in("osu", "--row=0"), 1, "this is an osu! skin");
    assert_skin_is(skin);
    write_json("k/skin.json", "{'name': 'caf\xE9'}");
    assert_refused(steady_in("k", "--row=0"), 1, "save this file as UTF-8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_sock_is_followed_and_the_decoys_are_not),
        sandboxed(each_row_has_its_own_mean_and_a_bare_cell_is_named),
        sandboxed(every_option_changes_the_measure),
        sandboxed(mistakes_are_explained),
        sandboxed(the_preview_marks_each_anchor_before_and_after),
        sandboxed(offsets_go_into_a_skin_and_the_rest_of_its_text_stays),
        sandboxed(a_skin_that_cannot_take_offsets_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
