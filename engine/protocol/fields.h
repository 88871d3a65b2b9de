// A message is a plain struct, and a table of its fields. The table alone reads it from JSON and
// writes it, so both sides agree on every name and every limit.
//
// A reader passes over members that it does not know, and takes a missing one as zero. So a later
// release can add fields without a new version of the protocol.
#pragma once
#include "base/problems.h"

typedef enum nf_field_kind {
    NF_FIELD_INTEGER,   // int64_t, from `low` to `high`.
    NF_FIELD_NUMBER,    // double, likewise.
    NF_FIELD_SWITCH,    // bool.
    NF_FIELD_WORD,      // An enum, by one of `words`.
    NF_FIELD_DIGITS,    // uint64_t, in quotes.
    NF_FIELD_MODIFIERS, // unsigned, as a list of names.
    NF_FIELD_LABEL,     // An array of char. It is read as printable text, and cut to fit.
    NF_FIELD_TEXT,      // char *, which the message owns. NULL is left out. Not in a list.
    NF_FIELD_OBJECT,    // A struct of `fields`. One that is all zero is left out.
    NF_FIELD_LIST       // An NF_LIST of those.
} nf_field_kind;

// A table ends with a field that has no key.
typedef struct nf_field {
    const char *key;
    size_t offset, size; // For a list, the size is that of one item.
    nf_field_kind kind;
    double low, high; // For a list, `high` is how many it can hold.
    const char *const *words;
    const struct nf_field *fields;
} nf_field;

#define NF_LIST(type, most)                                                                        \
    struct {                                                                                       \
        int64_t count;                                                                             \
        type items[most]; /* NOLINT(bugprone-macro-parentheses) */                                 \
    }

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression)
#define NF_FIELD(type, member, ...)                                                                \
    {                                                                                              \
#member, offsetof(type, member), sizeof(((type *)0)->member), .kind = __VA_ARGS__          \
    }
#define NF_LIST_FIELD(type, member, item_fields)                                                   \
    {                                                                                              \
#member, offsetof(type, member), sizeof(((type *)0)->member.items[0]), NF_FIELD_LIST,      \
            .high = (int)NF_COUNT(((type *)0)->member.items), .fields = item_fields                \
    }
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

nf_text nf_message_write(const nf_field *fields, const void *message); // The caller frees it.
// `out` must be zeroed, and freed whatever the result. `name` is what an error calls the text.
bool nf_message_read(const nf_field *fields, const char *name, const nf_text *json, void *out,
                     nf_problems *problems);
void nf_message_free(const nf_field *fields, void *message);       // Its texts.
void nf_message_copy_texts(const nf_field *fields, void *message); // After it was assigned.

// Copies `text` into an array of char, as printable text that is cut to fit.
#define nf_set_label(label, text) nf_copy_printable(label, sizeof(label), text)
void nf_copy_printable(char *out, size_t size, const char *text);
