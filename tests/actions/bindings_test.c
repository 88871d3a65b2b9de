// The table of actions, the text of key combos, and the rules for changing bindings.
#include "support/sandbox.h"

#include "actions/bindings.h"

static nf_bindings defaults(void)
{
    nf_bindings bindings;
    nf_bindings_reset_all(&bindings);
    return bindings;
}

static const char *find(const nf_bindings *bindings, nf_context context, const char *combo)
{
    assert_int_not_equal(nf_key_combo_parse(combo), 0);
    return nf_action_describe(nf_bindings_find(bindings, context, nf_key_combo_parse(combo)))->name;
}

// Returns the report, after "refused: " if it was.
static const char *set(nf_bindings *bindings, nf_action action, int slot, const char *combo)
{
    nf_text report = {0};
    const bool ok = nf_bindings_set(bindings, action, slot, nf_key_combo_parse(combo), &report);
    return keep(
        nf_string_printf("%s%s", ok ? "" : "refused: ", report.items ? keep(report.items) : ""));
}

TEST(every_action_has_a_row_with_its_own_name)
{
    for (nf_action action = 1; action < NF_ACTIONS; action++) {
        const nf_action_spec *spec = nf_action_describe(action);
        assert_true(spec->name && spec->label && spec->contexts && spec->defaults[0]);
        assert_true(*nf_action_section(action));
        for (nf_action other = 1; other < action; other++) {
            assert_string_not_equal(spec->name, nf_action_describe(other)->name);
        }
    }
}

TEST(the_defaults_could_all_be_bound_by_hand_with_no_conflict)
{
    const nf_bindings wanted = defaults();
    nf_bindings bindings = {0};
    for (nf_action action = 1; action < NF_ACTIONS; action++) {
        for (int slot = 0; slot < nf_bindings_count(&wanted, action); slot++) {
            const nf_key_combo combo = wanted.combos[action][slot];
            assert_string_equal(set(&bindings, action, slot, nf_key_combo_name(combo).text), "");
            assert_int_equal(nf_key_combo_parse(nf_key_combo_label(combo).text), combo);
        }
    }
    assert_memory_equal(&bindings, &wanted, sizeof wanted);
}

TEST(every_key_reads_back_from_its_name)
{
    for (nf_key_combo scancode = 1; scancode < 300; scancode++) {
        const nf_key_combo combo = NF_ALT | NF_SCANCODE | scancode;
        assert_int_equal(nf_key_combo_parse(nf_key_combo_name(combo).text), combo);
    }
    for (const char *c = " +-=,./\\\"'az09"; *c; c++) {
        const nf_key_combo combo = NF_CTRL | (nf_key_combo)*c;
        assert_int_equal(nf_key_combo_parse(nf_key_combo_name(combo).text), combo);
    }
}

TEST(combos_are_read_as_people_type_them)
{
    static const char *const cases[][2] = {
        {"ctrl+z", "Ctrl+Z"},  {" SHIFT + control + z ", "Ctrl+Shift+Z"},
        {"Ctrl Z", "Ctrl+Z"},  {"ctrl-z", "Ctrl+Z"},
        {"ctrl +", "Ctrl++"},  {"ctrl--", "Ctrl+-"},
        {"page up", "PageUp"}, {"esc", "Escape"},
        {"return", "Enter"},   {"f13", "F13"},
        {"num 0", "Keypad 0"}, {"padstart", "Pad Start"},
        {"Alt+É", "Alt+é"},    {"", ""},
        {"Ctrl", ""},          {"CtrlZ", ""},
        {"F25", ""},           {"Ctrl+Pad A", ""},
        {"Ctrl+Zed", ""},      {"\x01", ""}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_string_equal(nf_key_combo_name(nf_key_combo_parse(cases[i][0])).text, cases[i][1]);
    }
}

TEST(menus_ignore_extra_modifiers_and_the_editor_does_not)
{
    const nf_bindings b = defaults();
    assert_string_equal(find(&b, NF_CONTEXT_SELECT, "Ctrl+F8"), "select.random");
    assert_string_equal(find(&b, NF_CONTEXT_SELECT, "Ctrl+F3"), "general.slower");
    assert_string_equal(find(&b, NF_CONTEXT_SELECT, "Ctrl+Shift+F3"), "general.slower_fine");
    assert_string_equal(find(&b, NF_CONTEXT_SELECT, "E"), "");
    assert_string_equal(find(&b, NF_CONTEXT_EDITOR, "F8"), "editor.ticks");
    assert_string_equal(find(&b, NF_CONTEXT_EDITOR, "Ctrl+F8"), "");
    assert_string_equal(find(&b, NF_CONTEXT_EDITOR, "Ctrl+F11"), "general.fullscreen");
    assert_string_equal(find(&b, NF_CONTEXT_NONE, "F11"), "");
}

