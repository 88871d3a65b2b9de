#include "support/sandbox.h"
#include "support/synth_track.h"

#include "draft/song_from_audio.h"
#include "os/file.h"

static const synth_track rock = {.bpm = 120, .offset = 0.25, .seconds = 14, ROCK_BEAT};

TEST(analyze_reports_the_beat_or_says_why_not)
{
    write_synth_track("a.wav", rock);
    result r = notefall("analyze", "a.wav", "--json");
    const char *opening = "{\"bpm\": 120.0, \"offset\": ";
    assert_contains(r.out, opening);
    assert_near(strtod(r.out + strlen(opening), NULL), rock.offset, 0.002);
    assert_contains(r.out, "\"alternatives\": [60.0, 240.0");
    assert_contains(r.out, "\"tempos\": [{\"beat\": 0.0, \"bpm\": 120.0}]}");
    assert_string_equal(r.err, "");
    write_synth_track("hiss.wav", (synth_track){.bpm = 1, .seconds = 10, .hiss = 1});
    assert_contains(notefall("analyze", "hiss.wav").err,
                    "warning: the tempo and offset are unsure");
    write_synth_track("silence.wav", (synth_track){.bpm = 1, .seconds = 5});
    r = notefall("analyze", "silence.wav", "--json");
    assert_int_equal(r.status, 1);
    assert_contains(r.err, "silence.wav: error: no beat can be found");
    assert_int_equal(notefall("new", "silence.wav", "--out", "s.json", "--auto").status, 1);
    assert_false(exists("s.json"));
    assert_contains(notefall("new", "silence.wav", "--out", "s.json").err, "chart has 120 BPM");
}

TEST(analyze_and_new_give_the_changes_of_tempo_and_the_stops)
{
    write_synth_track("a.wav",
                      (synth_track){120, 0.25, 36, ROCK_BEAT, .change_beat = 32, .later_bpm = 144});
    const result r = notefall("analyze", "a.wav", "--json");
    assert_contains(r.out, "\"wanders\": true, \"tempos\": [{\"beat\": 0.0, \"bpm\": 120.0}, "
                           "{\"beat\": 32.0, \"bpm\": 144.0}]}");
    assert_string_equal(r.err, "");
    assert_contains(notefall("analyze", "a.wav").out, "  144 BPM\n");
    assert_int_equal(notefall("new", "a.wav", "--out", "a.json").status, 0);
    assert_contains(contents("a.json"), "{\"beat\": 32, \"bpm\": 144}");
    write_synth_track("b.wav",
                      (synth_track){120, 0.25, 36, ROCK_BEAT, .change_beat = 32, .stop = 0.6});
    assert_contains(notefall("analyze", "b.wav", "--json").out, "\"stops\": [{\"beat\": 31.5, ");
    assert_int_equal(notefall("new", "b.wav", "--out", "b.json").status, 0);
    assert_contains(contents("b.json"), "\"bpm\": 120,");
    assert_contains(contents("b.json"), "\"stops\": [");
}

TEST(new_starts_a_chart_and_replaces_nothing_unasked)
{
    write_synth_track("My song.wav", rock);
    assert_int_equal(notefall("new", "My song.wav", "--out", "charts/c.json").status, 0);
    assert_contains(contents("charts/c.json"), "\"audio\": \"../My song.wav\"");
    assert_contains(notefall("inspect", "charts/c.json", "--json").out, "\"title\": \"My song\"");
    write_json("charts/c.json", "mine");
    assert_contains(notefall("new", "My song.wav", "--out", "charts/c.json").err, "add --force");
    assert_string_equal(contents("charts/c.json"), "mine");
    assert_int_equal(notefall("new", "My song.wav", "--out", "My song.wav", "--force").status, 1);
    assert_int_equal(
        notefall("new", "My song.wav", "--out", "charts/c.json", "--force", "--auto").status, 0);
    assert_contains(notefall("inspect", "charts/c.json").out, "Chart 4: My song [Expert]");
}

