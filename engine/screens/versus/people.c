#include "screens/versus/people.h"

#include "store/profile/named_profiles.h"

static void add_profile(nf_people *people, const nf_app *app, const char *name)
{
    char *home = nf_named_profile_folder(nf_app_home(app), name);
    NF_PUSH(*people, (nf_person){nf_string_copy(name), home, nf_score_service_open(home)});
}

nf_people nf_people_open(nf_app *app)
{
    nf_people people = {0};
    NF_PUSH(people,
            (nf_person){nf_string_copy(nf_preferences_player(nf_app_library(app)->preferences)),
                        nf_string_copy(nf_app_home(app)), nf_app_scores(app)});
    nf_strings names = {0};
    nf_named_profiles_list(nf_app_home(app), &names);
    for (size_t i = 0; i < NF_MIN(names.count, NF_MAX_PROFILES); i++) {
        add_profile(&people, app, names.items[i]);
    }
    nf_strings_free(&names);
    return people;
}

void nf_people_close(nf_people *people, nf_app *app)
{
    NF_EACH (nf_person, person, *people) {
        if (person != &people->items[NF_OWNER] &&
            !nf_score_service_close(person->scores, nf_app_problems(app))) {
            nf_app_set_failed(app);
        }
        free(person->name);
        free(person->home);
    }
    free(people->items);
}

int nf_people_add(nf_people *people, nf_app *app, const char *typed, nf_problems *problems)
{
    if (nf_equal_nocase(typed, people->items[NF_OWNER].name)) {
        nf_fail(problems, NULL, "%s is this game's own player already", typed);
        return -1;
    }
    char *name = nf_named_profile_create(nf_app_home(app), typed, problems);
    if (!name) {
        return -1;
    }
    add_profile(people, app, name);
    free(name);
    return (int)people->count - 1;
}

bool nf_people_update(nf_people *people, bool is_playing, nf_problems *problems)
{
    bool is_busy = false;
    for (size_t i = NF_OWNER + 1; i < people->count; i++) {
        const nf_person *person = &people->items[i];
        nf_score_service_update(
            person->scores, (nf_score_conditions){is_playing, .player = person->name}, problems);
        is_busy = is_busy || nf_score_service_is_busy(person->scores);
    }
    return is_busy;
}

unsigned nf_people_generation(const nf_people *people)
{
    unsigned sum = 0;
    NF_EACH (const nf_person, person, *people) {
        sum += nf_score_service_generation(person->scores);
    }
    return sum;
}
