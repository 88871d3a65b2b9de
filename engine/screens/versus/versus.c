#include "screens/versus/versus.h"

#include "base/utf8.h"
#include "os/file.h"
#include "screens/versus/side_keys.h"

#define DROPPED_ID (-1)

const nf_setting nf_side_settings[NF_SIDE_SETTINGS] = {
    NF_SET_SPEED,      NF_SET_UPSCROLL,  NF_SET_SCRATCH_SIDE, NF_SET_MIRROR,
    NF_SET_SHUFFLE,    NF_SET_S_RANDOM,  NF_SET_NO_HOLDS,     NF_SET_NO_MINES,
    NF_SET_LIFE_GAUGE, NF_SET_FAR_COVER, NF_SET_NEAR_COVER};

// ---- Remembering

static nf_long_text preference_name(const char *holder, const char *what)
{
    nf_long_text name;
    snprintf(name.text, sizeof name.text, "side-by-side/%.140s/%.30s", holder, what);
    return name;
}

static const char *recall(const nf_versus *versus, const char *holder, const char *what)
{
    return nf_preferences_value(versus->preferences, preference_name(holder, what).text);
}

static void remember(nf_versus *versus, const char *holder, const char *what, const char *value)
{
    if (strcmp(recall(versus, holder, what), value) != 0) {
        nf_preferences_set_value(versus->preferences, preference_name(holder, what).text, value);
    }
}

// The players that a side can have are numbered: first the people, and then the other roles.
static int count_players(const nf_versus *versus)
{
    return (int)versus->people.count + NF_ROLES - 1;
}

static int player_number(const nf_versus *versus, int side)
{
    const nf_versus_side *own = &versus->sides[side];
    return own->role == NF_ROLE_PERSON ? own->person
                                       : (int)versus->people.count + (int)own->role - 1;
}

static void set_player(nf_versus *versus, int side, int number)
{
    const int people = (int)versus->people.count;
    versus->sides[side].role = (nf_versus_role)NF_MAX(number - people + 1, NF_ROLE_PERSON);
    versus->sides[side].person = number < people ? number : NF_OWNER;
}

// One person cannot play both sides.
static bool is_taken(const nf_versus *versus, int side, int number)
{
    return number < (int)versus->people.count && number == player_number(versus, !side);
}

// Who plays, as the preferences call them.
static nf_long_text player_key(const nf_versus *versus, int side)
{
    static const char *const roles[NF_ROLES] = {"", "guest", "replay", "autoplay", "guest"};
    const nf_versus_side *own = &versus->sides[side];
    nf_long_text key = {"owner"};
    if (own->role != NF_ROLE_PERSON) {
        snprintf(key.text, sizeof key.text, "%s %s", nf_side_name(side), roles[own->role]);
    } else if (own->person != NF_OWNER) {
        snprintf(key.text, sizeof key.text, "profile %s", versus->people.items[own->person].name);
    }
    return key;
}

// At first it is the owner against a guest.
static void recall_player(nf_versus *versus, int side)
{
    const char *wanted = recall(versus, nf_side_name(side), "player");
    for (int number = 0; number < count_players(versus); number++) {
        set_player(versus, side, number);
        if (strcmp(player_key(versus, side).text, wanted) == 0 && !is_taken(versus, side, number)) {
            return;
        }
    }
    set_player(versus, side, side == 0 && !*wanted ? NF_OWNER : (int)versus->people.count);
}

static void recall_side(nf_versus *versus, int side)
{
    nf_versus_side *own = &versus->sides[side];
    const char *name = nf_side_name(side);
    recall_player(versus, side);
    own->pad = (uint16_t)strtoul(recall(versus, name, "pad"), NULL, 16);
    own->replay_id = (int64_t)strtoull(recall(versus, name, "replay"), NULL, 16);
    const uint64_t hash = strtoull(recall(versus, name, "chart"), NULL, 16);
    // The left side has the difficulty that was chosen in song select.
    for (size_t i = 0; side > 0 && i < versus->charts.count; i++) {
        own->chart = versus->charts.items[i].hash == hash ? (int)i : own->chart;
    }
}

static void remember_number(nf_versus *versus, int side, const char *what, uint64_t number)
{
    char text[20];
    snprintf(text, sizeof text, "%llx", (unsigned long long)number);
    remember(versus, nf_side_name(side), what, text);
}

static void remember_side(nf_versus *versus, int side)
{
    const nf_versus_side *own = &versus->sides[side];
    remember(versus, nf_side_name(side), "player", player_key(versus, side).text);
    remember_number(versus, side, "pad", own->pad);
    remember_number(versus, side, "replay", (uint64_t)own->replay_id);
    const bool differs = side > 0 && own->chart != versus->sides[0].chart;
    remember_number(versus, side, "chart", differs ? nf_versus_chart_of(versus, side)->hash : 0);
}

// ---- What follows from the choices