TEST(new_drafts_for_the_keys_and_rating_asked_for_or_says_that_it_cannot)
{
    write_synth_track("a.wav", rock);
    result r =
        notefall("new", "a.wav", "--out", "a.json", "--auto", "--keys", "7", "--rating", "2");
    assert_string_equal(r.err, "");
    const char *json = notefall("inspect", "a.json", "--json").out;
    assert_contains(json, "\"keys\": 7");
    assert_near(strtod(strstr(json, "\"rating\":") + 9, NULL), 2, 0.2);
    assert_string_equal(notefall("check", "a.json").err, "");
    r = notefall("new", "a.wav", "--out", "b.json", "--rating", "30");
    assert_int_equal(r.status, 0);
    assert_contains(r.err, "warning: this music cannot be drafted at a rating of 30; the nearest");
    assert_contains(notefall("new", "a.wav", "--out", "c.json", "--keys", "4.5").err,
                    "whole number");
    assert_contains(notefall("new", "a.wav", "--out", "c.json", "--keys", "19").err,
                    "from 1 to 18");
}

static nf_song song_from(synth_track b, bool is_drafted)
{
    write_synth_track("a.snd", b);
    nf_problems problems = {0};
    nf_song song;
    assert_true(nf_song_from_audio("a.snd", (nf_new_song_options){4, is_drafted, 0}, NULL, &song,
                                   &problems));
    nf_problems_clear(&problems);
    return song;
}

TEST(the_title_comes_from_the_tags_of_every_format)
{
    static const int formats[] = {WAV_16, FLAC_16, VORBIS, OPUS, MP3};
    for (size_t i = 0; i < NF_COUNT(formats); i++) {
        const synth_track b = {120, 0, 1, ROCK_BEAT, .title = "Caf\u00e9 %s", .format = formats[i]};
        nf_song song = song_from(b, false);
        // libsndfile writes an MP3's tags as if they were Latin-1.
        assert_contains(nf_chart_text(song.items, NF_TITLE), formats[i] == MP3 ? " %s" : b.title);
        assert_string_equal(nf_chart_text(song.items, NF_ARTIST), "The Band");
        nf_song_free(&song);
    }
}

TEST(notes_are_on_attacks_chords_on_accents_and_holds_on_long_sounds)
{
    enum { BARS = 12 };
    const synth_track b = {120, 0.5, 24.4, .snare = "....x.Xx", .guitar = "x--....."};
    nf_song song = song_from(b, true);
    assert_int_equal(song.count, 4);
    int notes[8] = {0}; // On each eighth of the bar.
    int holds = 0;
    NF_EACH (const nf_note, note, song.items[3].notes) {
        const double eighths = (nf_seconds(note->start.us) - b.offset) * 4;
        assert_near(eighths, round(eighths), 0.02);
        notes[lround(eighths) % 8]++;
        if (note->type == NF_HOLD) {
            assert_int_equal(lround(eighths) % 8, 0);
            assert_near(nf_seconds(note->end.us - note->start.us), 0.65, 0.16);
            holds++;
        }
    }
    assert_int_equal(holds, BARS);
    assert_int_equal(notes[1] + notes[2] + notes[3] + notes[5], 0);
    assert_in_range(notes[4], BARS, BARS * 5 / 4);
    assert_true(notes[6] > BARS * 3 / 2);
    nf_song_free(&song);
}

TEST(a_cancelled_start_gives_nothing)
{
    write_synth_track("a.wav", rock);
    nf_progress progress = {.cancelled = true};
    nf_problems problems = {0};
    nf_song song;
    assert_false(nf_song_from_audio("a.wav", (nf_new_song_options){4, true, 0}, &progress, &song,
                                    &problems));
    assert_int_equal(song.count + problems.list.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(analyze_reports_the_beat_or_says_why_not),
        sandboxed(analyze_and_new_give_the_changes_of_tempo_and_the_stops),
        sandboxed(new_starts_a_chart_and_replaces_nothing_unasked),
        sandboxed(new_drafts_for_the_keys_and_rating_asked_for_or_says_that_it_cannot),
        sandboxed(the_title_comes_from_the_tags_of_every_format),
        sandboxed(notes_are_on_attacks_chords_on_accents_and_holds_on_long_sounds),
        sandboxed(a_cancelled_start_gives_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
