// The features step of one chunk: each decoration step's structures, then its features.
#pragma once

#include "worldgen/features/worldgen_region.h"
#include "worldgen/ladder/generator.h"

// The draft must be open. `settled` is NULL in patch order, and `surveyor` without structures.
void sc_decorate(const sc_generator *generator, sc_worldgen_region *region,
                 sc_structure_finder *structure_finder, sc_settled *settled);

// One feature of the plan, seeded as it would be in that.
void sc_run_planned(const sc_generator *generator, sc_worldgen_region *region,
                    const sc_planned_feature *planned);
