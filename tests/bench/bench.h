// Benchmarks of speed and memory. docs/performance.md says what each figure means.
#pragma once
#include "support/sandbox.h"

#include <stdio.h>

struct nf_canvas;

typedef NF_ARRAY(double) measurements;

double percentile(measurements *all, int percent); // Sorts them.
int64_t thread_cpu_us(void); // This thread's CPU time, which leaves out sleep.
double peak_mib(pid_t id);
void use_opengl(void); // Instead of the sandbox's software renderer.

// Each runs in a sandbox of its own.
void measure_judging_error(void); // Judging error, measured against the audio output.
void time_frames(void);
void time_heavy_skin(void);
void time_skin(const char *name);                   // Any other, in the same way.
void time_backgrounds_on(struct nf_canvas *canvas); // Part of that.
void measure_play_memory(void);                     // Peak memory during play.
void time_idling(void);                             // CPU use in song select.
void time_launch(void);
void time_song_select(void);
void time_loading(void);
void time_songs(void);                    // Seek time and peak memory, for short and long songs.
void time_growth(void);                   // CPU time at ten times the size.
void time_growth_of(const char *program); // Its commands alone, for comparing releases.
void time_server(void);
void measure_full_rooms(void);
// These two leave the process in a network namespace of its own.
void measure_bad_link(void);
void measure_judging_in_a_match(void);

void show_blank_window(void); // Until it is killed.
void time_library(void);
void time_editor(const char *name);
// Frame times in a skin, over the background that the members of a chart name.
void time_play_over(struct nf_canvas *canvas, const char *skin_name, const char *name,
                    const char *members);
