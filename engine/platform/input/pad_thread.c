#include "platform/input/pad_thread.h"

#include "base/array.h"
#include "base/utf8.h"
#include "os/clock.h"
#include "os/thread.h"
#include "platform/input/event_queue.h"
#include "platform/input/pad.h"

#include <stdatomic.h>

#define PAD_EVENT_QUEUED SDL_USEREVENT
#define FAST_POLL_US (NF_MS / 2)
#define SLOW_POLL_US (16 * NF_MS)
#define NO_PAD_POLL_US (250 * NF_MS)
#define REPEAT_DELAY_US (350 * NF_MS)
#define REPEAT_US (60 * NF_MS)

struct nf_pads {
    nf_thread *thread;
    SDL_threadID main_thread;
    nf_wakeup *wakeup;
    atomic_bool polls_fast, closing;
    nf_mutex mutex; // Guards the next two.
    NF_ARRAY(nf_event) queue;
    uint8_t plugged_in[(UINT16_MAX + 1) / 8]; // A bit for each identity.
    // Only the thread touches the rest.
    NF_ARRAY(nf_pad) open;
    nf_event repeating; // A direction that is held, stamped with when it next repeats.
};

static void post(nf_pads *pads, nf_event event)
{
    nf_mutex_lock(&pads->mutex);
    NF_PUSH(pads->queue, event);
    if (event.type == NF_EVENT_PAD_ADDED || event.type == NF_EVENT_PAD_REMOVED) {
        const uint16_t identity = nf_control_pad(event.control);
        pads->plugged_in[identity / 8] ^= (uint8_t)(1 << identity % 8);
    }
    nf_mutex_unlock(&pads->mutex);
    nf_event_queue_push(pads->main_thread, &(SDL_Event){.type = PAD_EVENT_QUEUED});
}

static void update_part(nf_pads *pads, nf_pad *pad, int part, bool down, int64_t wall_us)
{

    if (down == pad->down[part]) {
        return;
    }
    const nf_pad_role role = pad->roles[part];
    const nf_event event = {.type = down ? NF_EVENT_KEY_DOWN : NF_EVENT_KEY_UP,
                            .wall_us = wall_us,
                            .control = nf_pad_control(pad->identity, part),
                            .role = role};
    pad->down[part] = down;
    post(pads, event);
    if (down || event.control == pads->repeating.control) {
        pads->repeating =
            down && role >= NF_PAD_LEFT && role <= NF_PAD_RIGHT ? event : (nf_event){0};
        pads->repeating.repeat = true;
        pads->repeating.wall_us += REPEAT_DELAY_US;
    }
}

static bool is_taken(const nf_pads *pads, uint16_t identity)
{
    NF_EACH (const nf_pad, pad, pads->open) {
        if (pad->identity == identity) {
            return true;
        }
    }
    return false;
}

static bool is_open(const nf_pads *pads, int index)
{
    NF_EACH (const nf_pad, pad, pads->open) {
        if (SDL_JoystickInstanceID(pad->joystick) == SDL_JoystickGetDeviceInstanceID(index)) {
            return true;
        }
    }
    return false;
}

static void add_pad(nf_pads *pads, int index)
{
    nf_pad pad = nf_pad_open(index);
    if (!pad.joystick) {
        return;
    }
    for (int duplicate = 0; !pad.identity || is_taken(pads, pad.identity); duplicate++) {
        pad.identity = nf_pad_identity(&pad, duplicate);
    }
    NF_PUSH(pads->open, pad);
    const char *name = SDL_JoystickName(pad.joystick);
    nf_event event = {.type = NF_EVENT_PAD_ADDED,
                      .wall_us = nf_wall_us(),
                      .control = nf_pad_control(pad.identity, 0)};
    if (name) {
        memcpy(event.text, name, nf_utf8_fit(name, sizeof event.text - 1));
    }
    post(pads, event);
}

