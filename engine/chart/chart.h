// The chart model: notes, timing, scroll changes, sounds and metadata. Every format's reader
// produces it, and the rest of the engine uses nothing else.
#pragma once
#include "base/text.h"
#include "chart/tempo.h"
#include "chart/video.h"

enum { NF_MAX_KEYS = 18, NF_MAX_NOTES = 1000000, NF_MAX_HOURS = 24, NF_MAX_CHART_MIB = 64 };
enum { NF_MAX_JUDGE_RANK = 500, NF_MAX_TOTAL = 1000000 };
enum { NF_BINDINGS = 2 }; // How many keys can play one lane.
#define NF_MAX_TIME_US (NF_SECOND * 3600 * NF_MAX_HOURS)

typedef enum nf_note_type { NF_TAP, NF_HOLD, NF_ROLL, NF_MINE, NF_LIFT } nf_note_type;

extern const char *const nf_note_type_names[]; // NULL-terminated, in enum order.

typedef struct nf_note {
    nf_moment start;
    nf_moment end;   // Equal to `start`, except for holds and rolls.
    uint32_t source; // Its byte offset in the file, for messages.
    uint16_t group;  // Which of the chart's groups it scrolls with.
    uint8_t lane;
    uint8_t type; // An nf_note_type.
} nf_note;

typedef NF_ARRAY(nf_note) nf_notes;

// From `at` on, notes scroll at `speed` times the normal rate: 0 stops them, and below 0 reverses.
// This is a scroll velocity (SV) in osu! and #SCROLLS in StepMania.
typedef struct nf_scroll_change {
    nf_moment at;
    double speed;
} nf_scroll_change;

// Between `from` and `until`, the scale of every distance from the judge line eases to `factor`.
// This is #SPEEDS in StepMania.
typedef struct nf_zoom_change {
    nf_moment from, until;
    double factor;
} nf_zoom_change;

// Notes that scroll together.
typedef struct nf_scroll_group {
    NF_ARRAY(nf_scroll_change) scroll;
    NF_ARRAY(nf_zoom_change) zoom;
} nf_scroll_group;

// A highlight of the song, such as a chorus: osu!'s kiai time.
typedef struct nf_kiai {
    nf_moment from, until;
} nf_kiai;

// A sound file, or a slice of one, that cues play.
typedef struct nf_sound {
    char *file;                 // Relative to the chart's file.
    int64_t from_us, length_us; // A length of 0 runs to the end.
    bool cuts;                  // Playing it again stops the previous playback.
} nf_sound;

enum { NF_NO_LANE = -1, NF_MAX_SOUNDS = 1000000, NF_MAX_CUES = 2000000 };

// A sound played at a given time. With a lane it is a keysound: the sound of that lane's key at
// that time, whether or not there is a note. Cues with the same time and lane play together.
typedef struct nf_cue {
    nf_moment at;
    uint32_t sound; // An index into the chart's sounds.
    float volume;   // 1 is as recorded.
    int lane;       // NF_NO_LANE for a background sound.
} nf_cue;

// The kinds are in the order of the bits that osu! and Quaver give them.
typedef enum nf_hit_kind {
    NF_HIT_NORMAL,
    NF_HIT_WHISTLE,
    NF_HIT_FINISH,
    NF_HIT_CLAP,
    NF_HIT_KINDS
} nf_hit_kind;
typedef enum nf_sample_set {
    NF_SAMPLES_NORMAL,
    NF_SAMPLES_SOFT,
    NF_SAMPLES_DRUM,
    NF_SAMPLE_SETS
} nf_sample_set;

// One of the sounds that hitting a note makes in osu! or Quaver. Unlike a keysound it is no part of
// the music, and names no file that must exist.
typedef struct nf_hit_sound {
    int64_t us;
    uint32_t index; // Which of the map's own files to prefer to the default; 0 for none.
    float volume;
    uint8_t lane;
    uint8_t set;  // An nf_sample_set.
    uint8_t kind; // An nf_hit_kind.
} nf_hit_sound;

// Which decoder's idea of the first sample an MP3 was timed against.
typedef enum nf_mp3_start { NF_MP3_GAPLESS, NF_MP3_STEPMANIA } nf_mp3_start;

// A chart's strings. Read them with nf_chart_text. Editor journals store these numbers, so a new
// one goes at the end.
typedef enum nf_chart_field {
    NF_TITLE,
    NF_ARTIST,
    NF_AUTHOR,
    NF_DIFFICULTY,
    NF_SUBTITLE,
    NF_TITLE_ALT, // The other spelling, original or romanised, if there are two.
    NF_ARTIST_ALT,
    NF_LEVEL, // The author's own number for the difficulty.
    // These four name files, relative to the chart's.
    NF_AUDIO, // Empty when the song is made of cues alone.
    NF_BACKGROUND,
    NF_PREVIEW_AUDIO,
    NF_BANNER,
    NF_GENRE,
    NF_TAGS,     // Words to search by, with spaces between them.
    NF_SOURCE,   // The game, film or album that the song is from.
    NF_JACKET,   // A file too: the cover art.
    NF_REPLACES, // The chart file that this was edited from, which the library then leaves out.
    NF_CHART_FIELDS
} nf_chart_field;

static inline bool nf_chart_field_is_file(nf_chart_field field)
{
    return (field >= NF_AUDIO && field <= NF_BANNER) || field == NF_JACKET;
}

// Identifies a chart in stored scores: its hash and its first note's time, before any modifier.
typedef struct nf_chart_id {
    uint64_t hash;
    int64_t first_us;
} nf_chart_id;

