#include "cli/command.h"

#include "os/path.h"
#include "screens/select/select_screen.h"
#include "store/bundle.h"

#include <limits.h>

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    nf_catalog catalog = {0};
    bool ok = true;
    for (int i = 0; i < arguments->operand_count; i++) {
        ok = nf_catalog_add(&catalog, arguments->operands[i], problems) && ok;
    }
    // One broken file among many is shown in the window; nothing but broken files is a failure.
    if (ok || catalog.count > 0) {
        char *bundle = nf_bundle_folder();
        char *charts = nf_path_join(bundle, "charts");
        nf_catalog_add(&catalog, charts, problems);
        free(charts);
        free(bundle);
        nf_app *app = nf_app_open((nf_overrides){0}, problems);
        ok = app && nf_app_run(app, nf_select_screen(app, &catalog, 0));
    }
    nf_catalog_free(&catalog);
    return ok;
}

const nf_command nf_game_command = {
    .name = "",
    .operands = "[PATH...]",
    .most_operands = INT_MAX,
    .optional = NF_OPT(VERSION),
    .summary = "Opens the game, with any charts or folders named among the songs.",
    .run = run,
};
