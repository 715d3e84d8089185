// Structures that grow from a first template, by joining others to its jigsaw blocks.
#pragma once

#include "worldgen/structures/jigsaw/aliases.h"
#include "worldgen/structures/jigsaw/pools.h"
#include "worldgen/structures/layout.h"

typedef struct {
    const sc_pools *pools;
    const sc_alias_rule *aliases;
    const char *start_pool, *start_jigsaw; // interned; the second may be NULL
    sc_height_provider start_height;
    int heightmap; // that the start is projected to, or -1
    int32_t most_depth, reach_across, reach_up, bottom_padding, top_padding;
    bool leaves_headroom, ignores_water;
} sc_jigsaw_config;

typedef struct sc_junction {
    sc_pos ground;
    int32_t rise;
    bool leads_to_rigid;
    struct sc_junction *next;
} sc_junction;

typedef struct {
    const sc_element *element;
    sc_pose pose;
    int32_t ground_offset; // of the ground, above the bottom of its box
    bool ignores_water;
    sc_junction *junctions;
} sc_jigsaw_piece;

extern const sc_structure_type sc_jigsaw_type;
extern const sc_piece_kind sc_jigsaw_kind;

bool sc_assemble_jigsaw(sc_layout *layout);

// These answer for a piece of any kind.
static inline sc_block_box sc_reloaded_box(const sc_piece *piece) {
    const sc_jigsaw_piece *own = piece->data;
    return piece->kind == &sc_jigsaw_kind ? sc_element_box(own->element, &own->pose) : piece->box;
}

static inline const sc_junction *sc_piece_junctions(const sc_piece *piece) {
    return piece->kind == &sc_jigsaw_kind ? ((const sc_jigsaw_piece *)piece->data)->junctions
                                          : NULL;
}

static inline bool sc_piece_is_rigid(const sc_piece *piece) {
    return piece->kind != &sc_jigsaw_kind ||
           ((const sc_jigsaw_piece *)piece->data)->element->is_rigid;
}

static inline int32_t sc_piece_ground_y(const sc_piece *piece) {
    return piece->box.low.y + (piece->kind == &sc_jigsaw_kind
                                   ? ((const sc_jigsaw_piece *)piece->data)->ground_offset
                                   : 0);
}
