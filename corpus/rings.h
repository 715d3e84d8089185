// The rings of a source: the unfinished chunks that simctl writes around the ones that were asked
// for, so that the game can carry on from them (see worldgen/ladder/rings.h).
//
// They are no part of the result, so a source lists them apart, and its digest leaves them out. A
// save or a shard's part names them in its provenance, whose "rings" has for each dimension a list
// of areas, each as [x0, z0, x1, z1].
#pragma once

#include "corpus/source.h"

// A list of places, whose dimensions it does not own.
typedef SC_LIST(sc_place) sc_places;

// Names these chunks as the rings in a provenance, and sorts them.
void sc_describe_rings(cJSON *provenance, sc_places *rings);

// Takes "rings" out of a source's provenance, and moves the chunks that it names from the source's
// sorted `entries` to its `rings`. A chunk that another program has saved since then stays.
void sc_set_rings_apart(sc_source *source);

// Lists the rings among the source's entries as well, for a session that is to carry on from them.
void sc_take_in_rings(sc_source *source);
