#include "protocol/room_messages.h"

static const char *const seat_statuses[] = {"choosing", "lacks-song", "wants-song", "ready", NULL};
static const char *const standing_statuses[] = {"playing", "cut-off", "finished", "left", NULL};

const nf_field nf_room_summary_fields[] = {
    NF_FIELD(nf_room_summary, id, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_room_summary, players, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_room_summary, host, NF_FIELD_LABEL),
    NF_FIELD(nf_room_summary, title, NF_FIELD_LABEL),
    NF_FIELD(nf_room_summary, is_playing, NF_FIELD_SWITCH),
    {0},
};

const nf_field nf_room_list_fields[] = {
    NF_LIST_FIELD(nf_room_list, rooms, nf_room_summary_fields),
    {0},
};

static const nf_field chart_fields[] = {
    NF_FIELD(nf_room_chart, hash, NF_FIELD_DIGITS),
    NF_FIELD(nf_room_chart, difficulty, NF_FIELD_LABEL),
    NF_FIELD(nf_room_chart, keys, NF_FIELD_INTEGER, 1, NF_MAX_KEYS),
    NF_FIELD(nf_room_chart, rating, NF_FIELD_NUMBER, .high = 1e6),
    {0},
};

static const nf_field song_fields[] = {
    NF_FIELD(nf_room_song, number, NF_FIELD_INTEGER, 1, INT32_MAX),
    NF_FIELD(nf_room_song, title, NF_FIELD_LABEL),
    NF_FIELD(nf_room_song, artist, NF_FIELD_LABEL),
    NF_FIELD(nf_room_song, ruleset, NF_FIELD_LABEL),
    NF_FIELD(nf_room_song, rate, NF_FIELD_NUMBER, NF_MIN_RATE, NF_MAX_RATE),
    NF_LIST_FIELD(nf_room_song, charts, chart_fields),
    {0},
};

static const nf_field seat_fields[] = {
    NF_FIELD(nf_seat, player, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_seat, name, NF_FIELD_LABEL),
    NF_FIELD(nf_seat, status, NF_FIELD_WORD, .words = seat_statuses),
    NF_FIELD(nf_seat, chart, NF_FIELD_INTEGER, .high = NF_MAX_ROOM_CHARTS - 1),
    NF_FIELD(nf_seat, is_connected, NF_FIELD_SWITCH),
    NF_FIELD(nf_seat, cannot_send_song, NF_FIELD_SWITCH),
    {0},
};

static const nf_field standing_fields[] = {
    NF_FIELD(nf_standing, player, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_standing, name, NF_FIELD_LABEL),
    NF_FIELD(nf_standing, difficulty, NF_FIELD_LABEL),
    NF_FIELD(nf_standing, status, NF_FIELD_WORD, .words = standing_statuses),
    NF_FIELD(nf_standing, chart_hash, NF_FIELD_DIGITS),
    NF_FIELD(nf_standing, modifiers, NF_FIELD_MODIFIERS),
    NF_FIELD(nf_standing, accuracy, NF_FIELD_NUMBER, -NF_MAX_ID, NF_MAX_ID),
    NF_FIELD(nf_standing, letter, NF_FIELD_LABEL),
    NF_FIELD(nf_standing, progress, NF_FIELD_NUMBER, .high = 1),
    NF_FIELD(nf_standing, combo, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_standing, max_combo, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_standing, misses, NF_FIELD_INTEGER, .high = INT32_MAX),
    {0},
};

static const nf_field chat_fields[] = {
    NF_FIELD(nf_chat_line, number, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_chat_line, name, NF_FIELD_LABEL),
    NF_FIELD(nf_chat_line, text, NF_FIELD_LABEL),
    {0},
};

static const nf_field key_stream_fields[] = {
    NF_FIELD(nf_key_stream, match, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_key_stream, from, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_key_stream, inputs, NF_FIELD_TEXT),
    NF_FIELD(nf_key_stream, until_us, NF_FIELD_INTEGER, -4.0 * NF_MAX_TIME_US,
             4.0 * NF_MAX_TIME_US),
    NF_FIELD(nf_key_stream, is_finished, NF_FIELD_SWITCH),
    NF_FIELD(nf_key_stream, has_left, NF_FIELD_SWITCH),
    {0},
};

const nf_field nf_room_sync_fields[] = {
    NF_FIELD(nf_room_sync, seen_song, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_room_sync, seen_match, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_room_sync, seen_chat, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_room_sync, status, NF_FIELD_WORD, .words = seat_statuses),
    NF_FIELD(nf_room_sync, chart, NF_FIELD_INTEGER, .high = NF_MAX_ROOM_CHARTS - 1),
    NF_FIELD(nf_room_sync, ready, NF_FIELD_OBJECT, .fields = nf_play_message_fields),
    NF_FIELD(nf_room_sync, keys, NF_FIELD_OBJECT, .fields = key_stream_fields),
    NF_FIELD(nf_room_sync, say_id, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_room_sync, say, NF_FIELD_LABEL),
    NF_FIELD(nf_room_sync, watch, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_room_sync, watch_from, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_room_sync, leaves, NF_FIELD_SWITCH),
    NF_FIELD(nf_room_sync, pick, NF_FIELD_OBJECT, .fields = song_fields),
    NF_FIELD(nf_room_sync, start, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_room_sync, kick, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_room_sync, cannot_send_song, NF_FIELD_SWITCH),
    {0},
};

const nf_field nf_room_state_fields[] = {
    NF_FIELD(nf_room_state, you, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_room_state, host, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_LIST_FIELD(nf_room_state, seats, seat_fields),
    NF_FIELD(nf_room_state, song, NF_FIELD_OBJECT, .fields = song_fields),
    NF_FIELD(nf_room_state, song_bytes, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_room_state, match, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_room_state, match_title, NF_FIELD_LABEL),
    NF_FIELD(nf_room_state, is_playing, NF_FIELD_SWITCH),
    NF_LIST_FIELD(nf_room_state, standings, standing_fields),
    NF_LIST_FIELD(nf_room_state, chat, chat_fields),
    NF_FIELD(nf_room_state, said_id, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_room_state, keys_taken, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_room_state, refusal, NF_FIELD_LABEL),
    NF_FIELD(nf_room_state, watched, NF_FIELD_OBJECT, .fields = key_stream_fields),
    {0},
};
