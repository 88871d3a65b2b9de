#include "server/request.h"

nf_reply nf_reply_with(const nf_field *fields, const void *message)
{
    return (nf_reply){NF_STATUS_OK, .body = nf_message_write(fields, message)};
}

nf_reply nf_refuse(nf_status status, const char *format, ...)
{
    nf_text cause = {0};
    va_list arguments;
    va_start(arguments, format);
    nf_text_vprintf(&cause, format, arguments);
    va_end(arguments);
    nf_refusal refusal;
    nf_set_label(refusal.error, cause.items);
    free(cause.items);
    return (nf_reply){status, .body = nf_message_write(nf_refusal_fields, &refusal)};
}

nf_reply nf_refuse_for(nf_status status, nf_problems *problems)
{
    const nf_reply reply = nf_refuse(status, "%s", nf_problems_worst(problems)->message);
    nf_problems_clear(problems);
    return reply;
}
