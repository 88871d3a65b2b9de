// Song art: wallpapers, accent colours, stand-ins, and finding a chart's pictures.
#include "support/sandbox.h"

#include "base/random.h"
#include "files/song_art.h"
#include "os/path.h"
#include "platform/gfx/image.h"
#include "ui/art/color.h"
#include "ui/art/stand_in.h"
#include "ui/art/surface.h"
#include "ui/art/wallpaper.h"
#include "ui/theme.h"

#define LEAST_CONTRAST 4.5F // WCAG's, for small text.

static nf_color color_at(const SDL_Surface *surface, int x, int y)
{
    return NF_RGB(nf_pixel_row(surface, y)[x]);
}

static float contrast(nf_color light, nf_color dark)
{
    return (nf_luminance(light) + 0.05F) / (nf_luminance(dark) + 0.05F);
}

// Blocks of the most glaring colours, in any size and shape.
static SDL_Surface *random_picture(nf_random *random)
{
    SDL_Surface *art = nf_surface_create((int)nf_random_between(random, 1, 300),
                                         1 << nf_random_between(random, 0, 8));
    for (int64_t blocks = nf_random_between(random, 1, 6); blocks-- > 0;) {
        const Uint32 bits = (Uint32)nf_random_next(random);
        const SDL_Rect block = {(int)blocks * art->w / 6, 0, art->w / 2 + 1, art->h};
        SDL_FillRect(art, blocks % 2 ? &block : NULL, (bits & 0x010101) * 255);
    }
    return art;
}

TEST(text_is_readable_on_the_wallpaper_of_any_picture)
{
    nf_random random = {7};
    for (int i = 0; i < 60; i++) {
        SDL_Surface *art = random_picture(&random);
        SDL_Surface *wallpaper = nf_wallpaper_of(art, (nf_wallpaper_layout){96, 54, .feather = 0});
        const nf_color accent = nf_accent_of(art);
        for (int at = 0; at < 96 * 54; at++) {
            const nf_color ground = color_at(wallpaper, at % 96, at / 96);
            assert_true(contrast(NF_TEXT_FAINT, ground) >= LEAST_CONTRAST);
            assert_true(contrast(accent, ground) >= LEAST_CONTRAST);
        }
        assert_true(contrast(accent, NF_BACKDROP) >= LEAST_CONTRAST);
        SDL_FreeSurface(wallpaper);
        SDL_FreeSurface(art);
    }
}

TEST(the_art_is_undimmed_in_its_area_and_fades_only_towards_the_rest)
{
    SDL_Surface *art = nf_surface_create(8, 8);
    SDL_FillRect(art, NULL, 0xFFFFFF);
    SDL_Surface *wallpaper =
        nf_wallpaper_of(art, (nf_wallpaper_layout){100, 100, {50, 0, 50, 50}, 10});
    assert_in_range(color_at(wallpaper, 99, 0).r, 250, 255);
    assert_in_range(color_at(wallpaper, 55, 20).r, 100, 200);
    assert_in_range(color_at(wallpaper, 49, 20).r, 0, 60);
    assert_in_range(color_at(wallpaper, 99, 50).r, 0, 60);
    SDL_FreeSurface(wallpaper);
    SDL_FreeSurface(art);
}

TEST(the_accent_is_the_vivid_hue_and_not_the_commonest)
{
    SDL_Surface *art = nf_surface_create(160, 90);
    SDL_FillRect(art, NULL, 0x808080);
    assert_int_equal(nf_pixel_of(nf_accent_of(art)), nf_pixel_of(NF_ACCENT));
    SDL_FillRect(art, NULL, 0x101840);
    SDL_FillRect(art, &(SDL_Rect){60, 30, 40, 30}, 0x20F020);
    const nf_color accent = nf_accent_of(art);
    assert_true(accent.g == 255 && accent.r < 128 && accent.b < 128);
    SDL_FreeSurface(art);
}

TEST(a_stand_in_goes_by_the_title)
{
    SDL_Surface *pictures[] = {nf_stand_in_art("One", 64, 36), nf_stand_in_art("One", 64, 36),
                               nf_stand_in_art("Two", 64, 36)};
    const size_t size = (size_t)36 * pictures[0]->pitch;
    assert_memory_equal(pictures[0]->pixels, pictures[1]->pixels, size);
    assert_memory_not_equal(pictures[0]->pixels, pictures[2]->pixels, size);
    for (size_t i = 0; i < NF_COUNT(pictures); i++) {
        SDL_FreeSurface(pictures[i]);
    }
}

TEST(a_simfile_has_the_pictures_that_it_names_or_that_are_named_for_their_use)
{
    write_json("Pack/Song/s.sm", "#TITLE:T;#BANNER:WIDE.jpg;#BACKGROUND:gone.png;#BPMS:0=60;#NOTES:"
                                 "dance-single::Easy:1::1000;");
    write_json("Pack/Song/wide.png", "");
    write_json("Pack/Song/other-bn.png", "");
    write_json("Pack/Song/Song-BG.PNG", "");
    write_json("Pack/Song/jacket.txt", "");
    nf_song_art art = nf_song_art_find("Pack/Song/s.sm");
    assert_string_equal(art.title, "T");
    assert_true(nf_equal_nocase(nf_path_name(art.paths[NF_ART_BANNER]), "wide.png"));
    assert_string_equal(nf_path_name(art.paths[NF_ART_BACKGROUND]), "Song-BG.PNG");
    assert_null(art.paths[NF_ART_JACKET]);
    assert_null(nf_image_read_background(art.paths[NF_ART_BANNER], NULL));
    nf_song_art_free(&art);
    art = nf_song_art_find("Pack/Song/missing.sm");
    assert_null(art.paths[NF_ART_BACKGROUND]);
    nf_song_art_free(&art);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(text_is_readable_on_the_wallpaper_of_any_picture),
        sandboxed(the_art_is_undimmed_in_its_area_and_fades_only_towards_the_rest),
        sandboxed(the_accent_is_the_vivid_hue_and_not_the_commonest),
        sandboxed(a_stand_in_goes_by_the_title),
        sandboxed(a_simfile_has_the_pictures_that_it_names_or_that_are_named_for_their_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
