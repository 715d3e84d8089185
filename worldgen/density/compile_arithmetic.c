// The arithmetic that is compiled into other ops, or differently when an operand is a constant.
#include "worldgen/density/compile.h"

static bool is_constant(const sc_density *node) {
    return node->op == SC_OP_CONSTANT && !(node->traits & SC_READS_BEARDIFIER);
}

static const sc_density *times(sc_density_graph *graph, const sc_density *node, double factor) {
    return sc_density_of_two(graph, SC_OP_MUL_CONSTANT, node, sc_density_constant(graph, factor));
}

// The game treats a product with a constant as an operation of its own, which skips no input.
static const sc_density *product(const sc_density_source *at, const sc_density_type *type) {
    const sc_density *left = sc_compile_input(at, "argument1");
    const sc_density *right = sc_compile_input(at, "argument2");
    bool by_constant = is_constant(left) || is_constant(right);
    return sc_density_of_two(at->graph, by_constant ? SC_OP_MUL_CONSTANT : SC_OP_MUL, left, right);
}

static const sc_density *negate(const sc_density_source *at, const sc_density_type *type) {
    return times(at->graph, sc_compile_input(at, "input"), -1);
}

// Negating is exact, so adding the negative rounds as subtracting does.
static const sc_density *difference(const sc_density_source *at, const sc_density_type *type) {
    const sc_density *left = sc_compile_input(at, "left");
    const sc_density *right = sc_compile_input(at, "right");
    return sc_density_of_two(at->graph, SC_OP_ADD, left,
                             is_constant(right) ? sc_density_constant(at->graph, -right->numbers[0])
                                                : times(at->graph, right, -1));
}

// The game multiplies by the reciprocal of a constant divisor, which rounds twice.
//
// Unverified: the vanilla pack has no constant divisor, no power and no rounding.
static const sc_density *quotient(const sc_density_source *at, const sc_density_type *type) {
    const sc_density *left = sc_compile_input(at, "left");
    const sc_density *right = sc_compile_input(at, "right");
    if (is_constant(right) && !is_constant(left))
        return times(at->graph, left, 1 / right->numbers[0]);
    return sc_density_of_two(at->graph, SC_OP_DIV, left, right);
}

// Returns the cheaper function that the game puts in place of a power, or NULL if it has none.
static const sc_density *simple_power(sc_density_graph *graph, const sc_density *base,
                                      double exponent) {
    if (exponent == 0.5)
        return sc_density_of_one(graph, SC_OP_SQRT, base);
    if (exponent == 2 || exponent == 3)
        return sc_density_of_one(graph, exponent == 2 ? SC_OP_SQUARE : SC_OP_CUBE, base);
    return exponent == 1 ? base : NULL;
}

static const sc_density *power(const sc_density_source *at, const sc_density_type *type) {
    const sc_density *base = sc_compile_input(at, "base");
    const sc_density *exponent = sc_compile_input(at, "exponent"), *simple = NULL;
    if (is_constant(exponent) && !is_constant(base))
        simple = simple_power(at->graph, base, fabs(exponent->numbers[0]));
    if (!simple)
        return sc_density_of_two(at->graph, SC_OP_POW, base, exponent);
    return exponent->numbers[0] < 0 ? sc_density_of_one(at->graph, SC_OP_INVERT, simple) : simple;
}

static const sc_density *rounded(const sc_density_source *at, const sc_density_type *type) {
    const sc_density *inputs[2] = {sc_compile_input(at, "input")};
    inputs[1] = sc_json_get(at->json, "multiple") ? sc_compile_input(at, "multiple")
                                                  : sc_density_constant(at->graph, 1);
    double rounding = type->variant;
    return sc_density_add(at->graph, (sc_density){.op = SC_OP_ROUND,
                                                  .inputs = inputs,
                                                  .input_count = 2,
                                                  .numbers = &rounding,
                                                  .number_count = 1});
}

const sc_density_type sc_arithmetic_types[] = {
    {"ceil", rounded, .variant = SC_ROUND_UP, SC_NEWER_TYPE},
    {"div", quotient, SC_NEWER_TYPE},
    {"floor", rounded, .variant = SC_ROUND_DOWN, SC_NEWER_TYPE},
    {"mul", .compile = product},
    {"negate", negate, SC_NEWER_TYPE},
    {"pow", power, SC_NEWER_TYPE},
    {"round", rounded, .variant = SC_ROUND_NEAREST, SC_NEWER_TYPE},
    {"sub", difference, SC_NEWER_TYPE},
    {"truncate", rounded, .variant = SC_ROUND_TO_ZERO, SC_NEWER_TYPE},
    {0},
};
