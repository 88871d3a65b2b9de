// Damaged and unusual sound files. Each is compared, sample by sample, with the file it was made
// from.
#include "audio/inspect.h"
#include "support/sandbox.h"
#include "support/testing.h"

#include <ogg/ogg.h>

enum { SECONDS = 16 };

typedef struct sound {
    NF_ARRAY(nf_frame) frames;
    int rate;
    nf_audio_damage damage;
} sound;

// A sweep in bursts of noise: no two moments are alike, and a variable bit rate really varies.
static void encode(const char *path, const char *options)
{
    const char *command = keep(nf_string_printf(
        "ffmpeg -v error -y -f lavfi -i 'aevalsrc=0.3*sin(900*t+150*t*t)+0.2*gt(sin(5*t)\\,0)*"
        "(random(0)-0.5):s=48000:d=%d' %s %s",
        SECONDS, options, path));
    const result r = run("sh", "-c", command);
    assert_string_equal(r.err, "");
    assert_int_equal(r.status, 0);
}

static sound decode_from(const char *path, int64_t frame, size_t limit, const nf_seek_index *index)
{
    nf_problems problems = {0};
    nf_decoder *decoder = nf_decoder_open(path, NF_MP3_GAPLESS, index, &problems);
    if (!decoder) {
        fail_msg("%s", take_problems(&problems).items);
    }
    if (frame > 0) {
        nf_decoder_seek(decoder, frame);
    }
    sound s = {.rate = nf_decoder_rate(decoder)};
    NF_RESERVE(s.frames, limit);
    s.frames.count = nf_decoder_read(decoder, s.frames.items, limit);
    s.damage = nf_decoder_damage(decoder);
    nf_decoder_close(decoder);
    return s;
}

static sound decode(const char *path)
{
    return decode_from(path, 0, (size_t)3 * SECONDS * 48000, NULL);
}

// The error's energy over the signal's. Being one sample out gives 0.0003 at the least.
static double error_of(const sound *got, size_t from, const sound *want, size_t at, size_t count)
{
    if (from + count > got->frames.count || at + count > want->frames.count) {
        return INFINITY;
    }
    double error = 0;
    double energy = 1e-9;
    for (size_t i = 0; i < count; i++) {
        error += pow(got->frames.items[from + i].left - want->frames.items[at + i].left, 2);
        energy += pow(want->frames.items[at + i].left, 2);
    }
    return error / energy;
}

#define SAME 0.0002

// A seek must give what reading from the start does, with an index and without.
static void assert_seeks_agree(const char *path, const sound *whole, const char *name)
{
    nf_seek_index *index = nf_seek_index_build(path, &(nf_progress){0});
    const size_t count = 4000;
    int seeks = 0;
    for (size_t at = 100; at + count < whole->frames.count; at += whole->frames.count / 7 - 900) {
        sound part = decode_from(path, (int64_t)at, count, seeks++ % 2 ? index : NULL);
        const double error = error_of(&part, 0, whole, at, count);
        free(part.frames.items);
        if (error > SAME) {
            fail_msg("%s: a seek to %.2f s is wrong by %g", name, (double)at / whole->rate, error);
        }
    }
    nf_seek_index_destroy(index);
}

// Fails if more than `allowed` seconds differ from `clean`.
static void assert_keeps_time(const char *path, const sound *clean, double allowed,
                              const char *name)
{
    sound got = decode(path);
    const size_t step = (size_t)clean->rate / 20;
    double differing = 0;
    double first = NAN;
    for (size_t at = 0; at + step <= clean->frames.count; at += step) {
        if (error_of(&got, at, clean, at, step) > SAME) {
            differing += 0.05;
            first = isnan(first) ? (double)at / clean->rate : first;
        }
    }
    if (differing > allowed) {
        fail_msg("%s: %.2f s differ, from %.2f s", name, differing, first);
    }
    if (got.damage.count > 0) {
        assert_near(nf_seconds(got.damage.first_us), first, 0.2);
    }
    assert_seeks_agree(path, &got, name);
    free(got.frames.items);
}

static nf_text read_bytes(const char *path)
{
    nf_text bytes = {0};
    assert_true(nf_file_read(path, 64, &bytes, NULL));
    return bytes;
}

