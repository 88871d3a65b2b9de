// What keys and the mouse do on the arrange screen, and its preview.
#include "screens/arrange/arrange_screen.h"

#include "screens/arrange/arrange.h"

#define GUIDES_US (900 * NF_MS) // After a key has moved a piece.
#define DRAG_THRESHOLD 3.0F     // So that a click to select a piece does not move it.
#define PREVIEW_ERROR_US (35 * NF_MS)

nf_stage nf_arrange_stage(const nf_arrange *arrange)
{
    const nf_preview *preview = &arrange->preview;
    return (nf_stage){.scene = {&preview->play, preview->field, &preview->keymap, preview->now_us,
                                arrange->settings->values[NF_SET_SPEED],
                                .down = nf_play_keys_down(&preview->play)},
                      .settings = arrange->settings,
                      .summary = &arrange->summary};
}

nf_stage_layout nf_arrange_layout(const nf_arrange *arrange)
{
    const nf_stage stage = nf_arrange_stage(arrange);
    return nf_stage_lay_out(arrange->ui, &stage);
}

// ---- Events

// It passes over pieces that this skin does not have.
static void select_next(nf_arrange *arrange, int direction)
{
    const nf_stage_layout layout = nf_arrange_layout(arrange);
    do {
        arrange->selected =
            ((int)arrange->selected + direction + NF_HUD_ELEMENTS) % NF_HUD_ELEMENTS;
    } while (layout.pieces[arrange->selected].area.w <= 0 && arrange->selected != NF_HUD_LANES);
}

static void change(nf_arrange *arrange, const nf_event *event)
{
    const int fine_x =
        nf_event_step(event, NF_ACTION_ARRANGE_LEFT_FINE, NF_ACTION_ARRANGE_RIGHT_FINE);
    const int fine_y = nf_event_step(event, NF_ACTION_ARRANGE_UP_FINE, NF_ACTION_ARRANGE_DOWN_FINE);
    const int right = fine_x + nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT);
    const int down = fine_y + nf_event_step(event, NF_ACTION_UP, NF_ACTION_DOWN);
    // A pad's shoulders are its page keys.
    const int larger = nf_event_step(event, NF_ACTION_ARRANGE_SMALLER, NF_ACTION_ARRANGE_LARGER) +
                       nf_event_step(event, NF_ACTION_PAGE_UP, NF_ACTION_PAGE_DOWN) - event->steps;
    if (right || down) {
        nf_arrange_step(arrange, right, down, fine_x || fine_y);
        arrange->guides_until_us = event->wall_us + GUIDES_US;
    } else if (larger) {
        nf_arrange_step_size(arrange, larger);
    } else if (event->action == NF_ACTION_ARRANGE_HIDE) {
        nf_arrange_toggle(arrange);
    } else if (event->action == NF_ACTION_ARRANGE_RESET) {
        nf_arrange_reset(arrange);
    } else if (event->action == NF_ACTION_ARRANGE_RESET_ALL) {
        nf_app_arrange(arrange->app, &(nf_arrangement){0}, false);
    }
    nf_arrange_commit(arrange, event->repeat);
}

static void end_drag(nf_arrange *arrange)
{
    arrange->drag.is_on = arrange->drag.has_moved = false;
    nf_arrange_commit(arrange, false);
}

static void on_action(nf_arrange *arrange, const nf_event *event)
{
    const int next = nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT);
    end_drag(arrange);
    if (next) {
        select_next(arrange, next);
    } else if (event->action == NF_ACTION_ARRANGE_SNAP) {
        arrange->snaps = !arrange->snaps;
    } else if (event->action == NF_ACTION_ARRANGE_UNDO) {
        nf_arrange_undo(arrange);
    } else if (event->action == NF_ACTION_BACK || event->action == NF_ACTION_CONFIRM ||
               event->action == NF_ACTION_CONFIG_ARRANGE) {
        nf_app_leave(arrange->app);
    } else {
        change(arrange, event);
    }
}

