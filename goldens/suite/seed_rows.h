// Expanding a manifest's rows over seeds. A row whose commands or paths mention {seed} is a
// template, which stands for one row for each seed.
#pragma once

#include "goldens/suite/manifest.h"

// Replaces each such row with its rows for `seeds`, or for the row's own "seeds" if that list is
// empty.
bool sc_expand_seed_rows(sc_manifest *manifest, const sc_seed_list *seeds, sc_error *error);