// A removal is reported before the pad's buttons are released, so that play pauses first.
static void read_pads(nf_pads *pads, int64_t wall_us)
{
    for (size_t i = pads->open.count; i-- > 0;) {
        nf_pad *pad = &pads->open.items[i];
        const bool attached = SDL_JoystickGetAttached(pad->joystick);
        if (!attached) {
            post(pads, (nf_event){.type = NF_EVENT_PAD_REMOVED,
                                  .wall_us = wall_us,
                                  .control = nf_pad_control(pad->identity, 0)});
        }
        for (int part = 0; part < NF_PAD_PARTS; part++) {
            update_part(pads, pad, part, attached && nf_pad_read(pad, part), wall_us);
        }
        if (!attached) {
            SDL_JoystickClose(pad->joystick);
            *pad = pads->open.items[--pads->open.count];
        }
    }
}

static int64_t poll_period_us(const nf_pads *pads)
{
    if (pads->open.count == 0) {
        return NO_PAD_POLL_US;
    }
    return pads->polls_fast ? FAST_POLL_US : SLOW_POLL_US;
}

static void poll_pads(void *context)
{
    nf_pads *pads = context;
    for (int64_t last_us = nf_wall_us(); !pads->closing;) {
        SDL_JoystickUpdate();
        const int64_t now_us = nf_wall_us();
        SDL_LockJoysticks();
        // It moved some time since the last poll, and the middle is the best guess.
        read_pads(pads, now_us - NF_MIN(now_us - last_us, SLOW_POLL_US) / 2);
        for (int index = 0; index < SDL_NumJoysticks(); index++) {
            if (!is_open(pads, index)) {
                add_pad(pads, index);
            }
        }
        SDL_UnlockJoysticks();
        if (pads->repeating.control && now_us >= pads->repeating.wall_us) {
            post(pads, pads->repeating);
            pads->repeating.wall_us = now_us + REPEAT_US;
        }
        last_us = now_us;
        nf_wakeup_wait(pads->wakeup, poll_period_us(pads));
    }
}

nf_pads *nf_pads_open(void)
{
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        return NULL;
    }
    SDL_GameControllerEventState(SDL_IGNORE);
    SDL_JoystickEventState(SDL_IGNORE);
    nf_pads *pads = NF_NEW(nf_pads);
    pads->mutex = (nf_mutex)NF_MUTEX_INIT;
    pads->main_thread = SDL_ThreadID();
    pads->wakeup = nf_wakeup_create();
    nf_thread_set_exit_hook(SDL_TLSCleanup);
    pads->thread = nf_thread_start(poll_pads, pads);
    return pads;
}

void nf_pads_close(nf_pads *pads)
{
    if (!pads) {
        return;
    }
    pads->closing = true;
    nf_wakeup_signal(pads->wakeup);
    nf_thread_join(pads->thread);
    nf_wakeup_destroy(pads->wakeup);
    free(pads->open.items); // SDL_Quit closes them.
    free(pads->queue.items);
    free(pads);
}

void nf_pads_set_fast_polling(nf_pads *pads, bool fast)
{
    if (pads) {
        pads->polls_fast = fast;
    }
}

bool nf_pads_has(nf_pads *pads, uint16_t identity)
{
    if (!pads) {
        return false;
    }
    nf_mutex_lock(&pads->mutex);
    const bool has = pads->plugged_in[identity / 8] >> identity % 8 & 1;
    nf_mutex_unlock(&pads->mutex);
    return has;
}

bool nf_pads_translate(nf_pads *pads, const SDL_Event *in, nf_event *out)
{
    if (!pads || in->type != PAD_EVENT_QUEUED) {
        return false;
    }
    nf_mutex_lock(&pads->mutex);
    const bool any = pads->queue.count > 0;
    if (any) {
        *out = pads->queue.items[0];
        memmove(pads->queue.items, pads->queue.items + 1, --pads->queue.count * sizeof *out);
    }
    nf_mutex_unlock(&pads->mutex);
    return any;
}
