// Jigsaw structures (JigsawStructure), such as villages, bastions and trial chambers. They grow
// from a first template by attaching others to its jigsaw blocks.
#pragma once

#include "worldgen/structures/jigsaw/aliases.h"
#include "worldgen/structures/jigsaw/pools.h"
#include "worldgen/structures/layout.h"

// A jigsaw structure's settings.
typedef struct {
    const sc_template_pools *pools;
    const sc_alias_rule *aliases;
    const char *start_pool, *start_jigsaw; // interned; the second may be NULL
    sc_height_provider start_height;
    int heightmap;     // "project_start_to_heightmap" as an sc_heightmap_kind, or -1
    int32_t max_depth; // "size"
    int32_t max_horizontal, max_vertical; // "max_distance_from_center"
    int32_t bottom_padding, top_padding;  // "dimension_padding"
    bool use_expansion_hack;
    bool ignores_water; // "liquid_settings" is "ignore_waterlogging"
} sc_jigsaw_config;

// Where a piece is attached to another (JigsawJunction). The Beardifier adapts the terrain there.
typedef struct sc_jigsaw_junction {
    sc_pos ground;       // the column of the other piece's jigsaw, at the height of the ground
    int32_t delta_y;     // from this piece's floor to the other's
    bool leads_to_rigid; // the other piece's projection is rigid
    struct sc_jigsaw_junction *next;
} sc_jigsaw_junction;

// The data of a piece, which the game calls a PoolElementStructurePiece.
typedef struct {
    const sc_pool_element *element;
    sc_pose pose;
    int32_t ground_level_delta; // how far the ground is above the bottom of its box
    bool ignores_water;
    sc_jigsaw_junction *junctions;
} sc_jigsaw_piece;

// The structure type `jigsaw`, and the one kind of piece that it has.
extern const sc_structure_type sc_jigsaw_type;
extern const sc_piece_kind sc_jigsaw_kind;

// Lays out a jigsaw structure. This is the type's `lay_out`.
bool sc_assemble_jigsaw(sc_layout *layout);

// The next four functions take a piece of any kind.
//
// Returns a piece's box as the game has it after reading the piece back from a save, which undoes
// the expansion hack.
static inline sc_block_box sc_reloaded_box(const sc_structure_piece *piece) {
    const sc_jigsaw_piece *own = piece->data;
    return piece->kind == &sc_jigsaw_kind ? sc_element_box(own->element, &own->pose) : piece->box;
}

// Returns the first of a piece's junctions, or NULL if it has none.
static inline const sc_jigsaw_junction *sc_piece_junctions(const sc_structure_piece *piece) {
    return piece->kind == &sc_jigsaw_kind ? ((const sc_jigsaw_piece *)piece->data)->junctions
                                          : NULL;
}

// Returns whether terrain adapts to the piece, which it does unless that is terrain matching.
static inline bool sc_piece_is_rigid(const sc_structure_piece *piece) {
    return piece->kind != &sc_jigsaw_kind ||
           ((const sc_jigsaw_piece *)piece->data)->element->is_rigid;
}

// Returns the height at which terrain adaptation puts the ground around the piece.
static inline int32_t sc_piece_ground_y(const sc_structure_piece *piece) {
    if (piece->kind != &sc_jigsaw_kind)
        return piece->box.low.y;
    const sc_jigsaw_piece *own = piece->data;
    return piece->box.low.y + own->ground_level_delta;
}
