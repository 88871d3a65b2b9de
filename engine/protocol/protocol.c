#include "protocol/protocol.h"

#include "base/utf8.h"
#include "judge/judge.h"

const char *nf_check_player_name(const char *name)
{
    const size_t size = strlen(name);
    if (size == 0 || nf_is_space(name[0]) || nf_is_space(name[size - 1])) {
        return "a name cannot be empty, or start or end with a space";
    }
    int characters = 0;
    for (const char *at = name; *at; characters++) {
        const uint32_t code = nf_utf8_next(&at);
        if (code == NF_REPLACEMENT || nf_disturbs_terminal(code)) {
            return "a name may hold only printable text, in UTF-8";
        }
    }
    return characters > NF_MAX_NAME_CHARACTERS ? "a name may have at most 64 characters" : NULL;
}

const nf_field nf_refusal_fields[] = {NF_FIELD(nf_refusal, error, NF_FIELD_LABEL), {0}};

const nf_field nf_server_info_fields[] = {
    NF_FIELD(nf_server_info, is_dedicated, NF_FIELD_SWITCH),
    NF_FIELD(nf_server_info, takes_players, NF_FIELD_SWITCH),
    {0},
};

const nf_field nf_player_info_fields[] = {
    NF_FIELD(nf_player_info, id, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_player_info, name, NF_FIELD_LABEL),
    {0},
};

static const nf_field score_fields[] = {
    NF_FIELD(nf_board_score, id, NF_FIELD_INTEGER, .high = NF_MAX_ID),
    NF_FIELD(nf_board_score, rank, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_board_score, player, NF_FIELD_LABEL),
    NF_FIELD(nf_board_score, accuracy, NF_FIELD_NUMBER, -NF_MAX_ID, NF_MAX_ID),
    NF_FIELD(nf_board_score, letter, NF_FIELD_LABEL),
    NF_FIELD(nf_board_score, max_combo, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_FIELD(nf_board_score, modifiers, NF_FIELD_MODIFIERS),
    NF_FIELD(nf_board_score, unix_time, NF_FIELD_INTEGER, .high = 1e11),
    {0},
};

const nf_field nf_receipt_fields[] = {
    NF_FIELD(nf_receipt, score, NF_FIELD_OBJECT, .fields = score_fields),
    NF_FIELD(nf_receipt, is_new, NF_FIELD_SWITCH),
    {0},
};

const nf_field nf_board_fields[] = {
    NF_FIELD(nf_board, players, NF_FIELD_INTEGER, .high = INT32_MAX),
    NF_LIST_FIELD(nf_board, scores, score_fields),
    NF_FIELD(nf_board, own, NF_FIELD_OBJECT, .fields = score_fields),
    {0},
};

static const nf_field board_key_fields[] = {
    NF_FIELD(nf_board_key, chart, NF_FIELD_LABEL),
    NF_FIELD(nf_board_key, ruleset, NF_FIELD_LABEL),
    NF_FIELD(nf_board_key, rate, NF_FIELD_NUMBER, NF_MIN_RATE, NF_MAX_RATE),
    NF_FIELD(nf_board_key, modifiers, NF_FIELD_MODIFIERS),
    {0},
};

const nf_field nf_board_request_fields[] = {
    NF_FIELD(nf_board_request, board, NF_FIELD_OBJECT, .fields = board_key_fields),
    NF_FIELD(nf_board_request, offset, NF_FIELD_INTEGER, .high = INT32_MAX),
    {0},
};