// Identifies an object in a chart's JSON file, by properties that editing does not change.
typedef struct nf_owner {
    enum {
        NF_OF_FILE,
        NF_OF_CHART,
        NF_OF_NOTE, // `index` is its `source`.
        NF_OF_BPM,
        NF_OF_METER,
        NF_OF_STOP,
        NF_OF_DELAY,
        NF_OF_WARP,
        NF_OF_GROUP, // For these three, `index` is the group's.
        NF_OF_SCROLL,
        NF_OF_ZOOM,
        NF_OF_SOUND, // For these two, it is the sound's.
        NF_OF_CUE,
        NF_OF_KIAI,
        NF_OF_BOOKMARK,
        NF_OF_VIDEO // `index` is the layer.
    } kind;
    uint32_t index;
    double place; // The entry's beat or second. Unused for notes.
} nf_owner;

// The unknown members of a JSON object, kept so that saving can write them back.
typedef struct nf_extra {
    nf_owner owner;
    char *members; // Strict JSON, with a newline after each: `"key": value`.
} nf_extra;

typedef struct nf_chart {
    nf_chart_id origin; // Zero until nf_chart_modify is called.
    char *text[NF_CHART_FIELDS];
    // A simfile's chart has a slot, such as Hard or Edit, and may have a name of its own.
    // NF_DIFFICULTY is the one to show. Either may be NULL.
    char *slot, *own_name;
    int keys;
    int64_t offset_us;         // The song time of beat 0.
    int64_t implied_offset_us; // The part of it that does not come from the file's offset tag.
    int64_t preview_us;        // Where the preview starts; negative to let song select choose.
    int64_t preview_length_us; // How long it lasts; 0 to the end of the music.
    nf_mp3_start mp3_start;
    nf_timing timing;
    nf_tempo tempo; // Built from `timing` by nf_chart_build_tempo.
    // Above 0, distance is counted in beats, and this is the tempo that scrolls at the player's
    // speed. At 0, distance is counted in seconds and tempo does not affect the speed.
    double scroll_bpm;
    NF_ARRAY(nf_scroll_group) groups; // The first is the chart's own, and is always there.
    nf_notes notes;                   // In time then lane order, once nf_chart_sort has run.
    nf_notes fakes;                   // Shown, but never judged.
    NF_ARRAY(nf_sound) sounds;
    NF_ARRAY(nf_cue) cues;
    NF_ARRAY(nf_hit_sound) hit_sounds; // In any order. They are played, but never saved.
    NF_ARRAY(nf_kiai) kiai; // In order of start, once nf_chart_sort has run. They may overlap.
    NF_ARRAY(nf_moment) bookmarks; // The author's, for the editor. In order, likewise.
    nf_video video;
    uint32_t scratch_lanes; // A bit for each scratch (turntable) lane.
    double osu_od;          // osu!'s overall difficulty; negative if the chart has none.
    double osu_hp;          // osu!'s HP drain rate; likewise.
    int64_t osu_shift_us;   // What reading an old .osu added to its times. It is not saved.
    int osu_order; // Its place from 1 in the song that we exported it from, or 0. Not saved either.
    double bms_judge_rank; // How wide BMS's windows are, in percent; 0 if the chart does not say.
    double bms_total;      // The percent that a flawless play adds to BMS's normal gauge; likewise.
    bool is_seeded;        // The notes depend on the random seed.
    NF_ARRAY(nf_extra) extras; // In order of owner, once nf_chart_sort has run.
    struct {
        bool comments, rows;
    } file_had; // Features of the source file that saving would lose.
} nf_chart;

// The charts of one file.
typedef NF_ARRAY(nf_chart) nf_song;

nf_chart nf_chart_make(void);                  // Four keys and no notes.
nf_chart nf_chart_copy(const nf_chart *chart); // A deep copy.
void nf_chart_free(nf_chart *chart);
void nf_song_free(nf_song *song);

const char *nf_chart_text(const nf_chart *chart, nf_chart_field field); // Never NULL.
// Copies `text`, cut to NF_MAX_TEXT bytes.
void nf_chart_set_text(nf_chart *chart, nf_chart_field field, const char *text);
enum { NF_MAX_TEXT = 4096 };

void nf_chart_build_tempo(nf_chart *chart);
// The offset and the time from beat 0 are rounded separately, so that moving the offset moves every
// note by exactly the same amount.
nf_moment nf_chart_at_beat(const nf_chart *chart, double beat);
nf_moment nf_moment_at(int64_t us);
void nf_chart_sort(nf_chart *chart);
nf_comparison nf_note_order;                                       // By time, then lane.
const char *nf_chart_extra(const nf_chart *chart, nf_owner owner); // Its members, or "".

// The chart's identity: its lanes, types and times relative to the first note.
uint64_t nf_chart_hash(const nf_chart *chart);
nf_chart_id nf_chart_id_of(const nf_chart *chart);

// The `bms_total` that beatoraja takes for a chart that gives none.
static inline double nf_default_bms_total(int notes)
{
    return fmax(260, 7.605 * notes / (0.01 * notes + 6.5));
}

// Where a lane is shown, from the left, once all have moved `shift` to the right. With -shift it
// gives a column's lane.
static inline int nf_lane_column(int lane, int keys, int shift)
{
    return (lane + shift + keys) % keys;
}

static inline bool nf_note_is_long(const nf_note *note)
{
    return note->type == NF_HOLD || note->type == NF_ROLL;
}
