#include "cli/command.h"

#include "files/ruleset_file.h"
#include "formats/ruleset/ruleset_json.h"

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    nf_ruleset rules;
    nf_json_writer out = {0};
    if (!nf_ruleset_load(arguments->operands[0], -1, &rules, problems)) {
        return false;
    }
    nf_ruleset_write(&out, NULL, &rules);
    return nf_print(out.text, problems);
}

const nf_command nf_ruleset_command = {
    .name = "ruleset",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Prints a ruleset as JSON, to read or to start your own from.",
    .run = run,
};
