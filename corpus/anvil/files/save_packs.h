// The data packs of a save, and the experiments that it has turned on.
//
// level.dat lists the packs under DataPacks, as Enabled (lowest first) and Disabled. "file/NAME" is
// a zip or a folder in the save's folder datapacks. Any other name is built into the game or a mod.
// An experiment is a feature flag in enabled_features, and a pack of the same name in the game.
//
// Unverified: no capture checks the choice or the order of a save's packs.
#pragma once

#include "corpus/anvil/files/save_files.h"
#include "sim/data/nbt.h"
#include "sim/data/packs.h"
#include "sim/world/chunk.h"

// The folder of a save's packs, and how level.dat begins the name of each.
#define SC_PACKS_FOLDER "datapacks/"
#define SC_FILE_PACK_PREFIX "file/"

// What there is to say about a save's packs. Start from {0}. The arena owns the lists.
typedef struct {
    sc_names experiments; // the feature flags other than vanilla's, with their namespaces
    sc_names notes;       // sentences about the packs that the game too would leave out, or a mod's
    sc_names unreadable;  // a noun phrase for each enabled pack that simctl cannot read
    sc_arena arena;
} sc_pack_findings;

// Adds the packs that the game would load to the stack. `level` is the compound "Data".
void sc_add_save_packs(sc_packs *packs, const sc_save_files *files, const sc_nbt *level,
                       sc_pack_findings *findings);
