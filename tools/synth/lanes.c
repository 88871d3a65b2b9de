#include "lanes.h"

#include <stdlib.h>
#include <string.h>

enum { BEAM_WIDTH = 48, MAX_BAR_ROWS = 48, HISTORY = 4, CONTOUR_RADIUS = 8 };

#define FORBIDDEN 1e4
#define QUICK_SECONDS 0.22 // Slower than this, any finger can follow any other.

// One way of playing the chart so far.
typedef struct path {
    double cost;
    double pressed[MAX_KEYS];   // When each lane last went down,
    double released[MAX_KEYS];  // and when its latest hold ends.
    double fatigue[MAX_KEYS];   // Presses, fading in about half a second.
    double use[MAX_KEYS];       // Presses, fading in a few bars.
    lane_set recent[HISTORY];   // The latest row first.
    uint8_t bar[MAX_BAR_ROWS];  // The lanes of each row of this bar,
    uint8_t lead[MAX_BAR_ROWS]; // and which of them leads.
} path;

// What is known about the row being placed, whichever path leads to it.
typedef struct row_context {
    const row *row;
    int keys;
    double gap;        // Seconds since the row before.
    double pitch_lane; // The lane that its pitch suggests, or -1.
    int interval;      // Semitones up from the row before, when `melodic`.
    bool melodic;
    lane_set repeat; // The pattern to repeat, or 0.
} row_context;

static bool has(lane_set lanes, int lane)
{
    return lanes >> lane & 1;
}

static int size_of(lane_set lanes)
{
    int size = 0;
    for (; lanes; lanes >>= 1) {
        size += (int)(lanes & 1);
    }
    return size;
}

static double centre_of(lane_set lanes)
{
    double sum = 0;
    for (int lane = 0; lane < MAX_KEYS; lane++) {
        sum += has(lanes, lane) ? lane : 0;
    }
    return lanes ? sum / size_of(lanes) : 0;
}

static lane_set mirror(lane_set lanes, int keys)
{
    lane_set mirrored = 0;
    for (int lane = 0; lane < keys; lane++) {
        mirrored |= (lane_set)has(lanes, lane) << (keys - 1 - lane);
    }
    return mirrored;
}

// The lanes of hand 0 (left) or 1. With an odd number of keys the thumb's belongs to neither.
static lane_set hand(int side, int keys)
{
    lane_set left = (1U << keys / 2) - 1;
    return side == 0 ? left : mirror(left, keys);
}

static double finger_strain(const path *p, const row_context *g, int lane)
{
    double since = g->row->seconds - p->pressed[lane];
    // A lift's key has to go down some time before it can come up.
    double needed = g->row->kind == KIND_LIFT ? 2.5 * JACK_SECONDS : JACK_SECONDS;
    if (since < needed || g->row->seconds < p->released[lane] + RECOVERY_SECONDS) {
        return FORBIDDEN;
    }
    double cost = 0.7 * p->fatigue[lane] * p->fatigue[lane] + 0.5 * p->use[lane];
    cost += 2 * lane == g->keys - 1 ? 0.5 : 0; // The thumb has no hand_strain(), but is slow.
    cost += g->row->seconds < p->released[lane] + 2 * QUICK_SECONDS ? 6 : 0;
    if (has(p->recent[0], lane)) {
        bool repeated_note = g->melodic && g->interval == 0 && !has(p->recent[1], lane);
        if (g->gap < QUICK_SECONDS) {
            cost += 7;
        } else if (!repeated_note) {
            cost += 2.5;
        }
    }
    bool anchored = has(p->recent[1], lane) && has(p->recent[3], lane);
    return cost + (anchored && g->gap < QUICK_SECONDS ? 4 : 0);
}

static double hand_strain(const path *p, const row_context *g, lane_set lanes, int side)
{
    lane_set own = hand(side, g->keys), now = lanes & own;
    if (!now) {
        return 0;
    }
    double cost = size_of(now) > 1 ? 0.8 : 0;
    for (int lane = 0; lane < g->keys; lane++) {
        bool holding = has(own, lane) && p->released[lane] >= g->row->seconds;
        cost += holding ? 5 : 0;
    }
    if (g->gap >= QUICK_SECONDS) {
        return cost;
    }
    int run = 0; // Rows that this hand has just played without a break.
    while (run < HISTORY && (p->recent[run] & own)) {
        run++;
    }
    bool trill = run >= 2 && (p->recent[1] & now);
    bool bracket = run >= 1 && size_of(now) + size_of(p->recent[0] & own) > 2;
    return cost + 0.5 * run * run + (trill ? 3 : 0) + (bracket ? 3 : 0);
}

