// Search terms, and finding a course's charts, in a small library.
#include "support/sandbox.h"

#include "store/library/course_charts.h"
#include "store/library/index.h"
#include "store/library/search.h"

static void write_song(const char *folder, const char *tags, int easy_level)
{
    write_json(keep(nf_string_printf("lib/%s/song.sm", folder)),
               keep(nf_string_printf("%s#NOTES:dance-double::Hard:9::10000000\n00000001;"
                                     "#NOTES:dance-single::Easy:%d::1000\n0100;"
                                     "#NOTES:dance-single::Hard:9::2000\n3100\n0010\n0001;",
                                     tags, easy_level)));
}

static nf_catalog *open_library(void)
{
    write_song("Old/slow", "#TITLE:Adagio;#ARTIST:The Two;#GENRE:Waltz;#BPMS:0=90;", 2);
    write_song("Old/fast", "#TITLE:Presto;#ARTIST:Two;#BPMS:0=200;", 5);
    write_song("New/fast", "#TITLE:Vivace;#ARTIST:Three;#BPMS:0=180;", 7);
    assert_int_equal(notefall("library", "add", "lib").status, 0);
    const nf_player_db library_db = nf_library_db("home");
    nf_db *index = nf_index_open("home", NULL);
    nf_catalog *catalog = nf_catalog_load(index, &library_db, NULL);
    nf_db_close(index);
    assert_non_null(catalog);
    return catalog;
}

// Of the three songs above.
static int count_matches(const nf_catalog *catalog, const char *text, double rate)
{
    bool *matches = nf_alloc(catalog->charts.count, sizeof *matches);
    for (size_t i = 0; i < catalog->charts.count; i++) {
        matches[i] = strstr(catalog->charts.items[i].path, "song.sm");
    }
    nf_search(catalog, text, &(nf_search_context){.rate = rate}, matches);
    int count = 0;
    for (size_t i = 0; i < catalog->charts.count; i++) {
        count += matches[i];
    }
    free(matches);
    return count;
}

TEST(terms_narrow_a_search)
{
    static const struct {
        const char *text;
        int count;
    } cases[] = {{"", 9},
                 {"bpm>180", 3},
                 {"bpm>=180", 6},
                 {"BPM > 179,5", 6},
                 {"ｂｐｍ＞１８０", 3},
                 {"bpm=90 keys=4k", 2},
                 {"bpm>", 9},
                 {"bpm>fast", 0},
                 {"level<6 two", 2},
                 {"ln>0", 3},
                 {"artist=two", 6},
                 {"artist=\"the two\"", 3},
                 {"title=two", 0},
                 {"pack!=old", 3},
                 {"waltz", 3},
                 {"plays=0", 9},
                 {"lamp>=clear", 0},
                 {"collection=none", 0},
                 {"length<0:01", 5}};
    nf_catalog *catalog = open_library();
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        const int count = count_matches(catalog, cases[i].text, 1);
        if (count != cases[i].count) {
            fail_msg("\"%s\" found %d", cases[i].text, count);
        }
    }
    assert_int_equal(count_matches(catalog, "bpm>180", 1.1), 6);
    nf_catalog_free(catalog);
}

static const char *charts_of(const nf_catalog *catalog, const char *course, uint64_t seed)
{
    nf_text bytes = json_text(course);
    nf_crs crs;
    assert_true(nf_crs_read("c.crs", &bytes, &crs, NULL));
    nf_chart_list charts = nf_course_charts(&crs, catalog, seed);
    nf_text out = {0};
    NF_EACH (const int, index, charts) {
        if (*index < 0) {
            nf_text_add(&out, "none;");
        } else {
            const nf_catalog_chart *chart = &catalog->charts.items[*index];
            nf_text_printf(&out, "%s %dK %s;", chart->title, chart->keys, chart->difficulty);
        }
    }
    free(charts.items);
    nf_crs_free(&crs);
    free(bytes.items);
    return keep(out.items);
}

TEST(a_course_finds_songs_by_folder_or_title)
{
    nf_catalog *catalog = open_library();
    assert_string_equal(
        charts_of(catalog, "#SONG:old\\FAST:Heavy;#SONG:New/fast:light;#SONG:Gone/adagio:1..3;", 0),
        "Presto 4K Hard;Vivace 4K Easy;Adagio 4K Easy;");
    assert_string_equal(charts_of(catalog, "#SONG:slow:Challenge;#SONG:ast:Easy;#SONG:BEST99;", 0),
                        "none;none;none;");
    NF_EACH (nf_catalog_chart, chart, catalog->charts) {
        chart->record.plays = 5 * !strcmp(chart->title, "Presto") + !strcmp(chart->title, "Adagio");
    }
    assert_string_equal(charts_of(catalog, "#SONG:BEST2:Easy;#SONG:BEST1:Easy;", 0),
                        "Adagio 4K Easy;Presto 4K Easy;");
    assert_null(strstr(charts_of(catalog, "#SONG:*:Hard;#SONG:*:Hard;#SONG:*:Hard;", 1), "8K"));
    int adagio_first = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        const char *random = charts_of(catalog, "#SONG:Old/*:Easy;#SONG:Old/*:Easy;", seed);
        assert_contains(random, "Adagio");
        assert_contains(random, "Presto");
        adagio_first += *random == 'A';
    }
    assert_in_range(adagio_first, 3, 17);
    nf_catalog_free(catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(terms_narrow_a_search),
        sandboxed(a_course_finds_songs_by_folder_or_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
