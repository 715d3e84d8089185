// The three levels of a structure. A structure type (StructureType) is the code that lays out one
// family, such as `jigsaw`. A structure (Structure) is a pack's file, which names a type and gives
// its settings. A structure start (StructureStart) is one instance in a world, as a list of pieces.
#pragma once

#include "sim/data/nbt_edit.h"
#include "sim/data/value_providers.h"
#include "worldgen/biome/source.h"
#include "worldgen/features/templates/template_placement.h"
#include "worldgen/terrain/beardifier.h"

// These three are defined in piece.h, layout.h and piece_context.h.
typedef struct sc_structure_piece sc_structure_piece;
typedef struct sc_layout sc_layout;
typedef struct sc_piece_context sc_piece_context;

// The game gives a chunk no reference to a start that is more than this many chunks away.
enum { SC_FARTHEST_START = 8 };

// What a type reads a structure's definition with. Errors go to `doc`.
typedef struct {
    const sc_doc *doc;
    const cJSON *json; // the structure's own object
    sc_packs *packs;
    sc_arena *arena; // lasts as long as the generator
    const sc_biome_source *biomes;
    sc_template_manager *templates;
    sc_height_range heights; // what vertical anchors are measured from
    struct sc_template_pools *pools;
    // Starts as the type's reach_blocks. `read` sets it if it depends on the pack.
    int32_t *reach_blocks;
} sc_structure_reader;

// A structure type.
typedef struct {
    const char *name; // its "type", without the namespace

    // Reads the type's own fields, and the tags and templates that it needs, and returns them as
    // the structure's config. It may be NULL.
    const void *(*read)(const sc_structure_reader *reader);

    // Adds the pieces, or returns false if there is no start here. It must ask
    // sc_layout_is_valid_biome about the start's position, and should do so before any work that
    // the position does not depend on.
    bool (*lay_out)(sc_layout *layout);

    // Runs in each chunk that the start's box meets, after the pieces there. The game calls it
    // afterPlace. It may be NULL.
    void (*finish)(sc_piece_context *context);

    // No piece lies further than this from the start's chunk, which narrows the search for
    // references. It is 0 if only the game's limit is known.
    int32_t reach_blocks;

    // Set if the first chunk to place a piece settles it for the rest, and the piece is a template
    // that may be of any size. In other types, a piece that changes as it is placed spans three
    // chunks at most.
    bool settles_templates;

    // Gives a copy of a piece what placing had changed in it when it was saved. It is NULL unless
    // that changes the blocks that another chunk places.
    void (*load_piece)(sc_structure_piece *piece, const sc_nbt *saved);

    // The column whose biome decides whether the structure starts, counted from the corner of the
    // start's chunk, if that is fixed. The height is costly to find, so a candidate whose column
    // has no valid biome at any height is dropped before `lay_out` is called.
    struct {
        bool is_known;
        int32_t x, z;
    } biome_column;
} sc_structure_type;

// A structure as a pack defines it.
typedef struct {
    const char *id;                // with its namespace
    const sc_structure_type *type; // NULL if it cannot start in this dimension
    const void *config;            // what `read` returned
    sc_doc doc;
    sc_biome_set biomes; // where it may start
    sc_terrain_adaptation adaptation;
    int32_t index;               // among all the packs' structures
    int32_t step, index_in_step; // its decoration step; the two seed its random source
    int32_t reach_chunks;        // how far a start's box can reach from its chunk
} sc_structure;

// A structure start. It never changes once it is laid out, and is a function of the seed and its
// chunk alone.
typedef struct {
    const sc_structure *structure;
    sc_chunk_pos chunk;
    sc_block_box box; // around the pieces, and the terrain that adapts to them
    SC_LIST(sc_structure_piece *) pieces;
    sc_arena arena;
} sc_structure_start;

// A list of starts, which does not own them.
typedef SC_LIST(const sc_structure_start *) sc_structure_starts;

// Packs a chunk's position into a long, as the game does for a reference.
static inline int64_t sc_chunk_key(sc_chunk_pos chunk) {
    return (int64_t)((uint64_t)(uint32_t)chunk.z << 32 | (uint32_t)chunk.x);
}
