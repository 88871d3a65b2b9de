#include "platform/input/control.h"

#include "base/text.h"

#include <SDL.h>

// Hat directions are in the order of SDL's bits.
static nf_short_text name_part(int part, bool brief)
{
    static const char *const directions[][4] = {{"Up", "Right", "Down", "Left"},
                                                {"↑", "→", "↓", "←"}};
    const int hat = part - NF_FIRST_HAT;
    const int axis = part - NF_FIRST_AXIS;
    nf_short_text out;
    if (axis >= 0) {
        snprintf(out.text, sizeof out.text, "%s%d%c", brief ? "A" : "Axis ", axis / 2 + 1,
                 axis % 2 ? '+' : '-');
    } else if (hat >= 0 && brief) {
        snprintf(out.text, sizeof out.text, "%s", directions[1][hat % 4]);
    } else if (hat >= 0) {
        snprintf(out.text, sizeof out.text, "Hat %d %s", hat / 4 + 1, directions[0][hat % 4]);
    } else {
        snprintf(out.text, sizeof out.text, "%s%d", brief ? "B" : "Button ", part + 1);
    }
    return out;
}

nf_short_text nf_control_name(nf_control control)
{
    nf_short_text out;
    if (nf_control_pad(control)) {
        snprintf(out.text, sizeof out.text, "Pad %04X %.20s", nf_control_pad(control),
                 name_part(nf_control_part(control), false).text);
    } else {
        snprintf(out.text, sizeof out.text, "%s", SDL_GetScancodeName((SDL_Scancode)control));
    }
    return out;
}

nf_control nf_control_named(const char *name)
{
    if (!nf_starts_with_nocase(name, "Pad ")) {
        return SDL_GetScancodeFromName(name);
    }
    char *rest;
    const unsigned long pad = strtoul(name + strlen("Pad "), &rest, 16);
    for (int part = 0; part < NF_PAD_PARTS && pad > 0 && pad <= UINT16_MAX && *rest; part++) {
        if (nf_equal_nocase(rest + 1, name_part(part, false).text)) {
            return nf_pad_control((uint16_t)pad, part);
        }
    }
    return NF_NO_CONTROL;
}

nf_short_text nf_control_label(nf_control control)
{
    if (nf_control_pad(control)) {
        return name_part(nf_control_part(control), true);
    }
    const char *local = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)control));
    nf_short_text out = nf_control_name(control);
    if (*local) {
        snprintf(out.text, sizeof out.text, "%s", local);
    }
    return out;
}

int nf_control_number_row_index(nf_control control)
{
    const bool is_number = control >= SDL_SCANCODE_1 && control <= SDL_SCANCODE_0;
    return is_number ? (int)control - SDL_SCANCODE_1 : -1;
}
