// The `features` status of one chunk: each decoration step's structures, then its features.
#pragma once

#include "worldgen/features/worldgen_region.h"
#include "worldgen/ladder/generator.h"

// Decorates the centre chunk of the region, which must be open. `settled` is NULL in patch order,
// and `structure_finder` is NULL if structures are left out.
void sc_decorate(const sc_generator *generator, sc_worldgen_region *region,
                 sc_structure_finder *structure_finder, sc_settled_pieces *settled);

// Runs a single feature of the generator's plan, with the seed that sc_decorate would give it.
void sc_run_planned(const sc_generator *generator, sc_worldgen_region *region,
                    const sc_sorted_feature *planned);
