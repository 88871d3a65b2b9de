// What keys and clicks do on the set-up screen.
#include "screens/versus/versus_screen.h"

#include "os/path.h"
#include "screens/versus/duel.h"
#include "screens/versus/setup.h"
#include "screens/versus/side_keys.h"

nf_setup_rows nf_setup_rows_of(const nf_versus *versus, int side)
{
    const nf_versus_side *own = &versus->sides[side];
    const bool is_replay = own->role == NF_ROLE_REPLAY;
    nf_setup_rows rows = {{NF_ROW_PLAYER, NF_ROW_CHART}, 2};
    if (is_replay) {
        rows.items[rows.count++] = NF_ROW_REPLAY;
    } else if (nf_versus_is_live(own)) {
        rows.items[rows.count++] = NF_ROW_DEVICE;
        rows.items[rows.count++] = NF_ROW_KEYS;
    }
    for (int i = 0; i < (is_replay ? NF_SIDE_VIEW_SETTINGS : NF_SIDE_SETTINGS); i++) {
        if (nf_side_settings[i] != NF_SET_SCRATCH_SIDE ||
            nf_versus_chart_of(versus, side)->scratch_lanes) {
            rows.items[rows.count++] = (int)nf_side_settings[i];
        }
    }
    return rows;
}

int nf_setup_selected(const nf_setup *setup)
{
    const nf_setup_rows rows = nf_setup_rows_of(&setup->versus, setup->side);
    return rows.items[NF_MIN(setup->row, rows.count - 1)];
}

nf_setup_mode nf_setup_next_mode(const nf_setup *setup)
{
    switch (nf_setup_selected(setup)) {
    case NF_ROW_PLAYER:
        return setup->versus.sides[setup->side].role == NF_ROLE_NEW_PROFILE ? NF_SETUP_NAMING
                                                                            : NF_SETUP_CHOOSING;
    case NF_ROW_DEVICE:
        return NF_SETUP_AWAITING_DEVICE;
    case NF_ROW_KEYS:
        return NF_SETUP_BINDING;
    default:
        return NF_SETUP_CHOOSING;
    }
}

static void complain(nf_setup *setup, const char *format, ...) NF_PRINTF(2, 3);
static void complain(nf_setup *setup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(setup->complaint.text, sizeof setup->complaint.text, format, arguments);
    va_end(arguments);
}

// ---- Typing a name, and pressing keys

static void on_naming_event(nf_setup *setup, const nf_event *event)
{
    nf_versus *versus = &setup->versus;
    if (event->action == NF_ACTION_BACK) {
        setup->mode = NF_SETUP_CHOOSING;
        return;
    }
    if (event->action != NF_ACTION_CONFIRM) {
        nf_text_box_event(&setup->name, event, nf_app_window(versus->app));
        return;
    }
    nf_problems problems = {0};
    const int person = nf_people_add(&versus->people, versus->app, setup->name.text, &problems);
    if (person >= 0) {
        versus->sides[setup->side].role = NF_ROLE_PERSON;
        versus->sides[setup->side].person = person;
        setup->mode = NF_SETUP_CHOOSING;
    } else {
        complain(setup, "That name cannot be used: %s.", nf_problems_worst(&problems)->message);
    }
    nf_problems_clear(&problems);
}

static void choose_device(nf_setup *setup, nf_control control)
{
    if (nf_control_pad(control)) {
        setup->complaint = nf_side_clash(&setup->versus, setup->side, control);
    }
    if (!*setup->complaint.text) {
        setup->versus.sides[setup->side].pad = nf_control_pad(control);
        setup->mode = NF_SETUP_CHOOSING;
    }
}

static void check_new_key(nf_setup *setup, const nf_event *event)
{
    const nf_versus_side *own = &setup->versus.sides[setup->side];
    const nf_short_text label = nf_control_label(event->control);
    setup->complaint = nf_side_clash(&setup->versus, setup->side, event->control);
    for (int column = 0; column < setup->bound_count; column++) {
        if (setup->bound[column] == event->control) {
            complain(setup, "%s plays lane %d already.", label.text, column + 1);
        }
    }
    if (nf_bindings_reserved_for(&own->settings.shortcuts, event->key)) {
        complain(setup, "%s has a job in play already. Choose another key.", label.text);
    } else if (nf_control_pad(event->control) != own->pad) {
        complain(setup, "That is not on this side's %s.", own->pad ? "pad" : "keyboard");
    } else if (!*nf_control_name(event->control).text) {
        complain(setup, "That key has no name to be stored by. Choose another.");
    }
}

