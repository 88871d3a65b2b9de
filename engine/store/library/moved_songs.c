#include "store/library/moved_songs.h"

#include "base/hash.h"
#include "base/string_map.h"
#include "os/file.h"
#include "os/path.h"
#include "store/library/index.h"
#include "store/library/song_keys.h"

#include <inttypes.h>

#define BUNDLED_FOLDER "charts/"

// The hash of a chart, or of a name, by which an absent song or pack may be recognised.
typedef struct clue {
    uint64_t hash;
    const char *key;
} clue;

typedef NF_ARRAY(clue) clue_list;

typedef struct search {
    nf_preferences *preferences;
    const nf_catalog *catalog;
    clue_list clues;        // In order of hash.
    bool wants_a_pack;      // Some clues are of packs.
    bool is_bundled;        // The song that is being offered came with the game.
    nf_string_map compared; // Pairs of packs.
} search;

typedef NF_ARRAY(const nf_catalog_song *) song_list;

static const nf_catalog_chart *first_chart(const nf_catalog *catalog, const nf_catalog_song *song)
{
    return &catalog->charts.items[song->first];
}

static song_list songs_of_pack(const nf_catalog *catalog, const char *pack)
{
    song_list songs = {0};
    for (size_t i = nf_catalog_songs_before(catalog, pack); i < catalog->songs.count; i++) {
        const nf_catalog_chart *chart = first_chart(catalog, &catalog->songs.items[i]);
        if (strncmp(chart->song_key, pack, strlen(pack)) != 0) {
            break;
        }
        char *its_pack = nf_pack_key(chart->path);
        if (strcmp(its_pack, pack) == 0) {
            // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers.
            NF_PUSH(songs, &catalog->songs.items[i]);
        }
        free(its_pack);
    }
    return songs;
}

static bool has_preferences(const nf_preferences *preferences, const char *key)
{
    return nf_preferences_find(preferences, NF_PREF_FAVOURITE, key) ||
           nf_preferences_offset_ms(preferences, key) != 0;
}

// ---- Noting what is there

// Every chart of a song, or one of each song of a pack, in hexadecimal. Empty if it is absent.
static nf_text list_hashes(const nf_catalog *catalog, const char *key)
{
    nf_text hashes = {0};
    if (nf_is_pack_key(key)) {
        song_list songs = songs_of_pack(catalog, key);
        for (size_t i = 0; i < songs.count; i++) {
            nf_text_printf(&hashes, "%" PRIx64 " ", first_chart(catalog, songs.items[i])->hash);
        }
        free(songs.items);
        return hashes;
    }
    const int song = nf_catalog_find_song(catalog, key);
    for (int i = 0; song >= 0 && i < catalog->songs.items[song].count; i++) {
        nf_text_printf(&hashes, "%" PRIx64 " ",
                       first_chart(catalog, &catalog->songs.items[song])[i].hash);
    }
    return hashes;
}

static uint64_t hash_name(const char *key)
{
    return nf_hash_string(NF_HASH_START, nf_song_key_tail(key));
}

static void add_clues(search *s, const char *key)
{
    const nf_preference *noted = nf_preferences_find(s->preferences, NF_PREF_CHARTS, key);
    s->wants_a_pack |= nf_is_pack_key(key);
    // A new release may have changed a bundled song's notes.
    if (!noted || strncmp(nf_song_key_tail(key), BUNDLED_FOLDER, strlen(BUNDLED_FOLDER)) == 0) {
        NF_PUSH(s->clues, (clue){hash_name(key), key});
    }
    for (char *at = noted ? noted->text : NULL; at && *at; at += *at != '\0') {
        NF_PUSH(s->clues, (clue){strtoull(at, &at, 16), key});
    }
}

static void note_or_add_clues(search *s, const char *key)
{
    nf_text hashes = list_hashes(s->catalog, key);
    if (hashes.count > 0) {
        nf_preferences_set_derived(s->preferences, NF_PREF_CHARTS, key, hashes.items, 0);
    } else {
        add_clues(s, key);
    }
    free(hashes.items);
}

// ---- Finding what has moved

static int by_hash(const void *left, const void *right)
{
    return NF_COMPARE(((const clue *)left)->hash, ((const clue *)right)->hash);
}

// The clues with this hash are the last `*count` before the result.
static const clue *find_clues(const search *s, uint64_t hash, size_t *count)
{
    const size_t end = NF_UPPER_BOUND(s->clues, &(clue){.hash = hash}, by_hash);
    for (*count = 0; *count < end && s->clues.items[end - *count - 1].hash == hash;) {
        ++*count;
    }
    return s->clues.items + end;
}

