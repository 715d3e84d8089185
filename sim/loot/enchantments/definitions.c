#include "sim/loot/enchantments/definitions.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/living/equipment.h"
#include "sim/loot/predicates/predicates.h"

enum { MAX_WEIGHT = 1024 };

static void read_enchantment(sc_packs *packs, sc_enchantment *enchantment) {
    const sc_doc *doc = &enchantment->doc;
    const cJSON *root = doc->root, *primary = sc_json_get(root, "primary_items"), *group;
    enchantment->effects =
        sc_json_get(root, "effects") ? sc_doc_object(doc, root, "effects") : NULL;
    enchantment->max_level = sc_doc_int(doc, root, "max_level", 1, SC_MAX_ENCHANTMENT_LEVEL);
    enchantment->weight = sc_doc_int(doc, root, "weight", 1, MAX_WEIGHT);
    enchantment->supported =
        sc_doc_item_set(packs, doc, sc_doc_field(doc, root, "supported_items"));
    enchantment->primary = primary ? sc_doc_item_set(packs, doc, primary) : enchantment->supported;
    const cJSON *groups = sc_doc_array(doc, root, "slots");
    cJSON_ArrayForEach (group, groups) {
        for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++)
            if (sc_slot_group_has(sc_doc_text(doc, group, NULL), slot))
                enchantment->slots |= 1U << slot;
    }
}

const sc_enchantment *sc_find_enchantment(sc_server *server, const char *id, sc_error *error) {
    sc_loot *loot = &server->loot;
    g_autofree char *full_id = sc_identifier(id);
    if (!loot->enchantments)
        loot->enchantments = g_hash_table_new(g_str_hash, g_str_equal);
    const sc_enchantment *known = g_hash_table_lookup(loot->enchantments, full_id);
    if (known)
        return known;
    sc_enchantment read = {0};
    if (!sc_packs_has(server->packs, "enchantment", full_id))
        sc_fail_unsupported(error, "the enchantment %s, which no pack defines, is not supported",
                            full_id);
    else if (sc_packs_read(server->packs, "enchantment", full_id, &read.doc, error))
        read_enchantment(server->packs, &read);
    if (sc_failed(error))
        return NULL;
    char *kept_id = sc_arena_text(&loot->arena, full_id);
    read.id = kept_id;
    read.doc.error = NULL;
    sc_enchantment *kept = sc_arena_copy(&loot->arena, &read, sizeof read);
    g_hash_table_insert(loot->enchantments, kept_id, kept);
    return kept;
}

static int32_t level_of(const sc_nbt *tag) {
    return sc_nbt_is_number(tag) ? CLAMP(sc_to_int(sc_nbt_number(tag)), 0, SC_MAX_ENCHANTMENT_LEVEL)
                                 : 0;
}

static int compare_ids(const void *a, const void *b, void *unused) {
    return strcmp(((const sc_enchantment_instance *)a)->enchantment->id,
                  ((const sc_enchantment_instance *)b)->enchantment->id);
}

static const sc_enchantment_levels *read_levels(sc_level *level, sc_stack stack) {
    sc_server *server = level->server;
    sc_enchantment_levels *levels = SC_ARENA_NEW(&server->loot.arena, sc_enchantment_levels, 1);
    SC_NBT_EACH (each, sc_stack_component(&server->components, stack, "enchantments")) {
        sc_error error = {0};
        const sc_enchantment *enchantment =
            level_of(each) ? sc_find_enchantment(server, each->name, &error) : NULL;
        if (error.kind == SC_UNSUPPORTED)
            levels->unknown = each->name;
        else
            sc_level_record_error(level, (sc_pos){0}, &error);
        if (!enchantment)
            continue;
        SC_PUSH_IN(&server->loot.arena, levels->all,
                   (sc_enchantment_instance){enchantment, level_of(each)});
        levels->ticks |= sc_effect_component(enchantment, "tick") != NULL;
        levels->follows_location |= sc_effect_component(enchantment, "location_changed") != NULL;
    }
    SC_SORT(levels->all, compare_ids);
    return levels;
}

