// Runs each command at two sizes, ten times apart, and compares the CPU time that it takes.
#include "bench/bench.h"
#include "support/game.h"
#include "support/player_data.h"

#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"
#include "screens/select/select_screen.h"

#include <SDL_image.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <zip.h>

enum { FILES = 300, SCORES = 2000, GROWTH = 10, RUNS = 3 };

#define REPEAT_FOR_US (30 * NF_SECOND)

#define format(...) keep(nf_string_printf(__VA_ARGS__))

// ---- Inputs

static void add_to_zip(zip_t *zip, const char *name, const char *text)
{
    const int64_t index = zip_file_add(zip, name, zip_source_buffer(zip, text, strlen(text), 0), 0);
    assert_true(index >= 0);
    zip_set_file_compression(zip, (uint64_t)index, ZIP_CM_STORE, 0);
}

// With `keysounds`, each note plays a file of its own.
static const char *osu_map(int number, int notes, bool keysounds)
{
    nf_text text = {0};
    nf_text_printf(&text,
                   "osu file format v14\n[General]\nAudioFilename: %d.ogg\nMode: 3\n"
                   "[Metadata]\nTitle: Song %d\nVersion: Normal\n[Difficulty]\nCircleSize: 4\n"
                   "[TimingPoints]\n0,500\n[HitObjects]\n",
                   number, number);
    for (int i = 0; i < notes; i++) {
        nf_text_printf(&text, "%d,0,%d,1,0,0:0:0:100:", 64 + 128 * (i % 4), 125 * i);
        nf_text_printf(&text, keysounds ? "key%d.wav\n" : "\n", i);
    }
    return keep(text.items);
}

static void write_keysounded_song(int size)
{
    zip_t *zip = zip_open("in/song.osz", ZIP_CREATE, NULL);
    add_to_zip(zip, "map.osu", osu_map(0, size, true));
    add_to_zip(zip, "0.ogg", "music");
    for (int i = 0; i < size; i++) {
        add_to_zip(zip, format("key%d.wav", i), format("%01000d", i));
    }
    assert_int_equal(zip_close(zip), 0);
}

static void write_archives(int size)
{
    for (int i = 0; i < size; i++) {
        zip_t *zip = zip_open(format("in/%d.osz", i), ZIP_CREATE, NULL);
        add_to_zip(zip, "map.osu", osu_map(i, 20, false));
        assert_int_equal(zip_close(zip), 0);
    }
}

// The note list has 300 notes that are too close, and 30 that are in no lane.
static void write_charts_sharing_notes(int size)
{
    nf_text text = {0};
    nf_text_add(&text, "{'audio': 'gone.ogg', 'notes': [\n");
    for (int i = 0; i < 330; i++) {
        nf_text_printf(&text, "{'time': %d.0%d, 'lane': %d},\n", i / 2, i % 2, i < 300 ? 0 : 9);
    }
    nf_text_add(&text, "], 'charts': [\n");
    for (int i = 0; i < size; i++) {
        nf_text_printf(&text, "{'difficulty': 'Level %d'},\n", i);
    }
    nf_text_add(&text, "]}");
    write_json("in/song.json", keep(text.items));
}

static void write_maps_without_music(int size)
{
    for (int i = 0; i < size; i++) {
        const char *map = osu_map(i, 20, true);
        write_bytes(format("in/%d.osu", i), map, strlen(map));
    }
}

// A spare of version 1, which every release can restore from, and no main file.
static void write_spare_scores(int size)
{
    nf_tree_delete("home");
    assert_true(store_numbered_play(1, NULL));
    downgrade_home();
    execute_sql(
        "home/scores-copy.db",
        format("WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
               " INSERT INTO plays SELECT i, i, title, difficulty, ruleset, letter,"
               " chart_hash, rate, accuracy, modifiers, max_combo, start_us, seed,"
               " notes_hash, rules_hash, inputs FROM n, plays WHERE id = 1",
               size));
    assert_true(nf_folder_create("in/home", NULL));
    copy_tree("home/scores-copy.db", "in/home/scores-copy.db");
    nf_tree_delete("home");
}

// ---- Commands

typedef struct growth_case {
    const char *name;
    void (*write_input)(int size); // Into the folder "in". Each run starts with its "home".
    const char *arguments;         // For the shell. Output goes in the folder "out".
    int status;
    int size; // The smaller.
} growth_case;

