// All of a server's rooms, and the songs that their hosts have sent. Nothing here outlasts the
// process. Any thread may call these.
#pragma once
#include "server/request.h"

typedef struct nf_rooms nf_rooms;

// Songs are kept in `folder` while they are picked.
nf_rooms *nf_rooms_create(const char *folder, int most);
void nf_rooms_destroy(nf_rooms *rooms);
void nf_rooms_close_all(nf_rooms *rooms);

// The routes. The path's first number is the room, and its second the song.
nf_reply nf_rooms_list(nf_rooms *rooms, nf_request *request);
nf_reply nf_rooms_open(nf_rooms *rooms, nf_request *request);
nf_reply nf_rooms_sync(nf_rooms *rooms, nf_request *request);
nf_reply nf_rooms_get_song(nf_rooms *rooms, nf_request *request);
nf_reply nf_rooms_put_song(nf_rooms *rooms, nf_request *request);
// Before, during and after that one's body. The first sets the request's `upload_path`, unless it
// refuses; the second counts more of it, and returns whether there is room.
nf_reply nf_rooms_begin_upload(nf_rooms *rooms, nf_request *request);
bool nf_rooms_continue_upload(nf_rooms *rooms, int64_t size);
void nf_rooms_end_upload(nf_rooms *rooms, nf_request *request);
