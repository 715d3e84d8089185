// Asks a biome source for noise biomes: those of biome cells, which are 4 blocks (a quart) on each
// side. zoom.h says which cell a block belongs to.
//
// When two rows of a climate parameter list are equally near, the game keeps the result of its
// previous search. So each function here says what counts as the previous search.
#pragma once

#include "worldgen/biome/source.h"

// One thread's working memory for one biome source.
typedef struct sc_biome_sampler sc_biome_sampler;

// Makes a sampler. `graph` is the one that the source's climate functions belong to.
sc_biome_sampler *sc_biome_sampler_create(const sc_biome_source *source,
                                          const sc_density_graph *graph, sc_simd simd);

// Frees a sampler, but not its source.
void sc_biome_sampler_free(sc_biome_sampler *sampler);

// The biomes step: fills every cell of a chunk. A tie goes to the previous cell's row, but nothing
// is remembered from the chunk before.
void sc_fill_biomes(sc_biome_sampler *sampler, sc_chunk *chunk);

// Returns the biome of one cell, with no previous search.
sc_biome_id sc_sample_biome(sc_biome_sampler *sampler, sc_pos quart);

// Samples up to SC_LANES cells, in order. A tie goes to the previous cell's row. For the first cell
// that is the last one of the previous call if `continues` is set, and otherwise there is none.
void sc_sample_biomes(sc_biome_sampler *sampler, const sc_pos *quarts, int32_t count,
                      bool continues, sc_biome_id *biomes);

// Returns the set of biomes in `count` cells from `bottom` up, each sampled with no previous
// search.
sc_biome_set sc_sample_biome_column(sc_biome_sampler *sampler, sc_pos bottom, int32_t count);
