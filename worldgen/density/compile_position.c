// The functions of a block's position, and those that read their input at other positions.
#include "worldgen/density/compile.h"

// The greatest magnitude of a y in the older functions, and simctl's limits on the other
// coordinates and on a cell's size, which keep their sums from overflowing.
enum { FARTHEST_Y = 4064, FARTHEST = 1 << 29, LARGEST_CELL = 1 << 16 };

enum { Y_AXIS = 1 };

static int read_axis(const sc_density_source *at) {
    static const char *const axes[] = {"x", "y", "z"};
    return sc_doc_choice(at->doc, at->json, "axis", "axis", axes, G_N_ELEMENTS(axes));
}

// `ends` has the two coordinates, and then the two values.
static const sc_density *gradient_node(sc_density_graph *graph, int axis, sc_tiling tiling,
                                       const double *ends) {
    float slope = ((float)ends[3] - (float)ends[2]) / (float)(ends[1] - ends[0]);
    const double numbers[SC_GRADIENT_NUMBERS] = {axis,    tiling,         ends[0],
                                                 ends[1], (float)ends[2], slope};
    return sc_density_add(graph, (sc_density){.op = SC_OP_GRADIENT,
                                              .numbers = numbers,
                                              .number_count = SC_GRADIENT_NUMBERS});
}

static void read_ends(const sc_density_source *at, const char *from, const char *to, int32_t limit,
                      double *ends) {
    ends[0] = sc_doc_int(at->doc, at->json, from, -limit, limit);
    ends[1] = sc_doc_int(at->doc, at->json, to, -limit, limit);
    ends[2] = sc_doc_number(at->doc, at->json, "from_value");
    ends[3] = sc_doc_number(at->doc, at->json, "to_value");
}

static const sc_density *y_clamped_gradient(const sc_density_source *at,
                                            const sc_density_type *type) {
    double ends[4];
    read_ends(at, "from_y", "to_y", FARTHEST_Y, ends);
    if (at->graph->is_single)
        return gradient_node(at->graph, Y_AXIS, SC_CLAMP_TO_EDGE, ends);
    return sc_density_add(at->graph,
                          (sc_density){.op = type->op, .numbers = ends, .number_count = 4});
}

static const sc_density *gradient(const sc_density_source *at, const sc_density_type *type) {
    static const char *const tilings[] = {"clamp_to_edge", "repeat", "mirrored_repeat"};
    int axis = read_axis(at), tiling = SC_CLAMP_TO_EDGE;
    if (sc_json_get(at->json, "tiling"))
        tiling =
            sc_doc_choice(at->doc, at->json, "tiling", "tiling", tilings, G_N_ELEMENTS(tilings));
    double ends[4];
    read_ends(at, "from_coordinate", "to_coordinate", INT32_MAX, ends);
    if (ends[0] == ends[1])
        sc_doc_fail(at->doc, at->json, "from_coordinate and to_coordinate must differ");
    return gradient_node(at->graph, axis, (sc_tiling)tiling, ends);
}

static const sc_density *distance_to_point(const sc_density_source *at,
                                           const sc_density_type *type) {
    static const char *const metrics[] = {"euclidean", "euclidean_squared", "manhattan",
                                          "chebyshev"};
    int32_t point[3] = {0};
    sc_doc_ints(at->doc, at->json, "point", FARTHEST, point, 3);
    int metric =
        sc_doc_choice(at->doc, at->json, "metric", "metric", metrics, G_N_ELEMENTS(metrics));
    const double numbers[] = {point[0], point[1], point[2], metric};
    return sc_density_add(at->graph,
                          (sc_density){.op = type->op, .numbers = numbers, .number_count = 4});
}

static const sc_density *with_two_numbers(sc_density_graph *graph, sc_density_op op,
                                          const sc_density *input, int32_t first, int32_t second) {
    const double numbers[] = {first, second};
    return sc_density_add(
        graph,
        (sc_density){
            .op = op, .inputs = &input, .input_count = 1, .numbers = numbers, .number_count = 2});
}

static const sc_density *sliced(sc_density_graph *graph, const sc_density *input, int axis,
                                int32_t coordinate) {
    if (axis == Y_AXIS && !(input->traits & SC_VARIES_WITH_Y))
        return input;
    return with_two_numbers(graph, SC_OP_SLICE, input, axis, coordinate);
}

static const sc_density *slice(const sc_density_source *at, const sc_density_type *type) {
    int axis = read_axis(at);
    int32_t coordinate = sc_doc_int(at->doc, at->json, "coordinate", -FARTHEST, FARTHEST);
    return sliced(at->graph, sc_compile_input(at, "input"), axis, coordinate);
}

static const sc_density *interpolated(const sc_density_source *at, const sc_density_type *type) {
    int32_t width = sc_doc_int(at->doc, at->json, "cell_size_xz", 1, LARGEST_CELL);
    int32_t height = sc_doc_int(at->doc, at->json, "cell_size_y", 1, LARGEST_CELL);
    return with_two_numbers(at->graph, type->op, sc_compile_input(at, "input"), width, height);
}

static const sc_density *find_top_surface(const sc_density_source *at,
                                          const sc_density_type *type) {
    const sc_density *inputs[2];
    double numbers[2];
    inputs[0] = sc_compile_input(at, "density");
    inputs[1] = sc_compile_input(at, "upper_bound");
    // The newer function is the same all the way up a column.
    if (sc_doc_has_change(at->doc, SC_NAMED_DENSITY_OPERANDS))
        inputs[1] = sliced(at->graph, inputs[1], Y_AXIS, 0);
    numbers[0] = sc_doc_int(at->doc, at->json, "lower_bound", -FARTHEST_Y, FARTHEST_Y);
    numbers[1] = sc_doc_int(at->doc, at->json, "cell_height", 1, 2 * FARTHEST_Y);
    return sc_density_add(at->graph, (sc_density){.op = type->op,
                                                  .inputs = inputs,
                                                  .input_count = 2,
                                                  .numbers = numbers,
                                                  .number_count = 2});
}

const sc_density_type sc_position_types[] = {
    {"distance_to_point", distance_to_point, SC_OP_DISTANCE, SC_NEWER_TYPE},
    {"find_top_surface", find_top_surface, .op = SC_OP_FIND_TOP_SURFACE},
    {"gradient", gradient, SC_NEWER_TYPE},
    {"interpolated", interpolated, SC_OP_INTERPOLATED, SC_NEWER_TYPE},
    {"slice", slice, SC_NEWER_TYPE},
    {"y_clamped_gradient", y_clamped_gradient, SC_OP_Y_CLAMPED_GRADIENT, SC_OLDER_TYPE},
    {0},
};
