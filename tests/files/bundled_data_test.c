#include "support/testing.h"

#include "audio/decoder.h"
#include "chart/summary.h"
#include "files/asset_paths.h"
#include "files/song_file.h"
#include "judge/autoplay.h"
#include "os/file.h"
#include "os/path.h"

typedef struct tally {
    int charts, seven_key;
    double easiest, hardest;
} tally;

static int64_t length_of_music(const char *chart_path, const nf_chart *chart)
{
    nf_problems problems = {0};
    nf_asset_paths *assets = nf_asset_paths_create(chart_path);
    char *path = nf_asset_paths_music(assets, nf_chart_text(chart, NF_AUDIO));
    nf_asset_paths_destroy(assets);
    nf_decoder *decoder = nf_decoder_open(path, NF_MP3_GAPLESS, NULL, &problems);
    assert_non_null(decoder);
    int64_t frames = 0;
    float peak = 0;
    nf_frame chunk[4096];
    for (size_t got; (got = nf_decoder_read(decoder, chunk, NF_COUNT(chunk))) > 0;
         frames += (int64_t)got) {
        for (size_t i = 0; i < got; i++) {
            peak = fmaxf(peak, fmaxf(fabsf(chunk[i].left), fabsf(chunk[i].right)));
        }
    }
    assert_true(peak > 0.3F && peak < 1);
    int64_t length_us = frames * NF_SECOND / nf_decoder_rate(decoder);
    nf_decoder_close(decoder);
    free(path);
    return length_us;
}

static void check_chart(const nf_chart *chart, int64_t music_us, tally *all)
{
    nf_play_options options = nf_play_options_default();
    nf_inputs inputs = nf_autoplay(chart, &options);
    nf_play play = nf_play_replay(chart, &options, &inputs);
    nf_summary summary = nf_summarize(chart);
    assert_near(nf_play_accuracy(&play), 100, 0);
    assert_int_equal(play.score.max_combo, summary.notes + summary.long_notes);
    assert_true(summary.last_us < music_us);
    all->charts++;
    all->seven_key += chart->keys == 7;
    all->easiest = fmin(all->easiest, nf_summary_notes_per_second(&summary));
    all->hardest = fmax(all->hardest, nf_summary_notes_per_second(&summary));
    nf_play_free(&play);
    free(inputs.items);
}

TEST(every_bundled_chart_is_clean_and_autoplays_perfectly)
{
    nf_problems problems = {0};
    nf_strings names = {0};
    tally all = {.easiest = INFINITY};
    assert_true(nf_folder_list(NF_PROJECT "/charts", &names, &problems));
    NF_EACH (char *, name, names) {
        if (strcmp(*name, "courses") == 0) {
            continue;
        }
        char *path = nf_path_join(NF_PROJECT "/charts", *name);
        nf_song song;
        assert_int_equal(nf_song_read(path, (nf_read_options){0}, &song, &problems), NF_READ_OK);
        int64_t music_us = length_of_music(path, &song.items[0]);
        assert_in_range(music_us, 60 * NF_SECOND, 150 * NF_SECOND);
        NF_EACH (const nf_chart, chart, song) {
            check_chart(chart, music_us, &all);
        }
        nf_song_free(&song);
        free(path);
    }
    assert_int_equal(problems.list.count, 0);
    assert_true(all.charts >= 15 && all.seven_key > 0 && all.easiest < 2 && all.hardest > 10);
    nf_strings_free(&names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_chart_is_clean_and_autoplays_perfectly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