static double children_cpu_seconds(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

// Each run has new folders, and nothing is deleted until the end: ext4 is slow to make files just
// after many were deleted.
static double least_cpu_seconds(const growth_case *c, int size, const char *program)
{
    double least = INFINITY;
    assert_true(nf_folder_create("in", NULL));
    c->write_input(size);
    const int64_t began_us = nf_wall_us();
    for (int turn = 0; turn < RUNS && nf_wall_us() - began_us < REPEAT_FOR_US; turn++) {
        assert_true(nf_folder_create("out", NULL));
        if (exists("in/home")) {
            copy_tree("in/home", "out/home");
        }
        const double before = children_cpu_seconds();
        const process p = start(
            "sh", "-c", format("NOTEFALL_HOME=out/home exec \"$0\" %s", c->arguments), program);
        waitid(P_PID, (id_t)p.id, &(siginfo_t){0}, WEXITED | WNOWAIT); // It may take minutes.
        const result r = finish_process(p);
        least = fmin(least, children_cpu_seconds() - before);
        assert_int_equal(r.status, c->status);
        assert_true(nf_file_rename("out", keep(nf_unused_name("out", "done")), NULL));
    }
    assert_true(nf_file_rename("in", keep(nf_unused_name("in", "done")), NULL));
    return least;
}

void time_growth_of(const char *program)
{
    static const growth_case cases[] = {
        {"convert keysounds to .json", write_keysounded_song, "convert in/song.osz out/a.json", 0,
         FILES},
        {"convert keysounds to .ssc", write_keysounded_song, "convert in/song.osz out/a.ssc", 0,
         FILES},
        {"convert keysounds to .osz", write_keysounded_song, "convert in/song.osz out/a.osz", 0,
         FILES},
        {"add archives", write_archives, "library add in/*.osz", 0, FILES},
        {"check charts in one file", write_charts_sharing_notes, "check in/song.json", 1, FILES},
        {"check charts in one folder", write_maps_without_music, "check in", 0, FILES},
        {"restore scores", write_spare_scores, "scores", 0, SCORES},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        const int size = cases[i].size;
        const double small = least_cpu_seconds(&cases[i], size, program);
        const double large = least_cpu_seconds(&cases[i], GROWTH * size, program);
        printf("%s: %.3f s of CPU for %d, %.3f s for %d, %.1f times\n", cases[i].name, small, size,
               large, GROWTH * size, large / small);
    }
}

// ---- A large skin

// Eight pictures of 4 megapixels to decode, and 200 MB of other files to unpack.
static void write_large_skin(const char *path)
{
    static const char *const pictures[] = {"note1",  "note2",  "note1H", "note2H",
                                           "note1L", "note2L", "key1",   "key2"};
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, 2000, 2000, 32, SDL_PIXELFORMAT_RGB888);
    assert_int_equal(IMG_SavePNG(surface, "picture.png"), 0);
    SDL_FreeSurface(surface);
    zip_t *zip = zip_open(path, ZIP_CREATE, NULL);
    for (size_t i = 0; i < NF_COUNT(pictures); i++) {
        zip_file_add(zip, format("mania-%s.png", pictures[i]),
                     zip_source_file(zip, "picture.png", 0, -1), 0);
    }
    const char *sound = format("%0100000d", 0);
    for (int i = 0; i < 2000; i++) {
        add_to_zip(zip, format("sound%d.wav", i), sound);
    }
    assert_int_equal(zip_close(zip), 0);
}

static void time_skin_install(void)
{
    write_large_skin("large.osk");
    nf_app *app = open_game_in_real_time();
    nf_app_begin(app, nf_select_screen(app, NULL, 0));
    run_until(app, app->library.catalog && nf_app_now(app) > app->switched_us + NF_SECOND);
    drop_file("large.osk");
    int64_t longest_us = 0;
    for (const int64_t began_us = nf_wall_us(); !strstr(app->settings.current.skin, "large");) {
        const int64_t before_us = thread_cpu_us();
        frame_or_give_up(app, began_us, "the skin is installed");
        longest_us = NF_MAX(longest_us, thread_cpu_us() - before_us);
    }
    printf("install a 200 MB .osk: the longest frame takes %.0f ms of CPU\n",
           (double)longest_us / NF_MS);
    nf_app_close(app);
}

void time_growth(void)
{
    time_growth_of(NF_PROGRAM);
    time_skin_install();
}
