// The number providers of loot tables, fuels and compost.
//
// A provider is asked for an int or for a float, and asks its operands for the same. Both are
// carried as doubles, and each result is rounded to what was asked for.
//
// The snapshots of 26.3 had one folder of providers where the release has one for ints and one for
// floats, and other names for the arithmetic, which was always done in floats. Both are read.
//
// Arithmetic that has no result, such as a division of ints by zero, makes the whole number 0.
//
// Unverified: the game's rolls check only constant and uniform. The rest have this project's tests.
#include "sim/base/power.h"
#include "sim/data/nbt_path.h"
#include "sim/loot/context.h"
#include "sim/loot/enchantments/values.h"
#include "sim/loot/environment.h"

// Each version has the kinds up to some point in this list.
// clang-format off
enum {
    UNIFORM, CONSTANT, BINOMIAL, SCORE, STORAGE, ENCHANTMENT_LEVEL, ENVIRONMENT,
    SUM, PRODUCT, MINIMUM, MAXIMUM, AVERAGE,
    ADD, MUL, LEAST, GREATEST, AVG, LENGTH,
    SUB, DIV, MOD, FLOOR_DIV, FLOOR_MOD,
    ABS, NEGATE, FLOOR, CEIL, ROUND, TRUNCATE, SQRT, SIN, COS, FROM_INT, FROM_FLOAT,
    POW, WEIGHTED_LIST, CONDITIONAL, DISPATCHER, KINDS
};
static const char *const kind_names[KINDS] = {
    "uniform", "constant", "binomial", "score", "storage", "enchantment_level",
    "environment_attribute", "sum", "product", "minimum", "maximum", "average",
    "add", "mul", "min", "max", "avg", "length",
    "sub", "div", "mod", "floor_div", "floor_mod",
    "abs", "negate", "floor", "ceil", "round", "truncate", "sqrt", "sin", "cos",
    "from_int", "from_float",
    "pow", "weighted_list", "conditional", "number_dispatcher"};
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
                             sc_doc_has_change(doc, SC_SUM_PROVIDER) ? SUM + 1 : ENVIRONMENT);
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
    self.context->run->is_undefined = true;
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
    for (; trials > 0 && sc_loot_spend(self.context, self.json, 1); trials--)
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

// A sum or the like, as far as it has got.
typedef struct {
    bool is_int;
    int kind, count;
    double value;
} running_total;

static bool add_input(const sc_loot_context *context, const cJSON *input, void *data) {
    running_total *total = data;
    double next = evaluate((provider){context, input, total->is_int});
    if (total->kind == LENGTH)
        next = (float)(next * next);
    total->value = total->count++ ? combine(total->kind, total->value, next) : next;
    if (!total->is_int)
        total->value = (float)total->value;
    return true;
}

// Returns the folder of the provider or the tag that `id` names.
static const char *folder_of(provider self, const char *id) {
    bool is_tag = id && *id == '#';
    if (id && sc_packs_has(self.context->packs, is_tag ? "tags/number_provider" : "number_provider",
                           is_tag ? id + 1 : id))
        return "number_provider";
    return self.is_int ? "context_int_provider" : "context_float_provider";
}

// The kinds from ADD to LENGTH, which take a list.
static double of_list(provider self, int kind) {
    const char *key = "inputs";
    if (!sc_json_get(self.json, key) && sc_json_get(self.json, "operands"))
        key = "operands";
    if (!sc_doc_has_change(&self.context->doc, SC_COMPUTING_NUMBER_PROVIDERS))
        key = "summands";
    const cJSON *list = sc_doc_field(&self.context->doc, self.json, key), *each;
    running_total total = {self.is_int, kind, 0, 0};
    if (cJSON_IsArray(list)) {
        cJSON_ArrayForEach (each, list) {
            add_input(self.context, each, &total);
        }
    } else {
        sc_loot_each(self.context, folder_of(self, cJSON_GetStringValue(list)), list, add_input,
                     &total);
    }
    if (kind == AVG)
        return total.value / MAX(total.count, 1);
    return kind == LENGTH ? sqrt(total.value) : total.value;
}

