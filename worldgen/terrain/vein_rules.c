#include "worldgen/terrain/vein_rules.h"

// A block of a vein. Those of one rule in one column are a chain.
typedef struct {
    int32_t y;
    sc_state state;
    uint32_t next; // One more than the index of the next, or 0 at the end.
} vein_block;

struct sc_veins {
    const sc_vein_rule *rules;
    size_t rule_count;
    const sc_noise_settings *settings;
    sc_noise_cells *cells;
    sc_batch *loose, *gaps; // For blocks outside the chunk's volume, and for "filler_gap".

    bool has_chunk;
    int32_t end_y; // The chunk's volume ends just below this.
    SC_LIST(vein_block) blocks;
    uint32_t (
        *chains)[SC_COLUMNS]; // By rule, then by column: where a chain starts, as `next` says.
};

static const sc_density *read_function(sc_density_graph *graph, const sc_doc *doc,
                                       const cJSON *json, const char *key) {
    const sc_density *function = sc_doc_density(graph, doc, sc_doc_field(doc, json, key));
    graph->names_beardifier |= (function->traits & SC_READS_BEARDIFIER) != 0;
    return function;
}

sc_vein_rule sc_doc_vein_rule(sc_density_graph *graph, const sc_doc *doc, const cJSON *json) {
    sc_vein_rule rule = {.density = read_function(graph, doc, json, "density")};
    rule.richness = read_function(graph, doc, json, "richness");
    rule.filler_gap = read_function(graph, doc, json, "filler_gap");
    rule.ore = sc_doc_state(doc, json, "ore_block");
    rule.raw_ore = sc_doc_state(doc, json, "raw_ore_block");
    rule.filler = sc_doc_state(doc, json, "filler_block");
    rule.raw_ore_chance = sc_doc_float(doc, json, "raw_ore_chance");
    if (rule.raw_ore_chance < 0 || rule.raw_ore_chance > 1)
        sc_doc_fail(doc, sc_json_get(json, "raw_ore_chance"), "expected a chance from 0 to 1");
    return rule;
}

sc_veins *sc_veins_create(const sc_vein_rule *rules, size_t count,
                          const sc_noise_settings *settings, const sc_density_graph *graph,
                          sc_simd simd) {
    sc_veins *veins = g_new(sc_veins, 1);
    *veins = (sc_veins){.rules = rules,
                        .rule_count = count,
                        .settings = settings,
                        .cells = sc_noise_cells_create(graph, simd, settings->shape),
                        .loose = sc_batch_create(graph, simd),
                        .gaps = sc_batch_create(graph, simd)};
    veins->chains = g_malloc_n(count, sizeof *veins->chains);
    return veins;
}

void sc_veins_free(sc_veins *veins) {
    sc_noise_cells_free(veins->cells);
    sc_batch_free(veins->loose);
    sc_batch_free(veins->gaps);
    SC_LIST_FREE(veins->blocks);
    g_free(veins->chains);
    g_free(veins);
}

// Returns the batch's points that are in the vein, and sets their `states`. Each block has a random
// source of its own, and draws up to three floats: for being in the vein, for ore, and for raw ore.
static sc_lane_mask decide(sc_veins *veins, const sc_vein_rule *rule, sc_batch *batch,
                           sc_state *states) {
    const double *density = sc_batch_values(batch, rule->density);
    sc_lane_mask inside = 0, rich = 0;
    sc_random randoms[SC_LANES];
    SC_EACH_BIT (i, batch->lanes_above(batch, density, 0) & sc_first_lanes(batch->points.count)) {
        sc_pos pos = sc_batch_point(batch, i);
        randoms[i] = sc_random_at(&veins->settings->ore_random, pos.x, pos.y, pos.z);
        inside |= (sc_lane_mask)(sc_random_float(&randoms[i]) <= density[i]) << i;
    }
    const double *richness = batch->evaluate(batch, rule->richness, inside);
    SC_EACH_BIT (i, inside) {
        states[i] = rule->filler;
        rich |= (sc_lane_mask)(sc_random_float(&randoms[i]) < richness[i]) << i;
    }
    // The game asks for the gap block by block, and never as part of a volume.
    sc_batch_start(veins->gaps, NULL);
    SC_EACH_BIT (i, rich)
        sc_batch_add(veins->gaps, sc_batch_point(batch, i));
    const double *gap = sc_batch_values(veins->gaps, rule->filler_gap);
    SC_EACH_BIT (i, rich) {
        if (*gap++ < 0)
            states[i] =
                sc_random_float(&randoms[i]) < rule->raw_ore_chance ? rule->raw_ore : rule->ore;
    }
    return inside;
}

