#include "server/rooms.h"

#include "os/file.h"
#include "os/network.h"
#include "os/thread.h"
#include "os/tree.h"
#include "server/room.h"

#include <inttypes.h>

enum { MAX_NOTES_HELD = 3000000 };
#define MAX_SONG_BYTES ((int64_t)2 << 30)
#define NO_ROOM "the room has closed"

typedef struct open_room {
    int64_t id;
    nf_room room;
    int64_t sent_song; // The number of the song whose package is on the disk, or 0.
    int64_t song_bytes;
    bool is_receiving;
} open_room;

struct nf_rooms {
    nf_mutex lock;
    char *folder;
    size_t most;
    NF_ARRAY(open_room *) open;
    _Atomic(int64_t) song_bytes; // On the disk, whole or in part.
};

nf_rooms *nf_rooms_create(const char *folder, int most)
{
    nf_rooms *rooms = NF_NEW(nf_rooms);
    *rooms = (nf_rooms){NF_MUTEX_INIT, nf_string_copy(folder), .most = (size_t)most};
    return rooms;
}

static char *song_path(const nf_rooms *rooms, const open_room *open)
{
    return nf_string_printf("%s/%" PRId64 ".nfz", rooms->folder, open->id);
}

static void delete_song(nf_rooms *rooms, open_room *open)
{
    if (open->sent_song) {
        char *path = song_path(rooms, open);
        nf_tree_delete(path);
        free(path);
        rooms->song_bytes -= open->song_bytes;
        open->sent_song = open->song_bytes = 0;
    }
}

static void close_room(nf_rooms *rooms, size_t index)
{
    open_room *open = rooms->open.items[index];
    delete_song(rooms, open);
    nf_room_free(&open->room);
    free(open);
    rooms->open.items[index] = rooms->open.items[--rooms->open.count];
}

void nf_rooms_close_all(nf_rooms *rooms)
{
    nf_mutex_lock(&rooms->lock);
    while (rooms->open.count > 0) {
        close_room(rooms, 0);
    }
    rooms->most = 0;
    nf_mutex_unlock(&rooms->lock);
}

void nf_rooms_destroy(nf_rooms *rooms)
{
    nf_rooms_close_all(rooms);
    free(rooms->open.items);
    free(rooms->folder);
    free(rooms);
}

static open_room *find_room(const nf_rooms *rooms, int64_t id)
{
    NF_EACH (open_room *, open, rooms->open) {
        if ((*open)->id == id) {
            return *open;
        }
    }
    return NULL;
}

// Takes `player`, who may be 0, out of every room but `kept`, and closes those that are empty.
static void tidy(nf_rooms *rooms, int64_t player, const open_room *kept, int64_t now_us)
{
    for (size_t i = rooms->open.count; i-- > 0;) {
        open_room *open = rooms->open.items[i];
        if (open != kept) {
            nf_room_leave(&open->room, player, now_us);
            nf_room_check_timeouts(&open->room, now_us);
        }
        if (open->room.members.count == 0) {
            close_room(rooms, i);
        }
    }
}

// ---- Rooms

static nf_room_summary summarize(const open_room *open, int64_t now_us)
{
    nf_room_summary summary = nf_room_summarize(&open->room, now_us);
    summary.id = open->id;
    return summary;
}

nf_reply nf_rooms_list(nf_rooms *rooms, nf_request *request)
{
    nf_room_list *list = NF_NEW(nf_room_list);
    nf_mutex_lock(&rooms->lock);
    tidy(rooms, 0, NULL, request->now_us);
    NF_EACH (open_room *, open, rooms->open) {
        list->rooms.items[list->rooms.count++] = summarize(*open, request->now_us);
    }
    nf_mutex_unlock(&rooms->lock);
    const nf_reply reply = nf_reply_with(nf_room_list_fields, list);
    free(list);
    return reply;
}

nf_reply nf_rooms_open(nf_rooms *rooms, nf_request *request)
{
    nf_room_summary summary = {0};
    nf_mutex_lock(&rooms->lock);
    tidy(rooms, request->player.id, NULL, request->now_us);
    if (rooms->open.count < rooms->most) {
        open_room *open = NF_NEW(open_room);
        open->id = nf_secret_id(); // So that after a restart no game takes it for its old room.
        nf_room_join(&open->room, &request->player, request->now_us);
        NF_PUSH(rooms->open, open); // NOLINT(bugprone-sizeof-expression): an array of pointers.
        summary = summarize(open, request->now_us);
    }
    nf_mutex_unlock(&rooms->lock);
    return summary.id
               ? nf_reply_with(nf_room_summary_fields, &summary)
               : nf_refuse(NF_STATUS_CONFLICT, "the server has as many rooms as it can hold");
}

static bool holds_too_many_notes(const nf_rooms *rooms)
{
    size_t notes = 0;
    NF_EACH (open_room *, open, rooms->open) {
        notes += nf_room_count_notes(&(*open)->room);
    }
    return notes > MAX_NOTES_HELD;
}

