// A structure as the pack defines it, the types that lay one out, and a start: one that is laid
// out.
#pragma once

#include "sim/data/nbt_edit.h"
#include "worldgen/biome/source.h"
#include "worldgen/features/templates/template_placement.h"
#include "worldgen/terrain/beardifier.h"
#include "worldgen/terrain/providers.h"

typedef struct sc_piece sc_piece;
typedef struct sc_layout sc_layout;
typedef struct sc_piece_context sc_piece_context;

// A chunk knows of no start further away than this.
enum { SC_FARTHEST_START = 8 };

// What a type reads its definition with. Errors go to `doc`.
typedef struct {
    const sc_doc *doc;
    const cJSON *json; // the structure's own object
    sc_packs *packs;
    sc_arena *arena; // lasts as long as the generator
    const sc_biome_source *biomes;
    sc_templates *templates;
    sc_height_range heights;
    struct sc_pools *pools;
    int32_t *reach_blocks; // the type's, for `read` to set if it depends on the pack
} sc_structure_reader;

typedef struct {
    const char *name; // its "type", without the namespace

    // The type's own fields, and the tags and templates that it needs. May be NULL.
    const void *(*read)(const sc_structure_reader *reader);

    // Adds the pieces. False if there is no start here. It must ask sc_layout_accepts about the
    // start's position, and should do so before any work that the position does not depend on.
    bool (*lay_out)(sc_layout *layout);

    // Runs in each chunk that the start's box meets, after the pieces there. May be NULL.
    void (*finish)(sc_piece_context *context);

    // No piece lies further than this from the start's chunk. 0 if only the game's limit is known.
    int32_t reach_blocks;

    // The first chunk to place a piece settles it for the rest, and the piece is a template that
    // may be of any size. Pieces of other types that change as they are placed span three chunks at
    // most.
    bool settles_templates;

    // The biome that decides is in the column at this place in the start's chunk, at a height that
    // is costly to find, so a column with no such biome at any height can be passed over.
    struct {
        bool is_known;
        int32_t x, z;
    } biome_column;
} sc_structure_type;

typedef struct {
    const char *id; // with its namespace
    const sc_structure_type *type;
    const void *config; // what `read` returned
    sc_doc doc;
    sc_biome_set biomes;
    sc_adaptation adaptation;
    int32_t index;               // among all the packs' structures
    int32_t step, index_in_step; // of decoration; they seed its random source
    int32_t reach_chunks;
} sc_structure;

// It never changes once it is laid out, and is a function of the seed and its chunk alone.
typedef struct {
    const sc_structure *structure;
    sc_chunk_pos chunk;
    sc_block_box box; // around the pieces, and the terrain that adapts to them
    SC_LIST(sc_piece *) pieces;
    sc_arena arena;
} sc_start;

typedef SC_LIST(const sc_start *) sc_starts;

// As the game packs a chunk's position in a reference.
static inline int64_t sc_chunk_key(sc_chunk_pos chunk) {
    return (int64_t)((uint64_t)(uint32_t)chunk.z << 32 | (uint32_t)chunk.x);
}
