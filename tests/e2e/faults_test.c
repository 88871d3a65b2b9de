// Faults outside the game: kills, full disks, locked folders, damage and other copies.
#include "support/player_data.h"
#include "support/sound.h"

#include "os/file.h"
#include "store/editor/document.h"
#include "store/settings/settings_file.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHART "{'title': 'Old', 'audio': 'a.wav', 'notes': [{'time': 0.3, 'lane': 0}]}"

static void write_song(void)
{
    write_json("c.json", CHART);
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 1, 0.3, 0.4});
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    use_fast_audio();
}

// ---- One of each thing that the game saves for the player

static void save_setting(nf_settings_file *file, nf_settings *settings, nf_setting which,
                         double value, nf_problems *problems)
{
    nf_settings_set(settings, which, value);
    nf_settings_file_save(file, settings);
    nf_settings_file_close(file, problems);
}

static void save_speed(int number, nf_problems *problems)
{
    nf_settings settings;
    save_setting(nf_settings_file_open("home", &settings, problems), &settings, NF_SET_SPEED,
                 number, problems);
}

static void save_score(int number, nf_problems *problems)
{
    store_numbered_play(number, problems);
}

static void save_offset(int number, nf_problems *problems)
{
    store_offset("song", number, problems);
}

static void save_chart(int number, nf_problems *problems)
{
    char *kept = NULL;
    nf_document *document = nf_document_open("home", "c.json", problems);
    nf_document_edit(document, &(nf_edit){NF_EDIT_OFFSET, .value = number}, problems);
    nf_document_save(document, &kept, problems);
    nf_document_close(document, false);
    free(kept);
}

typedef void saver(int number, nf_problems *problems);
static saver *const savers[] = {save_speed, save_score, save_offset, save_chart};

static void save_everything(int number)
{
    nf_problems problems = {0};
    for (size_t i = 0; i < NF_COUNT(savers); i++) {
        savers[i](number, &problems);
    }
    assert_int_equal(problems.list.count, 0);
}

static void assert_first_saves_intact(void)
{
    nf_problems problems = {0};
    nf_settings settings;
    nf_settings_load("home", &settings, &problems);
    assert_near(settings.values[NF_SET_SPEED], 2, 0);
    assert_near(stored_offset("song", &problems), 2, 0);
    assert_int_equal(stored_plays(NULL).count, 1);
    assert_contains(contents("c.json"), "\"offset\": 2");
    assert_int_equal(problems.list.count, 0);
}

// ---- Faults

typedef void fault(void);

// The system ends a process that writes past its limit, so the kill is always in mid-write.
static void kill_in_mid_write(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){40, 40});
}

static void fill_the_disk(void)
{
    kill_in_mid_write();
    signal(SIGXFSZ, SIG_IGN);
}

// Permissions mean nothing to root.
static void drop_root(void)
{
    enum { NOBODY = 65534 };
    if (geteuid() == 0 && setuid(NOBODY) != 0) {
        _exit(1);
    }
}

// Saves in a process of its own. Its problems are in `err`.
static result save_under(fault *inject, saver *save)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0) {
        nf_problems problems = {0};
        inject();
        save(3, &problems);
        const nf_text messages = take_problems(&problems);
        _exit(write(ends[1], messages.items, messages.count) < 0);
    }
    close(ends[1]);
    int status = 0;
    waitpid(child, &status, 0);
    char messages[4096] = "";
    assert_true(read(ends[0], messages, sizeof messages - 1) >= 0);
    close(ends[0]);
    return (result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), "",
                    keep(nf_string_copy(messages))};
}

static void assert_every_save_reports_failure(fault *inject)
{
    static const char *const messages[NF_COUNT(savers)] = {
        "the settings were not saved", "this score was not saved", "library.db",
        "c.json: error: not saved: cannot write it"};
    for (size_t i = 0; i < NF_COUNT(savers); i++) {
        const result r = save_under(inject, savers[i]);
        assert_int_equal(r.status, 0);
        assert_contains(r.err, messages[i]);
    }
}

TEST(a_kill_in_mid_save_leaves_the_last_one_whole)
{
    write_song();
    save_everything(2);
    for (size_t i = 0; i < NF_COUNT(savers); i++) {
        assert_int_equal(save_under(kill_in_mid_write, savers[i]).status, 128 + SIGXFSZ);
        assert_first_saves_intact();
    }
    save_everything(4); // No lock or leftover is in the way.
}

