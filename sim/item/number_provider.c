// The number providers of loot tables, fuels and compost.
//
// A provider is asked for an int or for a float, and asks its operands for the same. Both are
// carried as doubles, and each result is rounded to what was asked for.
//
// The snapshots of 26.3 had one folder of providers where the release has one for ints and one for
// floats, and other names for the arithmetic, which was always done in floats. Both are read.
//
// Unverified: their draws rest on this project's tests alone.
#include "sim/base/java.h"
#include "sim/item/loot_context.h"

// Each version has the kinds up to some point in this list.
// clang-format off
enum {
    UNIFORM, CONSTANT, BINOMIAL, SUM, PRODUCT, MINIMUM, MAXIMUM, AVERAGE,
    ADD, MUL, LEAST, GREATEST, AVG, LENGTH,
    SUB, DIV, MOD, FLOOR_DIV, FLOOR_MOD,
    ABS, NEGATE, FLOOR, CEIL, ROUND, TRUNCATE, SQRT, FROM_INT, FROM_FLOAT,
    WEIGHTED_LIST, CONDITIONAL, DISPATCHER, KINDS
};
static const char *const kind_names[KINDS] = {
    "uniform", "constant", "binomial", "sum", "product", "minimum", "maximum", "average",
    "add", "mul", "min", "max", "avg", "length",
    "sub", "div", "mod", "floor_div", "floor_mod",
    "abs", "negate", "floor", "ceil", "round", "truncate", "sqrt", "from_int", "from_float",
    "weighted_list", "conditional", "number_dispatcher"};
// clang-format on

// One provider that is being evaluated.
typedef struct {
    const sc_loot_context *context;
    const cJSON *json;
    bool is_int;
} provider;

static double evaluate(provider self);

static int kind_of(provider self) {
    const sc_doc *doc = &self.context->doc;
    if (sc_doc_has_change(doc, SC_COMPUTING_NUMBER_PROVIDERS))
        return sc_loot_read_kind(self.context, self.json, "type", kind_names, KINDS);
    if (!sc_json_get(self.json, "type"))
        return UNIFORM;
    return sc_loot_read_kind(self.context, self.json, "type", kind_names,
                             sc_doc_has_change(doc, SC_SUM_PROVIDER) ? SUM + 1 : SUM);
}

static double operand(provider self, const char *key, bool is_int) {
    return evaluate(
        (provider){self.context, sc_doc_field(&self.context->doc, self.json, key), is_int});
}

// An int loses its fraction, as in Java's division.
static double rounded(provider self, double value) {
    if (!self.is_int)
        return (float)value;
    if (value >= INT32_MIN && value <= INT32_MAX)
        return (int32_t)value;
    sc_doc_fail(&self.context->doc, self.json, "the result is not a 32-bit whole number");
    return 0;
}

static double constant(provider self, const char *key) {
    double value = sc_doc_number(&self.context->doc, self.json, key);
    if (!self.is_int)
        return (float)value;
    return sc_clamp(value == floor(value) ? value : floor((float)value + 0.5), INT32_MIN,
                    INT32_MAX);
}

static double uniform(provider self) {
    double low = operand(self, "min", self.is_int), high = operand(self, "max", self.is_int);
    if (low >= high)
        return low;
    if (!self.is_int)
        return sc_random_between(self.context->random, (float)low, (float)high);
    return low + sc_random_below(self.context->random, (int32_t)fmin(high - low + 1, INT32_MAX));
}

static double binomial(provider self) {
    int32_t trials = (int32_t)fmin(operand(self, "n", true), SC_MAX_LOOT_NUMBER), successes = 0;
    double chance = operand(self, "p", false);
    for (; trials > 0; trials--)
        if (sc_random_float(self.context->random) < chance)
            successes++;
    return successes;
}

static double combine(int kind, double total, double next) {
    switch (kind) {
    case MUL: return total * next;
    case LEAST: return fmin(total, next);
    case GREATEST: return fmax(total, next);
    default: return total + next;
    }
}

// The kinds from ADD to LENGTH, which take a list.
static double of_list(provider self, int kind) {
    const char *key = "inputs";
    if (!sc_json_get(self.json, key) && sc_json_get(self.json, "operands"))
        key = "operands";
    if (!sc_doc_has_change(&self.context->doc, SC_COMPUTING_NUMBER_PROVIDERS))
        key = "summands";
    const cJSON *list = sc_doc_array(&self.context->doc, self.json, key), *each;
    double total = 0;
    cJSON_ArrayForEach (each, list) {
        double next = evaluate((provider){self.context, each, self.is_int});
        if (kind == LENGTH)
            next = rounded(self, next * next);
        total = each == list->child ? next : rounded(self, combine(kind, total, next));
    }
    if (kind == AVG)
        return total / MAX(cJSON_GetArraySize(list), 1);
    return kind == LENGTH ? sqrt(total) : total;
}

