// The rungs that a chunk climbs: what each needs of the chunks around, and the work that it does.
//
// They are the game's statuses, less those of structures, whose starts need no chunks, and with
// features and light each split in two.
#pragma once

#include "sim/light/light_engine.h"
#include "worldgen/features/worldgen_region.h"
#include "worldgen/ladder/generator.h"
#include "worldgen/ladder/stored_light.h"
#include "worldgen/ladder/turn_log.h"
#include "worldgen/terrain/carve.h"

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

// No rung looks further than this, even through the rungs that it needs.
enum { SC_MAX_LADDER_RADIUS = 4 };

// One thread's caches and scratch space.
typedef struct {
    const sc_generator *generator;
    sc_biome_sampler *biomes;
    sc_structure_finder *structure_finder; // NULL if structures are left out
    sc_worldgen_region *region;
    sc_light_engine light_engine;
    sc_cells *cells; // this and the rest are NULL in a flat world
    sc_estimates *estimates;
    sc_aquifers *aquifers;
    sc_surface_column *surface;
    sc_carving *carving;
} sc_worker_context;

// A chunk on its way up.
typedef struct {
    sc_chunk_pos pos;
    _Atomic sc_chunk_step step;
    sc_chunk *chunk;
    sc_edits *patch;             // in patch order, once decorated: SC_PATCH_PARTS of them
    sc_turn_log *log;            // in positional order, once decorated
    _Atomic int32_t turns_taken; // in that order, how many of its nine writers it has the blocks of
    sc_light_sections own_light, kept_light; // once lit, and once finished
} sc_climbing;

// All that a step can reach: its own chunk, and the neighbours that its table row asks for.
typedef struct sc_window {
    sc_chunk_step step;
    sc_status goal; // of the job
    sc_climbing *own;
    sc_climbing *(*find)(void *context, sc_chunk_pos pos); // NULL for one that is out of the job
    void *context;
    sc_settled *settled; // NULL unless the order is sequential
    void (*run)(sc_worker_context *worker,
                const struct sc_window *window); // if set, in place of the rung's
} sc_window;

typedef struct {
    sc_status status;    // the last that a chunk on it can be given out as
    sc_chunk_step needs; // of its eight neighbours
    void (*run)(sc_worker_context *worker, const sc_window *window);
} sc_step_info;

extern const sc_step_info sc_steps[SC_CHUNK_STEPS];

// Raises the window's own chunk onto its rung.
void sc_run_step(sc_worker_context *worker, const sc_window *window);

sc_chunk_step sc_chunk_step_for(sc_status status);

// How far out chunks must be on `rung` before one can reach `target`; -1 if none need be.
int32_t sc_ladder_radius(sc_chunk_step target, sc_chunk_step step);

// The chunk as it is given out at that status. It shares the blocks and lists of the original, and
// has an arena of its own, which the caller frees.
sc_chunk sc_present_chunk(sc_worker_context *worker, const sc_climbing *own, sc_status status);

sc_worker_context *sc_worker_context_create(const sc_generator *generator);
void sc_worker_context_free(sc_worker_context *worker);
