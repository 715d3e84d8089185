// Finding the structure starts in an area, and those that reach a chunk.
//
// The game makes each chunk's starts at the status `structure_starts`, and at
// `structure_references` looks through the 17 by 17 chunks around for starts that reach the chunk.
// Here no chunk is involved. Each structure set's placement says which chunks nearby are
// candidates, the start of each candidate comes from the shared cache or is laid out on the spot,
// and those whose box meets the chunk are its references.
#include "worldgen/structures/registry.h"

sc_structure_finder *sc_structure_finder_create(sc_structures *structures) {
    const sc_structure_world *world = &structures->world;
    sc_structure_finder *structure_finder = g_new0(sc_structure_finder, 1);
    structure_finder->structures = structures;
    structure_finder->biomes = sc_biome_sampler_create(world->biomes, world->graph, world->simd);
    structure_finder->beardifier = sc_beardifier_create(world->graph->is_single);
    SC_OWN(&structure_finder->arena, structure_finder->candidates);
    SC_OWN(&structure_finder->arena, structure_finder->starts);
    SC_OWN(&structure_finder->arena, structure_finder->held);
    return structure_finder;
}

static void release_starts(sc_structure_finder *structure_finder) {
    for (size_t i = 0; i < structure_finder->held.count; i++)
        sc_start_release(structure_finder->held.items[i]);
    structure_finder->held.count = 0;
    structure_finder->starts.count = 0;
    structure_finder->are_references = false;
}

void sc_structure_finder_free(sc_structure_finder *structure_finder) {
    if (!structure_finder)
        return;
    release_starts(structure_finder);
    sc_arena_free(&structure_finder->arena);
    g_clear_pointer(&structure_finder->columns, sc_base_columns_free);
    sc_beardifier_free(structure_finder->beardifier);
    sc_biome_sampler_free(structure_finder->biomes);
    g_free(structure_finder);
}

// Draws the set's structures by weight, without replacement, until one of them starts.
static sc_structure_start *choose_start(sc_structure_finder *structure_finder,
                                        const sc_structure_set *set, sc_chunk_pos chunk) {
    if (set->entry_count == 1)
        return sc_lay_out(structure_finder, set->entries[0].structure, chunk);
    g_autofree sc_set_entry *left =
        g_memdup2(set->entries, (size_t)set->entry_count * sizeof *left);
    sc_random random = sc_random_seeded(
        SC_RANDOM_LEGACY, sc_large_feature_seed(SC_RANDOM_LEGACY, set->seed, chunk.x, chunk.z));
    int32_t total = 0;
    for (int32_t i = 0; i < set->entry_count; i++)
        total += left[i].weight;
    sc_structure_start *start = NULL;
    while (!start && total > 0) {
        sc_set_entry *entry = left;
        for (int32_t roll = sc_random_below(&random, total); roll >= entry->weight; entry++)
            roll -= entry->weight;
        start = sc_lay_out(structure_finder, entry->structure, chunk);
        total -= entry->weight;
        entry->weight = 0;
    }
    return start;
}

static bool set_holds(const sc_structure_set *set, const sc_structure *structure) {
    for (int32_t i = 0; i < set->entry_count; i++)
        if (set->entries[i].structure == structure)
            return true;
    return false;
}

static sc_structure_start *start_of(sc_structure_finder *structure_finder,
                                    const sc_structure_set *set, sc_chunk_pos chunk);

static bool share_a_structure(const sc_structure_set *a, const sc_structure_set *b) {
    for (int32_t i = 0; i < a->entry_count; i++)
        if (set_holds(b, a->entries[i].structure))
            return true;
    return false;
}

// A set leaves a chunk alone if an earlier set has started one of its structures there.
static bool is_taken(sc_structure_finder *structure_finder, const sc_structure_set *set,
                     sc_chunk_pos chunk) {
    for (const sc_structure_set *other = structure_finder->structures->sets; other < set; other++) {
        if (!share_a_structure(set, other))
            continue;
        SC_AUTO sc_chunk_list tried = {0};
        sc_find_candidates(other, structure_finder->biomes, sc_area_around(chunk, 0), &tried);
        sc_structure_start *start = tried.count ? start_of(structure_finder, other, chunk) : NULL;
        bool taken = start && set_holds(set, start->structure);
        sc_start_release(start);
        if (taken)
            return true;
    }
    return false;
}

