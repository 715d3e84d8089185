// The functions that sample a noise.
#include "worldgen/density/compile.h"

#include "worldgen/noise/simplex.h"

// Which of the three shifts a type of noise function has.
enum { NO_SHIFTS, ALL_SHIFTS, OPTIONAL_SHIFTS };

static bool is_zero(const sc_density *node) {
    return node->op == SC_OP_CONSTANT && node->numbers[0] == 0 && !node->traits;
}

static const sc_density *plain_noise(const sc_density_source *at, const sc_density_type *type) {
    static const char *const keys[] = {"shift_x", "shift_y", "shift_z"};
    const sc_density *shifts[3];
    bool is_shifted = type->variant == ALL_SHIFTS;
    for (int i = 0; i < 3 && type->variant != NO_SHIFTS; i++) {
        bool is_given = type->variant == ALL_SHIFTS || sc_json_get(at->json, keys[i]);
        shifts[i] = is_given ? sc_compile_input(at, keys[i]) : sc_density_constant(at->graph, 0);
        is_shifted |= !is_zero(shifts[i]);
    }
    double scales[2];
    scales[0] = sc_doc_number(at->doc, at->json, "xz_scale");
    scales[1] = sc_doc_number(at->doc, at->json, "y_scale");
    sc_density node = {.op = SC_OP_NOISE,
                       .inputs = is_shifted ? shifts : NULL,
                       .input_count = is_shifted ? 3 : 0,
                       .numbers = scales,
                       .number_count = 2,
                       .source =
                           sc_doc_density_noise(at->graph->noises, at->doc, at->json, "noise")};
    return sc_failed(at->doc->error) ? sc_density_constant(at->graph, 0)
                                     : sc_density_add(at->graph, node);
}

// The magnitude of a noise that is stretched by `size` in space and in value alike.
static const sc_density *stretched_noise(sc_density_graph *graph, const sc_normal_noise *noise,
                                         double size) {
    const sc_density *sampled = sc_density_add(graph, (sc_density){.op = SC_OP_DIVIDED_NOISE,
                                                                   .numbers = &size,
                                                                   .number_count = 1,
                                                                   .source = noise});
    const sc_density *magnitude = sc_density_of_one(graph, SC_OP_ABS, sampled);
    return sc_density_of_two(graph, SC_OP_MUL_CONSTANT, sc_density_constant(graph, size),
                             magnitude);
}

// The input chooses one of a few sizes for a noise, which makes the spaghetti caves vary in width.
static const sc_density *weird_scaled_sampler(const sc_density_source *at,
                                              const sc_density_type *type) {
    static const char *const names[] = {"type_1", "type_2"};
    static const struct {
        int32_t threshold_count;
        double thresholds[4], sizes[5];
    } mappers[] = {{3, {-0.5, 0, 0.5}, {0.75, 1, 1.5, 2}},
                   {4, {-0.75, -0.5, 0.5, 0.75}, {0.5, 0.75, 1, 2, 3}}};
    const sc_density *inputs[6] = {sc_compile_input(at, "input")};
    const sc_normal_noise *noise =
        sc_doc_density_noise(at->graph->noises, at->doc, at->json, "noise");
    __auto_type mapper = &mappers[sc_doc_choice(at->doc, at->json, "rarity_value_mapper",
                                                "rarity value mapper", names, G_N_ELEMENTS(names))];
    if (sc_failed(at->doc->error))
        return sc_density_constant(at->graph, 0);
    for (int32_t i = 0; i <= mapper->threshold_count; i++)
        inputs[1 + i] = stretched_noise(at->graph, noise, mapper->sizes[i]);
    return sc_density_add(at->graph, (sc_density){.op = SC_OP_INTERVAL_SELECT,
                                                  .inputs = inputs,
                                                  .input_count = mapper->threshold_count + 2,
                                                  .numbers = mapper->thresholds,
                                                  .number_count = mapper->threshold_count});
}

static const sc_density *blended_noise(const sc_density_source *at, const sc_density_type *type) {
    sc_blended_noise_parameters shape;
    shape.xz_scale = sc_doc_number(at->doc, at->json, "xz_scale");
    shape.y_scale = sc_doc_number(at->doc, at->json, "y_scale");
    shape.xz_factor = sc_doc_number(at->doc, at->json, "xz_factor");
    shape.y_factor = sc_doc_number(at->doc, at->json, "y_factor");
    shape.smear_scale_multiplier = sc_doc_number(at->doc, at->json, "smear_scale_multiplier");
    if (!(shape.xz_factor > 0 && shape.y_factor > 0))
        sc_doc_fail(at->doc, at->json, "xz_factor and y_factor must be above 0");
    return sc_density_add(
        at->graph,
        (sc_density){.op = type->op, .source = sc_seed_blended_noise(at->graph->noises, shape)});
}

// The variant says whether the function has the main island.
static const sc_density *end_islands(const sc_density_source *at, const sc_density_type *type) {
    sc_density_graph *graph = at->graph;
    // All functions of one type are one node, so that the islands are computed once.
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const sc_density *node = graph->nodes.items[i];
        if (node->op == SC_OP_END_ISLANDS &&
            ((const sc_end_island_noise *)node->source)->has_main_island == type->variant)
            return node;
    }
    sc_end_island_noise noise = {sc_end_islands_draw(graph->noises->seed), graph->is_single,
                                 type->variant};
    graph->has_end_islands = true;
    return sc_density_add(
        graph, (sc_density){.op = SC_OP_END_ISLANDS,
                            .source = sc_arena_copy(graph->noises->arena, &noise, sizeof noise)});
}

const sc_density_type sc_noise_types[] = {
    {"end_islands", end_islands, .variant = true, SC_OLDER_TYPE},
    {"end_outer_islands", end_islands, .variant = false, SC_NEWER_TYPE},
    {"noise", plain_noise, .variant = NO_SHIFTS, SC_OLDER_TYPE},
    {"noise", plain_noise, .variant = OPTIONAL_SHIFTS, SC_NEWER_TYPE},
    {"old_blended_noise", blended_noise, .op = SC_OP_BLENDED_NOISE},
    {"shifted_noise", plain_noise, .variant = ALL_SHIFTS, SC_OLDER_TYPE},
    {"weird_scaled_sampler", weird_scaled_sampler, .until = SC_INTERVAL_SELECT},
    {0},
};