TEST(only_two_pad_buttons_do_anything_while_a_song_plays)
{
    const nf_bindings b = defaults();
    for (nf_pad_role role = NF_PAD_LEFT; role < NF_PAD_ROLES; role++) {
        assert_int_equal(nf_bindings_find(&b, NF_CONTEXT_PLAY, NF_PAD | role) != NF_NO_ACTION,
                         role == NF_PAD_START || role == NF_PAD_SOUTH);
    }
    assert_string_equal(find(&b, NF_CONTEXT_PLAY, "Pad A"), "play.skip");
    assert_string_equal(find(&b, NF_CONTEXT_PAUSE, "Pad Back"), "general.config");
}

TEST(a_key_is_taken_only_from_actions_that_share_a_context)
{
    nf_bindings b = defaults();
    assert_string_equal(set(&b, NF_ACTION_SELECT_RANDOM, 0, "F7"),
                        "F7 was taken from \"Favourite\" (Song select), which now has no key.");
    assert_string_equal(find(&b, NF_CONTEXT_SELECT, "F7"), "select.random");
    assert_string_equal(find(&b, NF_CONTEXT_SELECT, "F8"), "");
    assert_string_equal(find(&b, NF_CONTEXT_RESULTS, "F7"), "results.export");
    nf_text report = {0};
    nf_bindings_reset(&b, NF_ACTION_SELECT_FAVOURITE, &report);
    assert_string_equal(keep(report.items),
                        "F7 was taken from \"Random song\" (Song select), which still has Pad Y.");
}

TEST(the_player_cannot_be_locked_out)
{
    nf_bindings b = defaults();
    assert_contains(set(&b, NF_ACTION_SELECT_RANDOM, 0, "Esc"), "refused: Esc always stays on");
    assert_contains(set(&b, NF_ACTION_SELECT_RANDOM, 0, "Shift+R"),
                    "refused: Shift+R is needed for typing");
    nf_text report = {0};
    assert_false(nf_bindings_clear(&b, NF_ACTION_DOWN, 0, &report));
    assert_contains(keep(report.items), "always stays");
    const nf_bindings untouched = defaults();
    assert_memory_equal(&b, &untouched, sizeof b);

    assert_contains(set(&b, NF_ACTION_CONFIG, 0, "Ctrl+O"), "F2 always stays");
    assert_string_equal(find(&b, NF_CONTEXT_SELECT, "Ctrl+O"), "general.config");
    assert_string_equal(find(&b, NF_CONTEXT_SELECT, "F2"), "general.config");
}

TEST(an_action_holds_six_combos_and_no_more)
{
    nf_bindings b = defaults();
    for (int slot = 1; slot < NF_MAX_COMBOS; slot++) {
        assert_string_equal(
            set(&b, NF_ACTION_EDITOR_UNDO, slot, keep(nf_string_printf("Alt+%d", slot))), "");
    }
    assert_contains(set(&b, NF_ACTION_EDITOR_UNDO, NF_MAX_COMBOS, "F9"), "refused");
    assert_string_equal(find(&b, NF_CONTEXT_EDITOR, "F9"), "editor.next_warning");
}

TEST(the_keys_kept_from_lanes_follow_the_bindings)
{
    nf_bindings b = defaults();
    for (int number = 1; number <= 10; number++) {
        assert_int_equal(nf_bindings_reserved_for(&b, NF_KEY_F(number)) != NF_NO_ACTION,
                         number >= 2 && number <= 5);
    }
    assert_int_equal(nf_bindings_reserved_for(&b, NF_KEY_GRAVE), NF_NO_ACTION);
    assert_int_equal(nf_bindings_reserved_for(&b, NF_KEY_LEFT), NF_NO_ACTION);
    set(&b, NF_ACTION_PLAY_RESTART, 0, "F10");
    assert_int_equal(nf_bindings_reserved_for(&b, NF_KEY_F(5)), NF_NO_ACTION);
    assert_int_equal(nf_bindings_reserved_for(&b, NF_KEY_F(10)), NF_ACTION_PLAY_RESTART);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(every_action_has_a_row_with_its_own_name),
        sandboxed(the_defaults_could_all_be_bound_by_hand_with_no_conflict),
        sandboxed(every_key_reads_back_from_its_name),
        sandboxed(combos_are_read_as_people_type_them),
        sandboxed(menus_ignore_extra_modifiers_and_the_editor_does_not),
        sandboxed(only_two_pad_buttons_do_anything_while_a_song_plays),
        sandboxed(a_key_is_taken_only_from_actions_that_share_a_context),
        sandboxed(the_player_cannot_be_locked_out),
        sandboxed(an_action_holds_six_combos_and_no_more),
        sandboxed(the_keys_kept_from_lanes_follow_the_bindings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
