// A song is the charts of one file or archive, whichever game they were made for. It never changes
// once it is open. notefall.h has the rules on units, errors and threads.
#ifndef NOTEFALL_SONG_H
#define NOTEFALL_SONG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A time that is passed in must be within this of zero. It is 48 hours, and charts end within 24.
#define NOTEFALL_MAX_TIME_US INT64_C(172800000000)

// ---- Errors

// Why a call failed. A function that takes `notefall_error **error` sets *error to NULL when it
// succeeds, and otherwise to an error that the caller frees. `error` itself may be NULL.
typedef struct notefall_error notefall_error;

// The cause, without the place. It may quote the file, control characters and all.
const char *notefall_error_message(const notefall_error *error);
const char *notefall_error_file(const notefall_error *error); // NULL when it is in no file.
int notefall_error_line(const notefall_error *error);         // From 1; 0 when unknown.
int notefall_error_column(const notefall_error *error);       // Likewise, in characters.
void notefall_error_free(notefall_error *error);              // Accepts NULL.

// ---- Songs

typedef struct notefall_song notefall_song;
typedef struct notefall_chart notefall_chart;

// Reads a Notefall, osu!mania, StepMania, DWI, Quaver, Malody, BMS or bmson file, or an .osz, .olz,
// .qp, .mcz, .smzip or .zip of them. An archive is unpacked into a temporary folder until the
// close. A chart with random parts comes out the same each time. The audio need not exist. NULL on
// failure, with the first error found.
notefall_song *notefall_song_open(const char *path, notefall_error **error);
// The same for one chart file that is in memory; it is copied. `name` stands for its path: the
// extension gives the format, and the music is looked for beside it. No such file need exist.
// Since 1.1.
notefall_song *notefall_song_open_memory(const char *name, const void *bytes, size_t size,
                                         notefall_error **error);
// Destroy its fields and plays first. Accepts NULL.
void notefall_song_close(notefall_song *song);

// What was repaired or passed over: lines of "file:line:column: warning: cause", safe to print, in
// words that may change. "" when there is nothing to say.
const char *notefall_song_warnings(const notefall_song *song);

int notefall_song_chart_count(const notefall_song *song); // At least 1.
// In file order. It is borrowed until the song is closed. NULL if there is no such chart.
const notefall_chart *notefall_song_chart(const notefall_song *song, int index);

// ---- Charts

const char *notefall_chart_title(const notefall_chart *chart);      // Else the name of its file.
const char *notefall_chart_artist(const notefall_chart *chart);     // May be "".
const char *notefall_chart_difficulty(const notefall_chart *chart); // Its name; may be "".
int notefall_chart_lane_count(const notefall_chart *chart);         // 1 to 18.

// The absolute path of the music, as found on disk when the song was opened. NULL if it is missing,
// or if the song is made of keysounds alone, as most BMS songs are.
const char *notefall_chart_audio_path(const notefall_chart *chart);

// The beat at a song time, counted from the chart's beat 0. It stands still during a stop.
// Both are NAN for a chart with no tempo, or a time that is out of range. Since 1.1.
double notefall_chart_beat_at(const notefall_chart *chart, int64_t time_us);
double notefall_chart_bpm_at(const notefall_chart *chart, int64_t time_us); // At rate 1.

// MP3 decoders disagree on where the sound starts, and a chart is in time with only one kind.
typedef enum notefall_mp3_start {
    NOTEFALL_MP3_GAPLESS,  // The encoder's delay is trimmed, as mpg123 does by default.
    NOTEFALL_MP3_STEPMANIA // Nothing is trimmed, and an "Info" frame is played as silence.
} notefall_mp3_start;

// The kind that this chart was timed against. It matters only if the music is an MP3, and you play
// it yourself rather than with sdl.h. To play a StepMania chart with a gapless decoder, add this to
// the decoder's position to get song time: 51.2 ms if the first frame is marked "Info", 25.1 ms if
// "Xing", and nothing if neither. (These are for LAME at 44.1 kHz.)
notefall_mp3_start notefall_chart_mp3_start(const notefall_chart *chart);

typedef enum notefall_note_type {
    NOTEFALL_NOTE_TAP,
    NOTEFALL_NOTE_HOLD, // Press, and keep the key down until the end.
    NOTEFALL_NOTE_ROLL, // Press, and keep tapping until the end.
    NOTEFALL_NOTE_MINE, // Have the key up.
    NOTEFALL_NOTE_LIFT  // Release.
} notefall_note_type;

typedef struct notefall_note {
    int64_t time_us;
    int64_t end_us; // The same as `time_us`, but for holds and rolls.
    int lane;
    notefall_note_type type;
} notefall_note;

// Notes are in time then lane order, and fields and plays know each by its index here.
int notefall_chart_note_count(const notefall_chart *chart);
// False if there is no such note.
bool notefall_chart_note(const notefall_chart *chart, int index, notefall_note *out);

#ifdef __cplusplus
}
#endif
#endif
