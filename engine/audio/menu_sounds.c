#include "audio/menu_sounds.h"

#define ATTACK_SECONDS 0.002
#define DECAYS 7 // By then a note is 60 dB down.

typedef struct chime {
    double hertz[2]; // The second follows the first, unless it is 0.
    double interval, decay, level;
} chime;

static double note_at(const chime *sound, int note, double seconds)
{
    seconds -= note * sound->interval;
    if (seconds <= 0) {
        return 0;
    }
    const double phase = 2 * M_PI * sound->hertz[note] * seconds;
    const double envelope = exp(-seconds / sound->decay);
    return fmin(seconds / ATTACK_SECONDS, 1) * envelope *
           (sin(phase) + 0.3 * envelope * sin(2 * phase));
}

void nf_menu_sound_mix(nf_menu_sound *menu_sound, float gain, nf_frame *out, size_t count)
{
    static const chime chimes[] = {[NF_MENU_SOUND_MOVE] = {{1318.5, 0}, 0, 0.009, 0.16},
                                   [NF_MENU_SOUND_ENTER] = {{880, 1318.5}, 0.055, 0.035, 0.18},
                                   [NF_MENU_SOUND_BACK] = {{880, 587.3}, 0.055, 0.03, 0.16}};
    const chime *sound = &chimes[menu_sound->kind];
    for (size_t i = 0; i < count && menu_sound->kind != NF_NO_MENU_SOUND; i++) {
        const double seconds = (double)menu_sound->frame++ / NF_MIX_RATE;
        const float sample =
            gain *
            (float)(sound->level * (note_at(sound, 0, seconds) + note_at(sound, 1, seconds)));
        out[i] = (nf_frame){out[i].left + sample, out[i].right + sample};
        menu_sound->kind =
            seconds > sound->interval + DECAYS * sound->decay ? NF_NO_MENU_SOUND : menu_sound->kind;
    }
}
