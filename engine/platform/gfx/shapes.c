#include "platform/gfx/shapes.h"

#define RIM_SHADE 0.035F

// In what follows, (x, y) is measured from the centre and (w, h) is half of the size.

static float distance_to_box(float x, float y, float w, float h, float radius)
{
    radius = fminf(radius, fminf(w, h));
    float dx = fabsf(x) - w + radius;
    float dy = fabsf(y) - h + radius;
    return hypotf(fmaxf(dx, 0), fmaxf(dy, 0)) + fminf(fmaxf(dx, dy), 0) - radius;
}

// To the line from the origin to (end_x, end_y).
static float distance_to_line(float x, float y, float end_x, float end_y)
{
    float along = (x * end_x + y * end_y) / fmaxf(end_x * end_x + end_y * end_y, 1e-6F);
    along = NF_CLAMP(along, 0, 1);
    return hypotf(x - end_x * along, y - end_y * along);
}

// Its point is at negative y.
static float distance_to_chevron(float x, float y, float w, float h, float pen)
{
    return distance_to_line(fabsf(x), y + h - pen, w - pen, 2 * (h - pen)) - pen;
}

static float distance_to(nf_shape shape, float x, float y, float w, float h)
{
    float pen = shape.stroke / 2;
    switch (shape.kind) {
    case NF_SHAPE_UP:
        return distance_to_chevron(x, y, w, h, pen);
    case NF_SHAPE_DOWN:
        return distance_to_chevron(x, -y, w, h, pen);
    case NF_SHAPE_LEFT:
        return distance_to_chevron(y, x, h, w, pen);
    case NF_SHAPE_RIGHT:
        return distance_to_chevron(y, -x, h, w, pen);
    case NF_SHAPE_CROSS:
        return distance_to_line(fabsf(x), fabsf(y), w - pen, h - pen) - pen;
    default: {
        float distance = distance_to_box(x, y, w, h, shape.radius);
        return pen > 0 ? fabsf(distance + pen) - pen : distance;
    }
    }
}

// How far inside the shape a pixel is: at 0 or less it is clear, and at 1 or more it is solid.
static float depth_at(nf_shape shape, float x, float y, float w, float h)
{
    if (shape.kind == NF_SHAPE_GLOW) {
        const float nearness = fmaxf(0, 1 - hypotf(x / w, y / h));
        return nearness * nearness * (3 - 2 * nearness);
    }
    return 0.5F - distance_to(shape, x, y, w, h);
}

static uint8_t level_of(float share)
{
    return (uint8_t)lroundf(255 * NF_CLAMP(share, 0, 1));
}

void nf_shape_rasterize(nf_shape shape, int w, int h, float shift, uint8_t *coverage,
                        uint8_t *shade)
{
    const float half_w = (float)w / 2;
    const float half_h = (float)h / 2;
    for (int y = 0; y <= h; y++) {
        for (int x = 0; x < w; x++) {
            const float depth = depth_at(shape, (float)x + 0.5F - half_w,
                                         (float)y + 0.5F - shift - half_h, half_w, half_h);
            coverage[y * w + x] = level_of(depth);
            shade[y * w + x] = level_of(fmaxf(depth - shape.rim, RIM_SHADE));
        }
    }
}
