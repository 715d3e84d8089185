// Compiles a pack's density functions from JSON into nodes of the graph.
//
// Unverified: the vanilla pack never names the types `beardifier`, `cache_all_in_cell`, `constant`
// or `shift`, so no capture checks them. They rest on this project's tests alone.
#include "worldgen/density/graph.h"

#include "sim/data/game/terrain_changes.h"
#include "sim/data/identifier.h"
#include "worldgen/noise/simplex.h"

#include <string.h>

// The first two are simctl's limits. FARTHEST_Y is the greatest magnitude of a y in a function.
enum { MAX_DEPTH = 256, MAX_NODES = 1 << 15, FARTHEST_Y = 4064 };

// The function that is being compiled, and how deeply it is nested.
typedef struct {
    sc_density_graph *graph;
    const sc_doc *doc;
    const cJSON *json;
    int depth;
} function_source;

typedef SC_LIST(const sc_density *) node_list;

// One "type" of density function, and how to compile it.
typedef struct function_type {
    const char *name;
    const sc_density *(*compile)(const function_source *at, const struct function_type *type);
    sc_density_op op;
    const char *inputs[3], *numbers[2], *noise; // The names of the fields that by_fields reads.
    int since, until; // The changes of format that add and remove the type, or 0.
} function_type;

static const sc_density *compile(const function_source *from, const cJSON *field);

static const sc_density *input(const function_source *at, const char *key) {
    return compile(at, sc_doc_field(at->doc, at->json, key));
}

static const sc_density *zero(const function_source *at, const function_type *type) {
    return sc_density_constant(at->graph, 0);
}

static const sc_density *one(const function_source *at, const function_type *type) {
    return sc_density_constant(at->graph, 1);
}

static const sc_density *unchanged(const function_source *at, const function_type *type) {
    return input(at, "argument");
}

// Compiles any type whose fields are all listed in its entry of the table.
static const sc_density *by_fields(const function_source *at, const function_type *type) {
    const sc_density *inputs[3];
    double numbers[2];
    sc_density node = {.op = type->op, .inputs = inputs, .numbers = numbers};
    for (; node.input_count < 3 && type->inputs[node.input_count]; node.input_count++)
        inputs[node.input_count] = input(at, type->inputs[node.input_count]);
    for (; node.number_count < 2 && type->numbers[node.number_count]; node.number_count++)
        numbers[node.number_count] =
            sc_doc_number(at->doc, at->json, type->numbers[node.number_count]);
    if (type->noise)
        node.source = sc_doc_density_noise(at->graph->noises, at->doc, at->json, type->noise);
    return sc_failed(at->doc->error) ? zero(at, type) : sc_density_add(at->graph, node);
}

// The game treats a product with a constant as an operation of its own, which skips no input.
static const sc_density *product(const function_source *at, const function_type *type) {
    const sc_density *inputs[2];
    inputs[0] = input(at, "argument1");
    inputs[1] = input(at, "argument2");
    bool by_constant = inputs[0]->op == SC_OP_CONSTANT || inputs[1]->op == SC_OP_CONSTANT;
    return sc_density_add(at->graph,
                          (sc_density){.op = by_constant ? SC_OP_MUL_CONSTANT : SC_OP_MUL,
                                       .inputs = inputs,
                                       .input_count = 2});
}

// cache_2d changes nothing if its argument does not vary with y. Otherwise the game gives the value
// that it last computed in the column, at whatever y, and the node is marked so as to be refused.
static const sc_density *cache_2d(const function_source *at, const function_type *type) {
    const sc_density *argument = input(at, "argument");
    if (!(argument->traits & SC_VARIES_WITH_Y))
        return argument;
    sc_density marked = *argument;
    marked.traits |= SC_VARIES_WITH_HISTORY;
    return sc_density_add(at->graph, marked);
}

static const sc_density *y_clamped_gradient(const function_source *at, const function_type *type) {
    double numbers[4];
    numbers[0] = sc_doc_int(at->doc, at->json, "from_y", -FARTHEST_Y, FARTHEST_Y);
    numbers[1] = sc_doc_int(at->doc, at->json, "to_y", -FARTHEST_Y, FARTHEST_Y);
    numbers[2] = sc_doc_number(at->doc, at->json, "from_value");
    numbers[3] = sc_doc_number(at->doc, at->json, "to_value");
    return sc_density_add(at->graph,
                          (sc_density){.op = type->op, .numbers = numbers, .number_count = 4});
}

