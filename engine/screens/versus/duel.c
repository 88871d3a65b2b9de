#include "screens/versus/duel.h"

#include "base/utf8.h"

static nf_duel_side side_of(const nf_versus *versus, int index)
{
    const nf_versus_side *chosen = &versus->sides[index];
    const nf_versus_replay *replay = nf_versus_replay_of(chosen);
    const char *name =
        replay && *replay->play.player ? replay->play.player : nf_versus_name(versus, index);
    nf_duel_side side = {.source = replay ? NF_INPUT_REPLAY : NF_INPUT_LIVE, .best_before = NAN};
    memcpy(side.name, name, nf_utf8_fit(name, 40));
    if (chosen->role == NF_ROLE_AUTOPLAY) {
        side.source = NF_INPUT_AUTOPLAY;
    } else if (chosen->role == NF_ROLE_PERSON) {
        side.scores = versus->people.items[chosen->person].scores;
    }
    return side;
}

// A player may face their own replay, and a guest another guest.
static void tell_apart(nf_duel_side *sides)
{
    const bool is_one_replay =
        (sides[0].source == NF_INPUT_REPLAY) != (sides[1].source == NF_INPUT_REPLAY);
    for (int i = 0; i < NF_SIDES; i++) {
        char *end = sides[i].name + strlen(sides[i].name);
        const size_t room = sizeof sides[i].name - strlen(sides[i].name);
        if (!is_one_replay) {
            snprintf(end, room, " %d", i + 1);
        } else if (sides[i].source == NF_INPUT_REPLAY) {
            snprintf(sides[i].name, sizeof sides[i].name, "Replay");
        }
    }
}

nf_duel *nf_duel_create(nf_versus *versus)
{
    nf_duel *duel = NF_NEW(nf_duel);
    *duel = (nf_duel){versus, .sides = {side_of(versus, 0), side_of(versus, 1)}};
    // The best replay stands in until one is chosen. Playing again must not face a new best.
    for (nf_versus_side *side = versus->sides; side < versus->sides + NF_SIDES; side++) {
        const nf_versus_replay *replay = nf_versus_replay_of(side);
        side->replay_id = replay ? replay->play.id : side->replay_id;
    }
    if (nf_equal_nocase(duel->sides[0].name, duel->sides[1].name)) {
        tell_apart(duel->sides);
    }
    return duel;
}

void nf_duel_free(nf_duel *duel)
{
    for (int i = 0; duel && i < NF_SIDES; i++) {
        nf_play_free(&duel->sides[i].play);
        nf_loaded_free(duel->sides[i].loaded);
        free(duel->sides[i].replay.items);
    }
    free(duel);
}

// ---- Loading

// A replay brings its own modifiers and seed.
static bool load_options(nf_duel *duel, int side, nf_play_options *options,
                         const nf_progress *progress, nf_problems *problems)
{
    const nf_versus *versus = duel->versus;
    const nf_versus_replay *replay = nf_versus_replay_of(&versus->sides[side]);
    nf_inputs *inputs = &duel->sides[side].replay;
    if (!replay) {
        options->modifiers = nf_settings_modifiers(&versus->sides[side].settings);
        return true;
    }
    nf_play_options played = versus->dropped.options;
    if (replay->home) {
        nf_player_db db = nf_scores_db(replay->home);
        db.cancelled = &progress->cancelled;
        if (!nf_scores_load_replay(&db, replay->play.id, nf_versus_chart_of(versus, side)->first_us,
                                   &played, inputs, problems)) {
            return false;
        }
    } else {
        *inputs = versus->dropped.inputs;
        NF_CLONE_ITEMS(*inputs);
    }
    options->modifiers = played.modifiers;
    options->seed = played.seed ? played.seed : options->seed;
    return true;
}

static bool load_chart(nf_duel *duel, int side, nf_play_request request, nf_problems *problems)
{
    const nf_versus_chart *chart = nf_versus_chart_of(duel->versus, side);
    request.path = chart->path;
    request.chart = chart->number.text;
    nf_loaded_chart *loaded = nf_loaded_if_playable(nf_load_chart(&request, problems), problems);
    duel->sides[side].loaded = loaded;
    if (!loaded) {
        return false;
    }
    const nf_chart_id id = nf_chart_id_of(loaded->chart);
    const bool has_other_notes = duel->sides[side].source == NF_INPUT_REPLAY &&
                                 (id.hash != chart->hash || id.first_us != chart->first_us);
    return (loaded->chart->keys == chart->keys && !has_other_notes) ||
           nf_fail(problems, chart->path,
                   "this has changed since the last scan; scan again in song select");
}

static bool share_music(const nf_duel *duel, nf_problems *problems)
{
    const char *left = nf_chart_text(duel->sides[0].loaded->chart, NF_AUDIO);
    const char *right = nf_chart_text(duel->sides[1].loaded->chart, NF_AUDIO);
    return nf_equal_nocase(left, right) ||
           nf_fail(problems, duel->sides[1].loaded->path,
                   "the two difficulties have different music, \"%s\" and \"%s\", so they cannot "
                   "be played together",
                   left, right);
}

// A live side, so that its keys make sounds. Between two, the one with more notes: the keysounds of
// an easier chart are nearly always among those of a harder.
static int choose_lead(const nf_duel *duel)
{
    const nf_duel_side *sides = duel->sides;
    if ((sides[0].source == NF_INPUT_LIVE) != (sides[1].source == NF_INPUT_LIVE)) {
        return sides[1].source == NF_INPUT_LIVE;
    }
    return sides[1].loaded->chart->notes.count > sides[0].loaded->chart->notes.count;
}

// The two share a seed, so that both get the same shuffle. A replay goes first, to lend its own.
bool nf_duel_load(nf_duel *duel, const nf_play_request *request, nf_progress *progress,
                  nf_problems *problems)
{
    nf_play_request shared = *request;
    const int first = duel->sides[1].source == NF_INPUT_REPLAY;
    for (int i = 0; i < NF_SIDES; i++) {
        const int side = (first + i) % NF_SIDES;
        if (!load_options(duel, side, &shared.options, progress, problems) ||
            !load_chart(duel, side, shared, problems)) {
            return false;
        }
    }
    if (progress->cancelled || !share_music(duel, problems)) {
        return false;
    }
    duel->lead = choose_lead(duel);
    nf_loaded_chart *lead = duel->sides[duel->lead].loaded;
    nf_load_background(lead, progress, problems);
    return nf_load_sound(lead, false, progress, problems);
}

// ---- Ending

void nf_duel_finish(nf_duel *duel, int side, nf_play *finished)
{
    nf_duel_side *own = &duel->sides[side];
    own->play = *finished;
    *finished = (nf_play){0};
    if (!own->scores) {
        return;
    }
    const nf_play_options *options = &own->play.options;
    own->best_before = nf_score_service_best_accuracy(
        own->scores, nf_chart_id_of(own->play.chart).hash, options->rules.name, options->rate);
    own->play_id = nf_score_service_save(own->scores, &own->play);
    nf_app *app = duel->versus->app;
    if (own->scores == nf_app_scores(app)) { // The account on a server is the owner's.
        nf_online_service_submit(nf_app_online(app), own->loaded, &own->play);
    }
}
