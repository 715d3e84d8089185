// Structure placement, which picks the chunks in which a structure set tries to start.
//
// `random_spread` divides the world into squares of `spacing` chunks and draws one chunk in each,
// leaving the last `separation` rows and columns free. `concentric_rings`, which strongholds use,
// draws a fixed number of positions on rings around the origin, and moves each to a preferred biome
// nearby. A candidate of either kind must then pass the set's frequency and its exclusion zone.
//
// The game asks of each chunk whether it is a candidate. Here the candidates of a whole area are
// listed, which gives the same chunks for less work. Every draw is from java.util.Random.
#include "worldgen/structures/sets.h"

#include "worldgen/features/config.h"

enum {
    TREASURE_SALT = 10387320, // fixed in the game's code, whatever the set's own salt is
    SEARCH_QUARTS = 28,       // how far a position on a ring looks for a biome: 112 blocks
    SEARCH_CHUNKS = 8,        // so it moves by no more than this
    SHIFT_SIDE = 2 * SEARCH_CHUNKS + 1, // of the square of chunks that it can end in
};

// Seeds a random source as the game's setLargeFeatureWithSalt does.
static sc_random salted(int64_t seed, int32_t x, int32_t z, int32_t salt) {
    uint64_t sum = (uint64_t)x * 341873128712ULL + (uint64_t)z * 132897987541ULL + (uint64_t)salt;
    return sc_random_seeded(SC_RANDOM_LEGACY, sc_wrap_add64((int64_t)sum, seed));
}

static int32_t draw_offset(sc_random_spread spread, sc_random *random) {
    int32_t room = spread.spacing - spread.separation, first = sc_random_below(random, room);
    return spread.is_triangular ? (first + sc_random_below(random, room)) / 2 : first;
}

sc_chunk_pos sc_square_candidate(const sc_structure_set *set, int32_t x, int32_t z) {
    sc_random_spread spread = set->spread;
    sc_chunk_pos candidate = {x * spread.spacing, z * spread.spacing};
    // With only one chunk to choose from, the draws can be skipped.
    if (spread.spacing - spread.separation == 1)
        return candidate;
    sc_random random = salted(set->seed, x, z, set->salt);
    candidate.x += draw_offset(spread, &random);
    candidate.z += draw_offset(spread, &random);
    return candidate;
}

// Applies the set's "frequency". The three legacy methods keep the draws that outposts, buried
// treasure and mineshafts made before structure sets existed.
static bool passes_frequency(const sc_structure_set *set, sc_chunk_pos chunk) {
    if (set->frequency >= 1)
        return true;
    sc_random random;
    switch (set->reduction) {
    case SC_REDUCTION_LEGACY_TYPE_1: {
        int32_t odds = sc_to_int(1.0F / set->frequency);
        random = sc_random_seeded(SC_RANDOM_LEGACY, ((chunk.x >> 4) ^ (chunk.z & ~15)) ^ set->seed);
        sc_random_int(&random);
        return sc_random_below(&random, odds) == 0;
    }
    case SC_REDUCTION_LEGACY_TYPE_3:
        random = sc_random_seeded(SC_RANDOM_LEGACY, sc_wrap_mul64(chunk.x, set->x_factor) ^
                                                        sc_wrap_mul64(chunk.z, set->z_factor) ^
                                                        set->seed);
        return sc_random_double(&random) < set->frequency;
    case SC_REDUCTION_LEGACY_TYPE_2:
        random = salted(set->seed, chunk.x, chunk.z, TREASURE_SALT);
        break;
    // The game passes the salt as x, x as z, and z as the salt.
    default: random = salted(set->seed, set->salt, chunk.x, chunk.z);
    }
    return sc_random_float(&random) < set->frequency;
}

