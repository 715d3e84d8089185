#include "goldens/saves/sorting.h"

#include "sim/world/heightmap.h"

#define ASTRAY UINT64_MAX

typedef struct {
    uint64_t bits[(SC_BLOCK_COUNT + 63) / 64];
} block_set;

typedef struct {
    // Where no order so far has given the save's state, rising. NULL before the first.
    GArray *never_given;
    GArray *courses;   // of each feature in the first order; ASTRAY once it has taken another
    block_set wayward; // what such features wrote
} testimony;

struct sc_witness {
    const sc_tract *tract;
    testimony cells[];
};

sc_witness *sc_witness_create(const sc_tract *tract) {
    sc_witness *witness = g_malloc0(sizeof *witness + (size_t)tract->count * sizeof(testimony));
    witness->tract = tract;
    return witness;
}

void sc_witness_free(sc_witness *witness) {
    for (int cell = 0; cell < witness->tract->count; cell++) {
        g_clear_pointer(&witness->cells[cell].never_given, g_array_unref);
        g_clear_pointer(&witness->cells[cell].courses, g_array_unref);
    }
    g_free(witness);
}

static bool is_scored(const sc_lot *lot) {
    return lot->is_wanted && sc_is_evidence(lot);
}

static void note_given(testimony *own, const sc_chunk *saved, const sc_chunk *ours) {
    g_autoptr(GArray) before = own->never_given;
    own->never_given = g_array_new(false, false, sizeof(uint32_t));
    for (guint i = 0; before && i < before->len; i++) {
        uint32_t at = g_array_index(before, uint32_t, i);
        if (sc_state_in(saved, at) != sc_state_in(ours, at))
            g_array_append_val(own->never_given, at);
    }
    if (!before)
        SC_EACH_DIFFERENCE (at, saved, ours)
            g_array_append_val(own->never_given, at);
}

static void note_wayward(testimony *own, const sc_decoration *made) {
    if (!own->courses)
        own->courses = g_array_new(false, false, sizeof(uint64_t));
    for (guint i = 0; i < made->features.count; i++)
        if (i == own->courses->len)
            g_array_append_val(own->courses, made->features.items[i].course);
        else if (g_array_index(own->courses, uint64_t, i) != made->features.items[i].course)
            g_array_index(own->courses, uint64_t, i) = ASTRAY;
    for (int near = 0; near < SC_NEAR; near++)
        for (size_t i = 0; i < made->parts[near].writes.count; i++) {
            sc_logged_write write = made->parts[near].writes.items[i];
            sc_block block = sc_state_block[write.state];
            if (g_array_index(own->courses, uint64_t, write.feature) == ASTRAY)
                own->wayward.bits[block / 64] |= UINT64_C(1) << block % 64;
        }
}

void sc_witness_add(sc_witness *witness, const sc_regrown *run) {
    for (int cell = 0; cell < run->tract->count; cell++) {
        const sc_lot *lot = &run->tract->lots[cell];
        if (run->made[cell])
            note_wayward(&witness->cells[cell], run->made[cell]);
        if (is_scored(lot))
            note_given(&witness->cells[cell], lot->saved,
                       sc_outcome_of(run, cell, run->nursery->growers[0], 0).chunk);
    }
}

static void count_if_exact(sc_exact_chunks *count, const sc_tract *tract, int cell,
                           const sc_chunk *ours) {
    const sc_chunk *saved = tract->lots[cell].saved;
    sc_readonly_view save;
    sc_readonly_view_of_save(&save, tract, cell);
    SC_EACH_DIFFERENCE (at, saved, ours)
        if (sc_find_transition(&save, ours, sc_pos_in(saved, at)) < 0)
            return;
    count->exact_but_for_ticks++;
    count->exact += sc_next_difference(saved, ours, 0) == UINT32_MAX;
}

static bool is_scored_as_full(const sc_lot *lot) {
    return is_scored(lot) && lot->saved->status == SC_STATUS_FULL;
}

void sc_count_exact_chunks(sc_exact_chunks *count, const sc_regrown *run) {
    for (int cell = 0; cell < run->tract->count; cell++)
        if (is_scored_as_full(&run->tract->lots[cell]))
            count_if_exact(count, run->tract, cell,
                           sc_outcome_of(run, cell, run->nursery->growers[0], 0).chunk);
}

