#include "screens/app/online_service.h"

#include "chart/summary.h"
#include "client/outbox.h"
#include "os/clock.h"
#include "screens/online/board_cache.h"
#include "screens/online/lobby.h"

#define FIRST_RETRY_US (5 * NF_SECOND)
#define LONGEST_RETRY_US (300 * NF_SECOND)
#define EXIT_PATIENCE_US NF_SECOND

// A play on its way into the outbox.
typedef struct storing {
    nf_job *job;
    const char *home;
    nf_account account;
    nf_play_message play;
} storing;

typedef struct sending {
    nf_job *job;
    const char *home;
    nf_account account;
    nf_outbox_result result;
} sending;

struct nf_online_service {
    char *home;
    nf_lobby *lobby;
    nf_board_cache *boards;
    unsigned accounts; // The lobby's count, as last seen.
    nf_problems held;

    NF_ARRAY(storing *) storing;
    sending sending;
    int64_t send_us, retry_us; // When the next try is due, and the wait after it if it fails.
    int unsent;
    int64_t submissions;
    nf_submission latest;
};

// ---- Into the outbox

static void run_storing(void *context, nf_progress *progress, nf_problems *problems)
{
    const storing *task = context;
    (void)progress;
    nf_outbox_add(task->home, &task->account, &task->play, problems);
}

static bool is_whole_live_play(const nf_loaded_chart *loaded)
{
    const nf_play_request *request = &loaded->request;
    const nf_summary summary = nf_summarize(loaded->chart);
    return !request->autoplay && !request->replay && !request->is_practice &&
           !request->is_test_play && loaded->chart->notes.count > 0 &&
           request->options.start_us <= summary.first_us &&
           request->options.end_us > summary.last_us;
}

int64_t nf_online_service_submit(nf_online_service *service, const nf_loaded_chart *loaded,
                                 const nf_play *finished)
{
    if (!nf_lobby_has_server(service->lobby) || !is_whole_live_play(loaded)) {
        return 0;
    }
    storing *task = NF_NEW(storing);
    task->home = service->home;
    task->account = service->lobby->account;
    task->play = nf_play_message_of(nf_loaded_unmodified(loaded), &loaded->request.options,
                                    &finished->inputs);
    nf_job_cancel(service->sending.job); // Its receipt would be taken for this play's.
    task->job = nf_job_start(run_storing, task, NF_JOB_NORMAL);
    NF_PUSH(service->storing, task); // NOLINT(bugprone-sizeof-expression): an array of pointers.
    service->latest = (nf_submission){.status = NF_SUBMISSION_SENDING};
    service->send_us = -NF_FOREVER;
    service->retry_us = FIRST_RETRY_US;
    return ++service->submissions;
}

static void finish_storing(nf_online_service *service)
{
    storing *task = service->storing.items[--service->storing.count];
    nf_problems problems = {0};
    nf_job_finish(&task->job, &problems);
    if (problems.counts[NF_ERROR] > 0) {
        service->latest.status = NF_SUBMISSION_REFUSED;
    }
    nf_problems_move(&problems, &service->held);
    nf_play_message_free(&task->play);
    free(task);
}

// ---- Out of it

static void run_sending(void *context, nf_progress *progress, nf_problems *problems)
{
    sending *task = context;
    task->result = nf_outbox_send(task->home, &task->account, progress, problems);
}

static void start_sending(nf_online_service *service)
{
    service->sending = (sending){.home = service->home, .account = service->lobby->account};
    service->sending.job = nf_job_start(run_sending, &service->sending, NF_JOB_LOW);
    service->send_us = NF_FOREVER;
}

static bool is_unsettled(nf_submission submission)
{
    return submission.status == NF_SUBMISSION_SENDING || submission.status == NF_SUBMISSION_WAITING;
}

// The receipt is the newest play's, unless that was set aside.
static nf_submission outcome_of(const nf_outbox_result *result, bool has_refusal)
{
    if (result->waiting > 0) {
        return (nf_submission){.status = NF_SUBMISSION_WAITING};
    }
    if (has_refusal || result->sent == 0) {
        return (nf_submission){.status =
                                   has_refusal ? NF_SUBMISSION_REFUSED : NF_SUBMISSION_UNKNOWN};
    }
    return (nf_submission){NF_SUBMISSION_TAKEN, result->last.score.rank};
}

