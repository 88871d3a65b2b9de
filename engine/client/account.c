#include "client/account.h"

#include "client/connection.h"
#include "os/file.h"
#include "os/network.h"
#include "os/path.h"
#include "os/tree.h"

enum { FORMAT = 1 };

typedef struct accounts_file {
    int64_t format;
    NF_LIST(nf_account, NF_MAX_ACCOUNTS) accounts; // Oldest first.
} accounts_file;

static const nf_field account_fields[] = {
    NF_FIELD(nf_account, url, NF_FIELD_LABEL),
    NF_FIELD(nf_account, name, NF_FIELD_LABEL),
    NF_FIELD(nf_account, token, NF_FIELD_LABEL),
    NF_FIELD(nf_account, is_dedicated, NF_FIELD_SWITCH),
    NF_FIELD(nf_account, is_current, NF_FIELD_SWITCH),
    {0},
};

static const nf_field file_fields[] = {
    NF_FIELD(accounts_file, format, NF_FIELD_INTEGER, 1, INT32_MAX),
    NF_LIST_FIELD(accounts_file, accounts, account_fields),
    {0},
};

// The caller frees it. NULL on failure.
static accounts_file *read_file(const char *home, nf_problems *problems)
{
    char *path = nf_path_join(home, NF_ACCOUNTS_FILE);
    accounts_file *file = NF_NEW(accounts_file);
    nf_text text = {0};
    const bool ok =
        nf_file_stat(path).size == 0 ||
        (nf_file_read(path, 1, &text, problems) &&
         nf_message_read(file_fields, path, &text, file, problems) &&
         (file->format <= FORMAT || nf_fail(problems, path, "this is from a newer Notefall")));
    free(text.items);
    free(path);
    if (!ok) {
        free(file);
        return NULL;
    }
    return file;
}

static bool write_file(const char *home, accounts_file *file, nf_problems *problems)
{
    char *path = nf_path_join(home, NF_ACCOUNTS_FILE);
    file->format = FORMAT;
    nf_text text = nf_message_write(file_fields, file);
    nf_file_make_private(path);
    const bool ok = nf_file_write(path, text.items, text.count, problems);
    free(text.items);
    free(path);
    return ok;
}

typedef bool file_change(accounts_file *file, nf_account *account, nf_problems *problems);

// Under the folder's lock, so that two copies of the game lose none of each other's accounts.
static bool change_file(const char *home, file_change *change, nf_account *account,
                        nf_problems *problems)
{
    if (!nf_folder_create(home, problems)) {
        return false;
    }
    const nf_folder_lock lock = nf_folder_lock_acquire(home, NULL);
    accounts_file *file = read_file(home, problems);
    const bool ok = file && change(file, account, problems) && write_file(home, file, problems);
    nf_folder_lock_release(lock);
    free(file);
    return ok;
}

// ---- Changes

static nf_account *find(accounts_file *file, const nf_account *wanted)
{
    for (int i = 0; i < file->accounts.count; i++) {
        nf_account *account = &file->accounts.items[i];
        if (strcmp(account->url, wanted->url) == 0 && strcmp(account->name, wanted->name) == 0) {
            return account;
        }
    }
    return NULL;
}

static void drop(accounts_file *file, nf_account *account)
{
    const nf_account *last = &file->accounts.items[--file->accounts.count];
    memmove(account, account + 1, (size_t)(last - account) * sizeof *account);
}

static void make_token(nf_account *account)
{
    unsigned char secret[NF_TOKEN_DIGITS / 2];
    nf_secret_bytes(secret, sizeof secret);
    for (size_t i = 0; i < sizeof secret; i++) {
        snprintf(account->token + 2 * i, 3, "%02x", secret[i]);
    }
}

