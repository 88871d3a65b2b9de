// Times loading and judging charts, and loading and searching the library.
#include "bench/bench.h"

#include "chart/note_field.h"
#include "formats/json/read.h"
#include "formats/json/write.h"
#include "judge/autoplay.h"
#include "os/clock.h"
#include "os/path.h"
#include "store/library/browse.h"
#include "store/library/index.h"

static void time_chart(int notes)
{
    nf_chart chart = steady_chart(notes);
    nf_chart_set_text(&chart, NF_AUDIO, "a.ogg");
    nf_text text = nf_json_chart_write(&(nf_song){&chart, 1, 1});
    const nf_play_options options = nf_play_options_default();
    nf_inputs script = nf_autoplay(&chart, &options);
    nf_song song = {0};
    const int64_t began_us = thread_cpu_us();
    assert_int_equal(nf_json_chart_read(&(nf_import){.name = "c.json", .bytes = &text}, &song),
                     NF_READ_OK);
    nf_note_field *field = nf_note_field_create(&song.items[0], true);
    const int64_t loaded_us = thread_cpu_us();
    nf_play play = nf_play_replay(&song.items[0], &options, &script);
    printf("%7d notes: %.2f µs each to load, %.2f to judge\n", notes,
           (double)(loaded_us - began_us) / notes, (double)(thread_cpu_us() - loaded_us) / notes);
    nf_play_free(&play);
    nf_note_field_destroy(field);
    nf_song_free(&song);
    nf_chart_free(&chart);
    free(script.items);
    free(text.items);
}

void time_loading(void)
{
    for (int notes = 1000; notes <= NF_MAX_NOTES; notes *= 10) {
        time_chart(notes);
    }
}

// Loading the library in $NOTEFALL_HOME, and each keystroke of a search in it.
void time_library(void)
{
    static const char typed[] = "bpm>120 jack<30 song 12 edit";
    nf_problems problems = {0};
    char *home = nf_player_folder();
    const nf_player_db library_db = nf_library_db(home);
    nf_db *index = nf_index_open(home, &problems);
    nf_browse list = {0};
    int64_t began_us = nf_wall_us();
    nf_catalog *catalog = nf_catalog_load(index, &library_db, &problems);
    assert_non_null(catalog);
    nf_browse_run(&list, catalog, &(nf_query){0});
    int64_t load_us = nf_wall_us() - began_us;
    int64_t slowest_us = 0;
    for (size_t length = 1; length < sizeof typed; length++) {
        char *text = nf_string_copy_bytes(typed, length);
        began_us = nf_wall_us();
        nf_browse_run(&list, catalog, &(nf_query){.text = text});
        slowest_us = NF_MAX(slowest_us, nf_wall_us() - began_us);
        free(text);
    }
    printf("library of %zu charts: listed after %.0f ms; slowest keystroke %.1f ms\n",
           catalog->charts.count, (double)load_us / NF_MS, (double)slowest_us / NF_MS);
    nf_browse_free(&list);
    nf_catalog_free(catalog);
    nf_db_close(index);
    free(home);
}
