// Reading a chunk, wherever it came from: a generator, a source or a simulation.
//
// The arrays that these functions fill are the caller's. They run as the game's do: y outermost
// from the chunk's lowest block up, then z, and x fastest.
#pragma once

#include <simctl/error.h>

#ifdef __cplusplus
extern "C" {
#endif

// A column of 16 by 16 blocks, with all that the game keeps for it.
typedef struct sc_chunk sc_chunk;

// The game's chunk statuses: the steps of the chunk ladder, in the order in which a chunk takes
// them.
typedef enum {
    SC_STATUS_EMPTY,
    SC_STATUS_STRUCTURE_STARTS,
    SC_STATUS_STRUCTURE_REFERENCES,
    SC_STATUS_BIOMES,
    SC_STATUS_NOISE,
    SC_STATUS_SURFACE,
    SC_STATUS_CARVERS,
    SC_STATUS_FEATURES,
    SC_STATUS_INITIALIZE_LIGHT,
    SC_STATUS_LIGHT,
    SC_STATUS_SPAWN,
    SC_STATUS_FULL,
    SC_STATUS_COUNT,
} sc_status;

// A chunk's coordinates, which are a block's divided by 16 and rounded down.
typedef struct {
    int32_t x, z;
} sc_chunk_pos;

// A rectangle of chunks, both corners included.
typedef struct {
    sc_chunk_pos min, max;
} sc_area;

// A SHA-256 in lower-case hex, with its terminating zero. docs/digests.md defines each digest.
typedef struct {
    char text[65];
} sc_digest_text;

// The name of a status in SC_GAME_VERSION, without its namespace: "carvers", say.
SC_API const char *sc_status_name(sc_status status);

// A copy that depends on nothing else, for keeping a chunk that a generator has only lent.
SC_API sc_chunk *sc_chunk_clone(const sc_chunk *chunk);

// Frees a chunk that you own. NULL is allowed.
SC_API void sc_chunk_free(sc_chunk *chunk);

// Where the chunk is.
SC_API sc_chunk_pos sc_chunk_position(const sc_chunk *chunk);

// How far the chunk has been generated.
SC_API sc_status sc_chunk_status(const sc_chunk *chunk);

// The name of that status in the chunk's own version. In 26.3, SC_STATUS_CARVERS is "terrain".
SC_API const char *sc_chunk_status_name(const sc_chunk *chunk);

// The y of the chunk's lowest block.
SC_API int32_t sc_chunk_min_y(const sc_chunk *chunk);

// How many blocks high the chunk is. It is a multiple of 16, and 0 if the chunk has no terrain.
SC_API int32_t sc_chunk_height(const sc_chunk *chunk);

// Writes `minecraft:name[key=value,...]` as snprintf would. x and z may be local or absolute.
SC_API size_t sc_chunk_block_name(const sc_chunk *chunk, int32_t x, int32_t y, int32_t z,
                                  char *text, size_t capacity);

// Fills `states`, which must hold 256 times the chunk's height, with a number for each block's
// state. The numbers mean something only to sc_chunk_state_name, with the same chunk.
SC_API void sc_chunk_block_states(const sc_chunk *chunk, uint16_t *states);

// The name of one of those states, or NULL if the number is none. Free it with sc_free.
SC_API char *sc_chunk_state_name(const sc_chunk *chunk, uint16_t state);

// Fills `biomes`, which must hold 4 times the chunk's height, with a number for each cell of 4 by 4
// by 4 blocks. False if the chunk has no biomes yet.
SC_API bool sc_chunk_biomes(const sc_chunk *chunk, uint16_t *biomes);

// The name of one of those biomes, or NULL if no cell has it. It lasts as long as the chunk.
SC_API const char *sc_chunk_biome_name(const sc_chunk *chunk, uint16_t biome);

// Fills `levels`, which must hold 256 times the chunk's height, with block light from 0 to 15.
// False if the chunk has not been lit.
SC_API bool sc_chunk_block_light(const sc_chunk *chunk, uint8_t *levels);

// Likewise with sky light. It is also false if the chunk has none: in a dimension with no sky, and
// for a stored chunk with no block in or beside it, for which the game keeps no light.
SC_API bool sc_chunk_sky_light(const sc_chunk *chunk, uint8_t *levels);

// Fills the 256 `heights` with the first free y of each column. `heightmap` is the game's name for
// one, such as "MOTION_BLOCKING", in any letter case. It fails if the chunk does not have that one.
SC_API bool sc_chunk_heights(const sc_chunk *chunk, const char *heightmap, int16_t *heights,
                             sc_error *error);

// The chunk's block entities as a JSON array, with the fields that the game saves. Free it with
// sc_free. docs/library.md says how NBT becomes JSON.
SC_API char *sc_chunk_block_entities(const sc_chunk *chunk);

// The chunk's entities, likewise. Passengers are inside their vehicles.
SC_API char *sc_chunk_entities(const sc_chunk *chunk);

// The digest of the whole chunk.
SC_API sc_digest_text sc_chunk_digest(const sc_chunk *chunk);

// The digest of one layer, such as "blocks". `section_y` is a block's y divided by 16, and is
// ignored for a layer that has one digest for the chunk. It fails if the chunk lacks either.
SC_API bool sc_chunk_layer_digest(const sc_chunk *chunk, const char *layer, int32_t section_y,
                                  sc_digest_text *digest, sc_error *error);

#ifdef __cplusplus
}
#endif
