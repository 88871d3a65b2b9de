#include "screens/play/lane_input.h"

#include "geometry/collision.h"

#define FINGERTIP 28.0F // The radius of a touch. It lets one just outside the outer lanes count.

static bool is_held(const nf_lane_input *lane_input, int lane)
{
    for (int i = 0; i < lane_input->count; i++) {
        if (lane_input->held[i].lane == lane) {
            return true;
        }
    }
    return false;
}

// A second key on a lane that is down counts as a new press, so that two keys can alternate. During
// a hold it does not, since the release would drop the hold.
static void press(nf_lane_input *lane_input, nf_session *session, struct nf_held held,
                  int64_t wall_us)
{
    if (held.lane >= 0 && lane_input->count < NF_MAX_HELD) {
        const nf_note *under_way =
            nf_judge_long_note(session->players.items[lane_input->player].play.judge, held.lane);
        if (!under_way || under_way->type != NF_HOLD) {
            nf_session_key(session, lane_input->player, held.lane, false, wall_us);
        }
        nf_session_key(session, lane_input->player, held.lane, true, wall_us);
        lane_input->held[lane_input->count++] = held;
    }
}

// Presses a lane with a control or a finger. Lane -1 releases it.
static void move(nf_lane_input *lane_input, nf_session *session, struct nf_held to, int64_t wall_us)
{
    for (struct nf_held *held = lane_input->held; held < lane_input->held + lane_input->count;
         held++) {
        if (held->id == to.id && held->is_finger == to.is_finger) {
            const int left = held->lane;
            if (left == to.lane) {
                return;
            }
            *held = lane_input->held[--lane_input->count];
            nf_session_key(session, lane_input->player, left, is_held(lane_input, left), wall_us);
            break;
        }
    }
    press(lane_input, session, to, wall_us);
}

int nf_lane_input_key(nf_lane_input *lane_input, nf_session *session, const nf_keymap *keymap,
                      const nf_event *event)
{
    const int lane = nf_keymap_lane(keymap, event);
    const bool down = event->type == NF_EVENT_KEY_DOWN;
    if (!event->repeat) {
        move(lane_input, session, (struct nf_held){event->control, false, down ? lane : -1},
             event->wall_us);
    }
    if (lane >= 0 && down) {
        lane_input->pad = nf_control_pad(event->control);
    }
    return lane;
}

void nf_lane_input_touch(nf_lane_input *lane_input, nf_session *session, const nf_lanes *lanes,
                         const nf_event *event)
{
    const nf_circle fingertip = {event->x, event->y, FINGERTIP};
    const bool on =
        event->type == NF_EVENT_TOUCH && nf_circle_overlaps_rect(fingertip, lanes->area);
    const int lane = nf_lanes_nearest(lanes, event->x);
    move(lane_input, session, (struct nf_held){event->finger, true, on ? lane : -1},
         event->wall_us);
}

void nf_lane_input_release_all(nf_lane_input *lane_input, nf_session *session, int64_t wall_us)
{
    while (lane_input->count > 0) {
        nf_session_key(session, lane_input->player, lane_input->held[--lane_input->count].lane,
                       false, wall_us);
    }
}
