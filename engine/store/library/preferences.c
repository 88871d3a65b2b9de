#include "store/library/preferences.h"

#include "base/utf8.h"
#include "os/job.h"
#include "store/library/library_db.h"
#include "store/player_db/checksum.h"

// The parameters are a preference's key, text and ms.
static const struct {
    const char *select, *insert, *delete;
} statements[NF_PREF_KINDS] = {
    [NF_PREF_VALUE] = {"SELECT * FROM notes ORDER BY 1",
                       "INSERT OR REPLACE INTO notes VALUES (?1, ?2, checksum(?1, ?2))",
                       "DELETE FROM notes WHERE name = ?1"},
    [NF_PREF_FAVOURITE] = {"SELECT * FROM favourites ORDER BY 1",
                           "INSERT OR REPLACE INTO favourites VALUES (?1, checksum(?1))",
                           "DELETE FROM favourites WHERE song = ?1"},
    [NF_PREF_OFFSET] = {"SELECT * FROM offsets ORDER BY 1",
                        "INSERT OR REPLACE INTO offsets VALUES (?1, ?3, checksum(?1, ?3))",
                        "DELETE FROM offsets WHERE key = ?1"},
    [NF_PREF_CHARTS] = {"SELECT * FROM charts ORDER BY 1",
                        "INSERT OR REPLACE INTO charts VALUES (?1, ?2, checksum(?1, ?2))",
                        "DELETE FROM charts WHERE key = ?1"},
    [NF_PREF_COLLECTION] = {"SELECT * FROM collections ORDER BY 1",
                            "INSERT OR REPLACE INTO collections VALUES (?1, ?2, checksum(?1, ?2))",
                            "DELETE FROM collections WHERE name = ?1"},
};

typedef struct change {
    nf_preference_kind kind;
    nf_preference preference;
    bool is_removal, is_derived;
} change;

typedef NF_ARRAY(change) change_list;

struct nf_preferences {
    char *home;
    nf_preference_list lists[NF_PREF_KINDS];
    unsigned generation;
    change_list queued;
    nf_job *job;
    change_list saving; // The job owns it while it runs, and leaves it there if it fails.
};

static nf_preference copy_of(const char *key, const char *text, double ms)
{
    return (nf_preference){nf_string_copy(key), nf_string_copy(text), ms};
}

static void free_preference(nf_preference *preference)
{
    free(preference->key);
    free(preference->text);
}

static void clear_list(nf_preference_list *list)
{
    NF_EACH (nf_preference, preference, *list) {
        free_preference(preference);
    }
    list->count = 0;
}

static void clear_changes(change_list *changes)
{
    NF_EACH (change, each, *changes) {
        free_preference(&each->preference);
    }
    changes->count = 0;
}

// ---- Order

typedef int comparison(const void *preference, const void *key);

static int against_key(const void *preference, const void *key)
{
    return strcmp(((const nf_preference *)preference)->key, key);
}

static int against_name(const void *preference, const void *name)
{
    return nf_compare_natural(((const nf_preference *)preference)->key, name);
}

static int by_name(const void *left, const void *right)
{
    return against_name(left, ((const nf_preference *)right)->key);
}

// Collections are kept in the order in which they are shown.
static comparison *order_of(nf_preference_kind kind)
{
    return kind == NF_PREF_COLLECTION ? against_name : against_key;
}

// ---- The database

static void read_all(nf_db *db, void *context)
{
    nf_preferences *preferences = context;
    for (int kind = 0; kind < NF_PREF_KINDS; kind++) {
        const bool has_text = kind != NF_PREF_FAVOURITE && kind != NF_PREF_OFFSET;
        sqlite3_stmt *row = nf_db_query(db, statements[kind].select, "");
        clear_list(&preferences->lists[kind]);
        while (nf_db_next_checked(db, row)) {
            NF_PUSH(preferences->lists[kind],
                    copy_of(nf_db_text(row, 0), has_text ? nf_db_text(row, 1) : "",
                            kind == NF_PREF_OFFSET ? sqlite3_column_double(row, 1) : 0));
        }
    }
    NF_SORT(preferences->lists[NF_PREF_COLLECTION], by_name);
}

static void write_changes(nf_db *db, void *context)
{
    const change_list *changes = context;
    NF_EACH (const change, each, *changes) {
        nf_db_run(db,
                  each->is_removal ? statements[each->kind].delete : statements[each->kind].insert,
                  "ssd", each->preference.key, each->preference.text, each->preference.ms);
    }
}

static bool are_all_derived(const change_list *changes)
{
    NF_EACH (const change, each, *changes) {
        if (!each->is_derived) {
            return false;
        }
    }
    return true;
}

static void save_job(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    nf_preferences *preferences = context;
    const nf_player_db db = nf_library_db(preferences->home);
    nf_problems found = {0};
    if (nf_player_db_write(&db, write_changes, &preferences->saving, &found)) {
        clear_changes(&preferences->saving);
    } else if (are_all_derived(&preferences->saving)) {
        nf_problems_clear(&found);
    } else {
        nf_fail(&found, NULL, "changes to favourites, offsets and song select were not saved");
    }
    nf_problems_move(&found, problems);
}

static void start_saving(nf_preferences *preferences)
{
    NF_EACH (const change, each, preferences->queued) {
        NF_PUSH(preferences->saving, *each);
    }
    preferences->queued.count = 0;
    if (preferences->saving.count > 0) {
        preferences->job = nf_job_start(save_job, preferences, NF_JOB_NORMAL);
    }
}