// Returns the chunk that a position on a ring moves to, as the game's findBiomeHorizontal does. It
// samples the square around the position at y 0, and picks among the cells with a preferred biome
// by reservoir sampling: the nth one found replaces the choice with a chance of 1 in n. If there is
// none, the position stays.
static sc_chunk_pos seek_biome(const sc_structure_set *set, const sc_ring_position *position,
                               sc_biome_sampler *biomes) {
    enum { SIDE = 2 * SEARCH_QUARTS + 1 };
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, position->seed);
    sc_pos middle = {position->rough.x * 4 + 2, 0, position->rough.z * 4 + 2}, quarts[SIDE];
    // A fixed biome source does not search, but draws a block anywhere in the square.
    if (set->has_one_biome && sc_biome_set_holds(&set->preferred, 0)) {
        int32_t x =
            (middle.x - SEARCH_QUARTS) * 4 + sc_random_below(&random, SEARCH_QUARTS * 8 + 1);
        int32_t z =
            (middle.z - SEARCH_QUARTS) * 4 + sc_random_below(&random, SEARCH_QUARTS * 8 + 1);
        return (sc_chunk_pos){x >> 4, z >> 4};
    }
    sc_chunk_pos chosen = position->rough;
    sc_biome_id row[SIDE];
    for (int32_t z = 0, found = 0; z < SIDE; z++) {
        for (int32_t x = 0; x < SIDE; x++)
            quarts[x] = (sc_pos){middle.x + x - SEARCH_QUARTS, 0, middle.z + z - SEARCH_QUARTS};
        sc_sample_biomes(biomes, quarts, SIDE, z > 0, row);
        for (int32_t x = 0; x < SIDE; x++) {
            if (!sc_biome_set_holds(&set->preferred, row[x]))
                continue;
            found++;
            if (found == 1 || sc_random_below(&random, found) == 0)
                chosen = (sc_chunk_pos){quarts[x].x >> 2, quarts[x].z >> 2};
        }
    }
    return chosen;
}

// Returns the chunk of a position on a ring. The search is costly, so it is made on first use and
// its result is packed into one atomic int. Two threads may both make it, and will agree.
static sc_chunk_pos ring_candidate(const sc_structure_set *set, sc_ring_position *position,
                                   sc_biome_sampler *biomes) {
    sc_chunk_pos corner = {position->rough.x - SEARCH_CHUNKS, position->rough.z - SEARCH_CHUNKS};
    if (!position->shift) {
        sc_chunk_pos found = seek_biome(set, position, biomes);
        position->shift = 1 + (found.x - corner.x) * SHIFT_SIDE + found.z - corner.z;
    }
    int shift = position->shift - 1;
    return (sc_chunk_pos){corner.x + shift / SHIFT_SIDE, corner.z + shift % SHIFT_SIDE};
}

static bool is_excluded(const sc_structure_set *set, sc_biome_sampler *biomes, sc_chunk_pos chunk) {
    if (!set->exclusion_set)
        return false;
    SC_AUTO sc_chunk_list others = {0};
    sc_find_candidates(set->exclusion_set, biomes, sc_area_around(chunk, set->exclusion_chunks),
                       &others);
    return others.count > 0;
}

static bool is_tried(const sc_structure_set *set, sc_biome_sampler *biomes, sc_area area,
                     sc_chunk_pos chunk) {
    return sc_area_contains(area, chunk) && passes_frequency(set, chunk) &&
           !is_excluded(set, biomes, chunk);
}

static void find_on_rings(const sc_structure_set *set, sc_biome_sampler *biomes, sc_area area,
                          sc_chunk_list *found) {
    sc_area near = {{area.min.x - SEARCH_CHUNKS, area.min.z - SEARCH_CHUNKS},
                    {area.max.x + SEARCH_CHUNKS, area.max.z + SEARCH_CHUNKS}};
    size_t first = found->count;
    for (int32_t i = 0; i < set->position_count; i++) {
        if (!sc_area_contains(near, set->positions[i].rough))
            continue;
        sc_chunk_pos chunk = ring_candidate(set, &set->positions[i], biomes);
        // Two positions may move to the same chunk, which is listed once.
        bool is_new = true;
        for (size_t other = first; other < found->count; other++)
            if (sc_chunk_pos_equal(found->items[other], chunk))
                is_new = false;
        if (is_new && is_tried(set, biomes, area, chunk))
            SC_PUSH(*found, chunk);
    }
}

void sc_find_candidates(const sc_structure_set *set, sc_biome_sampler *biomes, sc_area area,
                        sc_chunk_list *found) {
    // Unverified: the vanilla pack does not use dimension_origin, so no capture does.
    if (set->placement == SC_DIMENSION_ORIGIN) {
        if (sc_area_contains(area, set->origin))
            SC_PUSH(*found, set->origin);
        return;
    }
    if (set->placement == SC_CONCENTRIC_RINGS) {
        // The game works out rings only for a set that can start.
        if (set->reach_chunks >= 0)
            find_on_rings(set, biomes, area, found);
        return;
    }
    int32_t spacing = set->spread.spacing;
    sc_area squares = {{sc_floor_div(area.min.x, spacing), sc_floor_div(area.min.z, spacing)},
                       {sc_floor_div(area.max.x, spacing), sc_floor_div(area.max.z, spacing)}};
    for (int32_t x = squares.min.x; x <= squares.max.x; x++) {
        for (int32_t z = squares.min.z; z <= squares.max.z; z++) {
            sc_chunk_pos chunk = sc_square_candidate(set, x, z);
            if (is_tried(set, biomes, area, chunk))
                SC_PUSH(*found, chunk);
        }
    }
}

