// A Wayland compositor and PipeWire, each private to a sandbox.
#pragma once
#include "support/sandbox.h"

void start_sway(void); // Headless, at 1280x720. Games that start next open on it.
bool sway_holds_off_screen_saver(void);

void start_pipewire(void); // With no sink. Games that start next play through it.
void add_pipewire_sink(void);