static double strain(const path *p, const row_context *g, lane_set lanes)
{
    double cost = hand_strain(p, g, lanes, 0) + hand_strain(p, g, lanes, 1);
    for (int lane = 0; lane < g->keys; lane++) {
        cost += has(lanes, lane) ? finger_strain(p, g, lane) : 0;
    }
    // Tracing a contour pulls a chord's notes together, but a solid block is dull to play.
    cost += g->keys > 4 ? 1.2 * size_of(lanes & lanes >> 1) : 0;
    return cost + (lanes == p->recent[1] && p->recent[0] == p->recent[2] ? 1.5 : 0);
}

static double melody_cost(const path *p, const row_context *g, lane_set lanes)
{
    if (g->repeat) {
        return lanes == g->repeat ? 0 : 4;
    }
    double centre = centre_of(lanes);
    double cost = g->pitch_lane >= 0 ? 3 * fabs(centre - g->pitch_lane) / (g->keys - 1) : 0;
    if (g->melodic) {
        double move = centre - centre_of(p->recent[0]);
        bool agrees = g->interval == 0 ? move == 0 : move * g->interval > 0;
        cost += agrees ? 0 : 2.5;
    }
    return cost;
}

// A hold takes the chord's outermost lane, which leaves the strong fingers free.
static lane_set lead_of(lane_set lanes, const row_context *g)
{
    int best = 0, farthest = -1;
    for (int lane = 0; lane < g->keys; lane++) {
        // On a tie the sides take turns, four beats each.
        int distance = 2 * abs(2 * lane - (g->keys - 1));
        distance += (lane < g->keys / 2) == (g->row->tick / TICKS_PER_BEAT % 8 < 4);
        if (has(lanes, lane) && distance > farthest) {
            best = lane;
            farthest = distance;
        }
    }
    return 1U << best;
}

static void press(path *p, const row_context *g, lane_set lanes, int index)
{
    lane_set lead = lead_of(lanes, g);
    for (int lane = 0; lane < g->keys; lane++) {
        if (has(lanes, lane)) {
            p->pressed[lane] = g->row->seconds;
            p->fatigue[lane]++;
            p->use[lane]++;
        }
        if (has(lead, lane) && g->row->end > g->row->tick) {
            p->released[lane] = g->row->end_seconds;
        }
    }
    memmove(p->recent + 1, p->recent, (HISTORY - 1) * sizeof *p->recent);
    p->recent[0] = lanes;
    p->bar[index] = (uint8_t)lanes;
    p->lead[index] = (uint8_t)lead;
}

static void decay_fatigue(path *p, double seconds)
{
    double fatigue_left = exp(-seconds / 0.5), use_left = exp(-seconds / 6);
    for (int lane = 0; lane < MAX_KEYS; lane++) {
        p->fatigue[lane] *= fatigue_left;
        p->use[lane] *= use_left;
    }
}

typedef struct beam {
    path best[BEAM_WIDTH]; // Cheapest first.
    int count;
} beam;

// Opens the place where a path of this cost belongs. NULL if it is too costly to keep.
static path *make_room(beam *paths, double cost)
{
    int at = paths->count;
    while (at > 0 && paths->best[at - 1].cost > cost) {
        at--;
    }
    if (at == BEAM_WIDTH) {
        return NULL;
    }
    paths->count = min_int(paths->count + 1, BEAM_WIDTH);
    memmove(&paths->best[at + 1], &paths->best[at], (size_t)(paths->count - 1 - at) * sizeof(path));
    return &paths->best[at];
}

static void extend(beam *paths, const row_context *g, int index)
{
    beam next = {.count = 0};
    for (path *from = paths->best; from < paths->best + paths->count; from++) {
        decay_fatigue(from, g->gap);
        for (lane_set lanes = 1; lanes < 1U << g->keys; lanes++) {
            if (size_of(lanes) != g->row->size) {
                continue;
            }
            double cost = from->cost + strain(from, g, lanes) + melody_cost(from, g, lanes);
            path *added = make_room(&next, cost);
            if (added) {
                *added = *from;
                added->cost = cost;
                press(added, g, lanes, index);
            }
        }
    }
    *paths = next;
}

