// Compiles a pack's density functions from JSON into nodes of the graph.
//
// Unverified: the vanilla pack never names the types `cache_all_in_cell`, `constant`,
// `shift`, `sqrt`, `log` or `sign`, so no capture checks them. They rest on this project's tests
// alone.

#include "worldgen/density/compile.h"

#include "sim/data/identifier.h"
#include "worldgen/noise/simplex.h"

#include <string.h>

// simctl's limits.
enum { MAX_DEPTH = 256, MAX_NODES = 1 << 15 };

typedef SC_LIST(const sc_density *) node_list;

static const sc_density *compile(const sc_density_source *from, const cJSON *field);

// Returns the name of a field in the document's format, given its older name. `argument` is what
// the newer format calls the field "argument" of this type.
static const char *field_name(const sc_density_source *at, const char *key, const char *argument) {
    if (!sc_doc_has_change(at->doc, SC_NAMED_DENSITY_OPERANDS) ||
        !g_str_has_prefix(key, "argument"))
        return key;
    if (g_str_equal(key, "argument"))
        return argument;
    return g_str_equal(key, "argument1") ? "left" : "right";
}

const sc_density *sc_compile_input(const sc_density_source *at, const char *key) {
    return compile(at, sc_doc_field(at->doc, at->json, field_name(at, key, "input")));
}

static const sc_density *zero(const sc_density_source *at, const sc_density_type *type) {
    return sc_density_constant(at->graph, 0);
}

static const sc_density *one(const sc_density_source *at, const sc_density_type *type) {
    return sc_density_constant(at->graph, 1);
}

static const sc_density *unchanged(const sc_density_source *at, const sc_density_type *type) {
    return sc_compile_input(at, "argument");
}

// Compiles any type whose fields are all listed in its entry of the table.
static const sc_density *by_fields(const sc_density_source *at, const sc_density_type *type) {
    const sc_density *inputs[3];
    double numbers[2];
    sc_density node = {.op = type->op, .inputs = inputs, .numbers = numbers};
    for (; node.input_count < 3 && type->inputs[node.input_count]; node.input_count++)
        inputs[node.input_count] = sc_compile_input(at, type->inputs[node.input_count]);
    for (; node.number_count < 2 && type->numbers[node.number_count]; node.number_count++)
        numbers[node.number_count] =
            sc_narrow(sc_doc_number(at->doc, at->json,
                                    field_name(at, type->numbers[node.number_count], "value")),
                      at->graph->is_single);
    if (type->noise)
        node.source = sc_doc_density_noise(at->graph->noises, at->doc, at->json,
                                           field_name(at, type->noise, "noise"));
    return sc_failed(at->doc->error) ? zero(at, type) : sc_density_add(at->graph, node);
}

// cache_2d changes nothing if its argument does not vary with y. Otherwise the game gives the value
// that it last computed in the column, at whatever y, and the node is marked so as to be refused.
static const sc_density *cache_2d(const sc_density_source *at, const sc_density_type *type) {
    const sc_density *argument = sc_compile_input(at, "argument");
    if (!(argument->traits & SC_VARIES_WITH_Y))
        return argument;
    sc_density marked = *argument;
    marked.traits |= SC_VARIES_WITH_HISTORY;
    return sc_density_add(at->graph, marked);
}