// Sets *status if it returns a cause.
static const char *sync_room(nf_rooms *rooms, const nf_request *request, nf_room_sync *sync,
                             nf_room_state *out, nf_status *status)
{
    open_room *open = find_room(rooms, request->ids[0]);
    const bool is_new = open && !nf_room_member(&open->room, request->player.id);
    if (is_new && sync->leaves) { // To seat them would take them out of the room that they went to.
        *status = NF_STATUS_NOT_FOUND;
        return "you have left the room already";
    }
    const char *cause =
        open ? nf_room_join(&open->room, &request->player, request->now_us) : NO_ROOM;
    if (cause) {
        *status = open ? NF_STATUS_FORBIDDEN : NF_STATUS_NOT_FOUND;
        return cause;
    }
    nf_problems problems = {0};
    if (sync->ready.chart.keys > 0 && holds_too_many_notes(rooms)) {
        sync->status = NF_SEAT_CHOOSING;
        nf_fail(&problems, NULL,
                "the server is judging as many notes as it can hold; try again soon");
    }
    nf_room_sync_member(&open->room, request->player.id, sync, request->now_us, out, &problems);
    if (problems.counts[NF_ERROR] > 0) {
        nf_set_label(out->refusal, nf_problems_worst(&problems)->message);
    }
    nf_problems_clear(&problems);
    if (open->sent_song != open->room.song.number) {
        delete_song(rooms, open);
    }
    out->song_bytes = open->song_bytes;
    if (is_new || sync->leaves) {
        tidy(rooms, request->player.id, open, request->now_us);
    }
    return NULL;
}

nf_reply nf_rooms_sync(nf_rooms *rooms, nf_request *request)
{
    nf_problems problems = {0};
    struct {
        nf_room_sync sync;
        nf_room_state state;
    } *messages = nf_alloc(1, sizeof *messages);
    nf_reply reply;
    if (nf_message_read(nf_room_sync_fields, "request", &request->body, &messages->sync,
                        &problems)) {
        nf_status status = NF_STATUS_OK;
        nf_mutex_lock(&rooms->lock);
        const char *cause = sync_room(rooms, request, &messages->sync, &messages->state, &status);
        nf_mutex_unlock(&rooms->lock);
        reply = cause ? nf_refuse(status, "%s", cause)
                      : nf_reply_with(nf_room_state_fields, &messages->state);
    } else {
        reply = nf_refuse_for(NF_STATUS_MALFORMED, &problems);
    }
    nf_problems_clear(&problems);
    nf_message_free(nf_room_sync_fields, &messages->sync);
    nf_message_free(nf_room_state_fields, &messages->state);
    free(messages);
    return reply;
}

// ---- Songs

// The room that the request names, if its player is in it and its song is still the one picked.
static open_room *room_of_song(const nf_rooms *rooms, const nf_request *request)
{
    open_room *open = find_room(rooms, request->ids[0]);
    const bool is_current =
        open && request->ids[1] > 0 && open->room.song.number == request->ids[1];
    return is_current && nf_room_member(&open->room, request->player.id) ? open : NULL;
}

nf_reply nf_rooms_begin_upload(nf_rooms *rooms, nf_request *request)
{
    nf_reply reply = {.status = NF_STATUS_OK};
    nf_mutex_lock(&rooms->lock);
    open_room *open = room_of_song(rooms, request);
    if (!open || open->room.host != request->player.id) {
        reply = nf_refuse(NF_STATUS_FORBIDDEN, "only the host may send the song that is picked");
    } else if (open->is_receiving || rooms->song_bytes + request->size > MAX_SONG_BYTES) {
        reply = nf_refuse(NF_STATUS_BUSY, "the server has no room for the song just now");
    } else {
        open->is_receiving = true;
        request->upload_path = nf_string_printf("%s/%" PRId64 ".part", rooms->folder, open->id);
    }
    nf_mutex_unlock(&rooms->lock);
    return reply;
}

bool nf_rooms_continue_upload(nf_rooms *rooms, int64_t size)
{
    rooms->song_bytes += size;
    return rooms->song_bytes <= MAX_SONG_BYTES;
}

nf_reply nf_rooms_put_song(nf_rooms *rooms, nf_request *request)
{
    bool is_kept = false;
    nf_mutex_lock(&rooms->lock);
    open_room *open = room_of_song(rooms, request);
    if (open) {
        delete_song(rooms, open);
        char *path = song_path(rooms, open);
        is_kept = nf_file_rename(request->upload_path, path, NULL);
        free(path);
    }
    if (is_kept) {
        open->sent_song = request->ids[1];
        open->song_bytes = request->size;
        rooms->song_bytes += request->size;
    }
    nf_mutex_unlock(&rooms->lock);
    return is_kept ? nf_reply_with((const nf_field[]){{0}}, request)
                   : nf_refuse(NF_STATUS_CONFLICT, "that song is no longer the room's");
}

void nf_rooms_end_upload(nf_rooms *rooms, nf_request *request)
{
    nf_tree_delete(request->upload_path);
    rooms->song_bytes -= request->received;
    nf_mutex_lock(&rooms->lock);
    open_room *open = find_room(rooms, request->ids[0]);
    if (open) {
        open->is_receiving = false;
    }
    nf_mutex_unlock(&rooms->lock);
}

nf_reply nf_rooms_get_song(nf_rooms *rooms, nf_request *request)
{
    nf_reply reply = {.status = NF_STATUS_OK};
    nf_mutex_lock(&rooms->lock);
    const open_room *open = room_of_song(rooms, request);
    if (open && open->sent_song == request->ids[1]) {
        char *path = song_path(rooms, open);
        reply.file = nf_file_open(path, NULL);
        reply.file_size = open->song_bytes;
        free(path);
    }
    nf_mutex_unlock(&rooms->lock);
    return reply.file ? reply : nf_refuse(NF_STATUS_NOT_FOUND, "the host has not sent that song");
}
