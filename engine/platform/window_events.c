// Translates SDL's events into nf_event.
#include "platform/window_internal.h"

#include "platform/input/event_queue.h"

static void translate_modifiers(unsigned held, nf_event *out)
{
    out->shift = held & KMOD_SHIFT;
    out->ctrl = held & (KMOD_CTRL | KMOD_GUI);
    out->alt = held & KMOD_LALT;
}

static nf_key_combo key_meaning(SDL_Keycode key, SDL_Scancode scancode)
{
    if (key == SDLK_KP_ENTER) {
        return NF_KEY_ENTER;
    }
    if (key & SDLK_SCANCODE_MASK) {
        return NF_SCANCODE | (nf_key_combo)(key & ~SDLK_SCANCODE_MASK);
    }
    if (key >= 0x80 && scancode <= SDL_SCANCODE_Z) { // A layout with no Latin letters.
        return (nf_key_combo)('a' + (int)scancode - SDL_SCANCODE_A);
    }
    // In a shortcut "`" means the key under Escape, so a backquote elsewhere goes by its position.
    return key == SDLK_BACKQUOTE ? NF_SCANCODE | scancode : (nf_key_combo)key;
}

static void translate_key(const SDL_KeyboardEvent *key, nf_event *out)
{
    out->type = key->type == SDL_KEYDOWN ? NF_EVENT_KEY_DOWN : NF_EVENT_KEY_UP;
    out->control = key->keysym.scancode;
    out->key = key_meaning(key->keysym.sym, key->keysym.scancode);
    out->repeat = key->repeat;
    translate_modifiers(key->keysym.mod, out);
}

// `across` and `down` go from 0 to 1 over the window.
static void translate_position(const nf_window *window, float across, float down, nf_event *out)
{
    int w = 1;
    int h = 1;
    SDL_GetRendererOutputSize(window->renderer, &w, &h);
    out->x = across * (float)w / nf_canvas_scale(window->canvas);
    out->y = down * (float)h / nf_canvas_scale(window->canvas);
}

static void translate_pointer(const nf_window *window, nf_event_type type, int x, int y,
                              nf_event *out)
{
    int w = 1;
    int h = 1;
    SDL_GetWindowSize(window->window, &w, &h);
    out->type = type;
    translate_position(window, (float)x / (float)w, (float)y / (float)h, out);
    translate_modifiers(SDL_GetModState(), out);
}

static void translate_window(nf_window *window, SDL_WindowEventID what, nf_event *out)
{
    if (what == SDL_WINDOWEVENT_MOVED) {
        nf_window_find_refresh_rate(window);
    } else if (what == SDL_WINDOWEVENT_FOCUS_LOST || what == SDL_WINDOWEVENT_FOCUS_GAINED) {
        window->lost_focus = what == SDL_WINDOWEVENT_FOCUS_LOST;
    }
    out->type = what == SDL_WINDOWEVENT_FOCUS_LOST ? NF_EVENT_FOCUS_LOST : NF_EVENT_EXPOSED;
}

// False for an event that the game has no use for.
static bool translate(nf_window *window, const SDL_Event *in, nf_event *out)
{
    if (nf_composition_take(&window->composition, in)) {
        out->type = NF_EVENT_EXPOSED;
        return true;
    }
    switch (in->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        translate_key(&in->key, out);
        return true;
    case SDL_TEXTINPUT:
        out->type = NF_EVENT_TEXT;
        snprintf(out->text, sizeof out->text, "%s", in->text.text);
        return true;
    case SDL_MOUSEMOTION:
        translate_pointer(window, NF_EVENT_POINTER_MOVE, in->motion.x, in->motion.y, out);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        translate_pointer(window, in->button.state ? NF_EVENT_POINTER_DOWN : NF_EVENT_POINTER_UP,
                          in->button.x, in->button.y, out);
        out->secondary = in->button.button == SDL_BUTTON_RIGHT;
        return in->button.button == SDL_BUTTON_LEFT || out->secondary;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        out->type = in->type == SDL_FINGERUP ? NF_EVENT_TOUCH_END : NF_EVENT_TOUCH;
        out->finger = in->tfinger.fingerId;
        translate_position(window, in->tfinger.x, in->tfinger.y, out);
        // A laptop's trackpad has fingers too, but they are not on the picture.
        return SDL_GetTouchDeviceType(in->tfinger.touchId) <= SDL_TOUCH_DEVICE_DIRECT;
    case SDL_MOUSEWHEEL:
        out->type = NF_EVENT_WHEEL;
        out->steps = -in->wheel.y;
        translate_modifiers(SDL_GetModState(), out);
        return out->steps != 0;
    case SDL_WINDOWEVENT:
        translate_window(window, in->window.event, out);
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        out->type = NF_EVENT_DROP;
        out->path = nf_window_keep_string(window, in->drop.file);
        return in->type == SDL_DROPFILE;
    case SDL_RENDER_DEVICE_RESET:
        nf_canvas_reset_textures(window->canvas);
        return false;
    case SDL_AUDIODEVICEREMOVED:
        out->type = NF_EVENT_AUDIO_REMOVED;
        return !in->adevice.iscapture && in->adevice.which != 0; // 0 is for one that is not open.
    case SDL_QUIT:
        out->type = NF_EVENT_QUIT;
        return true;
    default:
        return nf_pads_translate(window->pads, in, out);
    }
}

bool nf_window_wait(nf_window *window, int64_t until_us, nf_event *out)
{
    nf_key_timestamps_update(window->key_timestamps);
    for (SDL_Event event; nf_event_queue_wait(until_us, &event);) {
        *out = (nf_event){.wall_us = nf_key_timestamps_get(window->key_timestamps, &event)};
        if (translate(window, &event, out)) {
            return true;
        }
    }
    return false;
}
