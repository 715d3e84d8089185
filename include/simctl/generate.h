// Generating the chunks of one dimension from a seed and a stack of packs.
#pragma once

#include <simctl/chunk.h>
#include <simctl/error.h>
#include <simctl/set_order.h>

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

typedef struct {
    int64_t seed;
    const char *const
        *packs; // paths, the last on top, ending with NULL; none for the built-in pack
    const char *dimension;
    const char *preset;
    sc_simd simd;
    const char *biome;      // if set, that one everywhere in place of a noise generator's own
    bool omits_structures;  // as the game's "generate structures" turned off
    const char *definition; // if set, the dimension's "type" and "generator" as JSON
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

typedef struct {
    sc_order_kind kind;
    int64_t seed;
    const sc_chunk_pos *chunks;
    size_t count;
} sc_feature_order;

// Gets each finished chunk once, on any worker thread, and may not keep it. Returning false, with
// the error set, ends the job.
typedef bool sc_chunk_sink(void *context, const sc_chunk *chunk, sc_error *error);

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

// Seed 0 in the overworld of the normal preset.
sc_generator_options sc_default_generator_options(void);
sc_generator *sc_generator_create(const sc_generator_options *options, sc_error *error);
void sc_generator_free(sc_generator *generator);

// Chunk (0, 0) on every core, to `full`, in positional order.
sc_job sc_default_job(void);

// One job at a time on each generator.
bool sc_generate(sc_generator *generator, const sc_job *job, sc_error *error);
