// The committed pictures keep to the layout that the skins rely on. tools/make-art makes them.
#include "support/testing.h"

#include "files/song_file.h"
#include "platform/gfx/image.h"

#include <stdio.h>

enum { NOTE_WIDTH = 192, DANCER_WIDTH = 320, DANCER_HEIGHT = 400, SHADOW_ALPHA = 24 };

static const char *const skins[] = {"circles", "arrows", "contrast"};

static SDL_Surface *read_art(const char *skin, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/engine/assets/skins/%s/%s.png", NF_PROJECT, skin, name);
    nf_problems problems = {0};
    SDL_Surface *art = nf_image_read_rgba(path, &problems);
    assert_non_null(art);
    return art;
}

static const uint8_t *pixel_at(const SDL_Surface *art, int x, int y)
{
    return (const uint8_t *)art->pixels + y * art->pitch + 4 * x;
}

// The clear space on each side of whatever in a cell has more than `alpha`.
typedef struct margins {
    int left, top, right, bottom;
} margins;

static margins margins_of(const SDL_Surface *art, SDL_Rect cell, int alpha)
{
    margins m = {cell.w, cell.h, cell.w, cell.h};
    for (int y = 0; y < cell.h; y++) {
        for (int x = 0; x < cell.w; x++) {
            if (pixel_at(art, cell.x + x, cell.y + y)[3] > alpha) {
                m = (margins){NF_MIN(m.left, x), NF_MIN(m.top, y), NF_MIN(m.right, cell.w - 1 - x),
                              NF_MIN(m.bottom, cell.h - 1 - y)};
            }
        }
    }
    assert_true(m.left < cell.w);
    return m;
}

static void expect_centred(const char *skin, const char *name)
{
    SDL_Surface *art = read_art(skin, name);
    for (int x = 0; x < art->w; x += NOTE_WIDTH) {
        const margins m = margins_of(art, (SDL_Rect){x, 0, NOTE_WIDTH, art->h}, 127);
        if (m.left != m.right || m.top != m.bottom) {
            fail_msg("%s/%s.png is off centre", skin, name);
        }
    }
    SDL_FreeSurface(art);
}

static void heads_are_centred(void **state)
{
    (void)state;
    const char *const heads[] = {"tap", "mine", "lift", "roll-head", "receptor", "receptor-down"};
    for (size_t s = 0; s < NF_COUNT(skins); s++) {
        for (size_t h = 0; h < NF_COUNT(heads); h++) {
            expect_centred(skins[s], heads[h]);
        }
    }
    expect_centred("arrows", "centre");
    expect_centred("arrows", "centre-receptor");
    expect_centred("arrows", "centre-receptor-down");
    expect_centred("contrast", "tap-alt");
}

static void expect_joined(const char *skin, const char *body_name, const char *tail_name)
{
    SDL_Surface *body = read_art(skin, body_name);
    SDL_Surface *tail = read_art(skin, tail_name);
    const margins of_body = margins_of(body, body->clip_rect, 0);
    const margins of_tail = margins_of(tail, tail->clip_rect, 0);
    assert_int_equal(of_body.top + of_body.bottom, 0);
    assert_int_equal(of_tail.bottom, tail->h / 2);
    assert_int_equal(of_tail.left, of_body.left);
    assert_int_equal(of_tail.right, of_body.right);
    SDL_FreeSurface(body);
    SDL_FreeSurface(tail);
}

static void tails_meet_their_bodies_at_the_centre(void **state)
{
    (void)state;
    for (size_t s = 0; s < NF_COUNT(skins); s++) {
        expect_joined(skins[s], "hold-body", "hold-tail");
        expect_joined(skins[s], "roll-body", "roll-tail");
    }
}

static void the_dancer_stays_inside_its_cells(void **state)
{
    (void)state;
    SDL_Surface *art = read_art("bars", "dancer");
    assert_int_equal(art->w, 12 * DANCER_WIDTH);
    assert_int_equal(art->h, 3 * DANCER_HEIGHT);
    for (int y = 0; y < art->h; y += DANCER_HEIGHT) {
        for (int x = 0; x < art->w; x += DANCER_WIDTH) {
            const margins m = margins_of(art, (SDL_Rect){x, y, DANCER_WIDTH, DANCER_HEIGHT}, 0);
            assert_true(m.left > 0 && m.top > 0 && m.right > 0 && m.bottom > 0);
        }
    }
    SDL_FreeSurface(art);
}

// The shadow changes size with the bounce, so it counts as clear.
static uint32_t figure_at(const SDL_Surface *art, int x, int y)
{
    const uint8_t *p = pixel_at(art, x, y);
    return p[3] > SHADOW_ALPHA ? (uint32_t)p[3] << 24 | p[2] << 16 | p[1] << 8 | p[0] : 0;
}

static void the_dancer_idles_with_its_feet_planted(void **state)
{
    (void)state;
    SDL_Surface *art = read_art("bars", "dancer");
    const margins m = margins_of(art, (SDL_Rect){0, 0, DANCER_WIDTH, DANCER_HEIGHT}, SHADOW_ALPHA);
    for (int x = DANCER_WIDTH; x < art->w; x++) {
        for (int y = DANCER_HEIGHT - m.bottom - 10; y < DANCER_HEIGHT; y++) {
            assert_int_equal(figure_at(art, x, y), figure_at(art, x % DANCER_WIDTH, y));
        }
    }
    SDL_FreeSurface(art);
}

static void expect_picture(const nf_chart *chart, nf_chart_field field, int width, int height)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/charts/%s", NF_PROJECT, nf_chart_text(chart, field));
    nf_problems problems = {0};
    SDL_Surface *art = nf_image_read_rgba(path, &problems);
    assert_non_null(art);
    assert_int_equal(art->w, width);
    assert_int_equal(art->h, height);
    SDL_FreeSurface(art);
}

static void every_bundled_song_has_a_scene_and_a_jacket(void **state)
{
    (void)state;
    static const char *const names[] = {"clockwork-carnival", "example",      "neon-causeway",
                                        "paper-lanterns",     "pixel-rapids", "undertow"};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/charts/%s.json", NF_PROJECT, names[i]);
        nf_problems problems = {0};
        nf_song_file file;
        assert_true(nf_song_file_open(path, (nf_read_options){0}, &file, &problems));
        expect_picture(&file.song.items[0], NF_BACKGROUND, 1920, 1080);
        expect_picture(&file.song.items[0], NF_JACKET, 512, 512);
        nf_song_file_close(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_song_has_a_scene_and_a_jacket),
        cmocka_unit_test(heads_are_centred),
        cmocka_unit_test(tails_meet_their_bodies_at_the_centre),
        cmocka_unit_test(the_dancer_stays_inside_its_cells),
        cmocka_unit_test(the_dancer_idles_with_its_feet_planted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
