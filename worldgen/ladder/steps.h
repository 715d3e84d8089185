// The steps of the chunk ladder: what each needs of the chunks around, and the work that it does.
//
// They are the game's chunk statuses (ChunkStatus), with two differences. `structure_starts` and
// `structure_references` are no steps, because a start is worked out without any chunk. And
// features and light are each split in two: one step for what a chunk does itself, and one for the
// point at which its neighbours have done the same to it.
#pragma once

#include "sim/light/light_engine.h"
#include "worldgen/features/worldgen_region.h"
#include "worldgen/ladder/generator.h"
#include "worldgen/ladder/stored_light.h"
#include "worldgen/ladder/turn_log.h"
#include "worldgen/terrain/carve.h"

// The steps, in the order in which a chunk takes them.
typedef enum {
    SC_STEP_EMPTY,
    SC_STEP_BIOMES,
    SC_STEP_NOISE,
    SC_STEP_SURFACE,
    SC_STEP_CARVERS,
    SC_STEP_DECORATED, // its own features have run
    SC_STEP_MERGED,    // so have its neighbours', and its blocks are final
    SC_STEP_LIT,       // by its own sources, and by those of the neighbours that were lit before
    SC_STEP_FINISHED,  // its neighbours are lit too
    SC_CHUNK_STEPS
} sc_chunk_step;

// No step needs a chunk further away than this, even through the steps that it needs.
enum { SC_MAX_LADDER_RADIUS = 4 };

// One thread's caches and scratch space.
typedef struct {
    const sc_generator *generator;
    sc_biome_sampler *biomes;
    sc_structure_finder *structure_finder; // NULL if structures are left out
    sc_worldgen_region *region;
    sc_light_engine light_engine;
    sc_noise_cells *cells; // this and the rest are NULL in a flat world
    sc_preliminary_surface *estimates;
    sc_aquifers *aquifers;
    sc_surface_column *surface;
    sc_carving *carving;
} sc_worker_context;

// A chunk that is being generated, like the game's ProtoChunk.
typedef struct {
    sc_chunk_pos pos;
    _Atomic sc_chunk_step step; // the last that it has completed
    sc_chunk *chunk;            // NULL until its first step
    sc_status saved_status;     // that of the saved chunk which it began as, or `empty`
    bool was_reloaded;          // the game has saved it, and so lost its _WG heightmaps
    // In patch order, once it is decorated: its writes to each of the SC_PATCH_PARTS chunks.
    sc_edits *patch;
    // In the positional order, once it is decorated: what its turn did.
    sc_turn_log *log;
    // In the positional order: how many of its nine writers have put their blocks in it.
    _Atomic int32_t writers_applied;
    // The sections that store light. `own_light` follows from its own blocks, and is set once it is
    // lit. `kept_light` adds its neighbours', and is set once it is finished.
    sc_light_sections own_light, kept_light;
} sc_proto_chunk;

// All that a step can reach: its own chunk, and the neighbours that its row of sc_steps asks for.
typedef struct sc_step_input {
    sc_chunk_step step;
    sc_status goal; // the status that the job asks for
    sc_proto_chunk *own;
    // Returns a neighbour, or NULL for one that is out of the job. It is given `context`.
    sc_proto_chunk *(*find)(void *context, sc_chunk_pos pos);
    void *context;
    sc_settled_pieces *settled; // NULL unless the order is sequential
    // If set, this runs in place of the step's own function.
    void (*run)(sc_worker_context *worker, const struct sc_step_input *input);
} sc_step_input;

// The definition of a step, like the game's ChunkStep.
typedef struct {
    // The highest status that a chunk can be given out with after this step.
    sc_status status;
    // The step that the eight neighbours must have completed first.
    sc_chunk_step needs;
    void (*run)(sc_worker_context *worker, const sc_step_input *input);
} sc_step_info;

// The definition of each step.
extern const sc_step_info sc_steps[SC_CHUNK_STEPS];

// Runs the input's step on its chunk. The caller records that the step is complete.
// cmake/step_times.cmake wraps this function by name, to time the steps.
void sc_run_step(sc_worker_context *worker, const sc_step_input *input);

// In patch order a chunk takes its own patch, and then its neighbours' with dx fastest: (-1, -1),
// (0, -1), (1, -1), (-1, 0) and so on. Returns the part, as the chunk numbers them, of the one that
// comes `index`th. That one has the chunk at the opposite part.
static inline int sc_patch_writer(int index) {
    if (index == 0)
        return SC_OWN_PART;
    return index <= SC_OWN_PART ? index - 1 : index;
}

// Returns the first step after which a chunk has that status.
sc_chunk_step sc_chunk_step_for(sc_status status);

// Returns how far around a chunk others must have completed `step` before it can complete `target`,
// or -1 if not even the chunk itself must.
int32_t sc_ladder_radius(sc_chunk_step target, sc_chunk_step step);

// Returns the chunk as it is given out at that status. The result shares the blocks and lists of
// the original, and has an arena of its own, which the caller frees.
sc_chunk sc_chunk_for_output(sc_worker_context *worker, const sc_proto_chunk *own,
                             sc_status status);

// Returns a context for one thread. The generator must outlast it.
sc_worker_context *sc_worker_context_create(const sc_generator *generator);

// Frees a context, which must not be NULL.
void sc_worker_context_free(sc_worker_context *worker);