// An account in another player's game ends with that game, so the oldest of those can go.
static bool find_or_add(accounts_file *file, nf_account *account, nf_problems *problems)
{
    const nf_account *known = find(file, account);
    if (known) {
        *account = *known;
        return true;
    }
    for (int i = 0; i < NF_MAX_ACCOUNTS && file->accounts.count == NF_MAX_ACCOUNTS; i++) {
        if (!file->accounts.items[i].is_dedicated) {
            drop(file, &file->accounts.items[i]);
        }
    }
    if (file->accounts.count == NF_MAX_ACCOUNTS) {
        return nf_fail(problems, NF_ACCOUNTS_FILE,
                       "there are %d accounts, which is the limit; delete one", NF_MAX_ACCOUNTS);
    }
    file->accounts.items[file->accounts.count++] = *account;
    return true;
}

static bool forget(accounts_file *file, nf_account *account, nf_problems *problems)
{
    (void)problems;
    nf_account *known = find(file, account);
    if (known) {
        drop(file, known);
    }
    return true;
}

static bool make_current(accounts_file *file, nf_account *account, nf_problems *problems)
{
    (void)problems;
    nf_account *known = find(file, account);
    for (int i = 0; i < file->accounts.count; i++) {
        file->accounts.items[i].is_current = false;
    }
    if (known) {
        known->is_current = known->is_dedicated = account->is_current = true;
    }
    return true;
}

// ---- Joining

bool nf_current_account(const char *home, nf_account *out, nf_problems *problems)
{
    accounts_file *file = read_file(home, problems);
    const bool ok = file != NULL;
    *out = (nf_account){0};
    for (int i = 0; ok && i < file->accounts.count; i++) {
        *out = file->accounts.items[i].is_current ? file->accounts.items[i] : *out;
    }
    free(file);
    return ok;
}

static bool ask_kind(nf_account *account, nf_progress *progress, nf_problems *problems)
{
    nf_server_info info = {0};
    nf_connection *connection = nf_connection_open(account);
    const nf_call call = {"GET", "/server", .reply_fields = nf_server_info_fields, .reply = &info};
    const bool ok = nf_connection_call(connection, &call, progress, problems) == NF_STATUS_OK;
    nf_connection_close(connection);
    account->is_dedicated = info.is_dedicated;
    return ok;
}

static nf_status register_account(const nf_account *account, nf_progress *progress,
                                  nf_problems *problems)
{
    nf_player_info player = {0};
    nf_set_label(player.name, account->name);
    nf_connection *connection = nf_connection_open(account);
    const nf_call call = {"POST", "/players", .fields = nf_player_info_fields, .message = &player};
    const nf_status status = nf_connection_call(connection, &call, progress, problems);
    nf_connection_close(connection);
    return status;
}

// The token is saved before it is sent, so a reply that is lost does not cost the player their
// name.
bool nf_join_server(const char *home, const char *address, const char *name, nf_account *out,
                    nf_progress *progress, nf_problems *problems)
{
    char *copy = nf_string_copy(name);
    const char *trimmed = nf_trim(copy, copy + strlen(copy));
    const char *cause = nf_check_player_name(trimmed);
    *out = (nf_account){0};
    nf_set_label(out->name, trimmed);
    free(copy);
    if (cause) {
        return nf_fail(problems, NULL, "%s", cause);
    }
    if (!nf_parse_server_address(address, out->url, problems) ||
        !ask_kind(out, progress, problems)) {
        return false;
    }
    const bool is_dedicated = out->is_dedicated;
    make_token(out);
    const nf_account fresh = *out;
    if (!change_file(home, find_or_add, out, problems)) {
        return false;
    }
    const bool is_new = strcmp(out->token, fresh.token) == 0;
    out->is_dedicated = is_dedicated;
    const nf_status status = register_account(out, progress, problems);
    if (is_new && status != NF_STATUS_OK && !nf_is_passing_failure(status)) {
        change_file(home, forget, out, NULL);
    }
    return status == NF_STATUS_OK &&
           (!is_dedicated || change_file(home, make_current, out, problems));
}

bool nf_leave_server(const char *home, nf_problems *problems)
{
    return change_file(home, make_current, &(nf_account){0}, problems);
}
