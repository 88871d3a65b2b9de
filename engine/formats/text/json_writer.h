// Writes strict JSON, laid out so that diffs read well. It does not go through cJSON, whose
// numbers do not survive a round trip and whose tree costs 64 bytes a value.
//
// `key` names the member inside an object, and is NULL inside a list or at the top.
#pragma once
#include "chart/chart.h"

typedef enum nf_json_layout { NF_ONE_LINE, NF_LINE_EACH } nf_json_layout;

// Zeroed is ready. When the outermost value is closed, `text` holds it and a final newline.
typedef struct nf_json_writer {
    nf_text text;
    int depth;
    struct {
        char close;
        nf_json_layout layout;
        bool has_items;
    } open[8];
} nf_json_writer;

void nf_write_object(nf_json_writer *out, const char *key, nf_json_layout layout);
void nf_write_list(nf_json_writer *out, const char *key, nf_json_layout layout);
void nf_write_close(nf_json_writer *out);

void nf_write_text(nf_json_writer *out, const char *key, const char *value);
void nf_write_integer(nf_json_writer *out, const char *key, int64_t value);
void nf_write_number(nf_json_writer *out, const char *key, double value, int decimals);
// It reads back as the same double; or as null, if it is not finite.
void nf_write_exact(nf_json_writer *out, const char *key, double value);
// In quotes, because a JSON number cannot hold 64 bits.
void nf_write_digits(nf_json_writer *out, const char *key, uint64_t value);
void nf_write_seconds(nf_json_writer *out, const char *key, int64_t us); // Exact.
void nf_write_bool(nf_json_writer *out, const char *key, bool value);
void nf_write_null(nf_json_writer *out, const char *key);
// A list's item, as the chart format has it, with its times counted from `zero_us`.
void nf_write_note(nf_json_writer *out, const nf_note *note, int64_t zero_us);
// Writes text that is already JSON, indenting each line to fit.
void nf_write_verbatim(nf_json_writer *out, const char *key, const char *json, size_t size);

void nf_text_add_quoted(nf_text *text, const char *string);
