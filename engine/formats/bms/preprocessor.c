#include "formats/bms/preprocessor.h"

#include "base/number.h"
#include "base/random.h"
#include "base/utf8.h"

typedef enum block_kind { RANDOM_BLOCK, BRANCH, SWITCH, BLOCK_KINDS } block_kind;

// An open #RANDOM, #IF or #SWITCH.
typedef struct block {
    block_kind kind;
    int number;      // The latest random number; 0 if there is none.
    bool is_active;  // Its lines count.
    bool is_decided; // No later branch or case of it can be chosen.
    // Where on the stack the innermost block of each kind is, this one included; 0 for none.
    uint32_t innermost[BLOCK_KINDS];
} block;

typedef struct control_state {
    NF_ARRAY(block) stack; // The first is the file itself, and is never closed.
    nf_random random;
    bool is_seeded;
} control_state;

// Whether the name goes on, as #BASE does in #BASEBPM, and #WAVCM in #WAVCMD.
static bool continues_name(const char *rest)
{
    const size_t letters = NF_MAX(strspn(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
                                  strspn(rest, "abcdefghijklmnopqrstuvwxyz"));
    return letters > 0 && nf_is_space(rest[letters]);
}

const char *nf_bms_skip_separator(const char *rest)
{
    if (continues_name(rest)) {
        return NULL;
    }
    if (*rest) {
        nf_utf8_next(&rest);
    }
    return nf_skip_spaces(rest);
}

const char *nf_bms_argument(const char *command, const char *name)
{
    if (!nf_starts_with_nocase(command + 1, name)) {
        return NULL;
    }
    const char *rest = command + 1 + strlen(name);
    // Only the space tells #BPM from #BPMxx.
    return strcmp(name, "BPM") == 0 && !nf_is_space(*rest) ? NULL : nf_bms_skip_separator(rest);
}

static block *open_block(control_state *in, block_kind kind)
{
    block inner = NF_LAST(in->stack);
    inner.kind = kind;
    inner.is_decided = !inner.is_active;
    inner.innermost[kind] = (uint32_t)in->stack.count;
    NF_PUSH(in->stack, inner);
    return &NF_LAST(in->stack);
}

// Closes whatever was left open inside the innermost block of this kind. NULL if there is none.
static block *return_to(control_state *in, block_kind kind)
{
    size_t index = NF_LAST(in->stack).innermost[kind];
    if (index == 0) {
        return NULL;
    }
    in->stack.count = index + 1;
    return &NF_LAST(in->stack);
}

static void close_block(control_state *in, block_kind kind)
{
    if (return_to(in, kind)) {
        in->stack.count--;
    }
}

static int draw_random(control_state *in, int highest)
{
    if (!NF_LAST(in->stack).is_active || highest < 1) {
        return 0;
    }
    in->is_seeded |= highest > 1;
    return (int)nf_random_between(&in->random, 1, highest);
}

static void choose(block *choice, bool matches)
{
    choice->is_active = matches && !choice->is_decided;
    choice->is_decided |= matches;
}

static void open_branch(control_state *in, int number)
{
    if (NF_LAST(in->stack).kind == BRANCH) { // No #RANDOM between: an #ENDIF is missing.
        close_block(in, BRANCH);
    }
    block *branch = open_block(in, BRANCH);
    choose(branch, number == branch->number);
}

static void next_branch(control_state *in, int number, bool matches_any)
{
    block *branch = return_to(in, BRANCH);
    if (branch) {
        choose(branch, matches_any || number == branch->number);
    }
}

static void open_switch(control_state *in, int number)
{
    block *cases = open_block(in, SWITCH);
    cases->number = number;
    cases->is_active = false;
}

// As in C, a case falls through to the next.
static void next_case(control_state *in, int number, bool matches_any)
{
    block *cases = return_to(in, SWITCH);
    if (cases && !cases->is_active) {
        choose(cases, matches_any || number == cases->number);
    }
}

static void skip_other_cases(control_state *in)
{
    size_t index = NF_LAST(in->stack).innermost[SWITCH];
    if (index == 0 || !NF_LAST(in->stack).is_active) {
        return;
    }
    for (; index < in->stack.count; index++) {
        in->stack.items[index].is_active = false;
        in->stack.items[index].is_decided = true;
    }
}

typedef enum keyword {
    RANDOM,
    RONDAM,
    SETRANDOM,
    ENDRANDOM,
    IF,
    ELSEIF,
    ELSE,
    ENDIF,
    END,
    IFEND,
    RANDOM_SWITCH,
    SETSWITCH,
    CASE,
    DEF,
    SKIP,
    ENDSW,
    NO_KEYWORD
} keyword;

// "#RONDAM", "#END IF" and "#IFEND" are typos found in published charts.
static const char *const keywords[] = {
    "RANDOM", "RONDAM", "SETRANDOM", "ENDRANDOM", "IF",  "ELSEIF", "ELSE",  "ENDIF", "END",
    "IFEND",  "SWITCH", "SETSWITCH", "CASE",      "DEF", "SKIP",   "ENDSW", NULL};

// The number may follow after any one character, or after none.
static keyword read_keyword(const char *command, int *number)
{
    char word[sizeof "SETRANDOM" + 1] = {0};
    const char *at = command + 1;
    for (size_t i = 0; i + 1 < sizeof word && nf_lower(*at) >= 'a' && nf_lower(*at) <= 'z'; i++) {
        word[i] = *at++;
    }
    int index = word[0] ? nf_word_index(word, keywords) : -1;
    if (index < 0) {
        return NO_KEYWORD;
    }
    double value = -1;
    const char *separated = nf_bms_skip_separator(at);
    if (!nf_scan_number(&at, &value) && separated) {
        nf_scan_number(&separated, &value);
    }
    *number = (int)NF_CLAMP(value, -1, INT32_MAX);
    return (keyword)index;
}

// Returns false if the command is not a control-flow command.
static bool apply_control_command(control_state *in, const char *command)
{
    int number = 0;
    keyword word = read_keyword(command, &number);
    switch (word) {
    case RANDOM:
    case RONDAM:
    case SETRANDOM:
        number = word == SETRANDOM ? number : draw_random(in, number);
        open_block(in, RANDOM_BLOCK)->number = number;
        break;
    case ENDRANDOM:
        close_block(in, RANDOM_BLOCK);
        break;
    case IF:
        open_branch(in, number);
        break;
    case ELSEIF:
    case ELSE:
        next_branch(in, number, word == ELSE);
        break;
    case ENDIF:
    case END:
    case IFEND:
        close_block(in, BRANCH);
        break;
    case RANDOM_SWITCH:
    case SETSWITCH:
        open_switch(in, word == SETSWITCH ? number : draw_random(in, number));
        break;
    case CASE:
    case DEF:
        next_case(in, number, word == DEF);
        break;
    case SKIP:
        skip_other_cases(in);
        break;
    case ENDSW:
        close_block(in, SWITCH);
        break;
    case NO_KEYWORD:
        return false;
    }
    return true;
}

nf_bms_script nf_bms_script_read(const nf_source *source, uint64_t seed)
{
    nf_bms_script script = {.text = nf_string_copy_bytes(source->text.items, source->text.count)};
    control_state in = {.random = {seed}};
    NF_PUSH(in.stack, (block){.kind = RANDOM_BLOCK, .is_active = true});
    for (char *next = script.text; next < script.text + source->text.count;) {
        char *end = next + strcspn(next, "\r\n");
        const char *line = nf_trim(next, end);
        next = end + 1;
        if (*line == '#' && !apply_control_command(&in, line) && NF_LAST(in.stack).is_active) {
            NF_PUSH(script.commands, (uint32_t)(line - script.text));
        }
    }
    script.is_seeded = in.is_seeded;
    free(in.stack.items);
    return script;
}

void nf_bms_script_free(nf_bms_script *script)
{
    free(script->text);
    free(script->commands.items);
}
