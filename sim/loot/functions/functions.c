// Finding a loot function by its name, and the functions that apply others.
//
// Unverified: those in this file rest on this project's tests alone.
#include "sim/loot/functions/functions.h"

#include "sim/data/identifier.h"
#include "sim/loot/holders.h"
#include "sim/loot/predicates/predicates.h"
#include "sim/loot/slots.h"

// Each set of components is kept for good, so making one costs more steps than its size alone.
enum { STEPS_PER_COMPONENT = 16, MAX_CONTENTS = 256 };

sc_nbt *sc_edit_component(const sc_loot_context *context, const sc_loot_item *item,
                          const char *name, sc_nbt_type type) {
    const sc_nbt *old = sc_loot_component(context, item, name);
    return old && old->type == type && sc_loot_spend(context, NULL, sc_nbt_size(old))
               ? sc_nbt_copy(context->arena, old)
               : sc_nbt_new(context->arena, type);
}

void sc_set_loot_component(const sc_loot_context *context, sc_loot_item *item, const char *name,
                           const sc_nbt *value) {
    size_t size = sc_nbt_size(value) + sc_nbt_size(sc_stack_components(context->pool, item->stack));
    if (value && item->stack.count && sc_loot_spend(context, NULL, STEPS_PER_COMPONENT + size))
        item->stack = sc_with_component(context->pool, item->stack, name, value);
}

sc_nbt *sc_loot_id_tag(const sc_loot_context *context, const char *id) {
    if (strlen(id) > SC_MAX_NBT_TEXT_BYTES / 4)
        sc_doc_fail(&context->doc, NULL, "an id is too long");
    return sc_nbt_new_text(context->arena, sc_keep_identifier(context->arena, id));
}

static bool needs_resolving(const cJSON *text) {
    for (const cJSON *child = text->child; child; child = child->next)
        if (needs_resolving(child))
            return true;
    return sc_json_get(text, "score") || sc_json_get(text, "selector") || sc_json_get(text, "nbt");
}

sc_nbt *sc_loot_read_text(const sc_loot_context *context, const cJSON *function,
                          const cJSON *text) {
    if (text && sc_json_get(function, "entity") && sc_loot_entity(context, function, "entity") &&
        needs_resolving(text))
        sc_doc_unsupported(&context->doc, text,
                           "a text that names a score, a selector or NBT is not supported");
    bool is_plain = cJSON_GetArraySize(text) == 1 && sc_json_get(text, "text");
    return sc_loot_read_component(context, is_plain ? text->child : text);
}

static sc_loot_visitor apply;

static void apply_field(const sc_loot_context *context, const cJSON *field, sc_loot_item *item) {
    sc_loot_each(context, "item_modifier", field, apply, item);
}

static void sequence(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    apply_field(context, sc_doc_field(&context->doc, function, "functions"), item);
}

static void reference(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    sc_loot_context inner;
    const cJSON *named = sc_loot_resolve(context, "item_modifier",
                                         sc_doc_field(&context->doc, function, "name"), &inner);
    apply_field(&inner, named, item);
}

static sc_stack as_stack(sc_loot_item item) {
    return sc_stack_with_count(item.stack, MIN(item.count, UINT8_MAX));
}

static void filtered(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    bool passes = sc_item_matches(context, sc_doc_field(&context->doc, function, "item_filter"),
                                  as_stack(*item));
    apply_field(context, sc_json_get(function, passes ? "on_pass" : "on_fail"), item);
}

// A container keeps the slot of each stack, and the other two components close up.
static void set_stacks(const sc_loot_context *context, sc_loot_item *item, const char *name,
                       const sc_stacks *stacks) {
    sc_nbt *list = sc_nbt_new(context->arena, SC_NBT_LIST);
    for (size_t slot = MIN(stacks->count, MAX_CONTENTS); slot-- > 0;) {
        if (!stacks->items[slot].count)
            continue;
        sc_nbt *entry = sc_stack_to_nbt(context->pool, stacks->items[slot], context->arena);
        if (!sc_loot_spend(context, NULL, sc_nbt_size(entry)))
            return;
        if (g_str_equal(name, "container")) {
            sc_nbt *stack = g_steal_pointer(&entry);
            entry = sc_nbt_new(context->arena, SC_NBT_COMPOUND);
            sc_nbt_set(entry, "slot", sc_loot_int_tag(context, (int32_t)slot));
            sc_nbt_set(entry, "item", stack);
        }
        sc_nbt_prepend(list, entry);
    }
    sc_set_loot_component(context, item, name, list);
}

static void set_contents(const sc_loot_context *context, const cJSON *function,
                         sc_loot_item *item) {
    sc_loot_context inner;
    if (item->count == 0 || !sc_loot_descend(context, function, &inner))
        return;
    SC_AUTO sc_stacks stacks = {0};
    sc_loot_roll_entries(&inner, sc_doc_array(&context->doc, function, "entries"), &stacks);
    set_stacks(context, item, sc_read_contents_component(context, function), &stacks);
}

static void modify_contents(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item) {
    const char *name = sc_read_contents_component(context, function);
    const sc_nbt *old = sc_loot_component(context, item, name);
    sc_loot_context inner;
    if (item->count == 0 || !old || !sc_loot_descend(context, function, &inner))
        return;
    SC_AUTO sc_stacks stacks = {0};
    sc_list_contents(context, old, &stacks);
    for (size_t i = 0; i < stacks.count; i++) {
        sc_loot_item each = {sc_stack_with_count(stacks.items[i], 1), stacks.items[i].count};
        if (each.count)
            apply_field(&inner, sc_doc_field(&context->doc, function, "modifier"), &each);
        each.count = MIN(each.count, sc_max_stack_size(each.stack));
        stacks.items[i] = as_stack(each);
    }
    set_stacks(context, item, name, &stacks);
}

static const sc_loot_function nesting_functions[] = {{"sequence", sequence},
                                                     {"reference", reference},
                                                     {"filtered", filtered},
                                                     {"set_contents", set_contents},
                                                     {"modify_contents", modify_contents},
                                                     {NULL, NULL}};

static const sc_loot_function *find_function(const char *name) {
    static const sc_loot_function *const tables[] = {
        sc_count_functions,     nesting_functions, sc_copy_functions, sc_enchanting_functions,
        sc_component_functions, sc_list_functions, sc_map_functions};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const sc_loot_function *kind = tables[i]; kind->name; kind++)
            if (sc_names_vanilla(name, kind->name))
                return kind;
    return NULL;
}

static bool apply(const sc_loot_context *context, const cJSON *function, void *loot_item) {
    sc_loot_item *item = loot_item;
    if (!sc_loot_conditions_hold(context, function))
        return true;
    const char *key = sc_loot_is_by_reference(context) ? "type" : "function";
    const char *name = sc_doc_text(&context->doc, function, key);
    const sc_loot_function *kind = find_function(name);
    if (!kind)
        return sc_doc_unsupported(&context->doc, function, "the loot %s %s is not supported", key,
                                  name);
    kind->apply(context, function, item);
    item->count = item->stack.count ? CLAMP(item->count, 0, SC_MAX_LOOT_NUMBER) : 0;
    return true;
}

void sc_apply_loot_functions(const sc_loot_context *context, const cJSON *object,
                             sc_loot_item *item) {
    apply_field(context,
                sc_json_get(object, sc_loot_is_by_reference(context) ? "modifier" : "functions"),
                item);
}