static void search_cell(sc_veins *veins, size_t rule) {
    for (int32_t slice = 0; slice < sc_noise_cells_slice_count(veins->cells); slice++) {
        sc_batch *batch = sc_noise_cells_slice(veins->cells, slice, SC_X_THEN_Y);
        sc_state states[SC_LANES];
        SC_EACH_BIT (lane, decide(veins, &veins->rules[rule], batch, states)) {
            sc_pos pos = sc_batch_point(batch, lane);
            uint32_t *chain = &veins->chains[rule][sc_column_index(pos.x, pos.z)];
            SC_PUSH(veins->blocks, (vein_block){pos.y, states[lane], *chain});
            *chain = (uint32_t)veins->blocks.count;
        }
    }
}

// `corner` is the lowest corner of one layer of the chunk's cells.
static void search_layer(sc_veins *veins, size_t rule, sc_pos corner) {
    int32_t width = veins->settings->shape.cell_width;
    for (int32_t x = 0; x < 16; x += width) {
        for (int32_t z = 0; z < 16; z += width) {
            sc_noise_cells_select(veins->cells, (sc_pos){corner.x + x, corner.y, corner.z + z});
            if (!(sc_noise_cells_bounds(veins->cells, veins->rules[rule].density).high <= 0))
                search_cell(veins, rule);
            else if (sc_noise_cells_bounded_layer(veins->cells))
                return;
        }
    }
}

// The game's volume ends with the highest section that is not all air.
static int32_t end_of_volume(const sc_chunk *chunk, sc_cell_shape shape) {
    int32_t first_free = shape.min_y;
    for (int column = 0; column < SC_COLUMNS; column++)
        first_free = MAX(first_free, chunk->heightmaps[SC_WORLD_SURFACE_WG][column]);
    return MIN((first_free + 15) & ~15, shape.min_y + shape.height);
}

void sc_veins_enter_chunk(sc_veins *veins, const sc_chunk *chunk) {
    sc_cell_shape shape = veins->settings->shape;
    veins->has_chunk = true;
    veins->end_y = end_of_volume(chunk, shape);
    veins->blocks.count = 0;
    memset(veins->chains, 0, veins->rule_count * sizeof *veins->chains);
    sc_noise_cells_start_chunk(veins->cells, chunk->pos);
    for (int32_t y = shape.min_y; y < veins->end_y; y += shape.cell_height)
        for (size_t rule = 0; rule < veins->rule_count; rule++)
            search_layer(veins, rule, (sc_pos){chunk->pos.x * 16, y, chunk->pos.z * 16});
}

void sc_veins_leave_chunk(sc_veins *veins) {
    veins->has_chunk = false;
}

static bool decide_loose(sc_veins *veins, size_t rule, sc_pos pos, sc_state *state) {
    sc_batch_start(veins->loose, NULL);
    sc_batch_add(veins->loose, pos);
    if (!veins->has_chunk)
        veins->loose->volume_min_y = pos.y;
    return decide(veins, &veins->rules[rule], veins->loose, state) != 0;
}

sc_lane_mask sc_vein_states(sc_veins *veins, size_t rule, sc_pos top, sc_lane_mask blocks,
                            sc_state *states) {
    sc_lane_mask found = 0, loose = blocks;
    if (veins->has_chunk) {
        // Only the pillars of the badlands rise above the volume.
        loose &= sc_first_lanes(MAX(top.y + 1 - veins->end_y, 0));
        for (uint32_t link = veins->chains[rule][sc_column_index(top.x, top.z)]; link;) {
            vein_block block = veins->blocks.items[link - 1];
            uint32_t bit = (uint32_t)(top.y - block.y);
            if (bit < SC_LANES) {
                found |= 1ULL << bit;
                states[bit] = block.state;
            }
            link = block.next;
        }
    }
    found &= blocks & ~loose;
    SC_EACH_BIT (bit, loose)
        found |= (sc_lane_mask)decide_loose(
                     veins, rule, (sc_pos){top.x, top.y - (int32_t)bit, top.z}, &states[bit])
                 << bit;
    return found;
}