TEST(a_full_disk_is_reported_and_leaves_the_last_save_whole)
{
    write_song();
    save_everything(2);
    assert_every_save_reports_failure(fill_the_disk);
    assert_first_saves_intact();
    assert_string_equal(run("find", ".", "-name", "*.tmp", "-o", "-name", "*.damaged").out, "");
}

TEST(a_read_only_home_is_reported_and_left_as_it_was)
{
    write_song();
    save_everything(2);
    assert_int_equal(run("chmod", "-R", "a=rX", "home").status, 0);
    assert_int_equal(run("chmod", "a+rX", ".", "c.json").status, 0);
    const result speed = save_under(drop_root, save_speed);
    const result score = save_under(drop_root, save_score);
    const result offset = save_under(drop_root, save_offset);
    assert_int_equal(run("chmod", "-R", "u+w", "home").status, 0);
    assert_contains(speed.err, "the settings were not saved: cannot write it: Permission denied");
    assert_contains(score.err, "this score was not saved");
    assert_contains(offset.err, "library.db");
    assert_first_saves_intact();
}

// The limit is one block, so each of these files must come to more.
TEST(a_command_that_is_cut_short_leaves_the_file_it_was_to_replace)
{
    static const char *const commands[][2] = {
        {"out.json", "convert long.json out.json --force"},
        {"out.ssc", "convert long.json out.ssc --force"},
        {"out.osz", "convert long.json out.osz --force"},
        {"out.png", "render c.json --at 0 --size 320x240 --out out.png"},
        {"replay.json", "play long.json --autoplay --report replay.json"}};
    write_song();
    nf_text rows = {0};
    for (int i = 0; i < 150; i++) {
        nf_text_add(&rows, i % 2 ? "'xx..'," : "'..xx',");
    }
    write_json("long.json", keep(nf_string_printf("{'audio': 'a.wav', 'bpm': 6000, 'notes': "
                                                  "[{'beat': 0, 'step': 0.25, 'rows': [%s]}]}",
                                                  keep(rows.items))));
    for (size_t i = 0; i < 2 * NF_COUNT(commands); i++) {
        const bool is_killed = i % 2;
        const char *const *command = commands[i / 2];
        write_json(command[0], "old");
        // Messages go through a pipe, which the limit does not touch.
        const result r = run("sh", "-c",
                             keep(nf_string_printf(
                                 "{ (%s ulimit -c 0; ulimit -f 1; exec \"$0\" %s); echo status $?; "
                                 "} 2>&1 | cat >&2",
                                 is_killed ? "" : "trap '' XFSZ;", command[1])),
                             NF_PROGRAM);
        assert_contains(r.err, is_killed ? "status 153" : "File too large");
        assert_true(is_killed || strstr(r.err, "status 1\n"));
        assert_string_equal(contents(command[0]), "old");
    }
}

TEST(two_copies_keep_each_others_settings)
{
    nf_settings first;
    nf_settings second;
    nf_settings_file *first_file = nf_settings_file_open("home", &first, NULL);
    nf_settings_file *second_file = nf_settings_file_open("home", &second, NULL);
    save_setting(first_file, &first, NF_SET_SPEED, 2, NULL);
    save_setting(second_file, &second, NF_SET_AUDIO_OFFSET, 30, NULL);
    nf_settings_load("home", &first, NULL);
    assert_near(first.values[NF_SET_SPEED], 2, 0);
    assert_near(first.values[NF_SET_AUDIO_OFFSET], 30, 0);
}

TEST(settings_mistyped_while_the_game_runs_are_not_saved_over)
{
    nf_settings settings;
    nf_settings_file *file = nf_settings_file_open("home", &settings, NULL);
    nf_problems problems = {0};
    write_json("home/settings.json", "{half a thought");
    save_setting(file, &settings, NF_SET_SPEED, 2, &problems);
    assert_contains(keep(take_problems(&problems).items), "kept as settings.json.damaged");
    assert_string_equal(contents("home/settings.json.damaged"), "{half a thought");
    assert_contains(contents("home/settings.json"), "\"scroll_speed\": 2");
}

TEST(copies_that_start_together_keep_every_score)
{
    enum { COPIES = 4, EACH = 10 };
    pid_t copies[COPIES];
    for (int i = 0; i < COPIES; i++) {
        copies[i] = fork();
        if (copies[i] == 0) {
            nf_problems problems = {0};
            for (int number = 0; number < EACH; number++) {
                save_score(number, &problems);
            }
            nf_problems_print(&problems);
            _exit(problems.list.count > 0);
        }
    }
    for (int i = 0; i < COPIES; i++) {
        assert_int_equal(finish_process((process){copies[i], "none", "none"}).status, 0);
    }
    assert_int_equal(stored_plays(NULL).count, COPIES * EACH);
}