// Writes "bad": `clean` with `removed` bytes at `at` replaced by `added` others, which are random
// if `random` is given and otherwise zeros.
static void splice(const nf_text *clean, size_t at, size_t removed, size_t added, nf_random *random)
{
    nf_text out = {0};
    nf_text_add_bytes(&out, clean->items, at);
    for (size_t i = 0; i < added; i++) {
        nf_text_add_bytes(&out, &(char){(char)(random ? nf_random_next(random) : 0)}, 1);
    }
    nf_text_add_bytes(&out, clean->items + at + removed, clean->count - at - removed);
    write_bytes("bad", out.items, out.count);
    free(out.items);
}

// The AAC encoder's noise substitution is off, since the noise would differ after a seek.
#define AAC "-c:a aac -aac_pns 0 "

static const struct {
    const char *path, *options;
    double allowed; // A page or two, or the bytes that were hit.
    bool survives_insertion;
} formats[] = {
    {"a.ogg", "-ar 44100 -c:a libvorbis", 2.3, true},
    {"a.opus", "-c:a libopus", 2.6, true},
    {"a.flac", "-sample_fmt s16", 0.5, true},
    {"constant.mp3", "-ar 44100 -b:a 128k", 0.6, true},
    {"variable.mp3", "-ar 44100 -q:a 2", 1.5, true},
    {"bare.mp3", "-ar 44100 -b:a 128k -write_xing 0", 0.6, true},
    {"low.mp3", "-ar 22050 -b:a 64k", 1, true},
    {"a.m4a", AAC "-movflags faststart", 1.2, false},
};

TEST(damage_costs_only_the_damaged_stretch)
{
    nf_random random = {13};
    for (size_t i = 0; i < NF_COUNT(formats); i++) {
        encode(formats[i].path, formats[i].options);
        nf_text bytes = read_bytes(formats[i].path);
        sound clean = decode(formats[i].path);
        assert_int_equal(clean.damage.count, 0);
        assert_seeks_agree(formats[i].path, &clean, formats[i].path);
        for (int kind = 0; kind < 4 - !formats[i].survives_insertion; kind++) {
            static const size_t removed[] = {1, 4096, 3000, 0};
            static const size_t added[] = {1, 4096, 3000, 3000};
            const size_t at = bytes.count * (size_t)nf_random_between(&random, 150, 750) / 1000;
            splice(&bytes, at, removed[kind], added[kind], kind == 1 ? NULL : &random);
            assert_keeps_time("bad", &clean, formats[i].allowed,
                              keep(nf_string_printf("%s, kind %d", formats[i].path, kind)));
        }
        free(clean.frames.items);
        free(bytes.items);
    }
}

// The offset of a page of an Ogg file; the last page if there are too few.
static ogg_page page_of(const nf_text *bytes, int number)
{
    unsigned char *at = (unsigned char *)bytes->items;
    for (;; number--) {
        ogg_page page = {at, 27 + at[26], at + 27 + at[26], 0};
        for (long i = 27; i < page.header_len; i++) {
            page.body_len += at[i];
        }
        at = page.body + page.body_len;
        if (number == 0 || (char *)at == bytes->items + bytes->count) {
            return page;
        }
    }
}

TEST(a_damaged_first_page_does_not_move_the_song)
{
    for (size_t i = 0; i < 2; i++) {
        encode(formats[i].path, formats[i].options);
        nf_text bytes = read_bytes(formats[i].path);
        sound clean = decode(formats[i].path);
        page_of(&bytes, 2).body[9] ^= 1;
        write_bytes("bad", bytes.items, bytes.count);
        assert_keeps_time("bad", &clean, 1.3, formats[i].path);
        nf_audio_info info;
        assert_true(nf_audio_inspect("bad", NF_MP3_GAPLESS, &info, NULL));
        assert_int_equal(info.damage.count, 1);
        assert_near(nf_seconds(info.damage.first_end_us), 1, 0.1);
        free(clean.frames.items);
        free(bytes.items);
    }
}

