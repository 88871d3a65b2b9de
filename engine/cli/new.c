#include "cli/command.h"

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    return nf_fail(problems, arguments->operands[0], "new is not built yet");
}

const nf_command nf_new_command = {
    .name = "new",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Not built yet.",
    .run = run,
};
