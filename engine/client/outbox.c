#include "client/outbox.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

#include <inttypes.h>

enum { FORMAT = 1 };

typedef struct outbox_file {
    int64_t format;
    nf_play_message play;
} outbox_file;

static const nf_field file_fields[] = {
    NF_FIELD(outbox_file, format, NF_FIELD_INTEGER, 1, FORMAT),
    NF_FIELD(outbox_file, play, NF_FIELD_OBJECT, .fields = nf_play_message_fields),
    {0},
};

static char *folder_of(const char *home, const nf_account *account)
{
    char *owner = nf_string_printf("%s %s", account->url, account->name);
    char *folder = nf_string_printf("%s/outbox/%.16s", home, nf_sha256_of(owner).hex);
    free(owner);
    return folder;
}

bool nf_outbox_add(const char *home, const nf_account *account, const nf_play_message *play,
                   nf_problems *problems)
{
    nf_text text = nf_message_write(file_fields, &(outbox_file){FORMAT, *play});
    char *folder = folder_of(home, account);
    char *path = nf_string_printf("%s/%012" PRId64 "-%.16s.json", folder, nf_unix_time(),
                                  nf_sha256_of(text.items).hex);
    const bool ok =
        nf_folder_create(folder, problems) && nf_file_write(path, text.items, text.count, problems);
    free(path);
    free(folder);
    free(text.items);
    return ok;
}

static void set_aside(const char *path, nf_problems *found, nf_problems *problems)
{
    char *aside = nf_unused_name(path, "refused");
    if (nf_file_rename(path, aside, NULL)) { // Another copy of the game may have sent it meanwhile.
        nf_warn(problems, aside, "this play was not taken: %s", nf_problems_worst(found)->message);
    }
    nf_problems_clear(found);
    free(aside);
}

// Returns whether to go on to the next.
static bool send_file(nf_connection *connection, const char *path, nf_outbox_result *result,
                      nf_progress *progress, nf_problems *problems)
{
    nf_problems found = {0};
    nf_text text = {0};
    outbox_file file = {0};
    nf_receipt receipt = {0};
    const bool is_read = nf_file_read(path, 2 * (size_t)NF_MAX_MESSAGE_MIB, &text, &found) &&
                         nf_message_read(file_fields, path, &text, &file, &found);
    const nf_status status = is_read
                                 ? nf_send_play(connection, &file.play, &receipt, progress, &found)
                                 : NF_STATUS_MALFORMED;
    const bool is_hopeless = status == NF_STATUS_MALFORMED || status == NF_STATUS_TOO_LARGE;
    if (status == NF_STATUS_OK) {
        nf_tree_delete(path);
        result->sent++;
        result->last = receipt;
    } else if (is_hopeless) {
        set_aside(path, &found, problems);
    }
    nf_problems_move(&found, problems);
    nf_play_message_free(&file.play);
    free(text.items);
    return status == NF_STATUS_OK || is_hopeless;
}

nf_outbox_result nf_outbox_send(const char *home, const nf_account *account, nf_progress *progress,
                                nf_problems *problems)
{
    nf_outbox_result result = {0};
    nf_strings names = {0};
    char *folder = folder_of(home, account);
    nf_folder_list(folder, &names, NULL);
    nf_connection *connection = nf_connection_open(account);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        if (nf_is_digit(**name) && strcmp(nf_path_extension(path), "json") == 0) {
            result.waiting +=
                result.waiting > 0 || !send_file(connection, path, &result, progress, problems);
        }
        free(path);
    }
    nf_connection_close(connection);
    nf_strings_free(&names);
    free(folder);
    return result;
}