TEST(an_ogg_plays_past_the_length_that_it_states)
{
    encode("a.ogg", "-c:a libvorbis");
    nf_text bytes = read_bytes("a.ogg");
    sound clean = decode("a.ogg");
    ogg_page last = page_of(&bytes, 9999);
    for (int i = 0; i < 8; i++) {
        last.header[6 + i] = (unsigned char)(INT64_C(13) * 48000 >> 8 * i);
    }
    ogg_page_checksum_set(&last);
    write_bytes("bad", bytes.items, bytes.count);
    assert_keeps_time("bad", &clean, 0.06, "patched");
    free(clean.frames.items);
    free(bytes.items);
}

TEST(tags_and_padding_in_front_are_skipped)
{
    static const char *const files[][2] = {{"a.ogg", "-c:a libvorbis"},
                                           {"a.opus", ""},
                                           {"a.flac", ""},
                                           {"a.wav", ""},
                                           {"a.mp3", ""},
                                           {"a.m4a", AAC},
                                           {"a.aac", AAC}};
    for (size_t i = 0; i < NF_COUNT(files); i++) {
        encode(files[i][0], files[i][1]);
        nf_text bytes = read_bytes(files[i][0]);
        sound clean = decode(files[i][0]);
        splice(&bytes, 0, 0, 100000, NULL);
        assert_keeps_time("bad", &clean, 0, files[i][0]);

        splice(&bytes, 0, 0, 100000, &(nf_random){2});
        assert_keeps_time("bad", &clean, 0, files[i][0]);

        splice(&bytes, 0, 0, 10 + (5 << 14), &(nf_random){1});
        nf_text tagged = read_bytes("bad");
        memcpy(tagged.items, "ID3\3\0\0\0\5\0\0", 10);
        write_bytes("bad", tagged.items, tagged.count);
        assert_keeps_time("bad", &clean, 0, files[i][0]);
        free(tagged.items);
        free(clean.frames.items);
        free(bytes.items);
    }
}

TEST(a_cover_picture_may_be_the_first_stream)
{
    static const char *const codecs[] = {"libvorbis", "libopus"};
    for (size_t i = 0; i < NF_COUNT(codecs); i++) {
        encode("a.ogg", keep(nf_string_printf("-c:a %s", codecs[i])));
        encode("b.ogg", keep(nf_string_printf("-f lavfi -i color=s=32x32:d=0.04 -map 1 -map 0 "
                                              "-c:v libtheora -c:a %s",
                                              codecs[i])));
        sound clean = decode("a.ogg");
        assert_keeps_time("b.ogg", &clean, 0, codecs[i]);
        free(clean.frames.items);
    }
}

TEST(joined_files_play_one_after_the_other)
{
    static const struct {
        const char *first, *second, *options, *second_options;
        double tolerance;
    } cases[] = {
        {"a.ogg", "b.ogg", "-c:a libvorbis", "-c:a libvorbis -q 5", SAME},
        {"a.opus", "b.opus", "", "", SAME},
        {"a.ogg", "b.ogg", "-c:a libvorbis -q 9", "-c:a libvorbis -q 9 -ar 44100 -ac 2", 0.6},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        encode(cases[i].first, cases[i].options);
        encode(cases[i].second, cases[i].second_options);
        const char *join = keep(nf_string_printf("cat %s %s >c", cases[i].first, cases[i].second));
        assert_int_equal(run("sh", "-c", join).status, 0);
        sound first = decode(cases[i].first);
        sound second = decode(cases[i].tolerance > SAME ? cases[i].first : cases[i].second);
        sound both = decode("c");
        assert_near((double)both.frames.count, 2.0 * SECONDS * 48000, 100);
        assert_true(error_of(&both, first.frames.count + 500000, &second, 500000, 48000) <
                    cases[i].tolerance);
        assert_seeks_agree("c", &both, cases[i].second_options);
        free(first.frames.items);
        free(second.frames.items);
        free(both.frames.items);
    }
}