static void bind_key(nf_setup *setup, const nf_event *event)
{
    check_new_key(setup, event);
    if (*setup->complaint.text) {
        return;
    }
    setup->bound[setup->bound_count++] = event->control;
    if (setup->bound_count == nf_versus_chart_of(&setup->versus, setup->side)->keys) {
        nf_side_keys_store(&setup->versus, setup->side, setup->bound);
        setup->mode = NF_SETUP_CHOOSING;
    }
}

static void on_awaited_event(nf_setup *setup, const nf_event *event)
{
    if (event->action == NF_ACTION_CANCEL_BINDING) {
        setup->mode = NF_SETUP_CHOOSING;
    } else if (event->type == NF_EVENT_KEY_DOWN && !event->repeat) {
        if (setup->mode == NF_SETUP_BINDING) {
            bind_key(setup, event);
        } else {
            choose_device(setup, event->control);
        }
    }
}

// ---- Choosing

static void play(nf_setup *setup)
{
    setup->complaint = nf_versus_refusal(&setup->versus);
    if (!*setup->complaint.text) {
        setup->is_stale = true;
        nf_app_push(setup->versus.app, nf_duel_loading_screen(&setup->versus));
    }
}

static void confirm(nf_setup *setup)
{
    setup->mode = nf_setup_next_mode(setup);
    setup->bound_count = 0;
    nf_text_box_open(&setup->name, "");
    if (setup->mode == NF_SETUP_CHOOSING) {
        play(setup);
    }
}

static void step(nf_setup *setup, int direction, bool fine)
{
    nf_versus *versus = &setup->versus;
    nf_versus_side *own = &versus->sides[setup->side];
    const int row = nf_setup_selected(setup);
    const int charts = (int)versus->charts.count;
    if (row == NF_ROW_PLAYER) {
        nf_versus_step_player(versus, setup->side, direction);
    } else if (row == NF_ROW_CHART) {
        own->chart = (own->chart + direction + charts) % charts;
    } else if (row == NF_ROW_REPLAY) {
        nf_versus_step_replay(versus, setup->side, direction);
    } else if (row == NF_ROW_DEVICE && own->pad) {
        own->pad = 0;
    } else if (row == NF_ROW_DEVICE) {
        setup->mode = NF_SETUP_AWAITING_DEVICE;
    } else if (row < NF_SETTINGS) {
        nf_versus_step_setting(versus, setup->side, (nf_setting)row, direction, fine);
    }
}

static void on_click(nf_setup *setup, const nf_event *event)
{
    if (event->area == NF_SETUP_PLAY) {
        play(setup);
        return;
    }
    setup->side = event->area % NF_SIDES;
    setup->row = event->index;
    if (event->area >= NF_SETUP_CONTROL && nf_setup_selected(setup) == NF_ROW_KEYS) {
        confirm(setup);
    } else if (event->area >= NF_SETUP_CONTROL) {
        step(setup, event->along < 0.5F ? -1 : 1, false);
    }
}

// Any other file is imported as usual, and an osu! replay then appears among the saved plays.
static void on_drop(nf_setup *setup, const char *path)
{
    nf_app *app = setup->versus.app;
    if (nf_equal_nocase(nf_path_extension(path), "json")) {
        nf_versus_take_replay(&setup->versus, setup->side, path, nf_app_problems(app));
    } else {
        nf_app_import(app, path);
    }
}

