// Processors: what changes or drops a template's blocks on their way into the world.
#pragma once

#include "worldgen/features/settings.h"
#include "worldgen/features/templates/template_placement.h"

typedef struct {
    sc_pos pos; // in the world
    sc_state state;
    const sc_nbt *nbt;
    const sc_template_block *source;
} sc_processed_block;

typedef SC_LIST(sc_processed_block) sc_processed_blocks;

// A chance that changes with the distance from the stamp's reference.
typedef struct {
    bool is_used;
    int axis; // or -1 for the sum of the three
    float near_chance, far_chance;
    int32_t near, far;
} sc_distance_test;

typedef struct {
    sc_rule_test input, location;
    sc_distance_test distance;
    sc_state output;
    enum { SC_DATA_KEPT, SC_DATA_CLEARED, SC_DATA_MERGED, SC_DATA_LOOTED } data;
    const sc_nbt *added; // for a loot table, without its seed
} sc_block_rule;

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

typedef struct sc_processor {
    sc_processor_kind kind;
    sc_block_set blocks; // those that it ignores, rots or protects, or that a rule may take
    float chance;        // integrity, or mossiness
    sc_heightmap_kind heightmap;
    int32_t offset;
    sc_block_rule *rules;
    int32_t rule_count;
    struct sc_processor *delegate;
    sc_int_provider limit;
} sc_processor;

struct sc_processors {
    sc_processor *items;
    int32_t count;
    bool sees_all; // blocks outside the clip affect those inside
};

// The template's blocks, less some of those outside the clip. Their states are not turned yet.
sc_processed_blocks sc_process_blocks(sc_worldgen_level *level,
                                      const sc_template_placement *placement,
                                      const sc_template_palette *palette);

// The two processors that are tables of blocks.
sc_state sc_aged_state(const sc_worldgen_level *level, sc_state state, float mossiness,
                       sc_random *random);
sc_state sc_blackstone_state(sc_state state);