// Until they are changed here, the owner has their usual settings and anyone else the defaults.
// What is only watched is shown as the owner likes it.
static void load_settings(nf_versus *versus, int side)
{
    nf_versus_side *own = &versus->sides[side];
    const nf_long_text player = player_key(versus, side);
    own->settings = *nf_app_settings(versus->app);
    for (int i = 0; i < NF_SIDE_SETTINGS; i++) {
        const nf_setting setting = nf_side_settings[i];
        const bool is_owners = player_number(versus, side) == NF_OWNER ||
                               (!nf_versus_is_live(own) && i < NF_SIDE_VIEW_SETTINGS);
        double value;
        if (nf_parse_number(recall(versus, player.text, nf_setting_describe(setting)->key),
                            &value)) {
            nf_settings_set(&own->settings, setting, value);
        } else if (!is_owners) {
            nf_settings_reset_one(&own->settings, setting);
        }
    }
}

static int best_first(const void *a, const void *b)
{
    const nf_saved_play *first = &((const nf_versus_replay *)a)->play;
    const nf_saved_play *second = &((const nf_versus_replay *)b)->play;
    return NF_COMPARE(second->accuracy, first->accuracy);
}

static void list_replays(nf_versus *versus, int side)
{
    nf_versus_side *own = &versus->sides[side];
    const uint64_t hash = nf_versus_chart_of(versus, side)->hash;
    own->replays.count = 0;
    NF_EACH (const nf_person, person, versus->people) {
        NF_EACH (const nf_saved_play, play, *nf_score_service_all(person->scores)) {
            if (play->chart_hash != hash || !play->is_whole) {
                continue;
            }
            nf_versus_replay replay = {*play, person->home};
            if (play->is_own) {
                snprintf(replay.play.player, sizeof replay.play.player, "%.*s",
                         (int)nf_utf8_fit(person->name, sizeof replay.play.player - 1),
                         person->name);
            }
            NF_PUSH(own->replays, replay);
        }
    }
    NF_SORT(own->replays, best_first);
    if (versus->dropped_play.id && versus->dropped_play.chart_hash == hash) {
        NF_PUSH(own->replays, (nf_versus_replay){versus->dropped_play, NULL});
    }
}

void nf_versus_refresh(nf_versus *versus)
{
    for (int side = 0; side < NF_SIDES; side++) {
        remember_side(versus, side);
        load_settings(versus, side);
        nf_side_keys_load(versus, side);
        if (versus->sides[side].role == NF_ROLE_REPLAY) {
            list_replays(versus, side);
        }
    }
}

// ---- Opening

static nf_versus_chart copy_chart(const nf_catalog_chart *from)
{
    nf_versus_chart chart = {nf_string_copy(from->path),
                             .number = nf_format_decimal(from->number, 0),
                             from->keys,
                             from->scratch_lanes,
                             from->hash,
                             from->summary.first_us};
    snprintf(chart.label, sizeof chart.label, "%.8s%s%.*s",
             nf_lanes_label(from->keys, from->scratch_lanes).text, *from->difficulty ? " · " : "",
             (int)nf_utf8_fit(from->difficulty, 96), from->difficulty);
    return chart;
}

void nf_versus_open(nf_versus *versus, nf_app *app, const nf_catalog *catalog, int chart)
{
    const nf_catalog_song *song = &catalog->songs.items[catalog->charts.items[chart].song];
    *versus = (nf_versus){app, nf_app_library(app)->preferences,
                          nf_string_copy(catalog->charts.items[chart].title),
                          .people = nf_people_open(app)};
    for (int i = 0; i < song->count; i++) {
        NF_PUSH(versus->charts, copy_chart(&catalog->charts.items[song->first + i]));
    }
    versus->sides[1].role = NF_ROLE_GUEST; // So that it has taken nobody yet.
    for (int side = 0; side < NF_SIDES; side++) {
        versus->sides[side].chart = chart - song->first;
        recall_side(versus, side);
    }
    nf_versus_refresh(versus);
}

void nf_versus_close(nf_versus *versus)
{
    nf_people_close(&versus->people, versus->app);
    NF_EACH (nf_versus_chart, chart, versus->charts) {
        free(chart->path);
    }
    for (int side = 0; side < NF_SIDES; side++) {
        free(versus->sides[side].replays.items);
    }
    nf_replay_free(&versus->dropped);
    free(versus->charts.items);
    free(versus->title);
}

// ---- Choosing

void nf_versus_step_player(nf_versus *versus, int side, int direction)
{
    const int count = count_players(versus);
    int number = player_number(versus, side);
    do {
        number = (number + direction + count) % count;
    } while (is_taken(versus, side, number));
    set_player(versus, side, number);
}

void nf_versus_step_replay(nf_versus *versus, int side, int direction)
{
    nf_versus_side *own = &versus->sides[side];
    const nf_versus_replay *replay = nf_versus_replay_of(own);
    if (replay) {
        const int count = (int)own->replays.count;
        own->replay_id =
            own->replays.items[(replay - own->replays.items + direction + count) % count].play.id;
    }
}

void nf_versus_step_setting(nf_versus *versus, int side, nf_setting setting, int direction,
                            bool fine)
{
    nf_settings *settings = &versus->sides[side].settings;
    nf_settings_step(settings, setting, direction, fine);
    remember(versus, player_key(versus, side).text, nf_setting_describe(setting)->key,
             nf_format_exact(settings->values[setting]).text);
}

