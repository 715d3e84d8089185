// The step that gave each variant of a structure an id of its own.
#pragma once

#include "sim/data/upgrades/edits.h"

// Renames the starts and the references of a chunk's root, and drops those that are empty.
void sc_name_structure_variants(sc_upgrade *upgrade, sc_nbt *root);
