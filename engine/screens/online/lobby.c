#include "screens/online/lobby.h"

#include "client/calls.h"
#include "os/clock.h"
#include "os/path.h"

#define LIST_INTERVAL_US (2 * NF_SECOND)
#define FAREWELL_US NF_SECOND // After this, the server is left to notice by itself.

// All but `job` is the job's until it is done.
typedef struct nf_lobby_task {
    nf_job *job;
    const char *home;
    nf_lobby_request request;
    nf_account current; // The lobby's account, which some steps change.
    nf_account account; // For `room`.
    int64_t room;       // To go into afterwards, or 0.
    nf_room_list rooms;
    nf_hosting hosting;
    nf_room_client *left;
    bool ok;
} lobby_task;

const char *nf_server_label(const nf_account *account)
{
    static const char plain[] = "http://";
    return account->url + (nf_starts_with_nocase(account->url, plain) ? strlen(plain) : 0);
}

void nf_take_cause(nf_problems *problems, char cause[NF_CAUSE_SIZE])
{
    const nf_problem *worst = nf_problems_worst(problems);
    nf_copy_printable(cause, NF_CAUSE_SIZE, worst ? worst->message : "");
    cause[0] = nf_upper(cause[0]);
    nf_problems_clear(problems);
}

// ---- The jobs

static bool list_rooms(lobby_task *task, nf_progress *progress, nf_problems *problems)
{
    nf_connection *connection = nf_connection_open(&task->account);
    const nf_status status = nf_fetch_rooms(connection, &task->rooms, progress, problems);
    nf_connection_close(connection);
    return status == NF_STATUS_OK;
}

static bool open_room(lobby_task *task, nf_progress *progress, nf_problems *problems)
{
    nf_room_summary room = {0};
    nf_connection *connection = nf_connection_open(&task->account);
    const nf_status status = nf_open_room(connection, &room, progress, problems);
    nf_connection_close(connection);
    task->room = status == NF_STATUS_OK ? room.id : 0;
    return task->room > 0;
}

static bool host(lobby_task *task, nf_problems *problems)
{
    const bool ok =
        nf_hosting_start(&task->hosting, task->request.name, &task->account, problems) &&
        open_room(task, NULL, problems);
    if (!ok) {
        nf_hosting_stop(&task->hosting, false);
    }
    return ok;
}

// Another player's game has one room, and joining it means going in.
static bool join(lobby_task *task, nf_progress *progress, nf_problems *problems)
{
    if (!nf_join_server(task->home, task->request.address, task->request.name, &task->account,
                        progress, problems)) {
        return false;
    }
    if (task->account.is_dedicated) {
        task->current = task->account;
        return true;
    }
    if (!list_rooms(task, progress, problems)) {
        return false;
    }
    task->room = task->rooms.rooms.count > 0 ? task->rooms.rooms.items[0].id : 0;
    return task->room > 0 || nf_fail(problems, NULL, "the room has closed");
}

static void leave_room(lobby_task *task)
{
    nf_room_client *client = task->left;
    const bool has_guests = client->state.seats.count > 1;
    if (!task->hosting.server) {
        nf_room_client_leave(client);
        // The client's times were the frame loop's, whose clock may not be this one.
        const int64_t began_us = nf_wall_us();
        const int64_t sent_us = client->sent_us;
        while (!client->is_over && nf_wall_us() - began_us < FAREWELL_US) {
            nf_room_client_update(client, sent_us + nf_wall_us() - began_us, NULL);
            nf_sleep(5 * NF_MS);
        }
    }
    nf_room_client_destroy(client);
    nf_hosting_stop(&task->hosting, has_guests);
}

static bool run_step(lobby_task *task, nf_progress *progress, nf_problems *problems)
{
    switch (task->request.step) {
    case NF_LOBBY_READ_ACCOUNT:
        return nf_current_account(task->home, &task->current, problems);
    case NF_LOBBY_LIST_ROOMS:
        return list_rooms(task, progress, problems);
    case NF_LOBBY_HOST:
        return host(task, problems);
    case NF_LOBBY_JOIN:
        return join(task, progress, problems);
    case NF_LOBBY_OPEN_ROOM:
        return open_room(task, progress, problems);
    case NF_LOBBY_ENTER_ROOM:
        task->room = task->request.room;
        return true;
    case NF_LOBBY_LEAVE_SERVER:
        return nf_leave_server(task->home, problems) &&
               nf_current_account(task->home, &task->current, problems);
    default:
        leave_room(task);
        return true;
    }
}

static void run_task(void *context, nf_progress *progress, nf_problems *problems)
{
    lobby_task *task = context;
    task->ok = run_step(task, progress, problems);
}

// ---- Starting and finishing them

static lobby_task *new_task(nf_lobby *lobby, const nf_lobby_request *request)
{
    lobby_task *task = lobby->task = NF_NEW(lobby_task);
    task->home = lobby->home;
    task->request = *request;
    task->current = task->account = lobby->account;
    return task;
}

// A hosted server's threads take this priority, and so give way to the game.
static void start_task(lobby_task *task)
{
    task->job = nf_job_start(run_task, task, NF_JOB_LOW);
}

static void enter_room(nf_lobby *lobby, const lobby_task *task)
{
    char *received = nf_path_join(lobby->home, "songs");
    lobby->room = nf_room_client_open(&task->account, task->room, received);
    lobby->hosting = task->hosting;
    free(received);
}

