#include "rating/fingers.h"

const char *const nf_finger_names[NF_FINGERS] = {
    "left little", "left ring",   "left middle",  "left index", "left thumb",
    "right thumb", "right index", "right middle", "right ring", "right little"};

nf_finger nf_finger_of(int keys, uint32_t scratch_lanes, int lane)
{
    int count = 0;
    int place = 0; // Among the lanes that are not scratch lanes.
    for (int other = 0; other < keys; other++) {
        const bool is_key = !(scratch_lanes >> other & 1);
        count += is_key;
        place += is_key && other < lane;
    }
    if (count > NF_FINGERS || scratch_lanes >> lane & 1) {
        return NF_FINGERS;
    }
    if (count == NF_FINGERS) {
        return (nf_finger)place;
    }
    const int per_hand = count / 2;
    if (place < per_hand) {
        return (nf_finger)(NF_LEFT_INDEX - (per_hand - 1 - place));
    }
    return (nf_finger)(NF_RIGHT_INDEX + place -
                       (count - per_hand)); // A middle lane is the thumb's.
}

nf_finger_load nf_finger_load_of(const nf_chart *chart)
{
    size_t in_lane[NF_MAX_KEYS] = {0};
    size_t notes = 0;
    NF_EACH (const nf_note, note, chart->notes) {
        in_lane[note->lane] += note->type != NF_MINE;
        notes += note->type != NF_MINE;
    }
    nf_finger_load load = {{0}};
    for (int lane = 0; notes > 0 && lane < chart->keys; lane++) {
        const nf_finger finger = nf_finger_of(chart->keys, chart->scratch_lanes, lane);
        if (finger < NF_FINGERS) {
            load.percent[finger] = (uint8_t)(100 * in_lane[lane] / notes);
        }
    }
    return load;
}
