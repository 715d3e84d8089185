// The search goes outward in rings of grid squares, and takes the first start of each set in the
// first ring that has any. So what it finds is near, but need not be the nearest.
//
// Unverified: no capture has a map that leads to a structure.
#include "worldgen/structures/locate.h"

#include "worldgen/structures/registry.h"

typedef struct {
    sc_structure_finder *finder;
    const GPtrArray *ids;
    const sc_positions *skipped;
    sc_pos origin, nearest;
    double distance_squared; // to `nearest`, or infinite while there is none
} search;

static bool is_wanted(const search *self, const sc_structure_set *set) {
    for (int32_t i = 0; i < set->entry_count && set->reach_chunks >= 0; i++)
        for (guint n = 0; n < self->ids->len; n++)
            if (g_str_equal(self->ids->pdata[n], set->entries[i].structure->id))
                return true;
    return false;
}

// Returns whether the chunk has a start that counts, and keeps it if it is the nearest so far.
static bool try_chunk(search *self, const sc_structure_set *set, sc_chunk_pos chunk) {
    if (!sc_chunk_pos_storable(chunk))
        return false;
    sc_pos pos = sc_pos_add((sc_pos){chunk.x * 16, 0, chunk.z * 16}, set->locate_offset);
    for (size_t i = 0; self->skipped && i < self->skipped->count; i++)
        if (sc_pos_equal(self->skipped->items[i], pos))
            return false;
    if (!sc_named_starts_in(self->finder, sc_area_around(chunk, 0), self->ids)->count)
        return false;
    double distance_squared =
        sc_vec_length_squared(sc_vec_subtract(sc_corner_of(pos), sc_corner_of(self->origin)));
    if (distance_squared < self->distance_squared) {
        self->distance_squared = distance_squared;
        self->nearest = pos;
    }
    return true;
}

static bool search_ring(search *self, const sc_structure_set *set, int32_t ring) {
    sc_chunk_pos centre = sc_chunk_of(self->origin);
    int32_t x = sc_floor_div(centre.x, set->spread.spacing);
    int32_t z = sc_floor_div(centre.z, set->spread.spacing);
    for (int32_t dx = -ring; dx <= ring; dx++)
        for (int32_t dz = -ring; dz <= ring; dz += abs(dx) == ring ? 1 : 2 * ring)
            if (try_chunk(self, set, sc_square_candidate(set, x + dx, z + dz)))
                return true;
    return false;
}

// A set that has no grid has few enough candidates to try them all.
static void search_everywhere(search *self, const sc_structure_set *set) {
    SC_AUTO sc_chunk_list candidates = {0};
    sc_find_candidates(set, self->finder->biomes,
                       sc_area_around((sc_chunk_pos){0}, SC_MAX_CHUNK_COORDINATE), &candidates);
    for (size_t i = 0; i < candidates.count; i++)
        try_chunk(self, set, candidates.items[i]);
}

bool sc_locate_structure(sc_structure_finder *finder, const GPtrArray *ids, int32_t radius,
                         const sc_positions *skipped, sc_pos *pos) {
    search self = {finder, ids, skipped, *pos, *pos, INFINITY};
    bool is_found = false;
    for (int32_t ring = 0; ring <= radius && !is_found; ring++) {
        for (size_t i = 0; i < finder->structures->set_count; i++) {
            const sc_structure_set *set = &finder->structures->sets[i];
            if (!is_wanted(&self, set))
                continue;
            if (set->placement == SC_RANDOM_SPREAD)
                is_found |= search_ring(&self, set, ring);
            else if (ring == 0)
                search_everywhere(&self, set);
        }
    }
    *pos = self.nearest;
    return isfinite(self.distance_squared);
}