static double of_two(provider self, int kind) {
    double left = operand(self, "left", self.is_int), right = operand(self, "right", self.is_int);
    if (kind == SUB)
        return left - right;
    if (right == 0) {
        sc_doc_fail(&self.context->doc, self.json, "division by zero");
        return 0;
    }
    switch (kind) {
    case DIV: return left / right;
    case MOD: return fmod(left, right);
    case FLOOR_DIV: return floor(left / right);
    default: return left - floor(left / right) * right;
    }
}

static double of_one(provider self, int kind) {
    double input = operand(self, "input", kind == FROM_INT || (self.is_int && kind != FROM_FLOAT));
    switch (kind) {
    case ABS: return fabs(input);
    case NEGATE: return -input;
    case FLOOR: return floor(input);
    case CEIL: return ceil(input);
    case ROUND: return floor(input + 0.5);
    case TRUNCATE: return trunc(input);
    case SQRT: return sqrt(input);
    default: return input;
    }
}

// Even a list of one entry makes a draw.
static double weighted(provider self) {
    const sc_doc *doc = &self.context->doc;
    const cJSON *list = sc_doc_array(doc, self.json, "distribution"), *each;
    int32_t total = 0;
    cJSON_ArrayForEach (each, list) {
        total += sc_doc_int(doc, each, "weight", 0, INT32_MAX - total);
    }
    if (total == 0 || sc_failed(doc->error))
        return sc_doc_fail(doc, list, "expected an entry with some weight");
    int32_t left = sc_random_below(self.context->random, total);
    for (each = list->child; left >= sc_json_get(each, "weight")->valueint; each = each->next)
        left -= sc_json_get(each, "weight")->valueint;
    return operand((provider){self.context, each, self.is_int}, "data", self.is_int);
}

static bool condition_holds(provider self) {
    return sc_loot_all_hold(self.context, sc_doc_field(&self.context->doc, self.json, "condition"));
}

static double operand_or_zero(provider self, const char *key) {
    return sc_json_get(self.json, key) ? operand(self, key, self.is_int) : 0;
}

static double dispatch(provider self) {
    const cJSON *cases = sc_doc_array(&self.context->doc, self.json, "cases"), *each;
    cJSON_ArrayForEach (each, cases) {
        provider branch = {self.context, each, self.is_int};
        if (condition_holds(branch))
            return operand(branch,
                           sc_json_get(each, "number_provider") ? "number_provider" : "value",
                           self.is_int);
    }
    return operand_or_zero(self, "default");
}

static double compute(provider self, int kind) {
    switch (kind) {
    case UNIFORM: return uniform(self);
    case CONSTANT: return constant(self, "value");
    case BINOMIAL: return binomial(self);
    case WEIGHTED_LIST: return weighted(self);
    case DISPATCHER: return dispatch(self);
    case CONDITIONAL:
        return condition_holds(self) ? operand(self, "on_true", self.is_int)
                                     : operand_or_zero(self, "on_false");
    default: break;
    }
    if (kind < ADD) {
        float value = (float)of_list((provider){self.context, self.json, false}, kind - SUM + ADD);
        return self.is_int ? floorf(value) : value;
    }
    if (kind < SUB)
        return of_list(self, kind);
    return kind < ABS ? of_two(self, kind) : of_one(self, kind);
}

static double follow_reference(provider self) {
    sc_packs *packs = self.context->loot->packs;
    const char *folder = self.is_int ? "context_int_provider" : "context_float_provider";
    if (!sc_packs_has(packs, folder, self.json->valuestring) &&
        sc_packs_has(packs, "number_provider", self.json->valuestring))
        folder = "number_provider";
    sc_loot_context inner;
    const cJSON *named = sc_loot_resolve(self.context, folder, self.json, &inner);
    return evaluate((provider){&inner, named, self.is_int});
}

static double evaluate(provider self) {
    const sc_doc *doc = &self.context->doc;
    if (sc_failed(doc->error))
        return 0;
    if (cJSON_IsString(self.json) && sc_doc_has_change(doc, SC_COMPUTING_NUMBER_PROVIDERS))
        return follow_reference(self);
    if (!cJSON_IsObject(self.json))
        return constant(self, NULL);
    int kind = kind_of(self);
    return kind < 0 ? 0 : rounded(self, compute(self, kind));
}

float sc_number_provider_float(const sc_loot_context *context, const cJSON *number) {
    return (float)evaluate((provider){context, number, false});
}

int32_t sc_number_provider_any_int(const sc_loot_context *context, const cJSON *number) {
    return (int32_t)evaluate((provider){context, number, true});
}

int32_t sc_number_provider_int(const sc_loot_context *context, const cJSON *number) {
    int32_t value = sc_number_provider_any_int(context, number);
    return CLAMP(value, -SC_MAX_LOOT_NUMBER, SC_MAX_LOOT_NUMBER);
}
