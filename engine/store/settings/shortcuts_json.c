#include "store/settings/shortcuts_json.h"

// NF_NO_ACTION, after a warning, if there is none of that name.
static nf_action read_action(nf_json *json, const cJSON *member)
{
    const char *names[NF_ACTIONS] = {0};
    for (nf_action action = 1; action < NF_ACTIONS; action++) {
        names[action - 1] = nf_action_describe(action)->name;
    }
    char *copy = nf_string_copy(member->string);
    const char *name = nf_trim(copy, copy + strlen(copy));
    const int index = nf_word_index(name, names);
    const char *nearest = index < 0 ? nf_nearest_word(name, names) : NULL;
    if (nearest) {
        nf_json_warn(json, member, "unknown action \"%s\"; did you mean \"%s\"?", name, nearest);
    } else if (index < 0 && *name != '$') { // "$comment" is for people.
        nf_json_warn(json, member, "unknown action \"%s\"; it is ignored", name);
    }
    free(copy);
    return (nf_action)(index + 1);
}

// Returns whether the entry was usable. An empty string is, and binds nothing.
static bool read_combo(nf_json *json, const cJSON *node, nf_action action, nf_bindings *bindings)
{
    const char *name = nf_action_describe(action)->name;
    if (!cJSON_IsString(node)) {
        nf_json_warn(json, node, "a key for \"%s\" must be text in quotes, such as \"Ctrl+Z\"",
                     name);
        return false;
    }
    const nf_key_combo combo = nf_key_combo_parse(node->valuestring);
    if (!combo && *nf_skip_spaces(node->valuestring)) {
        nf_json_warn(json, node,
                     "unknown key \"%s\" for \"%s\"; write one like \"Ctrl+Z\", \"F5\" or "
                     "\"Pad Start\"",
                     node->valuestring, name);
        return false;
    }
    nf_text report = {0};
    const bool ok = !combo || nf_bindings_set(bindings, action, NF_MAX_COMBOS, combo, &report);
    if (report.count > 0) {
        nf_json_warn(json, node, "in \"%s\": %s", name, report.items);
    }
    free(report.items);
    return ok;
}

static void restore_permanent_key(nf_action action, nf_bindings *bindings)
{
    const nf_key_combo key = nf_action_describe(action)->defaults[0];
    const int slot = NF_MIN(nf_bindings_count(bindings, action), NF_MAX_COMBOS - 1);
    nf_text unused = {0};
    if (nf_action_is_permanent_key(action, key)) {
        nf_bindings_set(bindings, action, slot, key, &unused); // Refused if it is there already.
    }
    free(unused.items);
}

// Returns false if there were entries and none was usable.
static bool read_combos(nf_json *json, const cJSON *member, nf_action action, nf_bindings *bindings)
{
    if (!cJSON_IsArray(member)) {
        return cJSON_IsNull(member) || read_combo(json, member, action, bindings);
    }
    bool is_usable = !member->child;
    for (const cJSON *entry = member->child; entry; entry = entry->next) {
        is_usable |= read_combo(json, entry, action, bindings);
    }
    return is_usable;
}

static void read_member(nf_json *json, const cJSON *member, nf_action action, nf_bindings *bindings)
{
    nf_text report = {0};
    if (!read_combos(json, member, action, bindings)) {
        nf_bindings_reset(bindings, action, &report);
    }
    if (report.count > 0) {
        nf_json_warn(json, member, "\"%s\" keeps its default keys: %s", member->string,
                     report.items);
    }
    free(report.items);
    restore_permanent_key(action, bindings);
}

void nf_shortcuts_read(nf_json *json, const cJSON *node, nf_bindings *bindings)
{
    if (!cJSON_IsObject(node)) {
        if (node) {
            nf_json_warn(json, node, "\"shortcuts\" must be an object in { }; it is ignored");
        }
        return;
    }
    // Every listed action gives up its defaults first, so that two can swap keys with no warning.
    const cJSON *members[NF_ACTIONS] = {0};
    for (const cJSON *member = node->child; member; member = member->next) {
        const nf_action action = read_action(json, member);
        if (action && members[action]) {
            nf_json_warn(json, member, "\"%s\" is listed twice; the first is used", member->string);
        } else if (action) {
            members[action] = member;
            memset(bindings->combos[action], 0, sizeof bindings->combos[action]);
        }
    }
    for (nf_action action = 1; action < NF_ACTIONS; action++) {
        if (members[action]) {
            read_member(json, members[action], action, bindings);
        }
    }
}

void nf_shortcuts_write(nf_json_writer *out, const char *key, const nf_bindings *bindings)
{
    if (nf_bindings_count_changed(bindings) == 0) {
        return;
    }
    nf_write_object(out, key, NF_LINE_EACH);
    for (nf_action action = 1; action < NF_ACTIONS; action++) {
        if (nf_bindings_is_default(bindings, action)) {
            continue;
        }

        nf_write_list(out, nf_action_describe(action)->name, NF_ONE_LINE);
        for (int slot = 0; slot < nf_bindings_count(bindings, action); slot++) {
            nf_write_text(out, NULL, nf_key_combo_name(bindings->combos[action][slot]).text);
        }
        nf_write_close(out);
    }
    nf_write_close(out);
}
