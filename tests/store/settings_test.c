#include "support/sandbox.h"

#include "chart/modifiers.h"
#include "store/settings/settings_file.h"

// Opens the settings, saves `changed` if given, and closes. Returns the problems reported.
static const char *open_and_close(nf_settings *found, const nf_settings *changed)
{
    nf_problems problems = {0};
    nf_settings_file *file = nf_settings_file_open("home", found, &problems);
    if (changed) {
        nf_settings_file_save(file, changed);
    }
    nf_settings_file_close(file, &problems);
    return keep(take_problems(&problems).items);
}

static void rebind(nf_settings *settings, nf_action action, const char *chord)
{
    nf_text report = {0};
    assert_true(
        nf_bindings_set(&settings->shortcuts, action, 0, nf_key_combo_parse(chord), &report));
    free(report.items);
}

static const char *keys_of(const nf_settings *settings, nf_action action)
{
    nf_text keys = {0};
    nf_text_add(&keys, "");
    for (int slot = 0; slot < nf_bindings_count(&settings->shortcuts, action); slot++) {
        nf_text_printf(&keys, "[%s]",
                       nf_key_combo_name(settings->shortcuts.combos[action][slot]).text);
    }
    return keep(keys.items);
}

TEST(every_setting_comes_back)
{
    nf_settings changed;
    nf_settings found;
    nf_settings_reset(&changed);
    for (nf_setting setting = 0; setting < NF_SETTINGS; setting++) {
        const nf_setting_spec *spec = nf_setting_describe(setting);
        assert_true(spec->label && spec->help);
        assert_int_equal(strstr(spec->help, "{key}") != NULL, spec->help_action != NF_NO_ACTION);
        if (spec->type == NF_SETTING_TEXT) {
            nf_settings_set_text(&changed, setting, "Köpfhörer \"2\"");
        } else if (spec->key) {
            nf_settings_set(&changed, setting,
                            spec->initial == spec->high ? spec->low : spec->high);
        }
    }
    rebind(&changed, NF_ACTION_SELECT_RANDOM, "F7");
    rebind(&changed, NF_ACTION_BACK, "Ctrl+Q");
    nf_settings_bind(&changed, NF_KEY_LAYOUTS - 1, 0, 15, "\\");
    nf_settings_bind(&changed, 3, 1, 2, "Pad 3F2A Hat 1 Right");

    assert_string_equal(open_and_close(&found, &changed), "");
    assert_string_equal(open_and_close(&found, NULL), "");
    assert_memory_equal(&found, &changed, sizeof found);
    assert_contains(contents("home/settings.json"), "\"format\": 1");
}

TEST(no_two_lanes_share_a_key)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    nf_settings_bind(&settings, nf_key_layout_for(4, 0), 0, 0, "K");
    assert_string_equal(settings.keys[3].names[0][0].text, "K");
    assert_string_equal(settings.keys[3].names[0][3].text, "D");
    for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
        const nf_key_layout *lanes = nf_key_layout_describe(layout);
        assert_int_equal(nf_key_layout_for(lanes->lanes, lanes->scratch_lanes), layout);
        for (int a = 0; a < lanes->lanes; a++) {
            assert_true(settings.keys[layout].names[0][a].text[0]);
            for (int b = 0; b < a; b++) {
                assert_string_not_equal(settings.keys[layout].names[0][a].text,
                                        settings.keys[layout].names[0][b].text);
            }
        }
    }
}

TEST(a_damaged_file_is_set_aside_whole_each_time)
{
    static const char *const damaged[] = {"{\"scroll_speed\": 2.", "{\"format\": 99}",
                                          "{\"scroll_speed\": 99, \"lane_width\": 50}"};
    static const char *const kept_as[] = {"home/settings.json.damaged",
                                          "home/settings.json.damaged-2",
                                          "home/settings.json.damaged-3"};
    nf_settings found;
    for (size_t i = 0; i < NF_COUNT(damaged); i++) {
        write_json("home/settings.json", damaged[i]);
        assert_contains(open_and_close(&found, NULL), kept_as[i] + strlen("home/"));
        assert_near(found.values[NF_SET_SPEED], 1, 0);
    }
    for (size_t i = 0; i < NF_COUNT(damaged); i++) {
        assert_string_equal(contents(kept_as[i]), damaged[i]);
    }
    assert_string_equal(open_and_close(&found, NULL), "");
    assert_near(found.values[NF_SET_LANE_WIDTH], 50, 0); // What could be read was rescued.
}

