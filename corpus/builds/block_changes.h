// Completing a block from what Bedrock, and Java before 1.13, keep in its block entity or in its
// other half. The two editions number colours and heads alike.
#pragma once

#include "corpus/builds/build.h"

// These give a bed or a banner the colour of that number. Banners number their colours backwards.
void sc_colour_bed(sc_build_block *bed, int64_t colour);
void sc_colour_banner(sc_build_block *banner, int64_t base);

// Makes a head the kind with that "SkullType". It changes nothing if there is no such kind.
void sc_choose_head(sc_build_block *head, int64_t kind);

// Puts the block of that short name in a flower pot. Returns false if it cannot be potted.
bool sc_fill_flower_pot(sc_build_block *pot, const char *plant);

// Completes the halves of a door or a tall plant, and leaves any other pair of blocks alone. A door
// has its hinge in its upper half and all else in its lower, and only the lower half of a plant
// says which it is.
void sc_join_halves(sc_build_block *lower, sc_build_block *upper);
