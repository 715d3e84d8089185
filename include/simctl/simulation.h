// A running world: apply inputs, step it a tick at a time, and read what came of them.
//
// A simulation does exactly what a session with the same inputs does, and gives the same digest.
// As in the game, only the chunks that a ticket reaches are loaded and tick, so the first input is
// usually `forceload add`. Reading never changes what happens later.
//
// A refused input changes nothing, and the simulation goes on. If the world itself fails, as at the
// limit on entities, every later call gives that error until a snapshot is restored.
//
// Where a function takes a dimension, NULL means the simulation's own.
#pragma once

#include <simctl/entity_handle.h>
#include <simctl/generate.h>
#include <simctl/movement.h>

#ifdef __cplusplus
extern "C" {
#endif

// A server with its levels, its packs and the scores and storage of its commands.
typedef struct sc_simulation sc_simulation;

// Where the chunks come from when they are first loaded.
typedef enum {
    SC_WORLD_VOID,      // all air
    SC_WORLD_FLAT,      // the layers of the packs' flat preset
    SC_WORLD_GENERATED, // from the seed
    SC_WORLD_SAVE,      // from a source, and from the seed where that has none
} sc_world_kind;

// The header of a session, as docs/sessions.md describes it, and the packs. Start from
// sc_default_simulation_options. The simulation copies what it needs.
typedef struct {
    int64_t seed;
    bool overrides_save_seed;       // without it, a save that records its seed uses that one
    const char *const *packs;       // as in sc_generator_options
    const char *dimension, *preset; // a preset other than "normal" overrides a save's generators
    sc_world_kind world;
    const char *save_path;                      // for SC_WORLD_SAVE; it is only read
    sc_order_kind order;                        // SC_ORDER_POSITIONAL or SC_ORDER_PATCH
    int32_t view_distance, simulation_distance; // of players, in chunks, from 2 to 32
    bool has_bedrock_activity;                  // players keep chunks active by Bedrock's rule
    int32_t threads;                            // for generating and digesting; 0 for every core

    // When something would have acted that simctl has no rule for, the world may no longer be the
    // game's. The input or the step then fails with SC_UNSUPPORTED, once for each such thing,
    // unless this is set. Either way the simulation can go on, and the thing is listed in its
    // caveats.
    bool allows_unsupported;

    // The version of the game, such as "26.1". A jar and a save name their own, which this must
    // then agree with. With NULL and neither, it is SC_GAME_VERSION.
    const char *game;
} sc_simulation_options;

// A block of some dimension.
typedef struct {
    const char *dimension;
    int32_t x, y, z;
} sc_location;

// What a command gave, as `execute store` sees it.
typedef struct {
    int32_t successes, value;
} sc_command_result;

// The two kinds of light at a block, each from 0 to 15. Sky light is not dimmed by the night.
typedef struct {
    int32_t block, sky;
} sc_light_levels;

// An entity at one moment. The names last until the simulation is restored or freed.
typedef struct {
    const char *type; // without `minecraft:`
    const char *dimension;
    sc_xyz position, velocity; // of its feet; in blocks a tick
    float yaw, pitch;
    bool is_on_ground;
    sc_entity_handle vehicle; // all zero if it rides none
} sc_entity_view;

// The void in the overworld, with seed 0, the built-in pack and the game's distances.
SC_API sc_simulation_options sc_default_simulation_options(void);

// A world at tick 0, with no chunk loaded. NULL on failure.
SC_API sc_simulation *sc_simulation_create(const sc_simulation_options *options, sc_error *error);

// Frees the simulation and all its levels. NULL is allowed.
SC_API void sc_simulation_free(sc_simulation *simulation);

// Runs one of the game's commands. It fails where the game would refuse the command; changing
// nothing is no failure. `result` may be NULL.
SC_API bool sc_simulation_run(sc_simulation *simulation, const char *dimension, const char *command,
                              sc_command_result *result, sc_error *error);

// Writes a block such as "lever[powered=true]" and updates its neighbours, as a mod would.
SC_API bool sc_simulation_set_block(sc_simulation *simulation, sc_location at, const char *block,
                                    sc_error *error);

// Applies any input that a session can hold, given as its line of JSON without the "tick":
// `{"use": [0, 64, 0]}`, say. A path in it is relative to the current folder.
SC_API bool sc_simulation_apply(sc_simulation *simulation, const char *line, sc_error *error);

// Runs that many game ticks. If one fails, it stops after that one.
SC_API bool sc_simulation_step(sc_simulation *simulation, int32_t ticks, sc_error *error);

// How many game ticks have run. It starts from 0 even in a save, whose own time carries on.
SC_API int64_t sc_simulation_game_time(const sc_simulation *simulation);

// The world spawn. In a generated world it is searched for when it is first needed.
SC_API bool sc_simulation_spawn(sc_simulation *simulation, sc_block_position *spawn,
                                sc_error *error);

// What the simulation has left out so far, as a JSON array of sentences: things that are not
// supported, mobs without AI, terrain of the built-in pack. Free it with sc_free.
SC_API char *sc_simulation_caveats(const sc_simulation *simulation);

// The block's state as `minecraft:name[key=value,...]`. A chunk that is not loaded is read as it
// would be loaded. Free it with sc_free. NULL on failure.
SC_API char *sc_simulation_block(sc_simulation *simulation, sc_location at, sc_error *error);

// The name of the biome at a block, with the game's blurred borders. Free it with sc_free. NULL on
// failure.
SC_API char *sc_simulation_biome(sc_simulation *simulation, sc_location at, sc_error *error);

// The light at a block. It fails if the block's chunk is not loaded.
SC_API bool sc_simulation_light(sc_simulation *simulation, sc_location at, sc_light_levels *light,
                                sc_error *error);

// The redstone power that a block gives if it is a source, and otherwise the most that it receives.
// It fails if the chunks around the block are not loaded.
SC_API bool sc_simulation_power(sc_simulation *simulation, sc_location at, int32_t *power,
                                sc_error *error);

// The first free y of a column, in a heightmap as sc_chunk_heights names one. `column.y` is
// ignored. It fails if the column's chunk is not loaded.
SC_API bool sc_simulation_height(sc_simulation *simulation, sc_location column,
                                 const char *heightmap, int32_t *height, sc_error *error);

// The block entity there as a JSON object. Free it with sc_free. NULL with no error if there is
// none. It fails if the block's chunk is not loaded.
SC_API char *sc_simulation_block_entity(sc_simulation *simulation, sc_location at, sc_error *error);

// A copy of a loaded chunk as it is now, to be freed with sc_chunk_free. NULL on failure.
SC_API sc_chunk *sc_simulation_chunk(sc_simulation *simulation, sc_place place, sc_error *error);

// Gives the handles of a dimension's loaded entities, in the order in which they tick. Free the
// array with sc_free.
SC_API bool sc_simulation_entities(sc_simulation *simulation, const char *dimension,
                                   sc_entity_handle **handles, size_t *count, sc_error *error);

// Fills in the view. False if the handle is stale.
SC_API bool sc_simulation_entity(const sc_simulation *simulation, sc_entity_handle handle,
                                 sc_entity_view *view);

// All that the game would save of an entity, as a JSON object. Free it with sc_free. NULL if the
// handle is stale.
SC_API char *sc_simulation_entity_data(sc_simulation *simulation, sc_entity_handle handle);

// The whole state of the simulation, as the bytes of a `--snapshot` file. Free them with sc_free.
// NULL on failure.
SC_API void *sc_simulation_snapshot(sc_simulation *simulation, size_t *size, sc_error *error);

// Goes back, or on, to a snapshot of a simulation with the same options. If the snapshot is
// refused, the world stays as it was. Either way, count on no entity handle afterwards. A snapshot
// in which something unsupported has happened is restored, and then reported as a step would report
// it.
SC_API bool sc_simulation_restore(sc_simulation *simulation, const void *snapshot, size_t size,
                                  sc_error *error);

// The digest of every chunk that has been loaded so far, as `simctl replay` prints it.
SC_API bool sc_simulation_digest(sc_simulation *simulation, sc_world_digest *digest,
                                 sc_error *error);

// Those chunks as they are now, in a source that depends on nothing else. NULL on failure.
SC_API sc_source *sc_simulation_source(sc_simulation *simulation, sc_error *error);

#ifdef __cplusplus
}
#endif