TEST(encoder_delay_is_trimmed_whatever_the_file_is_called)
{
    encode("a.wav", "");
    sound source = decode("a.wav");
    static const char *const options[] = {AAC "-b:a 200k -f mp4", "-b:a 320k", "-q:a 0"};
    for (size_t i = 0; i < NF_COUNT(options); i++) {
        encode("song.mp3", options[i]);
        sound got = decode("song.mp3");
        // The sweep is at 700 Hz here, with no noise over it.
        const size_t at = (size_t)(12.1 * 48000);
        assert_true(error_of(&got, at, &source, at, 4000) < 0.001);
        assert_true(error_of(&got, at + 1, &source, at, 4000) > 0.001);
        assert_near((double)got.frames.count, SECONDS * 48000, i == 0 ? 1024 : 0);
        free(got.frames.items);
    }
    free(source.frames.items);
}

TEST(a_blank_stretch_with_no_frame_count_is_estimated)
{
    encode("a.aac", AAC);
    nf_text bytes = read_bytes("a.aac");
    sound clean = decode("a.aac");
    splice(&bytes, bytes.count / 2, 4096, 4096, NULL);
    sound got = decode("bad");
    assert_int_equal(got.damage.count, 1);
    assert_near(nf_seconds(got.damage.total_us), 0.45, 0.15);
    assert_near((double)got.frames.count, (double)clean.frames.count, 0.1 * 48000);
    assert_seeks_agree("bad", &got, "adts");
    free(got.frames.items);
    free(clean.frames.items);
    free(bytes.items);
}

static nf_audio_info inspect(const char *path, nf_mp3_start start)
{
    nf_audio_info info;
    assert_true(nf_audio_inspect(path, start, &info, NULL));
    return info;
}

TEST(junk_that_may_hide_frames_is_reported_as_an_estimate)
{
    encode("a.mp3", "-q:a 2 -write_xing 0");
    nf_text bytes = read_bytes("a.mp3");
    splice(&bytes, bytes.count / 2, 4096, 4096, &(nf_random){1});
    const nf_audio_damage damage = inspect("bad", NF_MP3_GAPLESS).damage;
    assert_int_equal(damage.count, 1);
    assert_true(damage.is_estimated);
    assert_near(nf_seconds(damage.first_us), SECONDS / 2.0, 1);
    free(bytes.items);
}

TEST(a_damaged_end_is_reported_and_a_tag_there_is_not)
{
    for (size_t i = 0; i < NF_COUNT(formats); i++) {
        if (strcmp(formats[i].path, "bare.mp3") == 0) {
            continue; // Nothing says where it should end.
        }
        encode(formats[i].path, formats[i].options);
        nf_text bytes = read_bytes(formats[i].path);
        splice(&bytes, bytes.count, 0, 3000, &(nf_random){1});
        assert_false(inspect("bad", NF_MP3_GAPLESS).damage.ends_early);
        splice(&bytes, bytes.count - 3000, 3000, 3000, NULL);
        assert_true(inspect("bad", NF_MP3_GAPLESS).damage.ends_early);
        free(bytes.items);
    }
}

// At 48 kHz and 128 kb/s every frame is 384 bytes, so clearing the bit rates makes it free format.
TEST(a_free_format_mp3_plays_whole)
{
    encode("a.mp3", "-b:a 128k -write_xing 0 -id3v2_version 0");
    nf_text bytes = read_bytes("a.mp3");
    sound clean = decode("a.mp3");
    for (size_t at = 0; at < bytes.count; at += 384) {
        bytes.items[at + 2] &= 0x0F;
    }
    write_bytes("bad", bytes.items, bytes.count);
    assert_keeps_time("bad", &clean, 0, "free format");
    assert_int_equal(inspect("bad", NF_MP3_GAPLESS).duration_us,
                     inspect("a.mp3", NF_MP3_GAPLESS).duration_us);
    free(clean.frames.items);
    free(bytes.items);
}

TEST(an_mp3_in_a_wav_plays_whole)
{
    encode("a.mp3", "-q:a 2 -write_xing 0");
    encode("a.wav", "-c:a mp3 -q:a 2");
    sound clean = decode("a.mp3");
    assert_keeps_time("a.wav", &clean, 0, "wrapped");
    free(clean.frames.items);
}