static const sc_density *find_top_surface(const function_source *at, const function_type *type) {
    const sc_density *inputs[2];
    double numbers[2];
    inputs[0] = input(at, "density");
    inputs[1] = input(at, "upper_bound");
    numbers[0] = sc_doc_int(at->doc, at->json, "lower_bound", -FARTHEST_Y, FARTHEST_Y);
    numbers[1] = sc_doc_int(at->doc, at->json, "cell_height", 1, 2 * FARTHEST_Y);
    return sc_density_add(at->graph, (sc_density){.op = type->op,
                                                  .inputs = inputs,
                                                  .input_count = 2,
                                                  .numbers = numbers,
                                                  .number_count = 2});
}

static const sc_density *interval_select(const function_source *at, const function_type *type) {
    SC_AUTO node_list inputs = {0};
    SC_AUTO SC_LIST(double) limits = {0};
    SC_PUSH(inputs, input(at, "input"));
    const cJSON *functions = sc_doc_array(at->doc, at->json, "functions"),
                *thresholds = sc_doc_array(at->doc, at->json, "thresholds"), *entry;
    cJSON_ArrayForEach (entry, functions) {
        SC_PUSH(inputs, compile(at, entry));
    }
    cJSON_ArrayForEach (entry, thresholds) {
        double limit = sc_doc_number(at->doc, entry, NULL);
        if (limits.count && limit < limits.items[limits.count - 1])
            sc_doc_fail(at->doc, entry, "thresholds must not fall");
        SC_PUSH(limits, limit);
    }
    if (inputs.count != limits.count + 2)
        sc_doc_fail(at->doc, at->json, "there must be one function more than there are thresholds");
    sc_density node = {.op = type->op,
                       .inputs = inputs.items,
                       .input_count = (int32_t)inputs.count,
                       .numbers = limits.items,
                       .number_count = (int32_t)limits.count};
    return sc_failed(at->doc->error) ? zero(at, type) : sc_density_add(at->graph, node);
}

// The magnitude of a noise that is stretched by `size` in space and in value alike.
static const sc_density *stretched_noise(sc_density_graph *graph, const sc_normal_noise *noise,
                                         double size) {
    const sc_density *sampled = sc_density_add(graph, (sc_density){.op = SC_OP_DIVIDED_NOISE,
                                                                   .numbers = &size,
                                                                   .number_count = 1,
                                                                   .source = noise});
    const sc_density *factors[2];
    factors[0] = sc_density_constant(graph, size);
    factors[1] =
        sc_density_add(graph, (sc_density){.op = SC_OP_ABS, .inputs = &sampled, .input_count = 1});
    return sc_density_add(
        graph, (sc_density){.op = SC_OP_MUL_CONSTANT, .inputs = factors, .input_count = 2});
}

// The input chooses one of a few sizes for a noise, which makes the spaghetti caves vary in width.
static const sc_density *weird_scaled_sampler(const function_source *at,
                                              const function_type *type) {
    static const char *const names[] = {"type_1", "type_2"};
    static const struct {
        int32_t threshold_count;
        double thresholds[4], sizes[5];
    } mappers[] = {{3, {-0.5, 0, 0.5}, {0.75, 1, 1.5, 2}},
                   {4, {-0.75, -0.5, 0.5, 0.75}, {0.5, 0.75, 1, 2, 3}}};
    const sc_density *inputs[6] = {input(at, "input")};
    const sc_normal_noise *noise =
        sc_doc_density_noise(at->graph->noises, at->doc, at->json, "noise");
    __auto_type mapper = &mappers[sc_doc_choice(at->doc, at->json, "rarity_value_mapper",
                                                "rarity value mapper", names, G_N_ELEMENTS(names))];
    if (sc_failed(at->doc->error))
        return zero(at, type);
    for (int32_t i = 0; i <= mapper->threshold_count; i++)
        inputs[1 + i] = stretched_noise(at->graph, noise, mapper->sizes[i]);
    return sc_density_add(at->graph, (sc_density){.op = SC_OP_INTERVAL_SELECT,
                                                  .inputs = inputs,
                                                  .input_count = mapper->threshold_count + 2,
                                                  .numbers = mapper->thresholds,
                                                  .number_count = mapper->threshold_count});
}