// Places a pitch between the lowest and the highest of its neighbours in the same track.
static double lane_for_pitch(const chart *made, int at)
{
    const row *placed = &made->rows[at];
    int low = placed->pitch, high = placed->pitch;
    int end = min_int(made->count, at + CONTOUR_RADIUS + 1);
    for (int i = max_int(0, at - CONTOUR_RADIUS); i < end; i++) {
        if (made->rows[i].track == placed->track) {
            low = min_int(low, made->rows[i].pitch);
            high = max_int(high, made->rows[i].pitch);
        }
    }
    return high > low ? (made->recipe->keys - 1.0) * (placed->pitch - low) / (high - low) : -1;
}

static row_context context_for(const chart *made, int at)
{
    const row *placed = &made->rows[at];
    row_context g = {.row = placed,
                     .keys = made->recipe->keys,
                     .gap = 1,
                     .pitch_lane = lane_for_pitch(made, at)};
    if (at > 0) {
        const row *before = placed - 1;
        g.gap = placed->seconds - before->seconds;
        g.melodic = placed->track == before->track && placed->pitch != UNPITCHED;
        g.interval = placed->pitch - before->pitch;
    }
    return g;
}

// Whether two runs of rows are the same music, in whatever key.
static bool same_music(const row *a, const row *b, int count, int bar_ticks)
{
    for (int i = 0; i < count; i++) {
        bool melodic = i > 0 && a[i].track == a[i - 1].track;
        if (a[i].tick % bar_ticks != b[i].tick % bar_ticks || a[i].size != b[i].size ||
            a[i].kind != b[i].kind || a[i].track != b[i].track ||
            (melodic && a[i].pitch - a[i - 1].pitch != b[i].pitch - b[i - 1].pitch)) {
            return false;
        }
    }
    return true;
}

static int rows_in_bar(const chart *made, int first, int bar_ticks)
{
    int count = 1, bar = made->rows[first].tick / bar_ticks;
    while (count < MAX_BAR_ROWS && first + count < made->count &&
           made->rows[first + count].tick / bar_ticks == bar) {
        count++;
    }
    return count;
}

// The latest earlier bar with the same music, or NULL. Two notes are too few to be a phrase.
static const row *find_repeated_bar(const chart *made, int first, int count, int bar_ticks)
{
    const row *found = NULL;
    for (int at = 0, length; count > 2 && at < first; at += length) {
        length = rows_in_bar(made, at, bar_ticks);
        if (length == count && same_music(&made->rows[at], &made->rows[first], count, bar_ticks)) {
            found = &made->rows[at];
        }
    }
    return found;
}

// Mines go in the outermost lanes that no finger needs just then.
static lane_set mine_lanes(const chart *made, const row *mines)
{
    int keys = made->recipe->keys;
    lane_set busy = 0;
    for (const row *r = made->rows; r < made->rows + made->count; r++) {
        if (r->kind != KIND_MINE && r->seconds < mines->seconds + MINE_SECONDS &&
            r->end_seconds > mines->seconds - MINE_SECONDS) {
            busy |= r->lanes;
        }
    }
    return (1U | 1U << (keys - 1)) & ~busy;
}

static void place_bar(chart *made, beam *paths, int first, int count, const row *repeat)
{
    for (int i = 0; i < count; i++) {
        row_context g = context_for(made, first + i);
        g.repeat = repeat ? mirror(repeat[i].lanes, g.keys) : 0;
        if (g.row->kind != KIND_MINE) {
            extend(paths, &g, i);
        }
    }
    paths->count = 1;
    for (int i = 0; i < count; i++) {
        made->rows[first + i].lanes = paths->best[0].bar[i];
        made->rows[first + i].lead = paths->best[0].lead[i];
    }
}

void chart_choose_lanes(chart *made, int bar_ticks)
{
    beam paths = {.count = 1};
    for (int first = 0, count; first < made->count; first += count) {
        count = rows_in_bar(made, first, bar_ticks);
        place_bar(made, &paths, first, count, find_repeated_bar(made, first, count, bar_ticks));
    }
    for (row *r = made->rows; r < made->rows + made->count; r++) {
        if (r->kind == KIND_MINE) {
            r->lanes = r->lead = mine_lanes(made, r);
        }
    }
}
