// Generating the chunks of one dimension from a seed and a stack of packs.
#pragma once

#include <simctl/set_order.h>
#include <simctl/source.h>

#ifdef __cplusplus
extern "C" {
#endif

// One dimension of one world, loaded from the packs. It runs one job at a time.
typedef struct sc_generator sc_generator;

// Which build of the vector code runs. All give the same bits.
typedef enum {
    SC_SIMD_AUTO, // the widest that this processor has
    SC_SIMD_SCALAR,
    SC_SIMD_VECTOR128,
    SC_SIMD_AVX2,
    SC_SIMD_AVX512,
    SC_SIMD_COUNT,
} sc_simd;

// Which world to generate. Start from sc_default_generator_options.
typedef struct {
    int64_t seed;
    // The paths of jars, zips or folders, the last on top, ending with NULL. With none, or with
    // NULL itself, the built-in pack is used, whose terrain is not vanilla's.
    const char *const *packs;
    const char *dimension; // "overworld", "the_nether", "the_end" or a pack's own
    const char *preset;    // a world preset, such as "normal" or "amplified"
    sc_simd simd;
    const char *biome;      // if set, that one everywhere in place of a noise generator's own
    bool omits_structures;  // as the game's "generate structures" turned off
    const char *definition; // if set, the dimension's "type" and "generator" as JSON
    // The version of the game, such as "26.1". A jar names its own, which this must then agree
    // with. With NULL and no such jar, it is SC_GAME_VERSION.
    const char *game;
} sc_generator_options;

// The order in which an area's chunks are asked for. It changes speed and memory, never a block.
typedef enum {
    SC_REQUEST_FORWARD,
    SC_REQUEST_BACKWARD,
    SC_REQUEST_SCATTERED,
    SC_REQUEST_ORDERS
} sc_request_order;

// In the game a finished chunk depends on the order in which its neighbours were decorated. In the
// first two orders a chunk depends only on the seed and its position. The rest are sequential: they
// go through the job's area one chunk after another.
typedef enum {
    SC_ORDER_POSITIONAL, // one of the game's orders, in which a chunk's position gives its turn
    SC_ORDER_PATCH,      // each chunk decorates bare terrain, and the results are merged
    SC_ORDER_RASTER,     // x outer, z inner
    SC_ORDER_REVERSE,
    SC_ORDER_SHUFFLE, // by `seed`
    SC_ORDER_LISTED,  // `chunks`, then any others as in raster
} sc_order_kind;

// A feature order, with the `seed` or the `count` chunks that its kind needs.
typedef struct {
    sc_order_kind kind;
    int64_t seed;
    const sc_chunk_pos *chunks;
    size_t count;
} sc_feature_order;

// Gets each finished chunk once, on any worker thread, and may keep only a copy from
// sc_chunk_clone. Returning false, with the error set, ends the job.
typedef bool sc_chunk_sink(void *context, const sc_chunk *chunk, sc_error *error);

// Which chunks to generate, how far, and where they go. Start from sc_default_job.
typedef struct {
    sc_area area;
    sc_status status;
    int32_t threads; // 0 for every core
    sc_request_order request_order;
    sc_chunk_sink *sink;
    void *context;
    sc_feature_order order;
    sc_set_order set_order;
} sc_job;

// Where a structure starts, and the box around its pieces, with both corners included.
typedef struct {
    const char *id; // such as "minecraft:village_plains"; it lasts as long as the generator's seed
    sc_chunk_pos chunk;
    int32_t min_x, min_y, min_z, max_x, max_y, max_z;
    size_t pieces;
} sc_found_structure;

// Which structure starts to find.
typedef struct {
    sc_area area; // of the chunks that they start in
    // Names of structures, or tags such as "#village", ending with NULL; NULL for all. Naming them
    // is much faster, since no others are laid out.
    const char *const *structures;
    int32_t threads; // 0 for every core
} sc_structure_search;

// A block, by its coordinates.
typedef struct {
    int32_t x, y, z;
} sc_block_position;

// A seed as the game reads one: a signed 64-bit number, or else the hash of the text.
SC_API int64_t sc_parse_seed(const char *text);

// Seed 0 in the overworld of the normal preset.
SC_API sc_generator_options sc_default_generator_options(void);

// Reads the packs and compiles the dimension. NULL on failure.
SC_API sc_generator *sc_generator_create(const sc_generator_options *options, sc_error *error);

// Makes it the generator of another seed. That is faster than a new one, since the packs are not
// read again. After a failure it is only fit to be freed.
SC_API bool sc_generator_set_seed(sc_generator *generator, int64_t seed, sc_error *error);

// Whether its terrain comes from the built-in pack, and so is not vanilla's.
SC_API bool sc_generator_is_built_in(const sc_generator *generator);

// Frees a generator. The sources that it made stay valid. NULL is allowed.
SC_API void sc_generator_free(sc_generator *generator);

// Chunk (0, 0) on every core, to `full`, in positional order.
SC_API sc_job sc_default_job(void);

// Runs a job, and gives each chunk to its sink. Memory does not grow with the area.
SC_API bool sc_generate(sc_generator *generator, const sc_job *job, sc_error *error);

// Runs a job, and keeps its chunks compressed in memory. The sink is not used. NULL on failure.
SC_API sc_source *sc_generate_source(sc_generator *generator, const sc_job *job, sc_error *error);

// Finds the world spawn as the game does for a new world. It is in the overworld, whichever
// dimension the generator has, and takes the generation of a few chunks on `threads` threads.
SC_API bool sc_generator_spawn(sc_generator *generator, int32_t threads, sc_block_position *spawn,
                               sc_error *error);

// Finds structure starts, which takes no terrain. They are sorted by name, then by chunk. Free the
// array with sc_free.
SC_API bool sc_find_structures(sc_generator *generator, const sc_structure_search *search,
                               sc_found_structure **starts, size_t *count, sc_error *error);

#ifdef __cplusplus
}
#endif
