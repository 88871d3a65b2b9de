// Bots that play a match through the game's own room client.
#pragma once
#include "bench/bench.h"
#include "support/online.h"

typedef struct bot {
    nf_room_client *client;
    nf_play play;
    nf_inputs inputs;
    size_t fed;
    int64_t began_us; // Of its match; 0 before it.
    int64_t heard_us; // When it last got a state.
} bot;

// Set the first three, and zero the rest.
typedef struct crowd {
    nf_chart chart;
    double speed; // Of song time.
    // Who else is in its one room. Without a game there, each sixteenth bot opens a room.
    enum { NO_GAME, GAME_IS_GUEST, GAME_IS_HOST } game;
    NF_ARRAY(bot) bots;
    measurements gaps_ms; // Between the states that a player gets in a match.
    int64_t longest_update_us;
} crowd;

void crowd_add_bot(crowd *c, const char *address);
bool crowd_update(crowd *c);         // One frame. Returns whether anyone is yet to see the end.
double crowd_second(const crowd *c); // Of the first bot's match; 0 before it.
void crowd_report(crowd *c);         // Whether the bots agree, and how often they heard.
void crowd_free(crowd *c);