static void on_choosing_event(nf_setup *setup, const nf_event *event)
{
    enum { PAGE = 6 };
    const int across = nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT);
    const int down = nf_event_list_step(event, PAGE);
    if (event->action == NF_ACTION_BACK) {
        nf_app_leave(setup->versus.app);
    } else if (event->action == NF_ACTION_CONFIRM) {
        confirm(setup);
    } else if (nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT)) {
        setup->side = !setup->side;
    } else if (event->action == NF_ACTION_VERSUS_RESET_KEYS &&
               nf_setup_selected(setup) == NF_ROW_KEYS) {
        nf_side_keys_store(&setup->versus, setup->side, NULL);
    } else if (event->type == NF_EVENT_CLICK) {
        on_click(setup, event);
    } else if (event->type == NF_EVENT_DROP) {
        on_drop(setup, event->path);
    } else if (across) {
        step(setup, across, event->shift);
    }
    setup->row =
        NF_CLAMP(setup->row + down, 0, nf_setup_rows_of(&setup->versus, setup->side).count - 1);
}

// Both can hold their keys down, to see whether the keyboard takes so many at once.
static void light_keys(nf_setup *setup, const nf_event *event)
{
    for (int side = 0; side < NF_SIDES; side++) {
        const int lane = nf_side_lane(&setup->versus.sides[side], event);
        if (lane >= 0) {
            setup->pressed[side][lane] =
                event->type == NF_EVENT_KEY_DOWN ? event->control : NF_NO_CONTROL;
        }
    }
}

static void on_event(void *state, const nf_event *event)
{
    nf_setup *setup = state;
    const bool asks = event->type == NF_EVENT_KEY_DOWN || event->type == NF_EVENT_CLICK ||
                      event->type == NF_EVENT_DROP || event->action;
    if (asks) {
        setup->complaint.text[0] = '\0';
    }
    light_keys(setup, event);
    if (setup->mode == NF_SETUP_NAMING) {
        on_naming_event(setup, event);
    } else if (setup->mode != NF_SETUP_CHOOSING) {
        on_awaited_event(setup, event);
    } else {
        on_choosing_event(setup, event);
    }
    if (asks && !setup->is_stale) {
        nf_versus_refresh(&setup->versus);
    }
}

static nf_context context_for(const void *state, const nf_event *event)
{
    (void)event;
    const nf_setup_mode mode = ((const nf_setup *)state)->mode;
    if (mode == NF_SETUP_CHOOSING) {
        return NF_CONTEXT_VERSUS;
    }
    return mode == NF_SETUP_NAMING ? NF_CONTEXT_TEXT_BOX : NF_CONTEXT_NEW_LANE_KEY;
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_setup *setup = state;
    nf_versus *versus = &setup->versus;
    const bool is_busy = nf_people_update(&versus->people, false, nf_app_problems(versus->app));
    if (versus->is_over) {
        nf_app_leave(versus->app);
    }
    if (setup->is_stale) {
        memset(setup->pressed, 0, sizeof setup->pressed);
    }
    if (setup->is_stale || setup->scores_generation != nf_people_generation(&versus->people)) {
        setup->scores_generation = nf_people_generation(&versus->people);
        setup->is_stale = false;
        nf_versus_refresh(versus);
        nf_app_request_redraw(versus->app);
    }
    for (int side = 0; side < NF_SIDES; side++) {
        nf_tween_to_row(&setup->scroll[side], side == setup->side ? setup->row : 0,
                        nf_setup_rows_of(versus, side).count, NF_SETUP_ROW_HEIGHT,
                        nf_setup_list_area(nf_app_ui(versus->app), side).h, wall_us);
    }
    return (nf_screen_needs){is_busy ? NF_WAITING : NF_IDLE,
                             .text_input = setup->mode == NF_SETUP_NAMING,
                             .takes_drops = setup->mode == NF_SETUP_CHOOSING};
}

static void close_screen(void *state)
{
    nf_setup *setup = state;
    nf_versus_close(&setup->versus);
    free(setup);
}

nf_screen nf_versus_screen(nf_app *app, const nf_catalog *catalog, int chart)
{
    static const nf_screen_type type = {"side-by-side", on_event,     update,
                                        nf_setup_draw,  close_screen, .context_for = context_for};
    nf_setup *setup = NF_NEW(nf_setup);
    nf_versus_open(&setup->versus, app, catalog, chart);
    return (nf_screen){&type, setup};
}
