// Tests notefall.h's thread-safety rules. A race that changes no result shows only in a build with
// -DNOTEFALL_SANITIZE=thread. That build also reports glibc's tzset and iconv, whose locks it
// cannot see.
#include "base/hash.h"
#include "formats/json/write.h"
#include "notefall/notefall.h"
#include "support/sandbox.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 6, ROUNDS = 4, MAX_SEEN = 64 };

static const char *const paths[] = {"c.json", "c.ssc", "c.osz", "broken.json"};

typedef struct player {
    pthread_t thread;
    const notefall_chart *shared;
    uint64_t digest; // A hash of its results, since cmocka can assert only on the main thread.
} player;

static void add_to_digest(player *p, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%a", number);
    p->digest = nf_hash_string(p->digest, text);
}

static void play_through(player *p, const notefall_chart *chart)
{
    notefall_field *field = notefall_field_create(chart, true);
    notefall_play *play = notefall_play_create(chart, "own.json", 1, NULL);
    notefall_note note;
    for (int i = 0; notefall_chart_note(chart, i, &note); i++) {
        const notefall_view view = {note.time_us, 1, 500, 500, 0, 600};
        notefall_sighting seen[MAX_SEEN];
        add_to_digest(p, notefall_field_notes(field, &view, seen, MAX_SEEN));
        notefall_play_key(play, note.time_us + i % 40 * NF_MS, note.lane, true);
        notefall_play_key(play, note.time_us + 40 * NF_MS, note.lane, false);
        add_to_digest(p, notefall_play_accuracy(play));
    }
    notefall_play_destroy(play);
    notefall_field_destroy(field);
}

static void *play_everything(void *context)
{
    player *p = context;
    for (size_t i = 0; i < ROUNDS * NF_COUNT(paths); i++) {
        notefall_error *error;
        notefall_song *own = notefall_song_open(paths[i % NF_COUNT(paths)], &error);
        p->digest = nf_hash_string(p->digest, own ? notefall_song_warnings(own)
                                                  : notefall_error_message(error));
        play_through(p, p->shared);
        if (own) {
            play_through(p, notefall_song_chart(own, 0));
        }
        notefall_error_free(error);
        notefall_song_close(own);
    }
    return NULL;
}

TEST(threads_with_shared_and_private_charts_match_a_single_thread)
{
    nf_chart chart = random_chart(&(nf_random){3}, 300, 60 * NF_MS);
    nf_chart_set_text(&chart, NF_AUDIO, "a.ogg");
    write_json("c.json", keep(nf_json_chart_write(&(nf_song){&chart, 1, 1}).items));
    nf_chart_free(&chart);
    write_json("broken.json", "{'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 9}]}");
    write_json("own.json", notefall("ruleset", "etterna-j4").out);
    assert_int_equal(notefall("convert", "c.json", "c.ssc").status, 0);
    assert_int_equal(notefall("convert", "c.json", "c.osz").status, 0);
    notefall_song *song = notefall_song_open("c.json", NULL);
    player players[THREADS];
    player alone = {.shared = notefall_song_chart(song, 0), .digest = NF_HASH_START};
    for (player *p = players; p < players + THREADS; p++) {
        *p = alone;
        assert_int_equal(pthread_create(&p->thread, NULL, play_everything, p), 0);
    }
    for (player *p = players; p < players + THREADS; p++) {
        assert_int_equal(pthread_join(p->thread, NULL), 0);
    }
    play_everything(&alone); // Last, so that the threads race on any lazy initialisation.
    for (player *p = players; p < players + THREADS; p++) {
        assert_int_equal(p->digest, alone.digest);
    }
    notefall_song_close(song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(threads_with_shared_and_private_charts_match_a_single_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