// Even a step that was cancelled may have changed the account.
static void take_account(nf_lobby *lobby, const lobby_task *task)
{
    const bool has_joined =
        task->request.step == NF_LOBBY_JOIN && task->ok && task->account.is_dedicated;
    if (has_joined || strcmp(lobby->account.token, task->current.token) != 0) {
        lobby->account = task->current;
        lobby->accounts++;
        lobby->rooms.rooms.count = 0;
        lobby->has_rooms = false;
        lobby->list_error[0] = '\0';
        lobby->listed_us = -NF_FOREVER;
    }
}

static void finish_task(nf_lobby *lobby, nf_problems *problems)
{
    lobby_task *task = lobby->task;
    const nf_lobby_step step = task->request.step;
    nf_problems found = {0};
    const bool is_wanted = nf_job_finish(&task->job, &found);
    take_account(lobby, task);
    if (is_wanted && step == NF_LOBBY_LIST_ROOMS) {
        lobby->rooms = task->rooms;
        lobby->rooms.rooms.count = task->ok ? task->rooms.rooms.count : 0;
        lobby->has_rooms = task->ok;
        nf_take_cause(&found, lobby->list_error);
    } else if (!task->ok && step >= NF_LOBBY_HOST) {
        nf_take_cause(&found, lobby->error);
    }
    nf_problems_move(&found, problems);
    if (task->room > 0) {
        enter_room(lobby, task);
    }
    free(task);
    lobby->task = NULL;
    if (!is_wanted) {
        nf_lobby_leave_room(lobby);
    }
}

nf_lobby *nf_lobby_open(const char *home)
{
    nf_lobby *lobby = NF_NEW(nf_lobby);
    lobby->home = home;
    lobby->listed_us = -NF_FOREVER;
    start_task(new_task(lobby, &(nf_lobby_request){.step = NF_LOBBY_READ_ACCOUNT}));
    return lobby;
}

void nf_lobby_close(nf_lobby *lobby)
{
    nf_lobby_cancel(lobby);
    nf_lobby_leave_room(lobby);
    while (lobby->task) {
        finish_task(lobby, NULL);
    }
    free(lobby);
}

static bool update_room(nf_lobby *lobby, int64_t wall_us, nf_problems *problems)
{
    nf_room_client *room = lobby->room;
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison, cert-exp42-c, cert-flp37-c): a false
    // difference costs one redraw.
    const bool is_new = nf_room_client_update(room, wall_us, problems) &&
                        memcmp(&lobby->seen, &room->state, sizeof lobby->seen) != 0;
    // NOLINTEND(bugprone-suspicious-memory-comparison, cert-exp42-c, cert-flp37-c)
    if (is_new) {
        lobby->seen = room->state;
    }
    const bool has_link_changed = lobby->was_connected != room->is_connected;
    lobby->was_connected = room->is_connected;
    return is_new || has_link_changed;
}

bool nf_lobby_update(nf_lobby *lobby, int64_t wall_us, nf_problems *problems)
{
    const bool has_finished = lobby->task && nf_job_is_done(lobby->task->job);
    if (has_finished) {
        finish_task(lobby, problems);
    }
    if (!lobby->task && !lobby->room && lobby->next.step != NF_LOBBY_IDLE) {
        start_task(new_task(lobby, &lobby->next));
        lobby->next.step = NF_LOBBY_IDLE;
    }
    return (lobby->room && update_room(lobby, wall_us, problems)) || has_finished;
}

// ---- Requests

void nf_lobby_cancel(nf_lobby *lobby)
{
    const nf_lobby_step step = lobby->task ? lobby->task->request.step : NF_LOBBY_IDLE;
    if (step == NF_LOBBY_LIST_ROOMS || step >= NF_LOBBY_HOST) {
        nf_job_cancel(lobby->task->job);
    }
    lobby->next.step = NF_LOBBY_IDLE;
    lobby->error[0] = '\0';
}

void nf_lobby_ask(nf_lobby *lobby, const nf_lobby_request *request)
{
    nf_lobby_cancel(lobby);
    lobby->next = *request;
}

void nf_lobby_want_rooms(nf_lobby *lobby, int64_t wall_us)
{
    if (lobby->task || lobby->next.step != NF_LOBBY_IDLE) {
        return;
    }
    if (nf_lobby_has_server(lobby) && wall_us - lobby->listed_us >= LIST_INTERVAL_US) {
        lobby->next.step = NF_LOBBY_LIST_ROOMS;
        lobby->listed_us = wall_us;
    }
}

nf_lobby_step nf_lobby_awaited(const nf_lobby *lobby)
{
    const lobby_task *task = lobby->task;
    const nf_lobby_step step =
        lobby->next.step == NF_LOBBY_IDLE && task && !nf_job_progress(task->job)->cancelled
            ? task->request.step
            : lobby->next.step;
    return step >= NF_LOBBY_HOST ? step : NF_LOBBY_IDLE;
}

// No other step runs while the player is in a room.
void nf_lobby_leave_room(nf_lobby *lobby)
{
    if (lobby->room) {
        lobby_task *task = new_task(lobby, &(nf_lobby_request){.step = NF_LOBBY_LEAVE_ROOM});
        task->left = lobby->room;
        task->hosting = lobby->hosting;
        lobby->room = NULL;
        lobby->hosting = (nf_hosting){0};
        lobby->listed_us = -NF_FOREVER;
        start_task(task);
    }
}