// The side's own, if the replay does not say. -1 on failure.
static int chart_of_replay(const nf_versus *versus, int side, const nf_replay *replay,
                           const char *path, nf_problems *problems)
{
    const uint64_t hash = replay->chart_hash ? strtoull(replay->chart_hash, NULL, 16)
                                             : nf_versus_chart_of(versus, side)->hash;
    NF_EACH (const nf_versus_chart, chart, versus->charts) {
        if (chart->hash == hash && replay->options.start_us > chart->first_us) {
            nf_fail(problems, path, "this is a replay of only a part of the chart");
            return -1;
        }
        if (chart->hash == hash) {
            return (int)(chart - versus->charts.items);
        }
    }
    nf_fail(problems, path, "this is not a replay of any difficulty of %s", versus->title);
    return -1;
}

bool nf_versus_take_replay(nf_versus *versus, int side, const char *path, nf_problems *problems)
{
    nf_text bytes = {0};
    nf_replay replay = {0};
    const bool is_read = nf_file_read(path, NF_MAX_REPORT_MIB, &bytes, problems) &&
                         nf_replay_read(path, &bytes, &replay, problems);
    const int chart = is_read ? chart_of_replay(versus, side, &replay, path, problems) : -1;
    free(bytes.items);
    if (chart < 0) {
        nf_replay_free(&replay);
        return false;
    }
    nf_replay_free(&versus->dropped);
    versus->dropped = replay;
    versus->dropped_play = (nf_saved_play){.id = DROPPED_ID,
                                           .chart_hash = versus->charts.items[chart].hash,
                                           .rate = replay.options.rate,
                                           .modifiers = replay.options.modifiers};
    nf_saved_play_set_imported(&versus->dropped_play, replay.player ? replay.player : "Replay");
    versus->sides[side].role = NF_ROLE_REPLAY;
    versus->sides[side].chart = chart;
    versus->sides[side].replay_id = DROPPED_ID;
    return true;
}

// ---- Reading

const nf_versus_replay *nf_versus_replay_of(const nf_versus_side *side)
{
    if (side->role != NF_ROLE_REPLAY || side->replays.count == 0) {
        return NULL;
    }
    NF_EACH (const nf_versus_replay, replay, side->replays) {
        if (replay->play.id == side->replay_id) {
            return replay;
        }
    }
    return side->replays.items;
}

const char *nf_versus_name(const nf_versus *versus, int side)
{
    static const char *const roles[NF_ROLES] = {"", "Guest", "Replay", "Autoplay", "New profile…"};
    const nf_versus_side *own = &versus->sides[side];
    return own->role == NF_ROLE_PERSON ? versus->people.items[own->person].name : roles[own->role];
}

double nf_versus_rate(const nf_versus *versus)
{
    for (int side = 0; side < NF_SIDES; side++) {
        const nf_versus_replay *replay = nf_versus_replay_of(&versus->sides[side]);
        if (replay) {
            return replay->play.rate;
        }
    }
    return versus->sides[0].settings.values[NF_SET_RATE];
}

static nf_long_text refusal_of_side(const nf_versus *versus, int side)
{
    const nf_versus_side *own = &versus->sides[side];
    nf_long_text cause = {""};
    if (own->role == NF_ROLE_NEW_PROFILE) {
        snprintf(cause.text, sizeof cause.text, "The %s side's new profile has no name yet.",
                 nf_side_name(side));
    } else if (own->role == NF_ROLE_REPLAY && !nf_versus_replay_of(own)) {
        snprintf(cause.text, sizeof cause.text,
                 "The %s side's difficulty has no saved play. Choose another, or drop a replay on "
                 "this window.",
                 nf_side_name(side));
    } else if (nf_versus_is_live(own) && own->pad &&
               !nf_window_has_pad(nf_app_window(versus->app), own->pad)) {
        snprintf(
            cause.text, sizeof cause.text,
            "The %s side's pad is not plugged in. Plug it in, or change what that side plays on.",
            nf_side_name(side));
    } else if (nf_versus_is_live(own)) {
        for (int lane = 0; lane < own->keymap.lanes && !*cause.text; lane++) {
            cause = nf_side_clash(versus, side,
                                  own->pad ? nf_pad_control(own->pad, 0)
                                           : own->keymap.controls[0][lane]);
        }
    }
    return cause;
}

nf_long_text nf_versus_refusal(const nf_versus *versus)
{
    const nf_versus_replay *left = nf_versus_replay_of(&versus->sides[0]);
    const nf_versus_replay *right = nf_versus_replay_of(&versus->sides[1]);
    nf_long_text cause = refusal_of_side(versus, 0);
    if (left && right && left->play.rate != right->play.rate) {
        snprintf(cause.text, sizeof cause.text,
                 "One replay is at %g× and the other at %g×, but there is only one song to play.",
                 left->play.rate, right->play.rate);
    }
    return *cause.text ? cause : refusal_of_side(versus, 1);
}
