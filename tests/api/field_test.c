// The public field API: note positions, and invalid views.
#include "notefall/notefall.h"
#include "support/sandbox.h"

static const notefall_view view = {10500000, 1, 400, 400, 0, 500};

static notefall_song *open_song(void)
{
    write_json("c.json", "{'audio': 'a.ogg', 'scroll': [{'time': 10, 'speed': 0.5}], 'notes': ["
                         "{'time': 1, 'lane': 0}, {'time': 11.25, 'lane': 1, 'length': 0.5},"
                         "{'time': 12, 'lane': 2}]}");
    return notefall_song_open("c.json", NULL);
}

TEST(notes_are_where_the_formula_and_the_effects_put_them)
{
    assert_near(notefall_note_y(400, 400, 1, 11250000, 10500000), 100, 0);
    assert_near(notefall_note_y(400, 400, 0.5, 11250000, 10250000), 200, 0);
    notefall_song *song = open_song();
    notefall_field *plain = notefall_field_create(notefall_song_chart(song, 0), false);
    notefall_field *slowed = notefall_field_create(notefall_song_chart(song, 0), true);
    notefall_sighting seen[8];
    assert_int_equal(notefall_field_notes(plain, &view, seen, 8), 1);
    assert_int_equal(seen[0].note, 1);
    assert_near(seen[0].y, 100, 1e-9);
    assert_near(seen[0].end_y, -100, 1e-9);
    assert_int_equal(notefall_field_notes(slowed, &view, seen, 8), 2);
    assert_near(seen[seen[0].note != 1].y, 250, 1e-9);
    assert_int_equal(notefall_field_notes(slowed, &view, seen + 7, 1), 1);
    assert_int_equal(notefall_field_notes(slowed, &view, seen, 0), 0);
    notefall_field_destroy(plain);
    notefall_field_destroy(slowed);
    notefall_song_close(song);
}

TEST(an_invalid_view_is_refused)
{
    static const notefall_view wild[] = {
        {INT64_MIN, 1, 400, 400, 0, 500}, {NOTEFALL_MAX_TIME_US + 1, 1, 400, 400, 0, 500},
        {0, 0, 400, 400, 0, 500},         {0, INFINITY, 400, 400, 0, 500},
        {0, 1, NAN, 400, 0, 500},         {0, 1, 400, 0, 0, 500},
        {0, 1, 400, NAN, 0, 500},         {0, 1, 400, 400, -INFINITY, 500},
        {0, 1, 400, 400, 0, INFINITY},    {0, 1, 400, 400, 500, 0}};
    notefall_song *song = open_song();
    assert_null(notefall_field_create(notefall_song_chart(song, 1), true));
    notefall_field *field = notefall_field_create(notefall_song_chart(song, 0), true);
    notefall_sighting seen[8];
    for (size_t i = 0; i < NF_COUNT(wild); i++) {
        assert_int_equal(notefall_field_notes(field, &wild[i], seen, 8), -1);
    }
    assert_int_equal(notefall_field_notes(field, &view, seen, -1), -1);
    notefall_field_destroy(field);
    notefall_field_destroy(NULL);
    notefall_song_close(song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(notes_are_where_the_formula_and_the_effects_put_them),
        sandboxed(an_invalid_view_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
