// The entry point for libFuzzer. NOTEFALL_FUZZ names the target.
#include "base/random.h"
#include "fuzz/invariants.h"
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("NOTEFALL_FUZZ");
    const fuzz_target *target = fuzz_targets;
    while (name && target->name && strcmp(target->name, name) != 0) {
        target++;
    }
    require(name && target->name);
    fuzz_run(target, data, size);
    return 0;
}

static bool is_in_number(uint8_t byte)
{
    return nf_is_digit((char)byte) || byte == '.' || byte == '-';
}

// Most faults lie behind a well-formed file with an absurd number in it, which changing bytes at
// random seldom makes. So one mutation in three swaps a whole number for one of these.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const char *const numbers[] = {
        "0",     "1",     "-1",        "2",     "3",          "18",         "0.5",
        "-0.25", "0.001", "0.0000004", "1e-9",  "1e-30",      "1e-308",     "5e-324",
        "255",   "999",   "65536",     "86400", "-86400",     "86399999",   "1e6",
        "1e9",   "1e12",  "-1e12",     "1e15",  "2147483647", "4294967296", "-2147483648",
        "1e19",  "-1e19", "1e39",      "1e308", "-1e308",     "0.3333333",  "9223372036854775807"};
    nf_random random = {seed};
    size_t from = (size_t)nf_random_between(&random, 0, 3 * (int64_t)size);
    while (from < size && !nf_is_digit((char)data[from])) {
        from++;
    }
    const char *number = numbers[nf_random_next(&random) % NF_COUNT(numbers)];
    const size_t length = strlen(number);
    if (from >= size || size + length > room) {
        return LLVMFuzzerMutate(data, size, room);
    }
    size_t until = from;
    while (until < size && is_in_number(data[until])) {
        until++;
    }
    while (from > 0 && is_in_number(data[from - 1])) {
        from--;
    }
    memmove(data + from + length, data + until, size - until);
    memcpy(data + from, number, length); // NOLINT(bugprone-not-null-terminated-result)
    return from + length + size - until;
}
