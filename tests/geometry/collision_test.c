#include "support/testing.h"

#include "geometry/collision.h"

TEST(shapes_that_only_touch_do_not_overlap)
{
    const nf_rect square = {0, 0, 4, 4};
    assert_true(nf_rects_overlap(square, (nf_rect){3, 3, 4, 4}));
    assert_false(nf_rects_overlap(square, (nf_rect){4, 0, 4, 4}));
    assert_false(nf_rects_overlap(square, (nf_rect){0, -4, 4, 4}));
    assert_true(nf_circles_overlap((nf_circle){0, 0, 2}, (nf_circle){3, 4, 3.1F}));
    assert_false(nf_circles_overlap((nf_circle){0, 0, 2}, (nf_circle){3, 4, 3}));
    assert_true(nf_circle_overlaps_rect((nf_circle){7, 8, 5.1F}, square));
    assert_false(nf_circle_overlaps_rect((nf_circle){7, 8, 5}, square)); // Though its box does.
    assert_true(nf_circle_overlaps_rect((nf_circle){2, 2, 0.1F}, square));
}

// A box two cells wide, which starts in the top left corner.
static bool hits_wall(const void *context, nf_shift at)
{
    const char *const *rows = context;
    return at.x < 0 || at.x > 4 || at.y < 0 || at.y > 3 || rows[at.y][at.x] == '#' ||
           rows[at.y][at.x + 1] == '#';
}

TEST(a_box_slides_along_walls_and_never_goes_through)
{
    static const struct {
        const char *rows[4];
        nf_shift wanted, want;
    } cases[] = {
        {{"......", "......", "......", "......"}, {1000000, 1000000}, {4, 3}},
        {{"...#..", "...#..", "...#..", "...#.."}, {4, 2}, {1, 2}},
        {{"......", "#.#.#.", "......", "......"}, {3, 3}, {3, 0}}, // Too wide for the gaps.
        {{"...#..", "......", "......", "......"}, {4, 1}, {4, 1}}, // Round the end of a wall.
        {{"......", "......", "......", "......"}, {-5, 2}, {0, 2}},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        const nf_shift got = nf_slide((nf_shift){0, 0}, cases[i].wanted, hits_wall, cases[i].rows);
        assert_int_equal(got.x, cases[i].want.x);
        assert_int_equal(got.y, cases[i].want.y);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_that_only_touch_do_not_overlap),
        cmocka_unit_test(a_box_slides_along_walls_and_never_goes_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
