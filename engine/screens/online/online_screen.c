#include "screens/online/online_screen.h"

#include "screens/online/online_state.h"
#include "screens/room/room_screen.h"

#define NAME_KEY "online name"
#define ADDRESS_KEY "online address"

static int count_items(const nf_lobby *lobby)
{
    return nf_lobby_has_server(lobby) ? NF_ONLINE_ROOMS + (int)lobby->rooms.rooms.count
                                      : NF_ONLINE_OPEN;
}

static void set_focus(nf_online_state *screen, int focus)
{
    focus = NF_CLAMP(focus, 0, count_items(screen->lobby) - 1);
    if (focus != screen->focus) {
        screen->name.is_selected = screen->address.is_selected = true;
    }
    screen->focus = focus;
    screen->focused_room =
        focus >= NF_ONLINE_ROOMS ? screen->lobby->rooms.rooms.items[focus - NF_ONLINE_ROOMS].id : 0;
}

// The name follows the profile's until it is changed here.
static void ask(nf_online_state *screen, nf_lobby_step step)
{
    nf_lobby_request request = {step, .room = screen->focused_room};
    nf_set_label(request.name, screen->name.text);
    nf_set_label(request.address, screen->address.text);
    const bool is_usual = strcmp(request.name, nf_preferences_player(screen->preferences)) == 0;
    nf_preferences_set_value(screen->preferences, NAME_KEY, is_usual ? "" : request.name);
    if (step == NF_LOBBY_JOIN) {
        nf_preferences_set_value(screen->preferences, ADDRESS_KEY, request.address);
    }
    nf_lobby_ask(screen->lobby, &request);
}

static void act(nf_online_state *screen)
{
    static const nf_lobby_step steps[] = {[NF_ONLINE_HOST] = NF_LOBBY_HOST,
                                          [NF_ONLINE_ADDRESS] = NF_LOBBY_JOIN,
                                          [NF_ONLINE_OPEN] = NF_LOBBY_OPEN_ROOM,
                                          [NF_ONLINE_LEAVE] = NF_LOBBY_LEAVE_SERVER,
                                          [NF_ONLINE_ROOMS] = NF_LOBBY_ENTER_ROOM};
    if (screen->focus == NF_ONLINE_NAME) {
        set_focus(screen, NF_ONLINE_HOST);
    } else if (screen->focus != NF_ONLINE_ADDRESS || *nf_skip_spaces(screen->address.text)) {
        ask(screen, steps[NF_MIN(screen->focus, NF_ONLINE_ROOMS)]);
    }
}

static nf_text_box *focused_box(nf_online_state *screen)
{
    if (screen->focus == NF_ONLINE_NAME) {
        return &screen->name;
    }
    return screen->focus == NF_ONLINE_ADDRESS ? &screen->address : NULL;
}

static void on_event(void *state, const nf_event *event)
{
    nf_online_state *screen = state;
    const bool waits = nf_lobby_awaited(screen->lobby) != NF_LOBBY_IDLE;
    const int step =
        nf_event_list_step(event, 1) + nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT);
    if (event->action == NF_ACTION_BACK) {
        nf_lobby_cancel(screen->lobby);
        if (!waits) {
            nf_app_leave(screen->app);
        }
    } else if (waits) {
        return;
    } else if (event->type == NF_EVENT_CLICK) {
        set_focus(screen, event->index);
        if (event->area == NF_ONLINE_ACTS && screen->focus == event->index) {
            act(screen);
        }
    } else if (event->action == NF_ACTION_CONFIRM) {
        act(screen);
    } else if (step != 0) {
        set_focus(screen, screen->focus + step);
    } else if (focused_box(screen)) {
        nf_text_box_event(focused_box(screen), event, nf_app_window(screen->app));
    }
}

static void follow_list(nf_online_state *screen)
{
    const nf_lobby *lobby = screen->lobby;
    int focus = screen->focus >= NF_ONLINE_ROOMS ? NF_ONLINE_OPEN : screen->focus;
    for (int i = 0; i < lobby->rooms.rooms.count; i++) {
        focus =
            lobby->rooms.rooms.items[i].id == screen->focused_room ? NF_ONLINE_ROOMS + i : focus;
    }
    if (screen->accounts != lobby->accounts) {
        screen->accounts = lobby->accounts;
        focus = nf_lobby_has_server(lobby) ? NF_ONLINE_OPEN : NF_ONLINE_ADDRESS;
    }
    set_focus(screen, focus);
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_online_state *screen = state;
    nf_lobby *lobby = screen->lobby;
    if (lobby->room) {
        nf_app_push(screen->app, nf_room_screen(screen->app));
        return (nf_screen_needs){.activity = NF_WAITING};
    }
    nf_lobby_want_rooms(lobby, wall_us);
    follow_list(screen);
    nf_tween_to_row(&screen->scroll, NF_MAX(screen->focus - NF_ONLINE_ROOMS, 0),
                    (int)lobby->rooms.rooms.count, NF_ONLINE_ROOM_HEIGHT,
                    nf_online_list_area(nf_app_ui(screen->app)).h, wall_us);
    return (nf_screen_needs){nf_lobby_awaited(lobby) ? NF_WAITING : NF_IDLE,
                             .text_input = focused_box(screen) != NULL};
}

nf_screen nf_online_screen(nf_app *app)
{
    static const nf_screen_type type = {"online",       on_event, update,
                                        nf_online_draw, free,     .context = NF_CONTEXT_TEXT_BOX};
    nf_online_state *screen = NF_NEW(nf_online_state);
    screen->app = app;
    screen->lobby = nf_online_service_lobby(nf_app_online(app));
    screen->preferences = nf_app_library(app)->preferences;
    screen->accounts = screen->lobby->accounts;
    const bool has_server = nf_lobby_has_server(screen->lobby);
    const char *name = has_server ? screen->lobby->account.name
                                  : nf_preferences_value(screen->preferences, NAME_KEY);
    nf_text_box_open(&screen->name, *name ? name : nf_preferences_player(screen->preferences));
    nf_text_box_open(&screen->address, nf_preferences_value(screen->preferences, ADDRESS_KEY));
    const bool is_named = *name || nf_preferences_has_player(screen->preferences);
    screen->focus = has_server ? NF_ONLINE_OPEN : is_named ? NF_ONLINE_HOST : NF_ONLINE_NAME;
    return (nf_screen){&type, screen};
}