static const sc_density *blended_noise(const function_source *at, const function_type *type) {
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

static const sc_density *end_islands(const function_source *at, const function_type *type) {
    if (!at->graph->end_islands) {
        sc_lattice lattice = sc_end_islands_draw(at->graph->noises->seed);
        at->graph->end_islands = sc_arena_copy(at->graph->noises->arena, &lattice, sizeof lattice);
    }
    return sc_density_add(at->graph,
                          (sc_density){.op = type->op, .source = at->graph->end_islands});
}

// Lists a spline's coordinate among the node's inputs, once, and returns its index in the graph.
static int32_t add_coordinate(node_list *coordinates, const sc_density *coordinate) {
    size_t i = 0;
    while (i < coordinates->count && coordinates->items[i] != coordinate)
        i++;
    if (i == coordinates->count)
        SC_PUSH(*coordinates, coordinate);
    return coordinate->index;
}

static sc_spline read_spline(const function_source *at, const cJSON *json, node_list *coordinates) {
    if (!cJSON_IsObject(json))
        return (sc_spline){.constant = sc_doc_float(at->doc, json, NULL)};
    const cJSON *points = sc_doc_array(at->doc, json, "points"), *point;
    size_t count = (size_t)cJSON_GetArraySize(points);
    if (count == 0)
        sc_doc_fail(at->doc, json, "a spline needs a point");
    sc_arena *arena = at->graph->noises->arena;
    sc_spline spline = {.locations = SC_ARENA_NEW(arena, float, count),
                        .derivatives = SC_ARENA_NEW(arena, float, count),
                        .values = SC_ARENA_NEW(arena, sc_spline, count)};
    spline.coordinate =
        add_coordinate(coordinates, compile(at, sc_doc_field(at->doc, json, "coordinate")));
    cJSON_ArrayForEach (point, points) {
        int32_t i = spline.point_count++;
        spline.locations[i] = sc_doc_float(at->doc, point, "location");
        spline.derivatives[i] = sc_doc_float(at->doc, point, "derivative");
        spline.values[i] = read_spline(at, sc_doc_field(at->doc, point, "value"), coordinates);
        if (i > 0 && spline.locations[i] < spline.locations[i - 1])
            sc_doc_unsupported(at->doc, point, "a spline whose locations fall is not supported");
    }
    return spline;
}

static const sc_density *spline(const function_source *at, const function_type *type) {
    SC_AUTO node_list coordinates = {0};
    sc_spline read = read_spline(at, sc_doc_field(at->doc, at->json, "spline"), &coordinates);
    return sc_density_add(at->graph, (sc_density){.op = type->op,
                                                  .inputs = coordinates.items,
                                                  .input_count = (int32_t)coordinates.count,
                                                  .source = sc_arena_copy(at->graph->noises->arena,
                                                                          &read, sizeof read)});
}

// This function is 0 unless a structure adapts the terrain, and a pack that has both is refused
// when its structures are loaded. The noise step adds the Beardifier to the final density itself.
static const sc_density *beardifier(const function_source *at, const function_type *type) {
    at->graph->names_beardifier = true;
    return zero(at, type);
}

// The three blend types are trivial, because blending applies only beside chunks from before 1.18.
// cache_once and cache_all_in_cell are dropped, because a batch keeps every node's values anyway.
static const function_type function_types[] = {
    {"abs", by_fields, SC_OP_ABS, .inputs = {"argument"}},
    {"add", by_fields, SC_OP_ADD, .inputs = {"argument1", "argument2"}},
    {"beardifier", .compile = beardifier},
    {"blend_alpha", .compile = one},
    {"blend_density", .compile = unchanged},
    {"blend_offset", .compile = zero},
    {"cache_2d", .compile = cache_2d},
    {"cache_all_in_cell", .compile = unchanged},
    {"cache_once", .compile = unchanged},
    {"clamp", by_fields, SC_OP_CLAMP, .inputs = {"input"}, .numbers = {"min", "max"}},
    {"constant", by_fields, SC_OP_CONSTANT, .numbers = {"argument"}},
    {"cube", by_fields, SC_OP_CUBE, .inputs = {"argument"}},
    {"end_islands", end_islands, .op = SC_OP_END_ISLANDS},
    {"find_top_surface", find_top_surface, .op = SC_OP_FIND_TOP_SURFACE},
    {"flat_cache", by_fields, SC_OP_FLAT_CACHE, .inputs = {"argument"}},
    {"half_negative", by_fields, SC_OP_HALF_NEGATIVE, .inputs = {"argument"}},
    {"interpolated", by_fields, SC_OP_INTERPOLATED, .inputs = {"argument"}},
    {"interval_select", interval_select, .op = SC_OP_INTERVAL_SELECT, .since = SC_INTERVAL_SELECT},
    {"invert", by_fields, SC_OP_INVERT, .inputs = {"argument"}},
    {"max", by_fields, SC_OP_MAX, .inputs = {"argument1", "argument2"}},
    {"min", by_fields, SC_OP_MIN, .inputs = {"argument1", "argument2"}},
    {"mul", .compile = product},
    {"noise", by_fields, SC_OP_NOISE, .numbers = {"xz_scale", "y_scale"}, .noise = "noise"},
    {"old_blended_noise", blended_noise, .op = SC_OP_BLENDED_NOISE},
    {"quarter_negative", by_fields, SC_OP_QUARTER_NEGATIVE, .inputs = {"argument"}},
    {"range_choice", by_fields, SC_OP_RANGE_CHOICE,
     .inputs = {"input", "when_in_range", "when_out_of_range"},
     .numbers = {"min_inclusive", "max_exclusive"}},
    {"shift", by_fields, SC_OP_SHIFT, .noise = "argument"},
    {"shift_a", by_fields, SC_OP_SHIFT_A, .noise = "argument"},
    {"shift_b", by_fields, SC_OP_SHIFT_B, .noise = "argument"},
    {"shifted_noise", by_fields, SC_OP_NOISE, .inputs = {"shift_x", "shift_y", "shift_z"},
     .numbers = {"xz_scale", "y_scale"}, .noise = "noise"},
    {"spline", spline, .op = SC_OP_SPLINE},
    {"square", by_fields, SC_OP_SQUARE, .inputs = {"argument"}},
    {"squeeze", by_fields, SC_OP_SQUEEZE, .inputs = {"argument"}},
    {"weird_scaled_sampler", .compile = weird_scaled_sampler, .until = SC_INTERVAL_SELECT},
    {"y_clamped_gradient", y_clamped_gradient, .op = SC_OP_Y_CLAMPED_GRADIENT},
};

static bool is_in_format(const sc_doc *doc, const function_type *type) {
    return sc_doc_has_change(doc, type->since) &&
           !(type->until && sc_doc_has_change(doc, type->until));
}

static const sc_density *compile_object(const function_source *at) {
    const char *name = sc_doc_text(at->doc, at->json, "type");
    for (size_t i = 0; i < G_N_ELEMENTS(function_types); i++)
        if (sc_names_vanilla(name, function_types[i].name) &&
            is_in_format(at->doc, &function_types[i]))
            return function_types[i].compile(at, &function_types[i]);
    sc_doc_fail(at->doc, sc_json_get(at->json, "type"), "unknown density function type \"%s\"",
                name);
    return zero(at, NULL);
}

// Compiles a number, an object, or the identifier of a file that holds either. After a failure it
// returns the constant 0, so that callers need no check.
static const sc_density *compile(const function_source *from, const cJSON *field) {
    sc_density_graph *graph = from->graph;
    if (from->depth > MAX_DEPTH)
        sc_doc_fail(from->doc, field, "density functions nested deeper than %d", MAX_DEPTH);
    if (graph->nodes.count > MAX_NODES)
        sc_doc_fail(from->doc, field, "more than %d density functions", MAX_NODES);
    sc_doc doc;
    function_source at = {
        graph, &doc,
        sc_packs_resolve(graph->noises->packs, "worldgen/density_function", from->doc, field, &doc),
        from->depth + 1};
    if (sc_failed(doc.error))
        return zero(from, NULL);
    if (cJSON_IsNumber(at.json))
        return sc_density_constant(graph, at.json->valuedouble);
    sc_compiled_density wanted = {.json = at.json};
    const sc_compiled_density *known = g_hash_table_lookup(graph->compiled, &wanted);
    if (known && known->node)
        return known->node;
    if (known) {
        sc_doc_fail(from->doc, field, "the density function \"%s\" uses itself",
                    field->valuestring);
        return zero(from, NULL);
    }
    sc_compiled_density *entry = sc_arena_copy(graph->noises->arena, &wanted, sizeof wanted);
    g_hash_table_add(graph->compiled, entry);
    entry->node = cJSON_IsString(at.json) ? compile(&at, at.json) : compile_object(&at);
    return entry->node;
}

const sc_density *sc_doc_density(sc_density_graph *graph, const sc_doc *doc, const cJSON *field) {
    const sc_density *node = compile(&(function_source){graph, doc, NULL, 0}, field);
    if (node->traits & SC_VARIES_WITH_HISTORY)
        sc_doc_unsupported(doc, field,
                           "interpolated inside interpolated, and cache_2d around a function of y, "
                           "are not supported: the game reads stale values there");
    return node;
}