int64_t sc_count_misfits(const sc_regrown *run) {
    int64_t count = 0;
    for (int cell = 0; cell < run->tract->count; cell++) {
        if (!is_scored(&run->tract->lots[cell]))
            continue;
        const sc_chunk *saved = run->tract->lots[cell].saved,
                       *ours = sc_outcome_of(run, cell, run->nursery->growers[0], 0).chunk;
        sc_readonly_view save;
        sc_readonly_view_of_save(&save, run->tract, cell);
        SC_EACH_DIFFERENCE (at, saved, ours)
            count += sc_find_transition(&save, ours, sc_pos_in(saved, at)) < 0;
    }
    return count;
}

void sc_score_shuffles(sc_save_scores *scores, const sc_regrown *first, const sc_regrown *second) {
    sc_grower *grower = first->nursery->growers[0];
    for (int cell = 0; cell < first->tract->count; cell++) {
        const sc_lot *lot = &first->tract->lots[cell];
        if (!is_scored_as_full(lot))
            continue;
        const sc_chunk *a = sc_outcome_of(first, cell, grower, 0).chunk,
                       *b = sc_outcome_of(second, cell, grower, 1).chunk;
        sc_likeness_add(&scores->shuffled, &scores->kinds, lot->saved, a);
        sc_likeness_add(&scores->between_orders, &scores->kinds, b, a);
        count_if_exact(&scores->in_shuffled, first->tract, cell, a);
    }
}

// One chunk that is being scored.
typedef struct {
    sc_save_scores *scores;
    const sc_witness *witness;
    const sc_regrown *run;
    bool is_order_ruled_out;
    int cell;
    sc_chunk_pair pair;
    const sc_author *authors; // NULL before the carvers
    sc_readonly_view save;
} scoring;

// Its text is in the comparison's arena.
static sc_difference describe(sc_comparison *comparison, sc_chunk_pair pair, sc_pos pos) {
    sc_difference where = sc_difference_at(pair.dimension, pos);
    g_autoptr(GString) name = g_string_new("");
    sc_chunk_append_state_name(name, pair.expected,
                               sc_chunk_get(pair.expected, pos.x, pos.y, pos.z));
    where.expected = sc_arena_text(&comparison->arena, name->str);
    sc_state_append_name(g_string_truncate(name, 0),
                         sc_chunk_get(pair.actual, pos.x, pos.y, pos.z));
    where.actual = sc_arena_text(&comparison->arena, name->str);
    where.subject = sc_aspect_name(SC_LAYER_BLOCKS);
    return where;
}

static sc_structure_score *score_of(sc_save_scores *scores, const char *id) {
    for (size_t i = 0; i < scores->structures.count; i++)
        if (scores->structures.items[i].id == id)
            return &scores->structures.items[i];
    SC_PUSH(scores->structures, (sc_structure_score){.id = id});
    return &scores->structures.items[scores->structures.count - 1];
}

static void score_built_block(scoring *self, sc_structure_score *score, uint32_t at) {
    score->blocks.tallies[SC_LAYER_BLOCKS].compared++;
    if (sc_state_in(self->pair.expected, at) == sc_state_in(self->pair.actual, at))
        return;
    sc_pos pos = sc_pos_in(self->pair.expected, at);
    sc_difference where = describe(&score->blocks, self->pair, pos);
    score->by_ticks += sc_find_transition(&self->save, self->pair.actual, pos) >= 0;
    sc_count_pair(&score->blocks, where.expected, where.actual, 1);
    if (sc_count_difference(&score->blocks, SC_LAYER_BLOCKS))
        sc_describe_first(&score->blocks, SC_LAYER_BLOCKS, where);
}

// A block belongs to the last structure that wrote it.
static void score_built(scoring *self) {
    g_autofree bool *is_counted = NULL;
    int writers[SC_NEAR];
    for (int left = sc_list_writers(self->run, self->cell, INT32_MAX, writers); left > 0; left--) {
        const sc_decoration *made = sc_decoration_near(self->run, self->cell, writers[left - 1]);
        int part = SC_NEAR - 1 - writers[left - 1];
        for (size_t i = made->parts[part].writes.count; i > 0; i--) {
            sc_logged_write write = made->parts[part].writes.items[i - 1];
            const sc_logged_feature *feature = &made->features.items[write.feature];
            if (!feature->is_structure)
                continue;
            if (!is_counted)
                is_counted =
                    g_new0(bool, (size_t)self->pair.actual->section_count *SC_SECTION_BLOCKS);
            if (!is_counted[write.at])
                score_built_block(self, score_of(self->scores, feature->name), write.at);
            is_counted[write.at] = true;
        }
    }
}

static bool is_near_a_structure(const sc_chunk *saved) {
    SC_NBT_EACH (references, sc_nbt_get(saved->structures, "References", SC_NBT_COMPOUND)) {
        if (sc_nbt_is_array(references->type) && references->count)
            return true;
    }
    return false;
}

