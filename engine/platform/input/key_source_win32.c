// Windows stamps a key message only to a tick of 15.6 ms. So a time-critical thread takes the same
// keys as Raw Input, and reads the performance counter as each arrives. Each of SDL's keys is then
// matched to an arrival by its scan code, with the coarse stamps to tell one press from another.
#include "platform/input/key_source.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/thread.h"

#include <SDL_syswm.h>
#include <windows.h>

enum {
    ARRIVALS = 256,
    SAME_KEY_MS = 40,   // Two stamps of one key can be a tick or two apart.
    OVERTAKEN_US = 2000 // How long to wait for the listener when SDL got a key first.
};
enum { USAGE_PAGE_DESKTOP = 1, USAGE_KEYBOARD = 6 };
enum { SCAN_RIGHT_SHIFT = 0x36, SCAN_NUM_LOCK = 0x45 };
enum { EXTENDED = 0x100, VIRTUAL = 0x200, DOWN = 0x400 }; // Bits of a key's id, beside its code.
enum { REGISTER_KEYBOARD = WM_APP };                      // A message. Its wParam has RIDEV_ flags.

typedef struct arrival {
    unsigned id; // 0 once it is used, or known to be of no use.
    DWORD stamp_ms;
    int64_t wall_us;
} arrival;

typedef struct raw_keys {
    uint64_t note; // Of the message behind SDL's next key event; 0 when there is none.
    bool blocks_logo_key;
    nf_thread *listener;
    nf_wakeup *wakeup; // The listener has started, or has a key.
    _Atomic bool has_started;
    HWND window;    // The listener's. NULL if it could not start.
    nf_mutex mutex; // Guards the rest.
    arrival arrivals[ARRIVALS];
    size_t arrived;
} raw_keys;

// A program that makes up keys may give no scan code.
static unsigned id_of(unsigned scan_code, bool is_extended, unsigned virtual_key, bool is_down)
{
    const unsigned code = scan_code & 0xFF;
    return (code ? code | (is_extended ? EXTENDED : 0) : VIRTUAL | (virtual_key & 0xFF)) |
           (is_down ? DOWN : 0);
}

// ---- The listener

// Only the keyboard, since SDL may register the mouse. Without RIDEV_INPUTSINK, no key comes while
// another program has the focus.
static bool register_keyboard(HWND window, DWORD flags)
{
    const RAWINPUTDEVICE keyboard = {USAGE_PAGE_DESKTOP, USAGE_KEYBOARD, flags, window};
    return RegisterRawInputDevices(&keyboard, 1, sizeof keyboard);
}

static void add_arrival(raw_keys *keys, const MSG *message, int64_t wall_us)
{
    RAWINPUT input;
    UINT size = sizeof input;
    HRAWINPUT handle = (HRAWINPUT)message->lParam; // NOLINT(performance-no-int-to-ptr)
    if (GetRawInputData(handle, RID_INPUT, &input, &size, sizeof input.header) == (UINT)-1 ||
        input.header.dwType != RIM_TYPEKEYBOARD) {
        return;
    }
    const RAWKEYBOARD *key = &input.data.keyboard;
    if (key->Flags & RI_KEY_E1) { // The first half of Pause, which would pass for Ctrl.
        return;
    }
    const unsigned id =
        id_of(key->MakeCode, key->Flags & RI_KEY_E0, key->VKey, !(key->Flags & RI_KEY_BREAK));
    nf_mutex_lock(&keys->mutex);
    keys->arrivals[keys->arrived++ % ARRIVALS] = (arrival){id, message->time, wall_us};
    nf_mutex_unlock(&keys->mutex);
    nf_wakeup_signal(keys->wakeup);
}

static void take_messages(raw_keys *keys)
{
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0 && message.message != WM_CLOSE;) {
        if (message.message == WM_INPUT) {
            add_arrival(keys, &message, nf_wall_us());
        } else if (message.message == REGISTER_KEYBOARD) {
            register_keyboard(keys->window, (DWORD)message.wParam);
        }
        DispatchMessageW(&message); // It frees the input.
    }
}

