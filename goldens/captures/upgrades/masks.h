// The masks of goldens/data/upgrade-masks.json: the ways in which the two sides of an upgrade pair
// may differ for a reason other than the upgrade. docs/upgrades.md explains them.
#pragma once

#include "sim/base/list.h"
#include "sim/data/nbt.h"

// How the game's tag differs from the one that simctl's upgrade gave.
typedef enum {
    SC_TAG_CHANGES,  // both have it, with one type and two values
    SC_TAG_APPEARS,  // only the game has it
    SC_TAG_VANISHES, // only simctl has it
    SC_TAG_OUTCOMES
} sc_tag_outcome;

// One such difference.
typedef struct {
    sc_tag_outcome outcome;
    const char *path;               // from its entity, as in "Offers.Recipes[].demand"
    const sc_nbt *tag;              // the game's if it appears, and otherwise simctl's
    const sc_nbt *upgraded, *after; // the entity in which it lies, as simctl and the game have it
} sc_tag_difference;

// One mask.
typedef struct {
    const char *path;     // may have the wildcard *
    const sc_nbt *value;  // the tag must equal this, unless it is NULL
    const sc_nbt *entity; // one side's entity must contain this, unless it is NULL
    bool allows[SC_TAG_OUTCOMES];
    const char *reason; // the masks of one entry of the file share this pointer
} sc_upgrade_mask;
typedef SC_LIST(sc_upgrade_mask) sc_upgrade_masks;

// Reads the masks for pairs from saves, or for those from templates. The arena owns the result.
sc_upgrade_masks sc_read_upgrade_masks(sc_arena *arena, bool for_saves);

// Returns the reason of the first mask that covers the difference, or NULL if none does.
const char *sc_upgrade_mask_reason(const sc_upgrade_masks *masks,
                                   const sc_tag_difference *difference);
