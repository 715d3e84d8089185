// Structure processors (StructureProcessor), which change or drop a template's blocks on their way
// into the world.
#pragma once

#include "worldgen/features/config.h"
#include "worldgen/features/rule_tests.h"
#include "worldgen/features/templates/template_placement.h"

// One block on that way: the game's StructureBlockInfo.
typedef struct {
    sc_pos pos; // in the world
    sc_state state;
    const sc_nbt *nbt;
    const sc_template_block *source; // as the template has it
} sc_processed_block;

// Blocks in the order of placing.
typedef SC_LIST(sc_processed_block) sc_processed_blocks;

// The game's PosRuleTest: a probability that changes linearly with the distance from the
// placement's reference position, from `near_chance` at `near` to `far_chance` at `far`.
typedef struct {
    bool is_used; // if not, it always passes and makes no draw
    int axis;     // the distance is along this, or Manhattan if it is -1
    float near_chance, far_chance;
    int32_t near, far;
} sc_pos_rule_test;

// The game's ProcessorRule: if all three tests pass, the block becomes `output`.
typedef struct {
    sc_rule_test input, location; // of the template's block, and of the world's
    sc_pos_rule_test distance;
    sc_state output;
    // The block entity modifier: passthrough, clear, append_static or append_loot.
    enum { SC_DATA_KEPT, SC_DATA_CLEARED, SC_DATA_MERGED, SC_DATA_LOOTED } data;
    const sc_nbt *added; // what is appended; a loot table's seed is drawn later
} sc_processor_rule;

// In the order of the names in read_processors.c.
typedef enum {
    SC_PROCESS_NOTHING,
    SC_PROCESS_IGNORE,
    SC_PROCESS_ROT,
    SC_PROCESS_GRAVITY,
    SC_PROCESS_JIGSAWS,
    SC_PROCESS_RULES,
    SC_PROCESS_AGE,
    SC_PROCESS_BLACKSTONE,
    SC_PROCESS_LAVA,
    SC_PROCESS_PROTECT,
    SC_PROCESS_CAPPED,
} sc_processor_kind;

// One structure processor. Each kind uses only some of the members.
typedef struct sc_structure_processor {
    sc_processor_kind kind;
    sc_block_set blocks; // those that it ignores, rots or protects, or that any rule may match
    float chance;        // block_rot's integrity, or block_age's mossiness
    sc_heightmap_kind heightmap; // gravity's, with `offset`
    int32_t offset;
    sc_processor_rule *rules;
    int32_t rule_count;
    struct sc_structure_processor *delegate; // what `capped` applies, to at most `limit` blocks
    sc_int_provider limit;
} sc_structure_processor;

// The game's StructureProcessorList.
struct sc_processor_list {
    sc_structure_processor *items;
    int32_t count;
    bool needs_all_blocks; // blocks outside the clip affect those inside, so none can be skipped
};

// Runs the palette's blocks through the placement's processors. Blocks outside the clip may or may
// not be in the result. Positions are the world's, but states are not yet mirrored or rotated. The
// caller owns the list.
sc_processed_blocks sc_process_blocks(sc_worldgen_level *level,
                                      const sc_template_placement *placement,
                                      const sc_template_palette *palette);

// block_age, as for ruined portals: what a block becomes when it cracks, crumbles or gathers moss.
sc_state sc_aged_state(const sc_worldgen_level *level, sc_state state, float mossiness,
                       sc_random *random);

// blackstone_replace, as for ruined portals in the Nether: the blackstone counterpart of a block.
sc_state sc_blackstone_state(sc_state state);