const sc_enchantment_levels *sc_enchantments_of(sc_level *level, sc_stack stack) {
    if (!stack.components)
        return NULL;
    sc_loot *loot = &level->server->loot;
    while (loot->levels.count <= stack.components)
        SC_PUSH_IN(&loot->arena, loot->levels, NULL);
    if (!loot->levels.items[stack.components])
        loot->levels.items[stack.components] = read_levels(level, stack);
    const sc_enchantment_levels *levels = loot->levels.items[stack.components];
    return levels->all.count || levels->unknown ? levels : NULL;
}

sc_enchantment_instances sc_list_enchantments(sc_level *level, sc_stack stack) {
    sc_enchantment_instances list = {0};
    SC_NBT_EACH (
        each, sc_component(&level->server->components, stack, sc_enchantments_component(stack))) {
        sc_error error = {0};
        const sc_enchantment *enchantment =
            level_of(each) ? sc_find_enchantment(level->server, each->name, &error) : NULL;
        sc_level_record_error(level, (sc_pos){0}, &error);
        if (enchantment)
            SC_PUSH(list, (sc_enchantment_instance){enchantment, level_of(each)});
    }
    SC_SORT(list, compare_ids);
    return list;
}

const cJSON *sc_effect_component(const sc_enchantment *enchantment, const char *name) {
    const cJSON *each;
    cJSON_ArrayForEach (each, enchantment->effects) {
        if (g_str_equal(sc_short_name(each->string), name))
            return each;
    }
    return NULL;
}

static bool excludes(const sc_loot_context *context, const sc_enchantment *a,
                     const sc_enchantment *b) {
    sc_loot_context inner = sc_loot_in_file(*context, a->doc);
    const cJSON *set = sc_json_get(a->doc.root, "exclusive_set");
    return set && sc_set_has(&inner, "enchantment", set, b->id);
}

bool sc_are_compatible(const sc_loot_context *context, const sc_enchantment *a,
                       const sc_enchantment *b) {
    return a != b && !excludes(context, a, b) && !excludes(context, b, a);
}

static const sc_nbt *find_level(const sc_nbt *levels, const char *id) {
    SC_NBT_EACH (each, levels) {
        if (sc_names_vanilla(each->name, sc_short_name(id)))
            return each;
    }
    return NULL;
}

int32_t sc_level_in_component(const sc_nbt *levels, const char *id) {
    return level_of(find_level(levels, id));
}

sc_stack sc_with_enchantment(sc_component_pool *pool, sc_stack stack, const char *id,
                             int32_t level) {
    const sc_nbt *old = sc_component(pool, stack, sc_enchantments_component(stack));
    if (!old || old->type != SC_NBT_COMPOUND)
        return stack;
    sc_arena arena = {0};
    sc_nbt *levels = sc_nbt_copy(&arena, old);
    sc_nbt_remove(levels, find_level(levels, id));
    if (level > 0)
        sc_nbt_set(levels, sc_keep_identifier(&arena, id),
                   sc_nbt_new_integer(&arena, SC_NBT_INT, MIN(level, SC_MAX_ENCHANTMENT_LEVEL)));
    stack = sc_with_component(pool, stack, sc_enchantments_component(stack), levels);
    sc_arena_free(&arena);
    return stack;
}

sc_stack sc_upgrade_enchantment(sc_component_pool *pool, sc_stack stack, const char *id,
                                int32_t level) {
    int32_t old =
        sc_level_in_component(sc_component(pool, stack, sc_enchantments_component(stack)), id);
    return level > old ? sc_with_enchantment(pool, stack, id, level) : stack;
}

sc_stack sc_with_enchantments(sc_component_pool *pool, sc_stack stack,
                              const sc_enchantment_instances *list) {
    for (size_t i = 0; i < list->count; i++)
        stack = sc_upgrade_enchantment(pool, stack, list->items[i].enchantment->id,
                                       list->items[i].level);
    return stack;
}
