// Decorating a tile in the positional order, which is simctl's default.
//
// A search could find that order too, but only roughly at the save's edge: the chunks there depend
// on turns that lie further out than a tile reaches. So the generator itself runs the order in
// full, and the turns that fall within the tile are recorded.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"

// Returns the tile's run in the positional order, or NULL on failure. The run can be judged, but a
// search cannot start from it: its turns are not numbered one by one.
sc_decoration_run *sc_decorate_tile_positionally(const sc_worker_pool *pool, sc_error *error);
