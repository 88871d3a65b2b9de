// Input past each stated limit is refused by name, before it can take much memory.
#include "support/sandbox.h"

#include "os/file.h"

#include <unistd.h>
#include <zip.h>

// AddressSanitizer reserves terabytes of address space, so under it there can be no cap. Nor would
// glibc's 64 MiB of address space for each thread say anything of the memory that is used.
static result notefall_in_mib(int mib, const char *arguments)
{
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    setenv("MALLOC_ARENA_MAX", "1", 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    return run("sh", "-c",
               keep(nf_string_printf("ulimit -v %d; exec \"$0\" %s", mib << 10, arguments)),
               NF_PROGRAM);
}

static void assert_refused(const char *arguments, const char *message)
{
    const result r = notefall_in_mib(512, arguments);
    assert_contains(r.err, message);
    assert_int_equal(r.status, 1);
}

typedef struct oversized_file {
    const char *path, *before, *piece;
    int pieces;
    const char *after, *message;
} oversized_file;

static void write_oversized(const oversized_file *e)
{
    nf_text text = {0};
    nf_text_add(&text, e->before);
    for (int i = 0; i < e->pieces; i++) {
        nf_text_add(&text, e->piece);
    }
    nf_text_add(&text, e->after);
    write_json(e->path, text.items);
    free(text.items);
}

TEST(a_chart_past_each_limit_is_refused_in_half_a_gibibyte)
{
    static const oversized_file cases[] = {
        {"notes.json", "{'audio': 'a', 'notes': [{'time': 0, 'step': 0.01, 'rows': [", "'xxxx',",
         250001, "]}]}", "limit of 1,000,000"},
        {"charts.json", "{'audio': 'a', 'notes': [], 'charts': [", "{},", 10001, "]}",
         "limit of 10,000"},
        {"deep.json", "", "[", 1000000, "", "limit of 64"},
        {"late.json", "{'audio': 'a', 'notes': [{'time': 86401, 'lane': 0}]}", "", 0, "",
         "limit of 24 hours"},
        {"notes.sm", "#BPMS:0=600;#NOTES:dance-single::Hard:1::\n", "1111\n1111\n1111\n1111\n,\n",
         62501, "0000;", "limit of 1,000,000"},
        {"notes.osu",
         "osu file format v14\n[General]\nMode:3\n[Difficulty]\nCircleSize:4\n"
         "[HitObjects]\n",
         "64,0,1,1,0\n", 1000001, "", "limit of 1,000,000"},
        {"lanes.json", "{'audio': 'a', 'keys': 19, 'notes': []}", "", 0, "", "1 to 18"},
        {"lanes.osu",
         "osu file format v14\n[General]\nMode:3\n[Difficulty]\nCircleSize:19\n[HitObjects]\n",
         "64,0,1,1,0\n", 1, "", "1 to 18"},
        {"groups.json", "{'audio': 'a', 'notes': [], 'groups': [", "{},", 65536, "]}",
         "limit of 65535"},
        {"charts.sm", "#BPMS:0=60;", "#NOTES:dance-single::Hard:1::1000;", 1001, "",
         "limit of 1,000"},
        {"tempo.sm", "#BPMS:", "0=60,", 1000001, ";#NOTES:dance-single::Hard:1::1000;",
         "limit of 1,000,000"},
        {"objects.bms", "#BPM 60\n#00111:01\n", "#00101:01010101010101010101\n", 300001, "",
         "limit of 3,000,000"},
        {"deep.qua", "Tags: ", "[", 1000000, "", "limit"}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        write_oversized(&cases[i]);
        assert_refused(keep(nf_string_printf("inspect %s", cases[i].path)), cases[i].message);
    }
}

TEST(running_out_of_memory_is_reported)
{
    write_oversized(
        &(oversized_file){"c.json", "{'audio': 'a', 'notes': [", "0,", 8000000, "]}", NULL});
    const result r = notefall_in_mib(256, "inspect c.json");
    assert_contains(r.err, "not enough memory");
    assert_int_equal(r.status, 1);
}

TEST(lists_that_charts_share_count_for_each)
{
    nf_text start = {0};
    nf_text_add(&start, "{'audio': 'a', 'notes': [], 'scroll': [");
    for (int second = 0; second < 2000; second++) {
        nf_text_printf(&start, "{'time': %d, 'speed': 1},", second);
    }
    nf_text_add(&start, "], 'charts': [");
    write_oversized(&(oversized_file){"c.json", keep(start.items), "{},", 9000, "]}", NULL});
    assert_refused("inspect c.json", "limit of 16,000,000");
}

#define ONE_NOTE "'notes': [{'time': 0.1, 'lane': 0}]"

TEST(a_huge_file_of_any_kind_is_not_read)
{
    write_json("c.json", "{'audio': 'a', " ONE_NOTE "}");
    write_json("huge.json", "");
    assert_int_equal(truncate("huge.json", (off_t)4 << 30), 0);
    assert_refused("inspect huge.json", "limit of 64 MiB");
    assert_refused("judge c.json --inputs huge.json", "limit of 512 MiB");
    assert_refused("play c.json --ruleset huge.json", "limit of 1 MiB");
    assert_refused("steady huge.json --cell 8x8", "limit of 64 MiB");
}

// Each entry is one byte, but the directory says `claimed_size`.
static void write_archive(const char *folder, int entries, uint32_t claimed_size)
{
    enum { SIZE_FIELD = 24 };
    zip_t *zip = zip_open("a.zip", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (int i = 0; i < entries; i++) {
        const char *name = keep(nf_string_printf("%s%d", folder, i));
        assert_int_equal(zip_file_add(zip, name, zip_source_buffer(zip, "x", 1, 0), 0), i);
        zip_set_file_compression(zip, (uint64_t)i, ZIP_CM_STORE, 0);
    }
    assert_int_equal(zip_close(zip), 0);
    const size_t size = (size_t)nf_file_stat("a.zip").size;
    char *bytes = (char *)contents("a.zip");
    for (size_t at = 0; at + SIZE_FIELD + 4 <= size; at++) {
        for (size_t i = 0; i < 4 && bytes[at] == 'P' && memcmp(bytes + at, "PK\1\2", 4) == 0; i++) {
            bytes[at + SIZE_FIELD + i] = (char)(claimed_size >> 8 * i);
        }
    }
    write_bytes("a.zip", bytes, size);
}

TEST(an_archive_past_each_limit_is_refused)
{
    write_archive("", 3, 3U << 30);
    assert_refused("library add a.zip", "limit of 8 GiB");
    write_archive("", 100001, 1);
    assert_refused("library add a.zip", "limit of 100000 entries");
    nf_text deep = {0};
    for (int i = 0; i < 65; i++) {
        nf_text_add(&deep, "d/");
    }
    write_archive(keep(deep.items), 1, 1);
    assert_refused("library add a.zip", "limit of 64 folders");
}

// Writes 32-bit words, low byte first, after `start`. Zeros follow, which take no room on disk.
static void write_sparse(const char *path, const char *start, const uint32_t *words, size_t count,
                         off_t zeros)
{
    nf_text head = {0};
    nf_text_add(&head, start);
    for (size_t i = 0; i < 4 * count; i++) {
        nf_text_add_bytes(&head, &(char){(char)(words[i / 4] >> 8 * (i % 4))}, 1);
    }
    write_bytes(path, keep(head.items), head.count);
    assert_int_equal(truncate(path, (off_t)head.count + zeros), 0);
}

// A black BMP of one bit a pixel. `width` is a multiple of 32.
static void write_picture(const char *path, uint32_t width, uint32_t height)
{
    const uint32_t size = width / 8 * height;
    const uint32_t words[] = {62 + size, 0, 62, 40, width, height, 1 | 1 << 16, 0,
                              size,      0, 0,  2,  0,     0,      0xFFFFFF};
    write_sparse(path, "BM", words, NF_COUNT(words), size);
}

TEST(a_picture_past_the_limit_is_not_decoded)
{
    write_picture("skin/big.bmp", 16000, 16000);
    write_json("skin/skin.json", "{'tap': 'big.bmp'}");
    write_json("c.json", "{'audio': 'a', 'background': 'skin/big.bmp', " ONE_NOTE "}");
    assert_refused("steady skin/big.bmp --cell 8x8", "up to 64 megapixels");
    assert_refused("check skin/skin.json", "up to 64 megapixels");
    const result r = notefall_in_mib(512, "render c.json --at 0 --out out.png");
    assert_contains(r.err, "up to 64 megapixels");
    assert_int_equal(r.status, 0); // A chart can do without its background.
}

// Each picture is a file of its own, and each sprite has as many as it may.
static void write_skin(int pictures, uint32_t side)
{
    nf_text json = {0};
    nf_text_add(&json, "{'tap': [{'image': [");
    write_picture("skin/first", side, side);
    for (int i = 0; i < pictures; i++) {
        nf_text_printf(&json, "%s'%u-%d.bmp',", i > 0 && i % 256 == 0 ? "]}, {'image': [" : "",
                       side, i);
        assert_int_equal(link("skin/first", keep(nf_string_printf("skin/%u-%d.bmp", side, i))), 0);
    }
    nf_text_add(&json, "]}]}");
    write_json("skin/skin.json", keep(json.items));
}

TEST(a_skin_past_each_limit_is_refused)
{
    write_skin(4097, 32);
    assert_refused("check skin/skin.json", "4,096 pictures");
    write_json("skin/skin.json", "{'tap': {'image': '32-0.bmp', 'cell': [1, 1], 'frames': 257}}");
    assert_refused("check skin/skin.json", "256");
    write_skin(100, 2048); // 1,600 MiB, of which the limit allows 512.
    assert_contains(notefall_in_mib(1024, "check skin/skin.json").err, "128 megapixels");
    write_skin(3, 8000); // Two take 490 MiB. The third would not fit, and is not decoded.
    assert_contains(notefall_in_mib(768, "check skin/skin.json").err, "128 megapixels");
}

// A WAV of one channel and eight bits.
static void write_long_sound(const char *path, uint32_t rate, uint32_t minutes)
{
    enum { WAVE = 0x45564157, FMT = 0x20746D66, DATA = 0x61746164 };
    const uint32_t size = rate * 60 * minutes;
    const uint32_t words[] = {36 + size, WAVE, FMT,         16,   1 | 1 << 16,
                              rate,      rate, 1 | 8 << 16, DATA, size};
    write_sparse(path, "RIFF", words, NF_COUNT(words), size);
}

TEST(only_the_start_of_a_long_sound_is_analysed)
{
    write_long_sound("long.wav", 24000, 600);
    assert_contains(notefall_in_mib(512, "analyze long.wav").err, "only the first 20 minutes");
}

// Ten hours would take 6.4 GiB.
TEST(keysounds_stop_at_their_limit_and_the_chart_still_plays)
{
    write_long_sound("long.wav", 48000, 600);
    write_json("c.json", "{'sounds': [{'file': 'long.wav', 'length': 0.1}], 'cues': [{'time': 0, "
                         "'sound': 0}], " ONE_NOTE "}");
    const result r = notefall_in_mib(2048 + 512, "play c.json --autoplay --report r.json");
    assert_contains(r.err, "limit of 2048 MiB");
    assert_contains(contents("r.json"), "\"accuracy\": 100.0,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_chart_past_each_limit_is_refused_in_half_a_gibibyte),
        sandboxed(running_out_of_memory_is_reported),
        sandboxed(lists_that_charts_share_count_for_each),
        sandboxed(a_huge_file_of_any_kind_is_not_read),
        sandboxed(an_archive_past_each_limit_is_refused),
        sandboxed(a_picture_past_the_limit_is_not_decoded),
        sandboxed(a_skin_past_each_limit_is_refused),
        sandboxed(only_the_start_of_a_long_sound_is_analysed),
        sandboxed(keysounds_stop_at_their_limit_and_the_chart_still_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
