// Saves and reads back the player's data in ./home, each time as a new run of the game would.
#pragma once
#include "support/sandbox.h"

#include "store/library/library_db.h"
#include "store/library/preferences.h"
#include "store/scores/scores.h"

#define SCORES_DB (&(const nf_player_db[]){nf_scores_db("home")}[0])
#define LIBRARY_DB (&(const nf_player_db[]){nf_library_db("home")}[0])

bool store_play(const nf_play *finished, int64_t unix_time, nf_problems *problems);
// Its time is `number`, and its chart and its input follow from that.
bool store_numbered_play(int number, nf_problems *problems);
nf_saved_plays stored_plays(nf_problems *problems); // The sandbox frees them.
// Asserts that plays 1 to some number are there, once each, and replay exactly. Returns the number.
int verify_numbered_plays(nf_problems *problems);

void store_offset(const char *key, double ms, nf_problems *problems);
double stored_offset(const char *key, nf_problems *problems);

void execute_sql(const char *path, const char *script);
// Rewrites the databases and their spares as version 1.0.0 kept them.
void downgrade_home(void);