static void score_full_chunk(scoring *self) {
    sc_save_scores *scores = self->scores;
    sc_tally before = scores->blocks.tallies[SC_LAYER_BLOCKS];
    sc_compare_blocks(&scores->blocks, self->pair);
    sc_tally after = scores->blocks.tallies[SC_LAYER_BLOCKS];
    if (!is_near_a_structure(self->pair.expected)) {
        scores->away.compared += after.compared - before.compared;
        scores->away.differ += after.differ - before.differ;
    }
    scores->chunks++;
    count_if_exact(&scores->in_recovered, self->run->tract, self->cell, self->pair.actual);
    sc_likeness_add(&scores->recovered, &scores->kinds, self->pair.expected, self->pair.actual);
    score_built(self);
}

// Whether a feature near here writes that block, and takes another course in another order.
static bool is_wayward(const scoring *self, sc_state state) {
    sc_block block = sc_state_block[sc_known_state(state)];
    // Whether these are placed at all depends on how far the light had got.
    if (block == SC_BLOCK_BROWN_MUSHROOM || block == SC_BLOCK_RED_MUSHROOM)
        return true;
    for (int near = 0; near < SC_NEAR; near++) {
        int cell = sc_cell_near(self->run->tract, self->cell, near);
        if (self->witness->cells[cell].wayward.bits[block / 64] >> block % 64 & 1)
            return true;
    }
    return false;
}

// A structure's paths and trees may vary with the order, but its chests do not.
static bool is_built_in_place(const scoring *self, uint32_t at) {
    sc_author author = self->authors ? self->authors[at] : (sc_author){0};
    sc_family family = sc_family_of(sc_state_in(self->pair.actual, at));
    return author.writer && (family == SC_FAMILY_CHEST || family == SC_FAMILY_STORAGE) &&
           sc_decoration_near(self->run, self->cell, author.writer - 1)
               ->features.items[author.feature]
               .is_structure;
}

static void note_unexplained(const scoring *self, sc_sorted_blocks *sorted, uint32_t at) {
    bool is_firm = self->is_order_ruled_out || is_built_in_place(self, at) ||
                   (!is_wayward(self, sc_state_in(self->pair.expected, at)) &&
                    !is_wayward(self, sc_state_in(self->pair.actual, at)));
    if (is_firm && sorted->firm++ < SC_MOST_DIFFERENCES)
        SC_PUSH(sorted->first_firm,
                describe(&sorted->unexplained, self->pair, sc_pos_in(self->pair.actual, at)));
}

static int by_number(const void *a, const void *b) {
    return SC_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static bool was_given(const sc_witness *witness, int cell, uint32_t at) {
    GArray *never_given = witness->cells[cell].never_given;
    return never_given && !g_array_binary_search(never_given, &at, by_number, NULL);
}

// What is explained is then made to agree, so that the comparison sees only the rest.
static void sort_differences(scoring *self, sc_sorted_blocks *sorted) {
    const sc_chunk *saved = self->pair.expected, *ours = self->pair.actual;
    sc_positions explained = {0};
    SC_EACH_DIFFERENCE (at, saved, ours) {
        int transition = sc_find_transition(&self->save, ours, sc_pos_in(saved, at));
        if (transition < 0 && !was_given(self->witness, self->cell, at)) {
            note_unexplained(self, sorted, at);
            continue;
        }
        ++*(transition < 0 ? &sorted->by_order : &sorted->by_transition[transition]);
        SC_PUSH(explained, sc_pos_in(saved, at));
    }
    for (size_t i = 0; i < explained.count; i++) {
        sc_pos pos = explained.items[i];
        sc_chunk_set((sc_chunk *)ours, pos.x, pos.y, pos.z,
                     sc_chunk_get(saved, pos.x, pos.y, pos.z));
    }
    g_free(explained.items);
    sc_compare_blocks(&sorted->unexplained, self->pair);
    sorted->chunks++;
}

// Those of the bare terrain are held to the generated ones, and the rest to the save's own blocks.
static void score_heightmaps(sc_comparison *into, sc_chunk_pair pair, bool has_same_terrain) {
    const sc_chunk *saved = pair.expected;
    sc_chunk ours = {.pos = saved->pos,
                     .min_y = saved->min_y,
                     .section_count = saved->section_count,
                     .sections = saved->sections};
    for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        if (!saved->heightmaps[kind])
            continue;
        if (kind == SC_WORLD_SURFACE_WG || kind == SC_OCEAN_FLOOR_WG)
            ours.heightmaps[kind] = has_same_terrain ? pair.actual->heightmaps[kind] : NULL;
        else if (saved->foreign_names.count == 0)
            sc_heightmap_compute(&ours, kind);
    }
    sc_compare_heightmaps(into, (sc_chunk_pair){pair.dimension, saved, &ours});
    sc_arena_free(&ours.arena);
}

