// What files and folders must do on every system.
#include "support/sandbox.h"

#include "os/code_page.h"
#include "os/file.h"
#include "os/path.h"
#include "os/thread.h"
#include "os/tree.h"

static void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static const char *names_in(const char *folder)
{
    nf_strings names = {0};
    nf_text list = {0};
    nf_text_add(&list, "");
    assert_true(nf_folder_list(folder, &names, NULL));
    NF_EACH (char *, name, names) {
        nf_text_printf(&list, "[%s]", *name);
    }
    nf_strings_free(&names);
    return keep(list.items);
}

TEST(any_name_is_written_listed_and_read_as_it_is)
{
    static const char *const names[] = {"曲 한글 Ω 😀", "CON",    "aux.wav", "NUL .txt", "com1.a.b",
                                        "a:b",         "C:",     "end.",    "end ",     "...",
                                        "a?*<>|\"",    "tab\tx", "\uF041x"};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        const char *folder = keep(nf_path_join("all", names[i]));
        const char *path = keep(nf_path_join(folder, names[i]));
        write_text(path, names[i]);
        assert_string_equal(contents(path), names[i]);
        assert_int_equal(nf_file_stat(path).kind, NF_FILE_REGULAR);
        assert_string_equal(names_in(folder), keep(nf_string_printf("[%s]", names[i])));
        assert_string_equal(keep(nf_path_resolve(path)),
                            keep(nf_path_join(keep(nf_path_resolve(".")), path)));
    }
    nf_tree_delete("all");
    assert_false(exists("all"));
}

TEST(a_path_may_be_longer_than_260_characters)
{
    const char *folder = keep(nf_string_printf("%0200d/%0200d/曲", 1, 2));
    const char *path = keep(nf_path_join(folder, "a"));
    write_text(path, "one");
    assert_true(nf_file_extend(path, 2, "ly", 2, NULL) && nf_file_sync(path, NULL));
    assert_true(nf_file_rename(path, keep(nf_path_join(folder, "b")), NULL));
    assert_string_equal(names_in(folder), "[b]");
    const nf_mapped_file mapped = nf_file_map(keep(nf_path_join(folder, "b")));
    assert_int_equal(mapped.size, 4);
    assert_memory_equal(mapped.bytes, "only", 4);
    nf_file_unmap(mapped);
    assert_true(nf_folder_is_writable(folder));
}

enum { SAVES = 60, SAVE_SIZE = 50000 };

typedef struct saver {
    atomic_bool is_done;
    int failures;
} saver;

static void save_again_and_again(void *context)
{
    saver *s = context;
    char bytes[SAVE_SIZE];
    for (int i = 0; i < SAVES; i++) {
        memset(bytes, 'a' + i % 26, sizeof bytes);
        s->failures += !nf_file_write("saves/file", bytes, sizeof bytes, NULL);
    }
    s->is_done = true;
}

TEST(a_reader_sees_a_whole_file_while_it_is_saved)
{
    write_text("saves/file", keep(nf_string_printf("%0*d", SAVE_SIZE, 0)));
    saver s = {0};
    int broken = 0;
    nf_thread *thread = nf_thread_start(save_again_and_again, &s);
    while (!s.is_done) {
        nf_text got = {0};
        broken += !nf_file_read("saves/file", 1, &got, NULL) || got.count != SAVE_SIZE ||
                  got.items[0] != NF_LAST(got);
        free(got.items);
    }
    nf_thread_join(thread);
    assert_int_equal(broken, 0);
    assert_int_equal(s.failures, 0);
    assert_string_equal(names_in("saves"), "[file]");
}

TEST(a_file_that_is_held_open_is_saved_and_its_reader_keeps_the_old_one)
{
    write_text("saves/file", "old");
    FILE *reader = nf_file_open("saves/file", NULL);
    assert_non_null(reader);
    write_text("saves/file", "new");
    char got[4] = "";
    assert_int_equal(fread(got, 1, 3, reader), 3);
    fclose(reader);
    assert_string_equal(got, "old");
    assert_string_equal(contents("saves/file"), "new");
    assert_string_equal(names_in("saves"), "[file]");
}

TEST(a_folder_has_one_lock_by_any_of_its_paths)
{
    const atomic_bool no_wait = true;
    assert_true(nf_folder_create("a", NULL) && nf_folder_create("b", NULL));
    const nf_folder_lock first = nf_folder_lock_acquire("a", NULL);
    const nf_folder_lock same = nf_folder_lock_acquire("b/../a/", &no_wait);
    const nf_folder_lock other = nf_folder_lock_acquire("b", &no_wait);
    assert_true(first.held && !same.held && same.is_held_elsewhere && other.held);
    assert_string_equal(names_in("a"), "");
    nf_folder_lock_release(other);
    nf_folder_lock_release(same);
    nf_folder_lock_release(first);
    const nf_folder_lock again = nf_folder_lock_acquire("a", &no_wait);
    assert_true(again.held);
    nf_folder_lock_release(again);
}

TEST(code_pages_decode_alike_everywhere)
{
    static const struct {
        const char *encoding, *bytes;
        size_t size;
        const char *text;
    } cases[] = {
        {"CP932", "\x95\x5C\xB1\\", 4, "表ｱ\\"},
        {"CP932", "\x81 \xA0\xFD\x93", 5, "\uFFFD \uFFFD\uFFFD\uFFFD"},
        {"CP949", "\xBB\xE7\x8C\x63", 4, "사똠"},
        {"GBK", "\xD6\xD0", 2, "中"},
        {"CP1252", "\x80\x81\xE9", 3, "€\uFFFDé"},
        {"CP866", "\x8F", 1, "П"},
        {"UTF-16LE",
         "a\0\x3D\xD8\0\xDE\x3D\xD8"
         "b\0c",
         11, "a😀\uFFFDb\uFFFD"},
        {"UTF-16BE", "\x30\x42", 2, "あ"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_text got = {0};
        nf_code_page_decode(cases[i].encoding, cases[i].bytes, cases[i].size, &got);
        assert_string_equal(got.items, cases[i].text);
        free(got.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(any_name_is_written_listed_and_read_as_it_is),
        sandboxed(a_path_may_be_longer_than_260_characters),
        sandboxed(a_reader_sees_a_whole_file_while_it_is_saved),
        sandboxed(a_file_that_is_held_open_is_saved_and_its_reader_keeps_the_old_one),
        sandboxed(a_folder_has_one_lock_by_any_of_its_paths),
        cmocka_unit_test(code_pages_decode_alike_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
