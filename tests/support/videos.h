// Videos for tests. They are made by the ffmpeg program, so a test that asks for one is skipped on
// Windows.
#pragma once
#include "support/sandbox.h"

enum { COUNTER_FPS = 25, COUNTER_FRAMES = 100, COUNTER_W = 128, COUNTER_H = 72 };

// Each frame has its number in binary, as eight upright bars with the lowest bit at the left.
// `options` are ffmpeg's, for the output.
void write_counter_video(const char *path, const char *options);
// The number in a picture of that, in 0x00RRGGBB. Only the bars of `mask` are looked at.
int read_counter(const uint32_t *row, int w, int mask);

// A busy 1280x720 H.264 video at 30 frames a second, and a 1920x1080 picture.
void write_busy_video(const char *path, int seconds);
void write_busy_picture(const char *path);