static bool has_blocks(const sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count; i++)
        if (chunk->sections[i].blocks || chunk->sections[i].uniform != SC_AIR)
            return true;
    return false;
}

// The game keeps no sky light for a chunk of nothing but air.
static void count_missing_layers(sc_save_scores *scores, const sc_chunk *saved, bool has_sky) {
    scores->lacking[SC_LAYER_BIOMES] += !saved->biome_names;
    if (saved->status < SC_STATUS_FULL)
        return;
    const int16_t *const *heights = (const int16_t *const *)saved->heightmaps;
    scores->lacking[SC_LAYER_HEIGHTMAPS] += !heights[SC_MOTION_BLOCKING] ||
                                            !heights[SC_MOTION_BLOCKING_NO_LEAVES] ||
                                            !heights[SC_OCEAN_FLOOR] || !heights[SC_WORLD_SURFACE];
    scores->lacking[SC_LAYER_BLOCK_LIGHT] += !saved->light[SC_LIGHT_OF_BLOCKS];
    scores->lacking[SC_LAYER_SKY_LIGHT] +=
        has_sky && !saved->light[SC_LIGHT_OF_SKY] && has_blocks(saved);
}

static void score_chunk(scoring *self) {
    const sc_tract *tract = self->run->tract;
    const sc_lot *lot = &tract->lots[self->cell];
    sc_save_scores *scores = self->scores;
    sc_sorted_blocks *sorted = lot->saved->was_inhabited ? &scores->lived : &scores->unlived;
    self->pair = (sc_chunk_pair){scores->dimension->name, lot->saved, lot->terrain};
    count_missing_layers(scores, lot->saved, tract->generator->type.has_sky_light);
    if (lot->saved->biome_names)
        sc_compare_biomes(&scores->biomes, self->pair);
    score_heightmaps(&scores->heightmaps, self->pair, lot->is_comparable);
    if (!lot->is_comparable) {
        if (lot->saved->status >= SC_STATUS_NOISE)
            sorted->unexplained.tallies[SC_LAYER_BLOCKS].masked +=
                lot->saved->section_count * SC_SECTION_BLOCKS;
        return;
    }
    sc_outcome ours = sc_is_evidence(lot)
                          ? sc_outcome_of(self->run, self->cell, self->run->nursery->growers[0], 0)
                          : (sc_outcome){lot->terrain, NULL};
    self->pair.actual = ours.chunk;
    self->authors = ours.authors;
    sc_readonly_view_of_save(&self->save, tract, self->cell);
    if (lot->saved->status == SC_STATUS_FULL)
        score_full_chunk(self);
    sort_differences(self, sorted);
}

static bool another_order_does_better(const sc_witness *witness, const sc_regrown *run, int cell) {
    const sc_chunk *saved = run->tract->lots[cell].saved,
                   *ours = sc_outcome_of(run, cell, run->nursery->growers[0], 0).chunk;
    sc_readonly_view save;
    sc_readonly_view_of_save(&save, run->tract, cell);
    SC_EACH_DIFFERENCE (at, saved, ours)
        if (was_given(witness, cell, at) &&
            sc_find_transition(&save, ours, sc_pos_in(saved, at)) < 0)
            return true;
    return false;
}

// Of a chunk that is not scored here, or that the save lacks, too little is known.
static bool is_order_in_doubt(const sc_witness *witness, const sc_regrown *run) {
    for (int cell = 0; cell < run->tract->count; cell++) {
        const sc_lot *lot = &run->tract->lots[cell];
        if (is_scored(lot) ? another_order_does_better(witness, run, cell) : lot->is_decorated)
            return true;
    }
    return false;
}

void sc_score_tract(sc_save_scores *scores, const sc_witness *witness, const sc_regrown *run,
                    sc_order_certainty certainty) {
    scoring next = {.scores = scores,
                    .witness = witness,
                    .run = run,
                    .is_order_ruled_out =
                        certainty == SC_ORDER_RECORDED ||
                        (certainty == SC_ORDER_SEARCHED_OUT && !is_order_in_doubt(witness, run))};
    for (; next.cell < run->tract->count; next.cell++) {
        if (!run->tract->lots[next.cell].is_wanted)
            continue;
        scores->accidents += run->accidents[next.cell] != 0;
        score_chunk(&next);
    }
}