static bool is_clue_of(const search *s, uint64_t hash, const char *key)
{
    size_t count;
    const clue *end = find_clues(s, hash, &count);
    for (const clue *found = end - count; found < end; found++) {
        if (found->key == key) {
            return true;
        }
    }
    return false;
}

static bool is_song_of(const search *s, const nf_catalog_song *song, const char *pack)
{
    const nf_catalog_chart *charts = first_chart(s->catalog, song);
    for (int i = 0; i < song->count; i++) {
        if (is_clue_of(s, charts[i].hash, pack)) {
            return true;
        }
    }
    return is_clue_of(s, hash_name(charts->song_key), pack);
}

// A few songs that were merged into a larger pack must not bring it their offset.
static bool is_mostly_songs_of(const search *s, const char *new_pack, const char *old_pack)
{
    song_list songs = songs_of_pack(s->catalog, new_pack);
    size_t known = 0;
    for (size_t i = 0; i < songs.count; i++) {
        known += is_song_of(s, songs.items[i], old_pack);
    }
    free(songs.items);
    return known * 2 > songs.count;
}

static bool is_gone(const char *key)
{
    char *path = nf_song_key_path(key);
    // A path from another system may name something here too, but never in those words.
    char *here = nf_path_resolve(path);
    const bool gone = nf_file_stat(path).kind == NF_FILE_NONE || !nf_path_has_same_root(path, here);
    free(here);
    free(path);
    return gone;
}

// The old ones stay, in case it was only on a disk that is out, but they are passed on only once.
static void pass_on_preferences(const search *s, const char *from, const char *to)
{
    nf_preferences *preferences = s->preferences;
    nf_text hashes = list_hashes(s->catalog, to);
    const double ms = nf_preferences_offset_ms(preferences, from);
    nf_preferences_set_derived(preferences, NF_PREF_CHARTS, to, hashes.items, 0);
    if (nf_preferences_find(preferences, NF_PREF_FAVOURITE, from)) {
        nf_preferences_set_derived(preferences, NF_PREF_FAVOURITE, to, "", 0);
    }
    if (ms != 0) {
        nf_preferences_set_derived(preferences, NF_PREF_OFFSET, to, "", ms);
    }
    nf_preferences_set_derived(preferences, NF_PREF_CHARTS, from, "", 0);
    free(hashes.items);
}

static bool was_passed_on(const search *s, const char *key)
{
    const nf_preference *noted = nf_preferences_find(s->preferences, NF_PREF_CHARTS, key);
    return noted && !*noted->text;
}

// The pack that a song's key is in. The caller frees it.
static char *pack_of_song(const char *key)
{
    return nf_string_copy_bytes(key, (size_t)(nf_song_key_tail(key) - key));
}

static bool have_same_parent(const char *a, const char *b)
{
    const size_t length = (size_t)(nf_song_key_tail(a) - a);
    return length == (size_t)(nf_song_key_tail(b) - b) && strncmp(a, b, length) == 0;
}

// If nothing is known of what a pack held, one song that went to a folder beside it has to do.
static void follow_renamed_pack(const search *s, const char *old_song, const char *new_song)
{
    char *from = pack_of_song(old_song);
    char *to = pack_of_song(new_song);
    if (has_preferences(s->preferences, from) && !has_preferences(s->preferences, to) &&
        !nf_preferences_find(s->preferences, NF_PREF_CHARTS, from) && have_same_parent(from, to) &&
        is_gone(from)) {
        pass_on_preferences(s, from, to);
    }
    free(to);
    free(from);
}

// Comparing two packs walks the new one, so each pair is compared once.
static bool is_new_pair(search *s, const char *new_pack, const char *old_pack)
{
    char *pair = nf_string_printf("%s\n%s", new_pack, old_pack);
    const bool is_new = nf_string_map_add(&s->compared, pair, 0);
    free(pair);
    return is_new;
}

// Offers the song or pack at `key` to the absent ones of its kind that have this hash as a clue.
// Another release, installed elsewhere, may still have its own copy of a bundled song.
static void offer(search *s, const char *key, uint64_t hash, bool is_name)
{
    size_t count;
    const clue *end = find_clues(s, hash, &count);
    for (const clue *found = end - count; found < end; found++) {
        const bool is_pack = nf_is_pack_key(found->key);
        if (is_pack == nf_is_pack_key(key) && !was_passed_on(s, found->key) &&
            !has_preferences(s->preferences, key) &&
            (!is_pack || is_name ||
             (is_new_pair(s, key, found->key) && is_mostly_songs_of(s, key, found->key))) &&
            (s->is_bundled || is_gone(found->key))) {
            pass_on_preferences(s, found->key, key);
            if (!is_pack) {
                follow_renamed_pack(s, found->key, key);
            }
        }
    }
}