nf_preferences *nf_preferences_open(const char *home, nf_problems *problems)
{
    nf_preferences *preferences = NF_NEW(nf_preferences);
    preferences->home = nf_string_copy(home);
    const nf_player_db db = nf_library_db(home);
    nf_player_db_check_and_read(&db, read_all, preferences, problems);
    return preferences;
}

void nf_preferences_poll(nf_preferences *preferences, nf_problems *problems)
{
    if (nf_job_is_done(preferences->job)) {
        nf_job_finish(&preferences->job, problems);
    }
    if (!preferences->job && preferences->queued.count > 0) {
        start_saving(preferences);
    }
}

void nf_preferences_close(nf_preferences *preferences, nf_problems *problems)
{
    nf_job_finish(&preferences->job, problems);
    start_saving(preferences);
    nf_job_finish(&preferences->job, problems);
    for (int kind = 0; kind < NF_PREF_KINDS; kind++) {
        clear_list(&preferences->lists[kind]);
        free(preferences->lists[kind].items);
    }
    clear_changes(&preferences->saving);
    free(preferences->saving.items);
    free(preferences->queued.items);
    free(preferences->home);
    free(preferences);
}

// ---- Reading

const nf_preference_list *nf_preferences_all(const nf_preferences *preferences,
                                             nf_preference_kind kind)
{
    return &preferences->lists[kind];
}

const nf_preference *nf_preferences_find(const nf_preferences *preferences, nf_preference_kind kind,
                                         const char *key)
{
    const nf_preference_list *list = &preferences->lists[kind];
    const size_t rank = NF_UPPER_BOUND(*list, key, order_of(kind));
    return rank > 0 && against_key(&list->items[rank - 1], key) == 0 ? &list->items[rank - 1]
                                                                     : NULL;
}

const char *nf_preferences_value(const nf_preferences *preferences, const char *name)
{
    const nf_preference *found = nf_preferences_find(preferences, NF_PREF_VALUE, name);
    return found ? found->text : "";
}

double nf_preferences_offset_ms(const nf_preferences *preferences, const char *key)
{
    const nf_preference *found = nf_preferences_find(preferences, NF_PREF_OFFSET, key);
    return found ? found->ms : 0;
}

unsigned nf_preferences_generation(const nf_preferences *preferences)
{
    return preferences->generation;
}

// ---- Changing

void nf_preferences_set(nf_preferences *preferences, nf_preference_kind kind, const char *key,
                        const char *text, double ms)
{
    const nf_preference *old = nf_preferences_find(preferences, kind, key);
    if (old && old->ms == ms && strcmp(old->text, text) == 0) {
        return;
    }
    nf_preference_list *list = &preferences->lists[kind];
    const nf_preference fresh = copy_of(key, text, ms);
    NF_PUSH(preferences->queued, (change){kind, copy_of(key, text, ms), .is_removal = false});
    preferences->generation += kind != NF_PREF_VALUE;
    if (old) {
        nf_preference *place = &list->items[old - list->items];
        free_preference(place);
        *place = fresh;
    } else {
        const size_t rank = NF_UPPER_BOUND(*list, key, order_of(kind));
        NF_PUSH(*list, fresh);
        memmove(list->items + rank + 1, list->items + rank,
                (list->count - 1 - rank) * sizeof fresh);
        list->items[rank] = fresh;
    }
}

void nf_preferences_set_derived(nf_preferences *preferences, nf_preference_kind kind,
                                const char *key, const char *text, double ms)
{
    const size_t queued = preferences->queued.count;
    nf_preferences_set(preferences, kind, key, text, ms);
    if (preferences->queued.count > queued) {
        NF_LAST(preferences->queued).is_derived = true;
    }
}

void nf_preferences_remove(nf_preferences *preferences, nf_preference_kind kind, const char *key)
{
    const nf_preference *old = nf_preferences_find(preferences, kind, key);
    if (!old) {
        return;
    }
    nf_preference_list *list = &preferences->lists[kind];
    const size_t index = (size_t)(old - list->items);
    NF_PUSH(preferences->queued, (change){kind, *old, .is_removal = true});
    preferences->generation++;
    list->count--;
    memmove(list->items + index, list->items + index + 1, (list->count - index) * sizeof *old);
}

void nf_preferences_set_value(nf_preferences *preferences, const char *name, const char *value)
{
    nf_preferences_set(preferences, NF_PREF_VALUE, name, value, 0);
}

void nf_preferences_set_favourite(nf_preferences *preferences, const char *song, bool favourite)
{
    if (favourite) {
        nf_preferences_set(preferences, NF_PREF_FAVOURITE, song, "", 0);
    } else {
        nf_preferences_remove(preferences, NF_PREF_FAVOURITE, song);
    }
}

void nf_preferences_set_offset_ms(nf_preferences *preferences, const char *key, double ms)
{
    if (ms != 0) {
        nf_preferences_set(preferences, NF_PREF_OFFSET, key, "", ms);
    } else {
        nf_preferences_remove(preferences, NF_PREF_OFFSET, key);
    }
}

bool nf_preferences_has_player(const nf_preferences *preferences)
{
    return *nf_preferences_value(preferences, "player") != '\0';
}

const char *nf_preferences_player(const nf_preferences *preferences)
{
    return nf_preferences_has_player(preferences) ? nf_preferences_value(preferences, "player")
                                                  : "Player";
}

void nf_preferences_set_player(nf_preferences *preferences, const char *name)
{
    enum { MAX_BYTES = 32 };
    char *fitted = nf_string_copy_bytes(name, nf_utf8_fit(name, MAX_BYTES));
    nf_preferences_set_value(preferences, "player", fitted);
    free(fitted);
}
