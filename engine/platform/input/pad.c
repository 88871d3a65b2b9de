#include "platform/input/pad.h"

#include "base/hash.h"

// Two thresholds, so that a stick held near one does not chatter.
enum { AXIS_PRESSED = 20000, AXIS_RELEASED = 12000 };

static int part_of(SDL_GameControllerButtonBind bind)
{
    if (bind.bindType == SDL_CONTROLLER_BINDTYPE_BUTTON && bind.value.button < NF_FIRST_HAT) {
        return bind.value.button;
    }
    const bool is_hat = bind.bindType == SDL_CONTROLLER_BINDTYPE_HAT && bind.value.hat.hat < 4;
    for (int direction = 0; is_hat && direction < 4; direction++) {
        if (bind.value.hat.hat_mask == 1 << direction) {
            return NF_FIRST_HAT + 4 * bind.value.hat.hat + direction;
        }
    }
    return -1;
}

// False for a pad that is not in SDL's database.
static bool look_up_roles(nf_pad *pad, int index)
{
    static const SDL_GameControllerButton buttons[NF_PAD_ROLES] = {
        [NF_PAD_LEFT] = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
        [NF_PAD_DOWN] = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        [NF_PAD_UP] = SDL_CONTROLLER_BUTTON_DPAD_UP,
        [NF_PAD_RIGHT] = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
        [NF_PAD_WEST] = SDL_CONTROLLER_BUTTON_X,
        [NF_PAD_SOUTH] = SDL_CONTROLLER_BUTTON_A,
        [NF_PAD_NORTH] = SDL_CONTROLLER_BUTTON_Y,
        [NF_PAD_EAST] = SDL_CONTROLLER_BUTTON_B,
        [NF_PAD_LEFT_SHOULDER] = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
        [NF_PAD_RIGHT_SHOULDER] = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
        [NF_PAD_BACK] = SDL_CONTROLLER_BUTTON_BACK,
        [NF_PAD_START] = SDL_CONTROLLER_BUTTON_START};
    SDL_GameController *controller =
        SDL_IsGameController(index) ? SDL_GameControllerOpen(index) : NULL;
    if (!controller) {
        return false;
    }
    for (int role = NF_PAD_LEFT; role < NF_PAD_ROLES; role++) {
        const int part = part_of(SDL_GameControllerGetBindForButton(controller, buttons[role]));
        if (part >= 0) {
            pad->roles[part] = (uint8_t)role;
        }
    }
    SDL_GameControllerClose(controller);
    return true;
}

nf_pad nf_pad_open(int index)
{
    // On nearly every pad, the first hat and the first two axes are the directions.
    nf_pad pad = {.joystick = SDL_JoystickOpen(index),
                  .roles = {[NF_FIRST_HAT] = NF_PAD_UP,
                            NF_PAD_RIGHT,
                            NF_PAD_DOWN,
                            NF_PAD_LEFT,
                            [NF_FIRST_AXIS] = NF_PAD_LEFT,
                            NF_PAD_RIGHT,
                            NF_PAD_UP,
                            NF_PAD_DOWN}};
    if (pad.joystick && !look_up_roles(&pad, index)) {
        pad.roles[0] = NF_PAD_SOUTH;
        pad.roles[1] = NF_PAD_EAST;
        pad.roles[8] = NF_PAD_BACK;
        pad.roles[9] = NF_PAD_START;
    }
    return pad;
}

uint16_t nf_pad_identity(const nf_pad *pad, int duplicate)
{
    const char *name = SDL_JoystickName(pad->joystick);
    const char *serial = SDL_JoystickGetSerial(pad->joystick);
    uint64_t hash = nf_hash_string(NF_HASH_START, name ? name : "");
    hash = nf_hash_string(hash, serial ? serial : "");
    hash = nf_hash_integer(hash, SDL_JoystickGetVendor(pad->joystick));
    hash = nf_hash_integer(hash, SDL_JoystickGetProduct(pad->joystick));
    return (uint16_t)((hash / 2 + (uint64_t)duplicate) % UINT16_MAX + 1);
}

// A trigger rests at one end of its axis, and that end does not count as pressed.
static bool read_axis(const nf_pad *pad, int part)
{
    const int axis = (part - NF_FIRST_AXIS) / 2;
    const int sign = (part - NF_FIRST_AXIS) % 2 ? 1 : -1;
    Sint16 rest = 0;
    return axis < SDL_JoystickNumAxes(pad->joystick) &&
           SDL_JoystickGetAxisInitialState(pad->joystick, axis, &rest) &&
           sign * rest < AXIS_PRESSED &&
           sign * SDL_JoystickGetAxis(pad->joystick, axis) >
               (pad->down[part] ? AXIS_RELEASED : AXIS_PRESSED);
}

bool nf_pad_read(const nf_pad *pad, int part)
{
    const int hat = part - NF_FIRST_HAT;
    if (part >= NF_FIRST_AXIS) {
        return read_axis(pad, part);
    }
    if (hat >= 0) {
        return hat / 4 < SDL_JoystickNumHats(pad->joystick) &&
               SDL_JoystickGetHat(pad->joystick, hat / 4) >> hat % 4 & 1;
    }
    return part < SDL_JoystickNumButtons(pad->joystick) &&
           SDL_JoystickGetButton(pad->joystick, part);
}
