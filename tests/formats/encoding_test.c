#include "support/testing.h"

#include "base/utf8.h"
#include "formats/text/encoding.h"
#include "formats/text/legacy_encoding.h"

#include <iconv.h>

static void convert_by_guess(const char *bytes, size_t size, nf_text *out)
{
    nf_encoding_convert(nf_guess_code_page(bytes, size), bytes, size, out);
}

static bool is_recognised(const char *encoding, const char *title)
{
    char *line = nf_string_printf("#TITLE %s\r\n#BPM 120\r\n", title);
    char bytes[200];
    char *in = line;
    char *end = bytes;
    size_t left = strlen(line);
    size_t room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &left, &end, &room), 0);
    iconv_close(converter);

    nf_text got = {0};
    const size_t size = (size_t)(end - bytes);
    convert_by_guess(bytes, size, &got);
    if (nf_utf8_valid_prefix(bytes, size) < size) { // It must not be taken for damaged UTF-8.
        assert_string_equal(nf_guess_file_encoding(bytes, size, false, true).encoding,
                            nf_guess_code_page(bytes, size));
    }
    bool same = strcmp(got.items, line) == 0;
    if (!same) {
        print_error("%s was read as %s", title, got.items);
    }
    free(got.items);
    free(line);
    return same;
}

// The titles are parted by `|`, and each must be told from its own few bytes.
static void assert_recognised(const char *encoding, const char *titles)
{
    int misread = 0;
    for (const char *at = titles; *at; at += *at == '|') {
        char *title = nf_string_copy_bytes(at, strcspn(at, "|"));
        misread += !is_recognised(encoding, title);
        at += strlen(title);
        free(title);
    }
    assert_int_equal(misread, 0);
}

TEST(japanese_is_recognised)
{
    assert_recognised("CP932", "桜|夢|雪|空|恋|薔薇|檸檬|東方|千年女王|さくら|あ|ソナタ|表示|"
                               "夜の海|Love★Beat|Star☆|A→B|（＾＾）|～Remix～|DJ太郎|ＡＢＣ|"
                               "Ω|第2楽章|drum\\ソロ.wav|魑魅魍魎|♪|feat.初音|①|峠mix");
}

TEST(half_width_katakana_is_japanese)
{
    assert_recognised("CP932", "ﾃｽﾄ|ｶﾀｶﾅ|ｱｲ|ﾈｺ|ｿﾗ|ｻｸﾗ|ﾄﾞﾗﾑ|ﾋﾟｱﾉ|ﾊｯﾋﾟｰ|ｽﾀｰﾗｲﾄ|ｷｯｸ01.wav|"
                               "ｼﾝｾ|ﾍﾞｰｽ|ｽﾈｱ|ﾃｸﾉ|ﾄﾗﾝｽ|ｺｱ|ｷﾀｰ|(･∀･)|ｵﾜﾀ|ｼｭｰﾃｨﾝｸﾞ");
}

TEST(korean_is_recognised)
{
    assert_recognised("CP949", "사랑|바다|꿈|별|하늘|아리랑|고양이|너와 나|겨울 이야기|나비|"
                               "피아노|드럼01.wav|비 (Remix)|학교|가을★바람|안녕하세요|소녀|"
                               "똠방각하 노래|마지막 춤|DJ 철수");
}

TEST(western_text_is_recognised)
{
    assert_recognised("CP1252", "Café|Pokémon|Björk|Über|Für Elise|Señorita|Don’t Stop|Déjà vu|"
                                "Ça ira|À la carte|Straße|¡Olé!|“Yes”|One – Two|©2004|360°|"
                                "Coração|Mötley Crüe|Été|RÊVE|Tiësto|Rock´n Roll|Blå himmel");
}

TEST(non_ascii_text_late_in_a_long_file_is_recognised)
{
    nf_text bytes = {0};
    for (int i = 0; i < 10000; i++) {
        nf_text_add(&bytes, "#00111:0101\n");
    }
    nf_text_add(&bytes, "\xBB\xE7\xB6\xFB");
    nf_text got = {0};
    convert_by_guess(bytes.items, bytes.count, &got);
    assert_contains(got.items, "사랑");
    free(got.items);
    free(bytes.items);
}

TEST(any_bytes_become_valid_utf8)
{
    nf_random random = {1};
    for (int round = 0; round < 2000; round++) {
        char bytes[16];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (char)nf_random_next(&random);
        }
        nf_text got = {0};
        convert_by_guess(bytes, round % sizeof bytes, &got);
        assert_int_equal(nf_utf8_valid_prefix(got.items, got.count), got.count);
        free(got.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(japanese_is_recognised),
        cmocka_unit_test(half_width_katakana_is_japanese),
        cmocka_unit_test(korean_is_recognised),
        cmocka_unit_test(western_text_is_recognised),
        cmocka_unit_test(non_ascii_text_late_in_a_long_file_is_recognised),
        cmocka_unit_test(any_bytes_become_valid_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
