#include "screens/results/confetti.h"

#include "base/random.h"

#define DRAG 2.6F         // The share of its speed that a piece loses in a second, as an exponent.
#define FALL_SPEED 150.0F // In units a second, once the burst has died down.

enum { PIECES = 140 };

static float unit_random(nf_random *random)
{
    return (float)nf_random_between(random, 0, 1000) / 1000;
}

void nf_confetti_draw(nf_ui *ui, float x, float y, int64_t age_us)
{
    const nf_color colors[] = {NF_GOLD, ui->accent, NF_TEXT, NF_GOLD, NF_PINK, NF_CYAN};
    const float seconds = (float)nf_seconds(age_us);
    const float flown = (1 - expf(-DRAG * seconds)) / DRAG;
    const float opacity = nf_ease(NF_CONFETTI_US - age_us, NF_CONFETTI_US / 2);
    nf_random random = {1};
    for (int i = 0; age_us > 0 && opacity > 0 && i < PIECES; i++) {
        const float angle = 2 * (float)M_PI * unit_random(&random);
        const float speed = 200 + 1300 * unit_random(&random);
        const float turn = (5 + 9 * unit_random(&random)) * seconds + angle;
        const nf_rect piece =
            nf_rect_around(x + speed * flown * (cosf(angle) + 0.3F),
                           y + 0.5F * speed * flown * sinf(angle) + FALL_SPEED * (seconds - flown),
                           4 + 6 * fabsf(sinf(0.7F * turn)), 2 + 6 * fabsf(cosf(turn)));
        nf_canvas_fill(ui->canvas, piece, nf_faded(colors[i % NF_COUNT(colors)], opacity));
    }
}