static void listen_for_keys(void *context)
{
    raw_keys *keys = context;
    nf_thread_set_realtime();
    HWND window =
        CreateWindowExW(0, L"Message", NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    keys->window = window && register_keyboard(window, 0) ? window : NULL;
    keys->has_started = true;
    nf_wakeup_signal(keys->wakeup);
    if (keys->window) {
        take_messages(keys);
        register_keyboard(NULL, RIDEV_REMOVE);
    }
    DestroyWindow(window);
}

// A process has one receiver for the keyboard, and a game on notefall-sdl may have its own.
static bool is_keyboard_taken(void)
{
    RAWINPUTDEVICE devices[32];
    UINT count = NF_COUNT(devices);
    count = GetRegisteredRawInputDevices(devices, &count, sizeof *devices);
    for (UINT i = 0; count != (UINT)-1 && i < count; i++) {
        if (devices[i].usUsagePage == USAGE_PAGE_DESKTOP && devices[i].usUsage == USAGE_KEYBOARD) {
            return true;
        }
    }
    return false;
}

static void close_source(void *state)
{
    raw_keys *keys = state;
    if (keys->window) {
        PostMessageW(keys->window, WM_CLOSE, 0, 0);
    }
    nf_thread_join(keys->listener);
    nf_wakeup_destroy(keys->wakeup);
    free(keys);
}

static void *open_source(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_WINDOWS ||
        is_keyboard_taken()) {
        return NULL;
    }
    raw_keys *keys = NF_NEW(raw_keys);
    keys->mutex = (nf_mutex)NF_MUTEX_INIT;
    keys->wakeup = nf_wakeup_create();
    keys->listener = nf_thread_start(listen_for_keys, keys);
    while (!keys->has_started) {
        nf_wakeup_wait(keys->wakeup, NF_SECOND);
    }
    if (!keys->window) {
        close_source(keys);
        return NULL;
    }
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    return keys;
}

// This leaves Alt+Tab and Ctrl+Alt+Del alone. SDL's keyboard grab does not, and its hook would hold
// up every key until the game's next poll.
static void block_logo_key(void *state, bool blocked)
{
    raw_keys *keys = state;
    if (keys->blocks_logo_key != blocked) {
        keys->blocks_logo_key = blocked;
        PostMessageW(keys->window, REGISTER_KEYBOARD, blocked ? RIDEV_NOHOTKEYS : 0, 0);
    }
}

// ---- SDL's keys

// A key's note is its id and its message's stamp. It is 0 for any other message.
static uint64_t note_of(const SDL_SysWMmsg *message)
{
    const UINT type = message->msg.win.msg;
    const bool is_down = type == WM_KEYDOWN || type == WM_SYSKEYDOWN;
    if (!is_down && type != WM_KEYUP && type != WM_SYSKEYUP) {
        return 0;
    }
    const unsigned flags = HIWORD(message->msg.win.lParam);
    const unsigned code = LOBYTE(flags);
    // A message can call these two extended, though the keyboard does not.
    const bool is_extended =
        (flags & KF_EXTENDED) && code != SCAN_NUM_LOCK && code != SCAN_RIGHT_SHIFT;
    const uint64_t id = id_of(code, is_extended, (unsigned)message->msg.win.wParam, is_down);
    return id << 32 | (DWORD)GetMessageTime();
}

// SDL passes on each message just before acting on it.
static uint64_t watch(void *state, const SDL_Event *event)
{
    raw_keys *keys = state;
    if (event->type == SDL_SYSWMEVENT) {
        keys->note = note_of(event->syswm.msg);
    }
    if (event->type != (keys->note >> 32 & DOWN ? SDL_KEYDOWN : SDL_KEYUP)) {
        return 0;
    }
    const uint64_t note = keys->note;
    keys->note = 0;
    return note;
}

// Forgets a key's arrivals up to `last`. Those that SDL never reported are auto-repeats, or went to
// another window or to an input method.
static void forget_key(raw_keys *keys, size_t first, size_t last)
{
    const unsigned key = keys->arrivals[last % ARRIVALS].id | DOWN;
    for (size_t i = first; i <= last; i++) {
        if ((keys->arrivals[i % ARRIVALS].id | DOWN) == key) {
            keys->arrivals[i % ARRIVALS].id = 0;
        }
    }
}

// When the listener got this key; INT64_MAX if it has not.
static int64_t take_arrival(raw_keys *keys, uint64_t note)
{
    int64_t wall_us = INT64_MAX;
    nf_mutex_lock(&keys->mutex);
    const size_t first = keys->arrived - NF_MIN(keys->arrived, ARRIVALS);
    for (size_t i = first; i < keys->arrived && wall_us == INT64_MAX; i++) {
        const arrival *key = &keys->arrivals[i % ARRIVALS];
        const DWORD apart_ms = key->stamp_ms - (DWORD)note + SAME_KEY_MS; // It survives the wrap.
        if (key->id == note >> 32 && apart_ms <= 2 * SAME_KEY_MS) {
            wall_us = key->wall_us;
            forget_key(keys, first, i);
        }
    }
    nf_mutex_unlock(&keys->mutex);
    return wall_us;
}

static nf_key_time time_of(void *state, const SDL_KeyboardEvent *key, uint64_t note,
                           int64_t seen_us)
{
    (void)key;
    raw_keys *keys = state;
    while (note) {
        const int64_t arrived_us = take_arrival(keys, note);
        if (arrived_us < INT64_MAX) {
            return (nf_key_time){NF_MIN(arrived_us, seen_us), "a Raw Input thread"};
        }
        const int64_t left_us = seen_us + OVERTAKEN_US - nf_wall_us();
        if (left_us <= 0) {
            break;
        }
        nf_wakeup_wait(keys->wakeup, left_us);
    }
    return (nf_key_time){0};
}

const nf_key_source nf_win32_key_source = {open_source, close_source, watch, time_of,
                                           .block_logo_key = block_logo_key};
