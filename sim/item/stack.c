#include "sim/item/stack.h"

#include "sim/data/foreign_names.h"
#include "sim/data/identifier.h"
#include "sim/item/default_components.h"

// The component in which the stand-in for a foreign item keeps that item's tag.
#define FOREIGN_TAG "simctl:foreign"

void sc_component_pool_clear(sc_component_pool *pool) {
    if (pool->numbers)
        g_hash_table_unref(pool->numbers);
    sc_arena_free(&pool->arena);
}

const sc_nbt *sc_stack_components(const sc_component_pool *pool, sc_stack stack) {
    return stack.components ? pool->tags.items[stack.components - 1] : NULL;
}

const sc_nbt *sc_stack_component(const sc_component_pool *pool, sc_stack stack, const char *name) {
    SC_NBT_EACH (component, sc_stack_components(pool, stack)) {
        if (sc_names_vanilla(component->name, name))
            return component;
    }
    return NULL;
}

bool sc_stack_removes_component(const sc_component_pool *pool, sc_stack stack, const char *name) {
    SC_NBT_EACH (component, sc_stack_components(pool, stack)) {
        if (component->name[0] == '!' && sc_names_vanilla(component->name + 1, name))
            return true;
    }
    return false;
}

static void free_key(void *bytes) {
    g_string_free(bytes, true);
}

sc_stack sc_stack_with_components(sc_component_pool *pool, sc_stack stack,
                                  const sc_nbt *components) {
    sc_arena scratch = {0};
    const sc_nbt *canonical = sc_canonical_components(pool, stack.item, components, &scratch);
    stack.components = stack.own_limit = 0;
    if (sc_nbt_children(canonical) && stack.count) {
        GString *key = g_string_new("");
        sc_nbt_put_tree(key, NULL, canonical, NULL);
        if (!pool->numbers)
            pool->numbers = g_hash_table_new_full((GHashFunc)g_string_hash,
                                                  (GEqualFunc)g_string_equal, free_key, NULL);
        stack.components = GPOINTER_TO_UINT(g_hash_table_lookup(pool->numbers, key));
        if (!stack.components) {
            SC_PUSH_IN(&pool->arena, pool->tags, sc_nbt_copy(&pool->arena, canonical));
            stack.components = (uint32_t)pool->tags.count;
        }
        g_hash_table_insert(pool->numbers, key, GUINT_TO_POINTER(stack.components));
        stack.own_limit = (uint8_t)CLAMP(sc_nbt_integer(canonical, "minecraft:max_stack_size", 0),
                                         0, SC_MAX_STACK);
    }
    sc_arena_free(&scratch);
    return stack;
}

// The count is left out of the kept tag, so that equal items merge, unless a stack cannot hold it.
static sc_stack foreign_stack(sc_component_pool *pool, const sc_nbt *tag, int64_t count) {
    sc_arena scratch = {0};
    sc_nbt *components = sc_nbt_new(&scratch, SC_NBT_COMPOUND),
           *kept = sc_nbt_set(components, FOREIGN_TAG, sc_nbt_copy(&scratch, tag));
    sc_nbt_remove(kept, sc_nbt_child(kept, "Slot"));
    if (count <= SC_MAX_STACK)
        sc_nbt_remove(kept, sc_nbt_child(kept, "count"));
    sc_stack stack = sc_stack_with_components(
        pool, sc_stack_of(SC_ITEM_FOREIGN, (int)CLAMP(count, 0, SC_MAX_STACK)), components);
    if (stack.count > sc_max_stack_size(stack))
        stack.own_limit = SC_MAX_STACK;
    sc_arena_free(&scratch);
    return stack;
}

const char *sc_foreign_item_id(const sc_component_pool *pool, sc_stack stack) {
    return sc_nbt_text(sc_nbt_child(sc_stack_components(pool, stack), FOREIGN_TAG), "id", "");
}

// Components that it has been given here go over those that it had.
static sc_nbt *foreign_stack_to_nbt(const sc_nbt *components, sc_stack stack, sc_arena *arena) {
    sc_nbt *added = sc_nbt_copy(arena, components), *tag = sc_nbt_child_to_edit(added, FOREIGN_TAG);
    sc_nbt_remove(added, tag);
    if (stack.count < SC_MAX_STACK || !sc_nbt_child(tag, "count"))
        sc_nbt_set(tag, "count", sc_nbt_new_integer(arena, SC_NBT_INT, stack.count));
    if (added->count) {
        sc_nbt *patch = sc_nbt_new(arena, SC_NBT_COMPOUND);
        sc_nbt_set(patch, "components", added);
        sc_nbt_merge(arena, tag, patch);
    }
    return tag;
}

sc_stack sc_stack_from_nbt(sc_component_pool *pool, const sc_nbt *tag, sc_error *error) {
    const char *name = sc_nbt_text(tag, "id", "air");
    int item = sc_item_find(name);
    int64_t count = sc_nbt_integer(tag, "count", 1);
    if (item < 0 && (sc_is_of_a_mod(name) || pool->keeps_unknown_ids))
        return foreign_stack(pool, tag, count);
    if (item < 0)
        sc_fail_unsupported(error, "unknown item \"%s\"", name);
    else
        sc_require_item(pool->game, (sc_item)item, error);
    return sc_stack_with_components(
        pool, sc_stack_of((sc_item)MAX(item, 0), (int)CLAMP(count, 0, SC_MAX_STACK)),
        sc_nbt_get(tag, "components", SC_NBT_COMPOUND));
}

sc_nbt *sc_stack_to_nbt(const sc_component_pool *pool, sc_stack stack, sc_arena *arena) {
    const sc_nbt *components = sc_stack_components(pool, stack);
    if (stack.item == SC_ITEM_FOREIGN && sc_nbt_get(components, FOREIGN_TAG, SC_NBT_COMPOUND))
        return foreign_stack_to_nbt(components, stack, arena);
    sc_nbt *tag = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(tag, "id", sc_nbt_new_id(arena, sc_items[stack.item].name));
    sc_nbt_set(tag, "count", sc_nbt_new_integer(arena, SC_NBT_INT, stack.count));
    if (stack.components)
        sc_nbt_set(tag, "components", sc_nbt_copy(arena, components));
    return tag;
}

sc_nbt *sc_contents_to_nbt(const sc_component_pool *pool, const sc_stack *slots, sc_arena *arena) {
    sc_nbt *contents = sc_nbt_new(arena, SC_NBT_LIST);
    for (int slot = 0; slot < SC_MAX_SLOTS; slot++) {
        if (!slots[slot].count)
            continue;
        sc_nbt *entry = sc_nbt_append(contents, sc_nbt_new(arena, SC_NBT_COMPOUND));
        sc_nbt_set(entry, "slot", sc_nbt_new_integer(arena, SC_NBT_INT, slot));
        sc_nbt_set(entry, "item", sc_stack_to_nbt(pool, slots[slot], arena));
    }
    return contents;
}

void sc_contents_from_nbt(sc_component_pool *pool, const sc_nbt *contents, sc_stack *slots,
                          sc_error *error) {
    SC_NBT_EACH (entry, contents) {
        int64_t slot = sc_nbt_integer(entry, "slot", -1);
        if (slot >= 0 && slot < SC_MAX_SLOTS)
            slots[slot] = sc_stack_from_nbt(pool, sc_nbt_child(entry, "item"), error);
    }
}
