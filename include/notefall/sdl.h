// notefall-sdl: Notefall's own song clock, for a game on SDL2. It plays a chart's music, takes song
// time from the audio device, and gives each key event the song time at which the key moved, so
// judging does not depend on the frame rate. Since 1.1. notefall.h has the general rules.
//
// Each frame:  for each key event,  notefall_play_key(play, notefall_clock_event_time(...), ...);
//              then                 notefall_clock_update(clock);
//                                   notefall_play_advance(play, notefall_clock_judge_time(clock));
//              and draw at          notefall_clock_draw_time(clock).
//
// Call everything from the thread that handles SDL's events.
#ifndef NOTEFALL_SDL_H
#define NOTEFALL_SDL_H

#include "song.h"

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_Window;
union SDL_Event;

typedef struct notefall_clock notefall_clock;

// Opens SDL2_mixer's audio device, so there can be one clock at a time; leave SDL_INIT_AUDIO and
// Mix_OpenAudio to it. With no device it warns, and keeps time in silence.
// `window` is the one whose keys are to be timed; create its renderer first. It may be NULL.
// `device` is one of SDL's names, or NULL for the default. `buffer_frames` is from 64 to 8192, or 0
// for 512. NULL on failure.
notefall_clock *notefall_clock_open(struct SDL_Window *window, const char *device,
                                    int buffer_frames, notefall_error **error);
void notefall_clock_close(notefall_clock *clock); // Before the window. Accepts NULL.
// From the last open or load, as notefall_song_warnings gives them. They last until the next load.
const char *notefall_clock_warnings(const notefall_clock *clock);

// How late the sound and the picture reach the player, in real time, within 10 seconds of zero.
// Both start at 0. False if out of range.
bool notefall_clock_set_offsets(notefall_clock *clock, int64_t audio_us, int64_t visual_us);
bool notefall_clock_set_volume(notefall_clock *clock, double gain); // From 0 to 1; it starts at 1.

// ---- The song

typedef enum notefall_load_flag {
    NOTEFALL_LOAD_KEEP_PITCH = 1,    // At another rate. Attacks can then move by several ms.
    NOTEFALL_LOAD_AUTO_KEYSOUNDS = 2 // Every note sounds by itself, as for autoplay or a replay.
} notefall_load_flag;

// Finds the chart's music and decodes its keysounds, which can take seconds. The clock is left
// paused at 0. `rate` is from 0.5 to 2. It borrows `chart` until the next load or the close.
// On failure the clock goes on as it was.
bool notefall_clock_load(notefall_clock *clock, const notefall_chart *chart, double rate,
                         unsigned flags, notefall_error **error);

// Goes to a song time, and stays paused or playing as it was. A negative time is a silent lead-in.
bool notefall_clock_seek(notefall_clock *clock, int64_t time_us, notefall_error **error);
bool notefall_clock_play(notefall_clock *clock, notefall_error **error); // Starts or resumes.
void notefall_clock_pause(notefall_clock *clock);
// The clock pauses itself if the device is unplugged or stalls, and tries to reopen it.
bool notefall_clock_is_playing(const notefall_clock *clock);

// Keysounds, for a live player. They start a fixed delay after the last event whose time was asked
// for, or at once if that has passed, so call them straight after each key. A chart without any is
// silent. Both return false for an index or a time that is out of range.
bool notefall_clock_sound_note(notefall_clock *clock, int note); // For a note that was hit.
// For a ghost tap: the lane's keysound that is nearest to this time.
bool notefall_clock_sound_lane(notefall_clock *clock, int lane, int64_t time_us);

// ---- The time

// The song time at which an event happened. Ask once for each event, in order.
// On X11 a key has the X server's timestamp, however late the game takes it. Elsewhere it has the
// time at which SDL saw it, so wait for each frame with SDL_WaitEventTimeout rather than SDL_Delay.
// Any other event has the present time.
int64_t notefall_clock_event_time(notefall_clock *clock, const union SDL_Event *event);

void notefall_clock_update(notefall_clock *clock); // Once a frame, paused or not, after the events.
// These two are as of the last update, seek or pause.
// For notefall_play_advance. It is 40 ms of real time behind, for keys still on their way.
int64_t notefall_clock_judge_time(const notefall_clock *clock);
// For a field's view. It is smoothed, has the visual offset, and never goes back while the clock
// plays.
int64_t notefall_clock_draw_time(const notefall_clock *clock);

#ifdef __cplusplus
}
#endif

#endif