static double of_two(provider self, int kind) {
    double left = operand(self, "left", self.is_int), right = operand(self, "right", self.is_int);
    if (kind == SUB)
        return left - right;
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
    case SIN: return sc_sin(input);
    case COS: return sc_cos(input);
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

static double of_score(provider self) {
    const sc_loot_context *context = self.context;
    const cJSON *target = sc_doc_field(&context->doc, self.json, "target");
    const char *objective = sc_doc_text(&context->doc, self.json, "score"), *name = NULL;
    const sc_entity *entity = NULL;
    if (sc_json_get(target, "name"))
        name = sc_doc_text(&context->doc, target, "name");
    else
        entity = sc_loot_entity(context, target, cJSON_IsString(target) ? NULL : "target");
    const sc_nbt *score = sc_loot_score(context, objective, entity, name);
    if (!score)
        return operand_or_zero(self, "fallback");
    if (self.is_int && sc_doc_has_change(&context->doc, SC_COMPUTING_NUMBER_PROVIDERS) &&
        !sc_json_get(self.json, "scale"))
        return (double)score->integer;
    float scaled = (float)score->integer * sc_loot_float_or(context, self.json, "scale", 1);
    return self.is_int ? (double)sc_loot_round(scaled) : scaled;
}

static double of_storage(provider self) {
    const sc_loot_context *context = self.context;
    sc_nbt *root = sc_loot_storage(context, self.json, "storage");
    const sc_nbt_path_match *match =
        sc_follow_nbt_path(context->arena, sc_doc_text(&context->doc, self.json, "path"), root,
                           SC_NBT_END, context->doc.error);
    if (!match || match->next || !sc_nbt_is_number(match->tag))
        return operand_or_zero(self, "fallback");
    if (!self.is_int)
        return sc_nbt_number(match->tag);
    return match->tag->type <= SC_NBT_LONG ? (int32_t)match->tag->integer
                                           : sc_floor(sc_nbt_number(match->tag));
}

// These providers work in floats, and are rounded if an int is asked for.
static double of_float(provider self, int kind) {
    const sc_loot_context *context = self.context;
    float value = kind == ENVIRONMENT ? sc_environment_value(context, self.json)
                                      : sc_level_based_value(&context->doc, self.json, "amount",
                                                             context->at->enchantment_level);
    return self.is_int ? (double)sc_loot_round(value) : value;
}

static double power(provider self) {
    double base = operand(self, "base", self.is_int);
    double exponent = operand(self, "exponent", self.is_int);
    bool has_result = (base != 0 || exponent != 0) && (!self.is_int || exponent >= 0);
    return has_result ? sc_power(base, exponent) : NAN;
}

static double compute(provider self, int kind) {
    switch (kind) {
    case UNIFORM: return uniform(self);
    case CONSTANT: return constant(self, "value");
    case BINOMIAL: return binomial(self);
    case SCORE: return of_score(self);
    case STORAGE: return of_storage(self);
    case ENCHANTMENT_LEVEL:
    case ENVIRONMENT: return of_float(self, kind);
    case POW: return power(self);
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
    sc_packs *packs = self.context->packs;
    const char *folder = self.is_int ? "context_int_provider" : "context_float_provider";
    if (!sc_packs_has(packs, folder, self.json->valuestring))
        folder = folder_of(self, self.json->valuestring);
    sc_loot_context inner;
    const cJSON *named = sc_loot_resolve(self.context, folder, self.json, &inner);
    return evaluate((provider){&inner, named, self.is_int});
}

static double evaluate(provider self) {
    const sc_doc *doc = &self.context->doc;
    if (self.context->run->is_undefined || !sc_loot_spend(self.context, self.json, 1))
        return 0;
    if (cJSON_IsString(self.json) && sc_doc_has_change(doc, SC_COMPUTING_NUMBER_PROVIDERS))
        return follow_reference(self);
    if (!cJSON_IsObject(self.json))
        return constant(self, NULL);
    int kind = kind_of(self);
    return kind < 0 ? 0 : rounded(self, compute(self, kind));
}

static double evaluate_whole(provider self) {
    sc_loot_run *run = self.context->run;
    bool was_undefined = run->is_undefined;
    run->is_undefined = false;
    double value = evaluate(self);
    if (run->is_undefined || !isfinite(value))
        value = 0;
    run->is_undefined = was_undefined;
    return value;
}

float sc_number_provider_float(const sc_loot_context *context, const cJSON *number) {
    return (float)evaluate_whole((provider){context, number, false});
}

int32_t sc_number_provider_any_int(const sc_loot_context *context, const cJSON *number) {
    return (int32_t)evaluate_whole((provider){context, number, true});
}

int32_t sc_number_provider_int(const sc_loot_context *context, const cJSON *number) {
    int32_t value = sc_number_provider_any_int(context, number);
    return CLAMP(value, -SC_MAX_LOOT_NUMBER, SC_MAX_LOOT_NUMBER);
}
