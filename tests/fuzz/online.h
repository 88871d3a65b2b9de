// The targets for what a server and a game read from each other.
#pragma once
#include "fuzz/targets.h"

fuzz_function fuzz_play_message, fuzz_room_syncs, fuzz_requests, fuzz_reply;
