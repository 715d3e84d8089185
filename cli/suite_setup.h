// What `simctl check` and `simctl accept` both need to know about a suite: which manifest is meant,
// and whether its goldens may be touched.
#pragma once

#include "cli/arguments.h"
#include "goldens/suite/manifest.h"

// Reads the manifest of --suite, or else simctl.json in the current folder. The built-in suite is
// used if there is neither, or if --captures is given. Rows that mention {seed} are expanded to one
// for each seed. Returns NULL on failure.
sc_manifest *cli_open_manifest(const cli_arguments *arguments, sc_error *error);

// Tells whether the environment variable CI is set, and is not empty, "0" or "false". In CI no
// pending golden is written or accepted.
bool cli_is_in_ci(void);
