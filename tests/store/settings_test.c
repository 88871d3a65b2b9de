#include "support/sandbox.h"

#include "store/settings/settings_file.h"

// Opens the settings, saves `changed` if given, and closes. Returns all that was said.
static const char *visit(nf_settings *found, const nf_settings *changed)
{
    nf_problems problems = {0};
    nf_settings_file *file = nf_settings_file_open("home", found, &problems);
    if (changed) {
        nf_settings_file_save(file, changed);
    }
    nf_settings_file_close(file, &problems);
    return keep(take_problems(&problems).items);
}

TEST(every_setting_comes_back)
{
    nf_settings changed;
    nf_settings found;
    nf_settings_reset(&changed);
    for (nf_setting setting = 0; setting < NF_SAVED_SETTINGS; setting++) {
        const nf_setting_spec *spec = nf_setting_describe(setting);
        nf_settings_set(&changed, setting, spec->initial == spec->high ? spec->low : spec->high);
    }
    nf_settings_bind(&changed, NF_KEY_LAYOUTS - 1, 0, 15, "\\");
    nf_settings_bind(&changed, 3, 1, 2, "Pad 3F2A Hat 1 Right");
    strncpy(changed.audio_device, "Köpfhörer \"2\"", sizeof changed.audio_device);
    assert_string_equal(visit(&found, &changed), "");
    assert_string_equal(visit(&found, NULL), "");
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
        assert_contains(visit(&found, NULL), kept_as[i] + strlen("home/"));
        assert_near(found.values[NF_SET_SPEED], 1, 0);
    }
    for (size_t i = 0; i < NF_COUNT(damaged); i++) {
        assert_string_equal(contents(kept_as[i]), damaged[i]);
    }
    assert_string_equal(visit(&found, NULL), "");
    assert_near(found.values[NF_SET_LANE_WIDTH], 50, 0); // What could be read was rescued.
}

TEST(a_failed_save_is_reported)
{
    nf_settings settings;
    nf_settings_reset(&settings);
    write_json("home", "a file, where the folder should be");
    assert_contains(visit(&settings, &settings), "error: the settings were not saved");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(every_setting_comes_back),
        sandboxed(no_two_lanes_share_a_key),
        sandboxed(a_damaged_file_is_set_aside_whole_each_time),
        sandboxed(a_failed_save_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
