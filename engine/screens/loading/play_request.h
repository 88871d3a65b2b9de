// A request to play a chart, and the chart as loaded for it, with its background and audio.
#pragma once
#include "files/song_file.h"
#include "gameplay/song_audio.h"
#include "judge/course.h"
#include "store/settings/settings.h"
#include "video/media.h"

#define NF_NO_RESTART_IN_COURSE "A chart in a course cannot be restarted"

enum { NF_LAPS_SHOWN = 5 };

// The progress of a practice session.
typedef struct nf_practice {
    bool climbs; // The rate goes up after a clean lap.
    int laps;
    struct {
        double accuracy, rate;
    } recent[NF_LAPS_SHOWN]; // Newest first.
} nf_practice;

// What a play has to do with the match in the player's room.
typedef enum nf_match_role { NF_NO_MATCH, NF_MATCH_PLAYER, NF_MATCH_WATCHER } nf_match_role;

typedef struct nf_play_request {
    const char *path;
    const char *chart; // A difficulty or a number from 1; NULL for the first.
    nf_play_options options;
    bool autoplay;
    const char *report_path; // If set, the result goes there in place of the results screen.
    const char *ruleset;     // If set, the name of a ruleset that replaces the one in `options`.
    const nf_inputs *replay; // Borrowed. If set, it is watched, and `autoplay` must be set too.
    const nf_inputs *rival;  // Borrowed, like the next. If set, the play is a race against it.
    const char *rival_name;
    nf_course_result *course_result; // If set, it is filled in when the play ends.
    double course_life; // If above 0, the gauge starts here, and the play cannot be restarted.
    bool is_practice;   // The range in `options` is looped, and nothing is saved.
    nf_practice practice;
    bool is_test_play; // Of a chart in the editor, which is not on disk. It ends with no results.
    nf_match_role match;
    bool keeps_pitch, with_hit_sounds, with_video;
    char skin[sizeof((nf_settings *)0)->skin]; // Whose hit sounds to use; empty for none.
} nf_play_request;

// Sets those last four, which say what is loaded.
void nf_play_request_follow(nf_play_request *request, const nf_settings *settings);

typedef struct nf_loaded_chart {
    nf_play_request request; // Its strings are owned by the loaded chart.
    char *path, *number;
    nf_song_file file;
    const nf_chart *chart;
    nf_chart unmodified; // Empty unless a modifier has changed the notes; see nf_loaded_unmodified.
    char *chart_path;    // Absolute. It differs from `path` for a chart in an archive.
    // The rest is filled in by the functions below.
    nf_background_media media;
    nf_song_audio audio;
} nf_loaded_chart;

// NULL on failure.
nf_loaded_chart *nf_load_chart(const nf_play_request *request, nf_problems *problems);
// The same for a chart of a file that is open, which it takes over.
nf_loaded_chart *nf_load_chart_of(const nf_play_request *request, nf_song_file file, int index,
                                  nf_problems *problems);
// The same for a chart in memory, which is copied. The request's path says where its files are.
nf_loaded_chart *nf_load_chart_copy(const nf_play_request *request, const nf_chart *chart,
                                    nf_problems *problems);
void nf_loaded_free(nf_loaded_chart *loaded); // Accepts NULL.
// Returns `loaded`; or, if it has no notes, frees it and returns NULL. Accepts NULL.
nf_loaded_chart *nf_loaded_if_playable(nf_loaded_chart *loaded, nf_problems *problems);

void nf_load_background(nf_loaded_chart *loaded, const nf_progress *progress,
                        nf_problems *problems);
// Loads the music and the keysounds: all of them, or just those of the preview.
bool nf_load_sound(nf_loaded_chart *loaded, bool for_preview, nf_progress *progress,
                   nf_problems *problems);

const nf_chart *nf_loaded_unmodified(const nf_loaded_chart *loaded); // As a server knows it.
int nf_loaded_number(const nf_loaded_chart *loaded); // The chart's number in its file, from 1.
// From time 0, with every keysound played automatically.
nf_track_spec nf_loaded_track(const nf_loaded_chart *loaded);