// Returns sin(radians) * distance, rounded as Math.round does.
static int32_t chunks_along(double radians, double distance) {
    return sc_floor(sc_fine_sin(fmod(radians, 2 * G_PI)) * distance + 0.5);
}

// Draws the positions before they move to a biome. Ring n, from 0, has a radius of 4 + 6n times
// `distance` chunks, give or take 1.25 times. Its positions are evenly spaced from a random angle.
// The first ring has `in_ring` of them, and the number grows from ring to ring.
static void draw_rings(sc_structure_set *set, int64_t seed, int32_t distance, int32_t in_ring) {
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    double angle = sc_random_double(&random) * G_PI * 2;
    for (int32_t i = 0, ring = 0, done = 0; i < set->position_count; i++) {
        double radius = 4 * distance + distance * ring * 6 +
                        (sc_random_double(&random) - 0.5) * (distance * 2.5);
        set->positions[i].rough =
            (sc_chunk_pos){chunks_along(angle + G_PI / 2, radius), chunks_along(angle, radius)};
        set->positions[i].seed = sc_random_long(&random);
        angle += G_PI * 2 / in_ring;
        if (++done < in_ring)
            continue;
        done = 0;
        ring++;
        in_ring = MIN(in_ring + 2 * in_ring / (ring + 1), set->position_count - i);
        angle += sc_random_double(&random) * G_PI * 2;
    }
}

static void read_rings(sc_structure_set *set, const sc_structure_reader *reader, int64_t seed) {
    const sc_doc *doc = reader->doc;
    int32_t distance = sc_doc_int(doc, reader->json, "distance", 0, 1023),
            in_ring = sc_doc_int(doc, reader->json, "spread", 1, 1023);
    set->position_count = sc_doc_int(doc, reader->json, "count", 1, 4095);
    set->positions = SC_ARENA_NEW(reader->arena, sc_ring_position, (size_t)set->position_count);
    set->preferred = sc_doc_biome_set(reader->biomes, reader->packs, doc,
                                      sc_doc_field(doc, reader->json, "preferred_biomes"));
    set->has_one_biome = reader->biomes->type == SC_BIOMES_FIXED;
    if (!sc_failed(doc->error))
        draw_rings(set, seed, distance, in_ring);
}

static sc_random_spread read_spread(const sc_doc *doc, const cJSON *json) {
    static const char *const kinds[] = {"linear", "triangular"};
    sc_random_spread spread = {.spacing = sc_doc_int(doc, json, "spacing", 1, 4096)};
    spread.separation = sc_doc_int(doc, json, "separation", 0, spread.spacing - 1);
    spread.is_triangular = sc_json_get(json, "spread_type") &&
                           sc_doc_choice(doc, json, "spread_type", "spread type", kinds, 2) == 1;
    return spread;
}

void sc_read_placement(sc_structure_set *set, const sc_structure_reader *reader,
                       int64_t ring_seed) {
    static const char *const kinds[] = {"random_spread", "concentric_rings", "dimension_origin"};
    static const char *const methods[] = {"default", "legacy_type_1", "legacy_type_2",
                                          "legacy_type_3"};
    const sc_doc *doc = reader->doc;
    const cJSON *json = reader->json;
    set->placement =
        sc_doc_type(doc, json, "type", "structure placement", kinds, G_N_ELEMENTS(kinds));
    if (set->placement == SC_DIMENSION_ORIGIN)
        return;
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, set->seed);
    set->x_factor = sc_random_long(&random);
    set->z_factor = sc_random_long(&random);
    set->salt = sc_doc_int(doc, json, "salt", 0, INT32_MAX);
    int32_t offset[3] = {0};
    if (sc_json_get(json, "locate_offset"))
        sc_doc_ints(doc, json, "locate_offset", 16, offset, 3);
    set->locate_offset = (sc_pos){offset[0], offset[1], offset[2]};
    set->frequency = sc_json_get(json, "frequency") ? sc_doc_chance(doc, json, "frequency") : 1;
    if (sc_json_get(json, "frequency_reduction_method"))
        set->reduction = (sc_frequency_reduction)sc_doc_choice(
            doc, json, "frequency_reduction_method", "frequency reduction method", methods, 4);
    if (set->placement == SC_CONCENTRIC_RINGS)
        read_rings(set, reader, ring_seed);
    else
        set->spread = read_spread(doc, json);
}
