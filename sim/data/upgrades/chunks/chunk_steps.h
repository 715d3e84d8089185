// What readers of chunks need besides sc_upgrade_tag.
#pragma once

#include "sim/data/upgrades/upgrade.h"

// The DataVersion of 1.13, before which no chunk is upgraded, and that of the snapshot of 1.18
// whose layout chunks still have.
enum { SC_OLDEST_CHUNK_VERSION = 1519, SC_CHUNK_LAYOUT_VERSION = 2842 };

// Brings the root of an older chunk to that layout, and leaves what it holds as it was saved. The
// upgrade needs no game.
void sc_upgrade_chunk_layout(sc_upgrade *upgrade, sc_nbt *root);
