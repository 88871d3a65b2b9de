#include "support/testing.h"

#include "platform/gfx/resample.h"

// Shrinks a sprite whose rows are alternately opaque red and transparent green, and returns the
// pixel in the middle.
static uint32_t shrink_stripes(int w, int h, nf_resample_target target)
{
    uint8_t *rgba = nf_alloc((size_t)w * (size_t)h, 4);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)w * h; i++) {
        memcpy(rgba + 4 * i, i / w % 2 ? (uint8_t[]){0, 255, 0, 0} : (uint8_t[]){255, 0, 0, 255},
               4);
    }
    SDL_Rect area;
    uint32_t *argb = nf_resample_sprite((nf_pixels){rgba, w, h, (size_t)w * 4},
                                        (nf_sprite_region){.w = w, .h = h}, target, &area);
    assert_non_null(argb);
    const uint32_t middle = argb[area.h / 2 * area.w + area.w / 2];
    free(argb);
    free(rgba);
    return middle;
}

TEST(shrinking_averages_every_row_and_transparent_colours_do_not_bleed)
{
    // The last two are thinner and taller than SDL's scaler accepts.
    static const int sizes[][2] = {{64, 64}, {512, 512}, {1, 512}, {4, 40000}};
    for (size_t i = 0; i < NF_COUNT(sizes); i++) {
        const uint32_t pixel = shrink_stripes(sizes[i][0], sizes[i][1],
                                              (nf_resample_target){12, 12, .is_seamless = true});
        assert_in_range(pixel >> 24, 120, 135);
        assert_int_equal(pixel & 0xFFFFFF, 0xFF0000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shrinking_averages_every_row_and_transparent_colours_do_not_bleed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
