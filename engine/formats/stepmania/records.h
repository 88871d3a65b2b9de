// The syntax of a simfile: a run of `#TAG:field:field;` records. Nothing is copied until it is
// asked for, because nearly all of a file is rows, and those are read in place.
#pragma once
#include "base/text.h"

// Part of the text, with its comments and escapes. Zeroed, it stands for something absent.
typedef struct nf_sm_span {
    const char *start, *end;
    bool is_literal; // A backslash escapes nothing, as in DWI.
} nf_sm_span;

enum { NF_SM_MAX_FIELDS = 6 };

typedef struct nf_sm_record {
    nf_sm_span name;
    nf_sm_span value;                    // All that follows the name, colons included...
    nf_sm_span fields[NF_SM_MAX_FIELDS]; // ...and the start of the same, cut at each colon.
} nf_sm_record;

// The whole of a text. Its NULs become spaces, since they would end every search early.
nf_sm_span nf_sm_whole_text(nf_text *text, bool is_literal);
// Takes the next record off the front of the whole text. False when there is none.
bool nf_sm_next_record(nf_sm_span *text, nf_sm_record *record);

static inline bool nf_sm_is_comment(const char *at)
{
    return at[0] == '/' && at[1] == '/';
}

static inline const char *nf_sm_line_end(const char *at)
{
    return at + strcspn(at, "\r\n");
}

// Past any white space and comments at the front.
const char *nf_sm_skip_blank(nf_sm_span span);

// Takes what comes before the next comma off the front of a list. False when nothing is left.
bool nf_sm_next_item(nf_sm_span *list, nf_sm_span *item);

// What a span says, trimmed. The result lives in `buffer`, whose contents it replaces.
const char *nf_sm_text(nf_sm_span span, nf_text *buffer);
// The same, but a backslash that escapes nothing is kept, as it was meant to separate folders.
const char *nf_sm_file_name(nf_sm_span span, nf_text *buffer);
