#include "client/reply.h"

// Without the header it is from something else, such as a proxy whose server is down. Its status
// then says nothing about our request, which is worth trying again.
static bool check_sender(const nf_raw_reply *reply, const char *url, nf_problems *problems)
{
    if (!*reply->protocol && reply->status == NF_STATUS_TOO_LARGE) {
        return nf_fail(problems, url,
                       "a proxy in front of the server refuses a request of this size");
    }
    if (!*reply->protocol) {
        return nf_fail(problems, url, "no Notefall server answered here (HTTP status %ld)%s",
                       reply->status,
                       reply->status / 100 == 3 || reply->status == NF_STATUS_MALFORMED
                           ? "; try its address with https://"
                           : "");
    }
    return strcmp(reply->protocol, NF_PROTOCOL) == 0 ||
           nf_fail(
               problems, url,
               "the server speaks version %s of the protocol, and this game version " NF_PROTOCOL
               "; the older of them needs an update",
               reply->protocol);
}

nf_status nf_reply_read(const nf_raw_reply *reply, const char *url, const nf_field *fields,
                        void *out, nf_problems *problems)
{
    if (!check_sender(reply, url, problems)) {
        return NF_STATUS_NONE;
    }
    if (reply->status != NF_STATUS_OK) {
        nf_refusal refusal = {""};
        nf_message_read(nf_refusal_fields, url, &reply->body, &refusal, NULL);
        nf_fail(problems, url, "%s",
                *refusal.error ? refusal.error : "the server refused, and did not say why");
        return (nf_status)reply->status;
    }
    nf_problems found = {0};
    const bool ok = !fields || nf_message_read(fields, url, &reply->body, out, &found) ||
                    nf_fail(problems, url, "the server's reply makes no sense: %s",
                            nf_problems_worst(&found)->message);
    nf_problems_clear(&found);
    return ok ? NF_STATUS_OK : NF_STATUS_NONE;
}
