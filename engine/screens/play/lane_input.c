#include "screens/play/lane_input.h"

#include "geometry/collision.h"

#define FINGERTIP 28.0F // Its radius. It lets a touch just outside the outer lanes count.

static bool is_held(const nf_hands *hands, int lane)
{
    for (int i = 0; i < hands->count; i++) {
        if (hands->held[i].lane == lane) {
            return true;
        }
    }
    return false;
}

// A second key on a lane that is down strikes it again, so that two can take turns. On a hold it
// only takes over, since letting go would drop the hold.
static void press(nf_hands *hands, nf_session *session, struct nf_held held, int64_t wall_us)
{
    if (held.lane >= 0 && hands->count < NF_MAX_HELD) {
        if (!nf_judge_is_holding(session->play.judge, held.lane)) {
            nf_session_key(session, held.lane, false, wall_us);
        }
        nf_session_key(session, held.lane, true, wall_us);
        hands->held[hands->count++] = held;
    }
}

// Puts a control or a finger on a lane, or with lane -1 takes it off.
static void move(nf_hands *hands, nf_session *session, struct nf_held to, int64_t wall_us)
{
    for (struct nf_held *held = hands->held; held < hands->held + hands->count; held++) {
        if (held->id == to.id && held->is_finger == to.is_finger) {
            const int left = held->lane;
            if (left == to.lane) {
                return;
            }
            *held = hands->held[--hands->count];
            nf_session_key(session, left, is_held(hands, left), wall_us);
            break;
        }
    }
    press(hands, session, to, wall_us);
}

int nf_hands_key(nf_hands *hands, nf_session *session, const nf_keymap *keymap,
                 const nf_event *event)
{
    const int lane = nf_keymap_lane(keymap, event);
    const bool down = event->type == NF_EVENT_KEY_DOWN;
    if (!event->repeat) {
        move(hands, session, (struct nf_held){event->control, false, down ? lane : -1},
             event->wall_us);
    }
    if (lane >= 0 && down) {
        hands->pad = nf_control_pad(event->control);
    }
    return lane;
}

void nf_hands_touch(nf_hands *hands, nf_session *session, const nf_lanes *lanes,
                    const nf_event *event)
{
    const nf_circle fingertip = {event->x, event->y, FINGERTIP};
    const bool on = event->type == NF_EVENT_TOUCH && nf_circle_meets_rect(fingertip, lanes->area);
    const int lane = (int)floorf((event->x - lanes->area.x) / lanes->lane_width);
    move(hands, session,
         (struct nf_held){event->finger, true,
                          on ? NF_CLAMP(lane, 0, session->plan.chart->keys - 1) : -1},
         event->wall_us);
}

void nf_hands_let_go(nf_hands *hands, nf_session *session, int64_t wall_us)
{
    while (hands->count > 0) {
        nf_session_key(session, hands->held[--hands->count].lane, false, wall_us);
    }
}