TEST(joined_mp3s_lose_the_padding_between_them)
{
    encode("a.mp3", "-b:a 128k -id3v2_version 0");
    assert_int_equal(run("sh", "-c", "cat a.mp3 a.mp3 >b.mp3").status, 0);
    // The second file's header and delay play as silence, as StepMania plays them.
    assert_near(nf_seconds(inspect("b.mp3", NF_MP3_GAPLESS).duration_us),
                SECONDS + nf_seconds(inspect("a.mp3", NF_MP3_STEPMANIA).duration_us), 0.0001);
}

TEST(a_wav_plays_whole_whatever_size_it_states)
{
    enum { DATA_SIZE_AT = 40 };
    encode("a.wav", "-fflags +bitexact");
    nf_text bytes = read_bytes("a.wav");
    sound clean = decode("a.wav");
    assert_memory_equal(bytes.items + DATA_SIZE_AT - 4, "data", 4);
    splice(&bytes, bytes.count, 0, 3000, &(nf_random){1});
    assert_int_equal(inspect("bad", NF_MP3_GAPLESS).duration_us, SECONDS * NF_SECOND);
    static const char *const sizes[] = {"\0\0\0\0", "\0\0\4\0", "\xFF\xFF\xFF\xFF"};
    for (size_t i = 0; i < NF_COUNT(sizes); i++) {
        memcpy(bytes.items + DATA_SIZE_AT, sizes[i], 4);
        write_bytes("bad", bytes.items, bytes.count);
        assert_keeps_time("bad", &clean, 0, "wrong size");
    }
    free(clean.frames.items);
    free(bytes.items);
}

TEST(an_index_of_a_file_that_has_changed_is_not_used)
{
    encode("a.mp3", "-b:a 64k");
    nf_seek_index *stale = nf_seek_index_build("a.mp3", &(nf_progress){0});
    encode("a.mp3", "-b:a 192k");
    sound whole = decode("a.mp3");
    sound part = decode_from("a.mp3", 480000, 4000, stale);
    assert_true(error_of(&part, 0, &whole, 480000, 4000) < SAME);
    nf_seek_index_destroy(stale);
    free(part.frames.items);
    free(whole.frames.items);
}

TEST(a_playlist_is_not_followed)
{
    encode("real.m4a", AAC);
    write_json("a.m4a", "ffconcat version 1.0\nfile real.m4a\n");
    assert_null(nf_decoder_open("a.m4a", NF_MP3_GAPLESS, NULL, NULL));
}

TEST(a_joined_ogg_whose_first_part_has_lost_its_end_is_noticed)
{
    static const char *const cases[][3] = {{"a.ogg", "b.ogg", "-c:a libvorbis"},
                                           {"a.opus", "b.opus", ""}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        encode(cases[i][0], cases[i][2]);
        encode(cases[i][1], cases[i][2]);
        const char *join = "cat $0 $1 >whole && head -c -10 $0 | cat - $1 >cut";
        assert_int_equal(run("sh", "-c", join, cases[i][0], cases[i][1]).status, 0);
        assert_int_equal(inspect("whole", NF_MP3_GAPLESS).damage.cut_part, 0);
        assert_int_equal(inspect("cut", NF_MP3_GAPLESS).damage.cut_part, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(damage_costs_only_the_damaged_stretch),
        sandboxed(a_damaged_first_page_does_not_move_the_song),
        sandboxed(an_ogg_plays_past_the_length_that_it_states),
        sandboxed(tags_and_padding_in_front_are_skipped),
        sandboxed(a_cover_picture_may_be_the_first_stream),
        sandboxed(joined_files_play_one_after_the_other),
        sandboxed(encoder_delay_is_trimmed_whatever_the_file_is_called),
        sandboxed(a_blank_stretch_with_no_frame_count_is_estimated),
        sandboxed(junk_that_may_hide_frames_is_reported_as_an_estimate),
        sandboxed(a_damaged_end_is_reported_and_a_tag_there_is_not),
        sandboxed(a_free_format_mp3_plays_whole),
        sandboxed(an_mp3_in_a_wav_plays_whole),
        sandboxed(joined_mp3s_lose_the_padding_between_them),
        sandboxed(a_wav_plays_whole_whatever_size_it_states),
        sandboxed(an_index_of_a_file_that_has_changed_is_not_used),
        sandboxed(a_playlist_is_not_followed),
        sandboxed(a_joined_ogg_whose_first_part_has_lost_its_end_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