TEST(music_that_is_cut_short_or_missing_is_named)
{
    write_song();
    write_json("c.json", "{'audio': 'a.wav', 'notes': [{'time': 0.9, 'lane': 0}]}");
    assert_int_equal(truncate("a.wav", 2000), 0);
    assert_contains(notefall("check", "c.json").err, "music");
    assert_int_equal(notefall("play", "c.json", "--autoplay", "--report", "r.json").status, 0);
    assert_contains(contents("r.json"), "\"accuracy\": 100.0,");
    write_json("c.json",
               "{'audio': 'a.wav', 'notes': [{'time': 0.9, 'lane': 0}, {'time': 3, 'lane': 0}]}");
    unsetenv("SDL_DISKAUDIODELAY"); // In real time, so that a frame comes after the music's end.
    assert_contains(notefall("play", "c.json", "--autoplay", "--report", "r.json").err,
                    "the music ends before the notes do");
    assert_int_equal(truncate("a.wav", 10), 0);
    assert_contains(notefall("play", "c.json").err, "a.wav: error: this is damaged");
    assert_int_equal(remove("a.wav"), 0);
    assert_contains(notefall("play", "c.json").err, "\"a.wav\" was not found");
}

TEST(each_sound_device_keeps_its_own_offset)
{
    write_song();
    write_json("home/settings.json", "{'audio_offset_ms': 180}");
    nf_preferences *preferences = nf_preferences_open("home", NULL);
    nf_preferences_set_value(preferences, "device", "Headphones");
    nf_preferences_close(preferences, NULL);
    assert_int_equal(notefall("play", "c.json", "--autoplay", "--report", "r.json").status, 0);
    nf_settings settings;
    nf_settings_load("home", &settings, NULL);
    assert_near(settings.values[NF_SET_AUDIO_OFFSET], 0, 0);
    assert_near(stored_offset("device:Headphones", NULL), 180, 0);
}

TEST(the_five_latest_versions_of_a_chart_are_backed_up)
{
    write_song();
    for (int offset = 1; offset <= 7; offset++) {
        save_chart(offset, NULL);
    }
    assert_string_equal(run("sh", "-c", "grep -h offset home/editor/*/* | tr -cd 0-9").out,
                        "65432");
}

static const char *temporaries(void)
{
    return run("sh", "-c", "find home -name '.notefall-*' | sort").out;
}

TEST(a_later_save_deletes_only_abandoned_temporary_files)
{
    save_speed(1, NULL);
    save_speed(2, NULL); // It makes the day's backup.
    assert_int_equal(save_under(kill_in_mid_write, save_speed).status, 128 + SIGXFSZ);
    const char *left = temporaries();
    assert_contains(left, ".tmp");
    save_speed(4, NULL);
    assert_string_equal(temporaries(), left); // It is too new to count as abandoned.

    write_json("home/.notefall-1-1.tmp", "A stopped game is still writing this.");
    write_json("home/.notefall-notes.tmp", "The player wrote this.");
    assert_int_equal(run("sh", "-c", "touch -d '2 hours ago' home/.notefall-*").status, 0);
    const int writer = open("home/.notefall-1-1.tmp", O_WRONLY);
    assert_int_equal(flock(writer, LOCK_EX), 0);
    save_speed(5, NULL);
    assert_string_equal(temporaries(), "home/.notefall-1-1.tmp\nhome/.notefall-notes.tmp\n");
    close(writer);
    save_speed(6, NULL);
    assert_string_equal(temporaries(), "home/.notefall-notes.tmp\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_kill_in_mid_save_leaves_the_last_one_whole),
        sandboxed(a_full_disk_is_reported_and_leaves_the_last_save_whole),
        sandboxed(a_read_only_home_is_reported_and_left_as_it_was),
        sandboxed(a_command_that_is_cut_short_leaves_the_file_it_was_to_replace),
        sandboxed(two_copies_keep_each_others_settings),
        sandboxed(settings_mistyped_while_the_game_runs_are_not_saved_over),
        sandboxed(copies_that_start_together_keep_every_score),
        sandboxed(music_that_is_cut_short_or_missing_is_named),
        sandboxed(each_sound_device_keeps_its_own_offset),
        sandboxed(the_five_latest_versions_of_a_chart_are_backed_up),
        sandboxed(a_later_save_deletes_only_abandoned_temporary_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
