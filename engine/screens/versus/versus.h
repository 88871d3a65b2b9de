// What the two sides have chosen. The set-up screen owns it, and lies under the screens that play
// it. Every choice is kept in the preferences: keys go with a side or a pad, and the speed and the
// modifiers go with a person.
#pragma once
#include "formats/replay/replay.h"
#include "screens/versus/people.h"
#include "ui/lanes.h"

enum { NF_SIDES = 2 };

// In the order in which they are offered.
typedef enum nf_versus_role {
    NF_ROLE_PERSON,
    NF_ROLE_GUEST,
    NF_ROLE_REPLAY,
    NF_ROLE_AUTOPLAY,
    NF_ROLE_NEW_PROFILE, // Until it has been named.
    NF_ROLES
} nf_versus_role;

// A difficulty, copied, since the catalog may be replaced at any time.
typedef struct nf_versus_chart {
    char *path;
    char label[128];
    nf_short_text number;
    int keys;
    uint32_t scratch_lanes;
    uint64_t hash;
    int64_t first_us;
} nf_versus_chart;

typedef struct nf_versus_replay {
    nf_saved_play play; // With its player's name.
    const char *home;   // Whose scores have it. NULL for the file that was dropped.
} nf_versus_replay;

typedef struct nf_versus_side {
    nf_versus_role role;
    int person;
    int chart;
    uint16_t pad;      // 0 for the keyboard.
    int64_t replay_id; // If it is not among `replays`, the first stands in.
    // These follow from the choices; see nf_versus_refresh.
    nf_settings settings;
    nf_keymap keymap;
    NF_ARRAY(nf_versus_replay) replays; // Of its chart, the best first.
} nf_versus_side;

typedef struct nf_versus {
    nf_app *app;
    nf_preferences *preferences;
    char *title;
    NF_ARRAY(nf_versus_chart) charts;
    nf_people people;
    nf_versus_side sides[NF_SIDES];
    nf_replay dropped;
    nf_saved_play dropped_play; // Its id is 0 if no replay was dropped.
    bool is_over;               // The set-up is to leave as soon as it is on top.
} nf_versus;

// The settings that each side has for itself. The first few change only the view, and the rest are
// modifiers.
extern const nf_setting nf_side_settings[];
enum { NF_SIDE_VIEW_SETTINGS = 3, NF_SIDE_SETTINGS = 11 };

void nf_versus_open(nf_versus *versus, nf_app *app, const nf_catalog *catalog, int chart);
void nf_versus_close(nf_versus *versus);
// Remembers the choices, and works out what follows from them. Call it after changing any.
void nf_versus_refresh(nf_versus *versus);

void nf_versus_step_player(nf_versus *versus, int side, int direction);
void nf_versus_step_replay(nf_versus *versus, int side, int direction);
void nf_versus_step_setting(nf_versus *versus, int side, nf_setting setting, int direction,
                            bool fine);
// Gives the side a replay that was exported from a game.
bool nf_versus_take_replay(nf_versus *versus, int side, const char *path, nf_problems *problems);

const nf_versus_replay *nf_versus_replay_of(const nf_versus_side *side); // NULL if it has none.
const char *nf_versus_name(const nf_versus *versus, int side);
double nf_versus_rate(const nf_versus *versus); // A replay's, or else the one in the settings.
// Why the two cannot play as they are set up. Empty if they can.
nf_long_text nf_versus_refusal(const nf_versus *versus);

static inline bool nf_versus_is_live(const nf_versus_side *side)
{
    return side->role != NF_ROLE_REPLAY && side->role != NF_ROLE_AUTOPLAY;
}

static inline const nf_versus_chart *nf_versus_chart_of(const nf_versus *versus, int side)
{
    return &versus->charts.items[versus->sides[side].chart];
}

static inline const char *nf_side_name(int side)
{
    return side ? "right" : "left";
}

static inline nf_color nf_side_color(int side)
{
    return side ? NF_PINK : NF_CYAN;
}
