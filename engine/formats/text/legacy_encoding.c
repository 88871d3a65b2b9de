#include "formats/text/legacy_encoding.h"

#include "base/utf8.h"
#include "formats/text/encoding.h"

#include <limits.h>

// The text is decoded in each code page, and each character is given a cost: roughly, how unlikely
// it is, in bits. The wrong code page gives rare characters in odd sequences, so the cheapest wins.
enum {
    USUAL = 5,     // A letter of a small alphabet.
    FREQUENT = 8,  // Kana, everyday Hangul, punctuation.
    SYMBOL = 10,   // Stars, notes, Greek.
    KANJI = 12,    // One of thousands.
    RARE = 17,     // Other Hangul, and Chinese characters in Korean.
    STRAY = 18,    // A damaged character in UTF-8.
    GARBLED = 40,  // No character at all.
    MISPLACED = 7, // Added for a character that seldom follows the one before it.
};

enum { SAMPLE_BYTES = 16384 };

static bool is_between(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

static bool is_among(uint32_t code, const char *characters)
{
    char text[NF_UTF8_MAX + 1] = {0};
    nf_utf8_encode(code, text);
    return code != 0 && strstr(characters, text);
}

static bool is_letter(uint32_t code)
{
    return is_between(code, 'a', 'z') || is_between(code, 'A', 'Z');
}

static bool is_half_width_kana(uint32_t code)
{
    return is_between(code, 0xFF61, 0xFF9F);
}

static bool is_ideograph(uint32_t code)
{
    return is_between(code, 0x4E00, 0x9FFF) || is_between(code, 0xF900, 0xFAFF);
}

static bool is_hangul(uint32_t code)
{
    return is_between(code, 0xAC00, 0xD7A3);
}

// Most Hangul also reads as pairs of half-width katakana, but not as pairs that occur in Japanese.
static bool kana_may_follow(uint32_t before, uint32_t code)
{
    if (is_among(code, "ﾞﾟ")) {
        return is_among(before, "ｳｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾊﾋﾌﾍﾎ");
    }
    if (is_among(code, "ｧｨｩｪｫｬｭｮ")) {
        return is_among(before, "ｳｷｸｼﾁﾂﾃﾄﾆﾋﾌﾐﾘﾞﾟ");
    }
    return is_half_width_kana(before) || !is_among(code, "ｯｰﾝ｡､｣");
}

static int east_asian_cost(uint32_t before, uint32_t code)
{
    bool is_kana = is_between(code, 0x3041, 0x30FF);
    bool is_word = is_ideograph(code) || is_hangul(code) || is_half_width_kana(code);
    if (is_word) {
        return is_letter(before) ? MISPLACED : 0;
    }
    return is_kana ? FREQUENT : SYMBOL;
}

static int japanese_cost(uint32_t before, uint32_t code)
{
    int cost = east_asian_cost(before, code);
    if (is_half_width_kana(code)) {
        cost += is_half_width_kana(before) ? USUAL : 2 * USUAL; // They come in runs.
        cost += kana_may_follow(before, code) ? 0 : MISPLACED;
    }
    return cost + (is_ideograph(code) ? KANJI : 0);
}

static int korean_cost(uint32_t before, uint32_t code)
{
    static const char everyday_syllables[] =
        "가각간갈감갑강같개거걱건걸검것게겨격견결겸경계고곡곤골곳공과관광괴교구국군굴궁권귀규그극"
        "근글금급기긴길김깊까깨꺼께꽃꾸꿈끄끝끼나낙난날남낭내냐냥너널넘네녀녁년념녕노녹논놀농높누"
        "눈뉴느는늘능니닌님다닥단달담답당대댄더던덤데도독돈돌동돼되된될두둘둥뒤드득든들듯등디따딸"
        "땅때떠떤또뜨뜻라락란람랑래랙랜랩략량러런럼럽렁레렉려력련렬렵령례로록론롤롭롱료루룡류르른"
        "를름리릭린릴림립링마막만많말맘맛망맞매맥머먹먼멀메멜며면명모목몬몰몸못몽무문물뭐뮤므미믹"
        "민믿밀바박밖반받발밤밥방배백버번벌범법베벨벽변별병보복본볼봄봉봐부북분불붉브블비빈빛빠빨"
        "뻐뿐쁜사삭산살삶삼상새색생샤서석선설섬섭성세센션소속손솔송쇼수숙순술숨숲쉬슈스슬습승시식"
        "신실싫심십싶싸써쓰씨아악안않알암압앙앞애액야약양어억언얼엄업없었에엔엘여역연열염엽였영예"
        "옛오옥온올옹와완왔왕왜외요욕용우욱운울움웃웅워원월웨위유육윤율으은을음응의이익인일임입있"
        "잊자작잔잘잠잡장재쟁저적전절점접정제젤져조족존좀종좋좌죄주죽준줄중줘즈즐즘증지직진질짐집"
        "징짜쪽찌차착찬참창찾채책처천철첫청체쳐초촌총최추축춘출춤충취츠측층치친칠침카칼캐커컨컴케"
        "코콘콜쿠퀸크큰클키킹타탄탈탑탕태택터테텔토톤통투트특티틴팀파판팔패팩퍼페편평포폭폰표푸풀"
        "품풍퓨프플피픽핀필하학한할함합항해했행향허험헤혁현혈협형혜호혹혼홀홍화확환활황회효후훈휘"
        "휴흐흑흔흘흥희흰히힘";
    int cost = east_asian_cost(before, code);
    if (is_hangul(code)) {
        cost += is_among(code, everyday_syllables) ? FREQUENT : RARE;
    }
    return cost + (is_ideograph(code) ? RARE : 0);
}

static int western_cost(uint32_t before, uint32_t code)
{
    const int run_cost = before >= 0x80 ? MISPLACED / 2 : 0; // Most stand among ASCII letters.
    if (is_between(code, 0xC0, 0xFF) || is_among(code, "’¡¿")) {
        return run_cost + USUAL + 1;
    }
    return run_cost + (is_among(code, "‘“”–—…•«»©®™°·´²³½£€œšž") ? SYMBOL : RARE);
}

// UTF-8 may hold any script. Of the two-byte sequences that a code page forms by chance, few are
// letters of a living alphabet.
static int unicode_cost(uint32_t before, uint32_t code)
{
    if (code >= 0x3000) {
        return is_hangul(code) ? korean_cost(before, code) : japanese_cost(before, code);
    }
    if (is_between(code, 0x391, 0x45F)) { // Greek and Cyrillic.
        return is_between(before, 0x391, 0x45F) ? USUAL : RARE;
    }
    if (is_between(code, 0xA0, 0x17F)) { // Latin.
        return is_letter(before) ? 0 : USUAL;
    }
    return is_between(code, 0x2000, 0x27BF) ? SYMBOL : RARE;
}

// ASCII counts too, since a letter in one code page is a character's second byte in another.
static int ascii_cost(uint32_t before, uint32_t code)
{
    bool after_small_letter = is_between(before, 0xDF, 0xFF);
    bool after_accent = is_between(before, 0x80, 0x2122);
    bool is_odd = (after_small_letter && is_between(code, 'A', 'Z')) ||
                  (after_accent && is_among(code, "@[\\^_`{|}~")) ||
                  (is_half_width_kana(before) && is_between(code, 'a', 'z'));
    return (is_letter(code) ? USUAL : FREQUENT) + (is_odd ? MISPLACED : 0);
}

typedef struct legacy_encoding {
    const char *name;
    int base_cost;
    int (*cost)(uint32_t before, uint32_t code); // For a character outside ASCII.
    int invalid_cost;
} legacy_encoding;

static int total_cost(const legacy_encoding *encoding, const nf_text *sample)
{
    nf_text text = {0};
    nf_encoding_convert(encoding->name, sample->items, sample->count, &text);
    int total = encoding->base_cost;
    uint32_t before = '\n';
    for (const char *at = text.items; at < text.items + text.count;) {
        uint32_t code = *at ? nf_utf8_next(&at) : (uint32_t)(unsigned char)*at++;
        bool is_garbled = is_between(code, 0x80, 0x9F) ||
                          is_between(code, 0xE000, 0xF8FF); // Controls, and private use.
        if (code == NF_REPLACEMENT) {
            total += encoding->invalid_cost;
        } else if (is_garbled) {
            total += GARBLED;
        } else {
            total += code < 0x80 ? ascii_cost(before, code) : encoding->cost(before, code);
        }
        before = code;
    }
    free(text.items);
    return total;
}

// The first bytes that are not ASCII, each with its neighbours.
static nf_text take_sample(const char *bytes, size_t size)
{
    nf_text sample = {0};
    for (size_t i = 0; i < size && sample.count < SAMPLE_BYTES; i++) {
        bool is_near_non_ascii = false;
        for (size_t j = i < 2 ? 0 : i - 2; j <= i + 1 && j < size; j++) {
            is_near_non_ascii |= (unsigned char)bytes[j] >= 0x80;
        }
        if (is_near_non_ascii) {
            nf_text_add_bytes(&sample, &bytes[i], 1);
        }
    }
    return sample;
}

static const legacy_encoding *likeliest_code_page(const nf_text *sample)
{
    static const legacy_encoding encodings[] = {
        {"CP932", 0, japanese_cost, GARBLED},
        {"CP949", 2, korean_cost, GARBLED},
        {"CP1252", 2, western_cost, GARBLED},
    };
    size_t best = 0;
    int min = INT_MAX;
    for (size_t i = 0; i < NF_COUNT(encodings); i++) {
        int cost = total_cost(&encodings[i], sample);
        best = cost < min ? i : best;
        min = NF_MIN(cost, min);
    }
    return &encodings[best];
}

const char *nf_guess_code_page(const char *bytes, size_t size)
{
    nf_text sample = take_sample(bytes, size);
    const char *name = likeliest_code_page(&sample)->name;
    free(sample.items);
    return name;
}

// What a text holds outside ASCII, if it is taken for UTF-8.
typedef struct utf8_counts {
    size_t characters, invalid_bytes;
    size_t damaged; // Characters: a byte put into one leaves up to four that are invalid.
} utf8_counts;

static utf8_counts count_utf8(const char *bytes, size_t size)
{
    utf8_counts counts = {0};
    size_t run = 0;
    for (size_t at = 0; at < size; at++) {
        const size_t valid = nf_utf8_valid_prefix(bytes + at, size - at);
        for (const size_t end = at + valid; at < end; at++) {
            counts.characters += (unsigned char)bytes[at] >= 0xC0;
        }
        run = valid > 0 ? 0 : run;
        counts.invalid_bytes += at < size;
        counts.damaged += at < size && run++ % NF_UTF8_MAX == 0;
    }
    return counts;
}

// A code page forms valid UTF-8 only by chance, so only a very short text leaves any doubt.
static bool is_damaged_utf8(const char *bytes, size_t size, bool had_bom)
{
    enum { CERTAIN_RATIO = 4 };
    const utf8_counts counts = count_utf8(bytes, size);
    if (counts.characters < counts.damaged) {
        return had_bom && counts.invalid_bytes == 1;
    }
    if (had_bom || counts.characters >= CERTAIN_RATIO * counts.invalid_bytes) {
        return true;
    }
    // One stray byte is likelier than several together.
    const int extra_bytes = (int)NF_MIN(counts.invalid_bytes - counts.damaged, SAMPLE_BYTES);
    const legacy_encoding utf8 = {NF_UTF8, extra_bytes * USUAL, unicode_cost, STRAY};
    nf_text sample = take_sample(bytes, size);
    const bool is_likelier =
        total_cost(&utf8, &sample) < total_cost(likeliest_code_page(&sample), &sample);
    free(sample.items);
    return is_likelier;
}

nf_encoding_guess nf_guess_file_encoding(const char *bytes, size_t size, bool had_utf8_bom,
                                         bool is_legacy_format)
{
    // Every format that we read starts with ASCII, which in UTF-16 has one zero byte.
    if (!had_utf8_bom && size >= 2 && !bytes[0] != !bytes[1]) {
        return (nf_encoding_guess){.encoding = bytes[0] ? "UTF-16LE" : "UTF-16BE"};
    }
    const size_t valid = nf_utf8_valid_prefix(bytes, size);
    if (valid == size) {
        return (nf_encoding_guess){.encoding = NF_UTF8, .utf8_size = size};
    }
    if (is_legacy_format ? is_damaged_utf8(bytes, size, had_utf8_bom)
                         : is_damaged_utf8(bytes + valid, size - valid, false)) {
        return (nf_encoding_guess){.encoding = NF_UTF8, .utf8_size = valid, .is_mistake = true};
    }
    if (is_legacy_format) {
        return (nf_encoding_guess){.encoding = nf_guess_code_page(bytes, size)};
    }
    return (nf_encoding_guess){.encoding = "CP1252", .utf8_size = valid, .is_mistake = true};
}