static void on_click(nf_arrange *arrange, const nf_event *event)
{
    arrange->selected =
        event->area == NF_ARRANGE_HANDLE ? arrange->selected : (nf_hud_element)event->index;
    arrange->drag.is_on = event->area != NF_ARRANGE_ROW;
    arrange->drag.x = event->x;
    arrange->drag.y = event->y;
    arrange->drag.piece = nf_arrange_layout(arrange).pieces[arrange->selected];
}

static void on_drag(nf_arrange *arrange, const nf_event *event)
{
    arrange->drag.has_moved |=
        hypotf(event->x - arrange->drag.x, event->y - arrange->drag.y) > DRAG_THRESHOLD;
    if (arrange->drag.has_moved && event->area == NF_ARRANGE_HANDLE) {
        nf_arrange_drag_corner(arrange, event->index, event->x, event->y);
    } else if (arrange->drag.has_moved) {
        nf_arrange_drag(arrange, event->x, event->y);
    }
}

static void on_event(void *state, const nf_event *event)
{
    nf_arrange *arrange = state;
    if (event->action || event->type == NF_EVENT_WHEEL) {
        on_action(arrange, event);
    } else if (event->type == NF_EVENT_CLICK) {
        on_click(arrange, event);
    } else if (event->type == NF_EVENT_DRAG && arrange->drag.is_on) {
        on_drag(arrange, event);
    } else if (event->type == NF_EVENT_RELEASE || event->type == NF_EVENT_FOCUS_LOST) {
        end_drag(arrange);
    }
}

// ---- The preview

// Another skin may be dropped on the window, and has an arrangement of its own.
static void follow_skin(nf_arrange *arrange)
{
    const unsigned generation = nf_app_load_skin(arrange->app)->generation;
    if (generation != arrange->skin_generation) {
        arrange->skin_generation = generation;
        arrange->saved = *nf_skin_arrangement(arrange->ui->skin);
        arrange->history.count = 0;
        arrange->drag.is_on = arrange->drag.has_moved = false;
        arrange->selected = NF_HUD_LANES;
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_arrange *arrange = state;
    follow_skin(arrange);
    nf_preview_update(&arrange->preview, arrange->settings, wall_us);
    return (nf_screen_needs){
        .activity = nf_window_has_focus(nf_app_window(arrange->app)) ? NF_ANIMATING : NF_IDLE};
}

static int by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_input *)a)->time_us, ((const nf_input *)b)->time_us);
}

// Some lanes are played a little late, so that there is something in every piece.
static void start_preview(nf_arrange *arrange, int key_layout)
{
    nf_preview *preview = &arrange->preview;
    nf_preview_set_layout(preview, key_layout);
    nf_chart_set_text(&preview->chart, NF_TITLE, "The song's title");
    nf_chart_set_text(&preview->chart, NF_ARTIST, "Its artist");
    NF_EACH (nf_input, input, preview->script) {
        input->time_us += input->lane % 3 == 0 ? PREVIEW_ERROR_US : 0;
    }
    NF_SORT(preview->script, by_time);
    arrange->summary = nf_summarize(&preview->chart);
}

static void close_screen(void *state)
{
    nf_arrange *arrange = state;
    end_drag(arrange);
    nf_preview_free(&arrange->preview);
    free(arrange->history.items);
    free(arrange);
}

nf_screen nf_arrange_screen(nf_app *app, int key_layout)
{
    static const nf_screen_type type = {"arrange",
                                        on_event,
                                        update,
                                        nf_arrange_draw,
                                        close_screen,
                                        .context = NF_CONTEXT_ARRANGE,
                                        .look = NF_LOOK_STAGE};
    nf_arrange *arrange = NF_NEW(nf_arrange);
    *arrange = (nf_arrange){
        .app = app, .settings = nf_app_settings(app), .ui = nf_app_ui(app), .snaps = true};
    start_preview(arrange, key_layout);
    update(arrange, nf_app_now(app));
    return (nf_screen){&type, arrange};
}