static void offer_song(search *s, const nf_catalog_song *song)
{
    const nf_catalog_chart *charts = first_chart(s->catalog, song);
    char *pack = s->wants_a_pack ? nf_pack_key(charts->path) : NULL;
    s->is_bundled = nf_path_is_within(charts->path, s->catalog->roots.items[0].path);
    for (int i = 0; i < song->count; i++) {
        offer(s, charts->song_key, charts[i].hash, false);
        if (pack) {
            offer(s, pack, charts[i].hash, false);
        }
    }
    offer(s, charts->song_key, hash_name(charts->song_key), true);
    if (pack) {
        offer(s, pack, hash_name(charts->song_key), false);
        offer(s, pack, hash_name(pack), true);
    }
    free(pack);
}

// They are copied, because the lists change while they are in use.
static nf_strings keys_with_preferences(const nf_preferences *preferences)
{
    nf_strings keys = {0};
    NF_EACH (const nf_preference, favourite, *nf_preferences_all(preferences, NF_PREF_FAVOURITE)) {
        NF_PUSH(keys, nf_string_copy(favourite->key));
    }
    NF_EACH (const nf_preference, offset, *nf_preferences_all(preferences, NF_PREF_OFFSET)) {
        if (offset->ms != 0 && !nf_is_device_key(offset->key) &&
            !nf_preferences_find(preferences, NF_PREF_FAVOURITE, offset->key)) {
            NF_PUSH(keys, nf_string_copy(offset->key));
        }
    }
    return keys;
}

static void follow_replacement(nf_preferences *preferences, const nf_replaced_song *song)
{
    for (nf_preference_kind kind = NF_PREF_FAVOURITE; kind <= NF_PREF_OFFSET; kind++) {
        const nf_preference *old = nf_preferences_find(preferences, kind, song->key);
        if (old && !nf_preferences_find(preferences, kind, song->new_key)) {
            const double ms = old->ms;
            nf_preferences_set(preferences, kind, song->new_key, "", ms);
            nf_preferences_remove(preferences, kind, song->key);
        }
    }
}

void nf_follow_moved_songs(nf_preferences *preferences, const nf_catalog *catalog)
{
    NF_EACH (const nf_replaced_song, song, catalog->replaced) {
        if (nf_catalog_find_song(catalog, song->key) < 0) {
            follow_replacement(preferences, song);
        }
    }
    search s = {preferences, .catalog = catalog};
    nf_strings keys = keys_with_preferences(preferences);
    NF_EACH (char *, key, keys) {
        note_or_add_clues(&s, *key);
    }
    NF_SORT(s.clues, by_hash);
    for (size_t i = 0; s.clues.count > 0 && i < catalog->songs.count; i++) {
        offer_song(&s, &catalog->songs.items[i]);
    }
    nf_string_map_free(&s.compared);
    free(s.clues.items);
    nf_strings_free(&keys);
}

// ---- From version 1.0.0

// Its index has no hashes of charts, so the songs' names stand in for them.
static void note_names(nf_preferences *preferences, nf_db *index, const char *pack)
{
    nf_text hashes = {0};
    sqlite3_stmt *row = nf_db_query(
        index, "SELECT DISTINCT song FROM charts WHERE path > ?1 AND path < ?1 || char(0x10FFFF)",
        "s", pack);
    while (nf_db_next(index, row)) {
        const char *song = nf_db_text(row, 0);
        if (nf_song_key_tail(song) == song + strlen(pack)) {
            nf_text_printf(&hashes, "%" PRIx64 " ", hash_name(song));
        }
    }
    if (hashes.count > 0) {
        nf_preferences_set_derived(preferences, NF_PREF_CHARTS, pack, hashes.items, 0);
    }
    free(hashes.items);
}

void nf_note_packs_of_old_index(nf_preferences *preferences, const char *home)
{
    char *path = nf_path_join(home, NF_INDEX_FILE);
    nf_db *index = NULL;
    NF_EACH (const nf_preference, offset, *nf_preferences_all(preferences, NF_PREF_OFFSET)) {
        if (nf_is_pack_key(offset->key) &&
            !nf_preferences_find(preferences, NF_PREF_CHARTS, offset->key)) {
            index = index ? index : nf_db_connect(path, NF_DB_EXISTING, NULL);
            if (nf_db_version(index) == 1) {
                note_names(preferences, index, offset->key);
            }
        }
    }
    nf_db_close(index);
    free(path);
}
