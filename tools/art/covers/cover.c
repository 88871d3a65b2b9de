#include "cover.h"

enum { JACKET_SIZE = 512 };

// Light beyond the knee is compressed, and what is far too bright turns white, as on film.
static uint32_t encode(double level, double overflow, double dither)
{
    const double knee = 0.7;
    level = fmax(0, level + 0.07 * overflow);
    if (level > knee) {
        level = knee + (1 - knee) * tanh((level - knee) / (1 - knee));
    }
    return (uint32_t)fmin(255, 255 * pow(level, 1 / 2.2) + dither);
}

static cairo_surface_t *develop(const picture *p, int pixel_size)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, SCENE_WIDTH, SCENE_HEIGHT);
    uint32_t *out = (void *)cairo_image_surface_get_data(image);
    for (int y = 0; out && y < SCENE_HEIGHT; y++) {
        for (int x = 0; x < SCENE_WIDTH; x++) {
            const rgb c = *pixel(p, x / pixel_size, y / pixel_size);
            const double overflow = fmax(0, fmax(c.r, fmax(c.g, c.b)) - 1);
            const double dither = pixel_size > 1 ? 0.5 : chance(x, y);
            *out++ = encode(c.r, overflow, dither) << 16 | encode(c.g, overflow, dither) << 8 |
                     encode(c.b, overflow, dither);
        }
    }
    cairo_surface_mark_dirty(image);
    return image;
}

cairo_surface_t *cut_jacket(const cover *art, cairo_surface_t *scene)
{
    const double scale = (double)JACKET_SIZE / art->jacket.size;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, JACKET_SIZE, JACKET_SIZE);
    cairo_t *cr = cairo_create(image);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, scene, -art->jacket.left, -art->jacket.top);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
    return image;
}

cairo_surface_t *draw_scene(const cover *art)
{
    picture p = picture_make(SCENE_WIDTH / art->pixel_size, SCENE_HEIGHT / art->pixel_size);
    art->draw(&p);
    cairo_surface_t *scene = develop(&p, art->pixel_size);
    picture_free(&p);
    return scene;
}
