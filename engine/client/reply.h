// Makes sense of what came back from an address, which may be no Notefall server at all.
#pragma once
#include "protocol/protocol.h"

typedef struct nf_raw_reply {
    long status;
    char protocol[16]; // Empty if it had no such header.
    nf_text body;
} nf_raw_reply;

// `fields` may be NULL. Any status but NF_STATUS_OK comes with an error about `url`.
nf_status nf_reply_read(const nf_raw_reply *reply, const char *url, const nf_field *fields,
                        void *out, nf_problems *problems);