// Returns a reference to the set's start in a candidate chunk, or NULL if it has none there.
static sc_structure_start *start_of(sc_structure_finder *structure_finder,
                                    const sc_structure_set *set, sc_chunk_pos chunk) {
    sc_start_cache *cache = structure_finder->structures->cache;
    sc_structure_start *known;
    if (sc_start_cache_claim(cache, set->index, chunk, &known))
        return known;
    sc_structure_start *start =
        is_taken(structure_finder, set, chunk) ? NULL : choose_start(structure_finder, set, chunk);
    sc_start_cache_fill(cache, set->index, chunk, start);
    return start;
}

// Adds the set's starts in the area to the finder's list. If `reached` is set, only those whose box
// meets it in x and z are kept.
static void gather(sc_structure_finder *structure_finder, const sc_structure_set *set, sc_area area,
                   const sc_block_box *reached) {
    structure_finder->candidates.count = 0;
    sc_find_candidates(set, structure_finder->biomes, area, &structure_finder->candidates);
    for (size_t i = 0; i < structure_finder->candidates.count; i++) {
        sc_structure_start *start =
            start_of(structure_finder, set, structure_finder->candidates.items[i]);
        if (start && (!reached || sc_block_boxes_intersect_xz(start->box, *reached))) {
            SC_PUSH(structure_finder->starts, start);
            SC_PUSH(structure_finder->held, start);
        } else {
            sc_start_release(start);
        }
    }
}

static int compare_starts(const void *first, const void *second, void *unused) {
    const sc_structure_start *a = *(const sc_structure_start *const *)first,
                             *b = *(const sc_structure_start *const *)second;
    return a->structure != b->structure ? SC_COMPARE(a->structure->index, b->structure->index)
                                        : sc_chunk_pos_compare(a->chunk, b->chunk);
}

static bool is_named(const sc_structure *structure, const GPtrArray *ids) {
    for (guint i = 0; ids && i < ids->len; i++)
        if (strcmp(ids->pdata[i], structure->id) == 0)
            return true;
    return !ids;
}

static bool set_has_any(const sc_structure_set *set, const GPtrArray *ids) {
    for (int32_t i = 0; i < set->entry_count; i++)
        if (is_named(set->entries[i].structure, ids))
            return true;
    return false;
}

const sc_structure_starts *sc_named_starts_in(sc_structure_finder *structure_finder, sc_area area,
                                              const GPtrArray *ids) {
    const sc_structures *structures = structure_finder->structures;
    sc_structure_starts *starts = &structure_finder->starts;
    release_starts(structure_finder);
    for (size_t i = 0; i < structures->set_count; i++)
        if (structures->sets[i].reach_chunks >= 0 && set_has_any(&structures->sets[i], ids))
            gather(structure_finder, &structures->sets[i], area, NULL);
    // A set draws among all its structures, so it may have started some that were not asked for.
    size_t kept = 0;
    for (size_t i = 0; i < starts->count; i++) {
        if (is_named(starts->items[i]->structure, ids))
            starts->items[kept++] = starts->items[i];
    }
    starts->count = kept;
    SC_SORT(*starts, compare_starts);
    return starts;
}

const sc_structure_starts *sc_starts_in(sc_structure_finder *structure_finder, sc_area area) {
    return sc_named_starts_in(structure_finder, area, NULL);
}

const sc_structure_starts *sc_starts_reaching(sc_structure_finder *structure_finder,
                                              sc_chunk_pos chunk) {
    sc_structure_starts *starts = &structure_finder->starts;
    if (structure_finder->are_references && sc_chunk_pos_equal(structure_finder->referrer, chunk))
        return starts;
    release_starts(structure_finder);
    sc_block_box reached = sc_chunk_block_box(chunk, 0, 0);
    for (size_t i = 0; i < structure_finder->structures->set_count; i++) {
        const sc_structure_set *set = &structure_finder->structures->sets[i];
        if (set->reach_chunks >= 0)
            gather(structure_finder, set, sc_area_around(chunk, set->reach_chunks), &reached);
    }
    SC_SORT(*starts, compare_starts);
    for (size_t first = 0, count; first < starts->count; first += count) {
        count = sc_count_same_structure(starts, first);
        if (count > 1)
            sc_order_references(starts->items + first, count);
    }
    structure_finder->are_references = true;
    structure_finder->referrer = chunk;
    return starts;
}

size_t sc_count_same_structure(const sc_structure_starts *starts, size_t first) {
    size_t end = first;
    while (end < starts->count && starts->items[end]->structure == starts->items[first]->structure)
        end++;
    return end - first;
}