static const sc_density *interval_select(const sc_density_source *at, const sc_density_type *type) {
    SC_AUTO node_list inputs = {0};
    SC_AUTO SC_LIST(double) limits = {0};
    SC_PUSH(inputs, sc_compile_input(at, "input"));
    const cJSON *functions = sc_doc_array(at->doc, at->json, "functions"),
                *thresholds = sc_doc_array(at->doc, at->json, "thresholds"), *entry;
    cJSON_ArrayForEach (entry, functions) {
        SC_PUSH(inputs, compile(at, entry));
    }
    cJSON_ArrayForEach (entry, thresholds) {
        double limit = sc_narrow(sc_doc_number(at->doc, entry, NULL), at->graph->is_single);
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

// Lists a spline's coordinate among the node's inputs, once, and returns its index in the graph.
static int32_t add_coordinate(node_list *coordinates, const sc_density *coordinate) {
    size_t i = 0;
    while (i < coordinates->count && coordinates->items[i] != coordinate)
        i++;
    if (i == coordinates->count)
        SC_PUSH(*coordinates, coordinate);
    return coordinate->index;
}

static sc_spline read_spline(const sc_density_source *at, const cJSON *json,
                             node_list *coordinates) {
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

static const sc_density *spline(const sc_density_source *at, const sc_density_type *type) {
    SC_AUTO node_list coordinates = {0};
    sc_spline read = read_spline(at, sc_doc_field(at->doc, at->json, "spline"), &coordinates);
    return sc_density_add(at->graph, (sc_density){.op = type->op,
                                                  .inputs = coordinates.items,
                                                  .input_count = (int32_t)coordinates.count,
                                                  .source = sc_arena_copy(at->graph->noises->arena,
                                                                          &read, sizeof read)});
}

// This function is 0 unless a structure adapts the terrain. The noise step adds that to the final
// density itself, and a pack that has any other use for it is refused when its structures are
// loaded.
static const sc_density *beardifier(const sc_density_source *at, const sc_density_type *type) {
    at->graph->names_beardifier |= !sc_doc_has_change(at->doc, SC_MATERIAL_RULES);
    sc_density marked = *zero(at, type);
    marked.traits |= SC_READS_BEARDIFIER;
    return sc_density_add(at->graph, marked);
}

// The three blend types are trivial, because blending applies only beside chunks from before 1.18.
// The caches that change no value are dropped, because a batch keeps every node's values anyway.
static const sc_density_type general_types[] = {
    {"abs", by_fields, SC_OP_ABS, .inputs = {"argument"}},
    {"add", by_fields, SC_OP_ADD, .inputs = {"argument1", "argument2"}},
    {"beardifier", .compile = beardifier},
    {"blend_alpha", .compile = one},
    {"blend_density", .compile = unchanged},
    {"blend_offset", .compile = zero},
    {"cache", .compile = unchanged, SC_NEWER_TYPE},
    {"cache_2d", .compile = cache_2d, SC_OLDER_TYPE},
    {"cache_all_in_cell", .compile = unchanged, SC_OLDER_TYPE},
    {"cache_once", .compile = unchanged, SC_OLDER_TYPE},
    {"clamp", by_fields, SC_OP_CLAMP, .inputs = {"input"}, .numbers = {"min", "max"}},
    {"constant", by_fields, SC_OP_CONSTANT, .numbers = {"argument"}},
    {"cube", by_fields, SC_OP_CUBE, .inputs = {"argument"}},
    {"flat_cache", by_fields, SC_OP_FLAT_CACHE, .inputs = {"argument"}, SC_OLDER_TYPE},
    {"half_negative", by_fields, SC_OP_HALF_NEGATIVE, .inputs = {"argument"}},
    {"interpolated", by_fields, SC_OP_INTERPOLATED, .inputs = {"argument"}, SC_OLDER_TYPE},
    {"interval_select", interval_select, .op = SC_OP_INTERVAL_SELECT, .since = SC_INTERVAL_SELECT},
    {"invert", by_fields, SC_OP_INVERT, .inputs = {"argument"}, SC_OLDER_TYPE},
    {"lerp", by_fields, SC_OP_LERP, .inputs = {"alpha", "first", "second"}, SC_NEWER_TYPE},
    {"log", by_fields, SC_OP_LOG, .inputs = {"input"}, SC_NEWER_TYPE},
    {"max", by_fields, SC_OP_MAX, .inputs = {"argument1", "argument2"}},
    {"min", by_fields, SC_OP_MIN, .inputs = {"argument1", "argument2"}},
    {"quarter_negative", by_fields, SC_OP_QUARTER_NEGATIVE, .inputs = {"argument"}},
    {"range_choice", by_fields, SC_OP_RANGE_CHOICE,
     .inputs = {"input", "when_in_range", "when_out_of_range"},
     .numbers = {"min_inclusive", "max_exclusive"}},
    {"reciprocal", by_fields, SC_OP_INVERT, .inputs = {"input"}, SC_NEWER_TYPE},
    {"shift", by_fields, SC_OP_SHIFT, .noise = "argument"},
    {"shift_a", by_fields, SC_OP_SHIFT_A, .noise = "argument"},
    {"shift_b", by_fields, SC_OP_SHIFT_B, .noise = "argument"},
    {"sign", by_fields, SC_OP_SIGN, .inputs = {"input"}, SC_NEWER_TYPE},
    {"spline", spline, .op = SC_OP_SPLINE},
    {"sqrt", by_fields, SC_OP_SQRT, .inputs = {"input"}, SC_NEWER_TYPE},
    {"square", by_fields, SC_OP_SQUARE, .inputs = {"argument"}},
    {"squeeze", by_fields, SC_OP_SQUEEZE, .inputs = {"argument"}},
    {0},
};

static bool is_in_format(const sc_doc *doc, const sc_density_type *type) {
    return sc_doc_has_change(doc, type->since) &&
           !(type->until && sc_doc_has_change(doc, type->until));
}

static const sc_density *compile_object(const sc_density_source *at) {
    const char *name = sc_doc_text(at->doc, at->json, "type");
    const sc_density_type *const tables[] = {general_types, sc_arithmetic_types, sc_position_types,
                                             sc_noise_types};
    bool is_of_another_version = false;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const sc_density_type *type = tables[i]; type->name; type++) {
            if (!sc_names_vanilla(name, type->name))
                continue;
            if (is_in_format(at->doc, type))
                return type->compile(at, type);
            is_of_another_version = true;
        }
    }
    sc_doc_fail(at->doc, sc_json_get(at->json, "type"), "unknown density function type \"%s\"%s",
                name, is_of_another_version ? "; it belongs to another version of the game" : "");
    return zero(at, NULL);
}

// Compiles a number, an object, or the identifier of a file that holds either. After a failure it
// returns the constant 0, so that callers need no check.
static const sc_density *compile(const sc_density_source *from, const cJSON *field) {
    sc_density_graph *graph = from->graph;
    if (from->depth > MAX_DEPTH)
        sc_doc_fail(from->doc, field, "density functions nested deeper than %d", MAX_DEPTH);
    if (graph->nodes.count > MAX_NODES)
        sc_doc_fail(from->doc, field, "more than %d density functions", MAX_NODES);
    sc_doc doc;
    sc_density_source at = {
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
    const sc_density *node = compile(&(sc_density_source){graph, doc, NULL, 0}, field);
    if (node->traits & SC_VARIES_WITH_HISTORY)
        sc_doc_unsupported(doc, field,
                           "interpolated inside interpolated, and cache_2d around a function of y, "
                           "are not supported: the game reads stale values there");
    return node;
}
