// Frame times in a heavy osu! skin, made here: see-through columns, side art as wide as the screen,
// percy holds, a light on every key, and additive bursts several lanes wide.
#include "bench/bench.h"
#include "support/desktop.h"
#include "support/videos.h"

#include "platform/window.h"

#include <SDL_image.h>

enum { LIGHT_FRAMES = 12 };

// Opacity from 0 to 1, where x and y go from -1 to 1 across the picture.
typedef double shape(double x, double y);

static double disc(double x, double y)
{
    return 30 * (0.95 - hypot(x, y));
}

static double ring(double x, double y)
{
    return 1.5 - 20 * fabs(hypot(x, y) - 0.85);
}

static double band(double x, double y)
{
    return y < -0.99 ? 0 : 30 * (0.8 - fabs(x));
}

static double burst(double x, double y)
{
    return pow(fmax(1 - hypot(x, y), 0), 2);
}

static double beam(double x, double y)
{
    return (y + 1) / 4 * (1 - x * x);
}

static double left_wing(double x, double y)
{
    return x > 0.97 ? 1 : (x + y) / 2;
}

static double right_wing(double x, double y)
{
    return left_wing(-x, y);
}

static void write_picture(const char *name, int w, int h, shape *opacity)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, w, h, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; y < h; y++) {
        uint32_t *row = (uint32_t *)surface->pixels + (ptrdiff_t)y * surface->pitch / 4;
        for (int x = 0; x < w; x++) {
            const double alpha = opacity(2 * (x + 0.5) / w - 1, 2 * (y + 0.5) / h - 1);
            row[x] = (uint32_t)(255 * NF_CLAMP(alpha, 0, 1)) << 24 | 0x60C0FF;
        }
    }
    assert_int_equal(IMG_SavePNG(surface, keep(nf_string_printf("heavy/%s.png", name))), 0);
    SDL_FreeSurface(surface);
}

static void write_heavy_skin(void)
{
    static const char ini[] =
        "[General]\nVersion: latest\n[Mania]\nKeys: 4\nHitPosition: 440\n"
        "ColumnWidth: 64,64,64,64\nLightingNWidth: 40,40,40,40\n"
        "LightingLWidth: 40,40,40,40\nColour1: 9,9,9,220\nColour2: 9,9,9,220\n"
        "Colour3: 9,9,9,220\nColour4: 9,9,9,220\n";
    static const struct {
        const char *name;
        int w, h;
        shape *opacity;
    } pictures[] = {{"mania-note1@2x", 256, 256, disc},
                    {"mania-note2@2x", 256, 256, disc},
                    {"mania-note1L", 128, 20000, band},
                    {"mania-note2L", 128, 20000, band},
                    {"mania-key1", 100, 280, ring},
                    {"mania-key2", 100, 280, ring},
                    {"mania-stage-left", 700, 768, left_wing},
                    {"mania-stage-right", 700, 768, right_wing},
                    {"mania-stage-light", 50, 400, beam},
                    {"mania-stage-hint", 45, 45, burst},
                    {"mania-stage-bottom", 256, 40, beam},
                    {"mania-hit300g@2x", 690, 180, ring},
                    {"scorebar-bg", 700, 100, disc},
                    {"scorebar-colour", 680, 20, disc}};
    write_bytes("heavy/skin.ini", ini, strlen(ini));
    for (size_t i = 0; i < NF_COUNT(pictures); i++) {
        write_picture(pictures[i].name, pictures[i].w, pictures[i].h, pictures[i].opacity);
    }
    for (int i = 0; i < LIGHT_FRAMES; i++) {
        write_picture(keep(nf_string_printf("lightingN-%d@2x", i)), 512, 512, burst);
        write_picture(keep(nf_string_printf("lightingL-%d@2x", i)), 400, 400, burst);
    }
    for (int digit = 0; digit < 10; digit++) {
        write_picture(keep(nf_string_printf("score-%d@2x", digit)), 70, 120, ring);
    }
}

void time_skin(const char *name)
{
    write_busy_picture("b.jpg");
    start_desktop();
    use_opengl();
    nf_window *window = nf_window_open(false, false, NULL);
    assert_non_null(window);
    printf("frames by OpenGL, in the skin %s:\n", name);
    time_play_over(nf_window_canvas(window), name, "a picture",
                   "'notes': [], 'background': 'b.jpg'");
    nf_window_close(window);
}

void time_heavy_skin(void)
{
    write_heavy_skin();
    time_skin("./heavy");
}