TEST(a_failed_save_is_reported)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    write_json("home", "a file, where the folder should be");
    assert_contains(open_and_close(&settings, &settings), "error: the settings were not saved");
}

TEST(modifier_settings_set_their_own_bits)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    assert_int_equal(nf_settings_modifiers(&settings), 0);
    nf_settings_set(&settings, NF_SET_NEAR_COVER, 30);
    nf_settings_set(&settings, NF_SET_LIFE_GAUGE, true);
    assert_int_equal(nf_settings_modifiers(&settings), NF_NEAR_COVER | NF_LIFE_GAUGE);
}

TEST(only_changed_shortcuts_are_written_and_over_what_another_copy_saved)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    open_and_close(&settings, &settings);
    assert_null(strstr(contents("home/settings.json"), "shortcuts"));

    nf_settings_file *file = nf_settings_file_open("home", &settings, NULL);
    write_json("home/settings.json", "{'shortcuts': {'editor.redo': 'alt+y'}}");
    rebind(&settings, NF_ACTION_EDITOR_UNDO, "Alt+U");
    nf_settings_file_save(file, &settings);
    nf_settings_file_close(file, NULL);
    assert_contains(contents("home/settings.json"), "\"shortcuts\": {\n"
                                                    "    \"editor.undo\": [\"Alt+U\"],\n"
                                                    "    \"editor.redo\": [\"Alt+Y\"]\n  }");
}

TEST(typed_shortcuts_are_read_loosely)
{
    nf_settings found;
    write_json("home/settings.json",
               "{'Shortcuts': {' Editor.Undo': ' ctrl + y', 'editor.redo': ['CTRL Z', 'pad a'], "
               "'editor.play': 'space', 'editor.cut': [], 'menu.back': 'ctrl+q'}}");
    assert_string_equal(open_and_close(&found, NULL), "");
    assert_string_equal(keys_of(&found, NF_ACTION_EDITOR_UNDO), "[Ctrl+Y]");
    assert_string_equal(keys_of(&found, NF_ACTION_EDITOR_REDO), "[Ctrl+Z][Pad A]");
    assert_string_equal(keys_of(&found, NF_ACTION_EDITOR_CUT), "");
    assert_string_equal(keys_of(&found, NF_ACTION_BACK), "[Ctrl+Q][Escape]");
}

TEST(a_bad_shortcut_is_a_warning_and_costs_only_its_entry)
{
    static const struct {
        const char *entry, *warning, *random_keys;
    } cases[] = {
        {"'select.randon': 'F1'", "did you mean \"select.random\"", "[F8][Pad Y]"},
        {"'lobby.chat': {}", "unknown action \"lobby.chat\"", "[F8][Pad Y]"},
        {"'select.random': 'Ctrl+Rr'", "unknown key \"Ctrl+Rr\"", "[F8][Pad Y]"},
        {"'select.random': [7, 'Alt+R']", "must be text in quotes", "[Alt+R]"},
        {"'select.random': 'r'", "needed for typing in the song search", "[F8][Pad Y]"},
        {"'select.random': 'Esc', 'menu.back': []", "Esc always stays", "[F8][Pad Y]"},
        {"'select.random': 'F7'", "F7 was taken from \"Favourite\"", "[F7]"},
        {"'select.random': 'Alt+R', 'select.random': 'F7'", "listed twice", "[Alt+R]"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_settings found;
        write_json(
            "home/settings.json",
            keep(nf_string_printf("{'shortcuts': {\n%s,\n'editor.undo': 'F12'}}", cases[i].entry)));
        const char *problems = open_and_close(&found, NULL);
        assert_contains(problems, "home/settings.json:2:");
        assert_contains(problems, cases[i].warning);
        assert_false(exists("home/settings.json.damaged"));
        assert_string_equal(keys_of(&found, NF_ACTION_SELECT_RANDOM), cases[i].random_keys);
        assert_string_equal(keys_of(&found, NF_ACTION_EDITOR_UNDO), "[F12]");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(every_setting_comes_back),
        sandboxed(no_two_lanes_share_a_key),
        sandboxed(a_damaged_file_is_set_aside_whole_each_time),
        sandboxed(a_failed_save_is_reported),
        sandboxed(modifier_settings_set_their_own_bits),
        sandboxed(only_changed_shortcuts_are_written_and_over_what_another_copy_saved),
        sandboxed(typed_shortcuts_are_read_loosely),
        sandboxed(a_bad_shortcut_is_a_warning_and_costs_only_its_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