// A server that is away is no news, but a play that it will never take is.
static void finish_sending(nf_online_service *service, int64_t wall_us)
{
    const nf_outbox_result *result = &service->sending.result;
    nf_problems problems = {0};
    if (!nf_job_finish(&service->sending.job, &problems)) {
        return;
    }
    NF_EACH (const nf_problem, problem, problems.list) {
        if (problem->severity == NF_WARNING) {
            nf_warn(&service->held, problem->file, "%s", problem->message);
        }
    }
    if (is_unsettled(service->latest)) {
        service->latest = outcome_of(result, problems.counts[NF_WARNING] > 0);
    }
    if (result->sent > 0) {
        nf_board_cache_expire(service->boards);
    }
    service->unsent = result->waiting;
    if (result->waiting > 0) {
        service->send_us = wall_us + service->retry_us;
        service->retry_us = NF_MIN(2 * service->retry_us, LONGEST_RETRY_US);
    }
    nf_problems_clear(&problems);
}

// Returns whether a try has ended.
static bool update_outbox(nf_online_service *service, bool is_playing, int64_t wall_us)
{
    while (service->storing.count > 0 && nf_job_is_done(NF_LAST(service->storing)->job)) {
        finish_storing(service);
    }
    const bool has_ended = nf_job_is_done(service->sending.job);
    if (has_ended) {
        finish_sending(service, wall_us);
    }
    if (!service->sending.job && service->storing.count == 0 && !is_playing &&
        wall_us >= service->send_us && nf_lobby_has_server(service->lobby)) {
        start_sending(service);
    }
    return has_ended;
}

nf_submission nf_online_service_submission(const nf_online_service *service, int64_t number)
{
    return number > 0 && number == service->submissions ? service->latest : (nf_submission){0};
}

int nf_online_service_unsent(const nf_online_service *service)
{
    return service->unsent;
}

// ---- The whole

nf_online_service *nf_online_service_open(const char *home)
{
    nf_online_service *service = NF_NEW(nf_online_service);
    service->home = nf_string_copy(home);
    service->lobby = nf_lobby_open(service->home);
    service->boards = nf_board_cache_open();
    return service;
}

// What is not sent in time stays in the outbox for the next launch.
static void send_before_exit(nf_online_service *service)
{
    const int64_t until_us = nf_wall_us() + EXIT_PATIENCE_US;
    while (service->latest.status == NF_SUBMISSION_SENDING && nf_wall_us() < until_us) {
        update_outbox(service, false, 0);
        nf_sleep(5 * NF_MS);
    }
    nf_job_abort(&service->sending.job);
}

void nf_online_service_close(nf_online_service *service, nf_problems *problems)
{
    while (service->storing.count > 0) {
        finish_storing(service);
    }
    send_before_exit(service);
    nf_board_cache_close(service->boards);
    nf_lobby_close(service->lobby);
    nf_problems_move(&service->held, problems);
    free(service->storing.items);
    free(service->home);
    free(service);
}

static void follow_account(nf_online_service *service)
{
    service->accounts = service->lobby->accounts;
    nf_board_cache_set_account(service->boards, &service->lobby->account);
    nf_job_cancel(service->sending.job);
    service->send_us = -NF_FOREVER;
    service->retry_us = FIRST_RETRY_US;
    service->unsent = 0;
    service->latest = (nf_submission){0};
}

bool nf_online_service_update(nf_online_service *service, bool is_playing, int64_t wall_us,
                              nf_problems *problems)
{
    bool has_changed = nf_lobby_update(service->lobby, wall_us, &service->held);
    if (service->accounts != service->lobby->accounts) {
        follow_account(service);
    }
    has_changed |= update_outbox(service, is_playing, wall_us);
    has_changed |= nf_board_cache_update(service->boards, wall_us);
    if (!is_playing && service->held.list.count > 0) {
        nf_problems_move(&service->held, problems);
    }
    return has_changed;
}

nf_lobby *nf_online_service_lobby(nf_online_service *service)
{
    return service->lobby;
}

nf_board_cache *nf_online_service_boards(nf_online_service *service)
{
    return service->boards;
}
