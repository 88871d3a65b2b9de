#include "support/testing.h"

#include "geometry/anchors.h"

enum { MAX_PIXELS = 128 };

// A picture from rows of symbols, each row ending in '|'. It borrows `rgba`.
static nf_pixels draw(const char *rows, uint8_t rgba[MAX_PIXELS][4])
{
    static const char symbols[] = ".#dr-+aAfF";
    static const uint8_t colours[][4] = {
        {255, 255, 255, 0},   {255, 255, 255, 255}, {20, 20, 20, 255},    {200, 0, 40, 255},
        {140, 140, 140, 255}, {140, 140, 141, 255}, {255, 255, 255, 128}, {255, 255, 255, 129},
        {0, 0, 0, 24},        {0, 0, 0, 25}};
    const int w = (int)strcspn(rows, "|");
    int count = 0;
    for (; *rows; rows++) {
        if (*rows != '|') {
            memcpy(rgba[count++], colours[strchr(symbols, *rows) - symbols], 4);
        }
    }
    return (nf_pixels){(const uint8_t *)rgba, w, count / NF_MAX(w, 1), (size_t)w * 4};
}

static void assert_anchor(const char *rows, nf_landmark landmark, double x, double y)
{
    uint8_t rgba[MAX_PIXELS][4];
    nf_point got = {-1, -1};
    if (nf_anchor_find(draw(rows, rgba), &landmark, &got) != (x >= 0) || got.x != x || got.y != y) {
        fail_msg("%s: got %g, %g", rows, got.x, got.y);
    }
}

TEST(each_default_is_on_its_boundary)
{
    const nf_landmark light = nf_landmark_default(NF_SHADE_LIGHT);
    assert_anchor("....|", light, -1, -1);
    assert_anchor("--.++|", light, 3.5, 0);
    assert_anchor("aa.AA|", light, 3.5, 0);
    assert_anchor("#.###.##|", light, 3, 0);
    assert_anchor(".#...|..#..|....#|", light, 1.5, 1); // A highlight is skipped.
    assert_anchor("##|..|..|..|..|..|..|..|..|F.|f.|", light, 0.5, 0);
    assert_anchor("##|..|..|..|..|..|..|..|..|..|F.|", light, -1, -1);
}

TEST(the_landmark_may_be_described)
{
    const char *rows = "##.dd.rr.###.#|";
    nf_landmark landmark = nf_landmark_default(NF_SHADE_LIGHT);
    landmark.rightmost = true;
    assert_anchor(rows, landmark, 10, 0);
    landmark.min_width = 1;
    assert_anchor(rows, landmark, 13, 0);
    assert_anchor(rows, nf_landmark_default(NF_SHADE_DARK), 3.5, 0);
    landmark = nf_landmark_default(NF_SHADE_COLOURED);
    landmark.colour = 0xF00000;
    assert_anchor(rows, landmark, 6.5, 0);
    landmark.tolerance = 39;
    assert_anchor(rows, landmark, -1, -1);
}

TEST(offsets_lead_to_the_mean_of_the_cells_that_have_a_landmark)
{
    uint8_t rgba[MAX_PIXELS][4];
    const nf_sprite_sheet sheet = {draw("##..##..........|..........##d...|", rgba), 4, 2};
    const nf_landmark landmark = nf_landmark_default(NF_SHADE_LIGHT);
    nf_steady_row row = nf_steady_measure(&sheet, 0, &landmark);
    const nf_steady_cell *cells = row.cells.items;
    assert_true(row.cells.count == 4 && row.found == 3 && !cells[3].found);
    assert_true(cells[0].offset.x == 0.7 && cells[0].offset.y == 0.3);
    assert_true(cells[2].offset.x == -1.3 && cells[2].offset.y == -0.7);
    assert_true(row.spread.x == 2 && row.spread.y == 1);
    free(row.cells.items);
}

TEST(an_offset_is_scaled_and_flipped_with_its_sprite)
{
    const nf_point shift = nf_steady_shift((nf_point){6, 6}, -0.625, 0.625);
    assert_true(shift.x == -3.75 && shift.y == 3.75);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_default_is_on_its_boundary),
        cmocka_unit_test(the_landmark_may_be_described),
        cmocka_unit_test(offsets_lead_to_the_mean_of_the_cells_that_have_a_landmark),
        cmocka_unit_test(an_offset_is_scaled_and_flipped_with_its_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
