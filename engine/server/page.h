// The read-only web pages: plain HTML, with no script. Their links are relative, so that a proxy
// may put them under any path.
#pragma once
#include "server/request.h"
#include "store/database.h"

nf_reply nf_front_page(nf_db *db); // The latest scores, the fullest boards, the busiest players.
nf_reply nf_board_page(nf_db *db, int64_t board);
nf_reply nf_player_page(nf_db *db, int64_t player);
