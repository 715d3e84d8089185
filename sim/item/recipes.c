#include "sim/item/recipes.h"

#include "sim/data/identifier.h"
#include "sim/item/special_recipes.h"

sc_block_box sc_used_part_of_grid(const bool *is_used) {
    sc_block_box used = {{SC_GRID_SIDE, SC_GRID_SIDE, 0}, {-1, -1, 0}};
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++) {
        int x = slot % SC_GRID_SIDE, y = slot / SC_GRID_SIDE;
        if (is_used[slot])
            used = (sc_block_box){{MIN(used.low.x, x), MIN(used.low.y, y), 0},
                                  {MAX(used.high.x, x), MAX(used.high.y, y), 0}};
    }
    return used;
}

const sc_recipe *sc_recipe_named(sc_recipes *recipes, const char *id, sc_error *error) {
    sc_read_recipes(recipes, error);
    for (size_t i = 0; i < recipes->all.count; i++) {
        if (sc_names_vanilla(id, sc_short_name(recipes->all.items[i].name)))
            return &recipes->all.items[i];
    }
    return NULL;
}

const sc_recipe *sc_recipe_for_cooking(sc_recipes *recipes, sc_recipe_kind kind, sc_item item,
                                       sc_error *error) {
    sc_read_recipes(recipes, error);
    return recipes->cooking[kind][item] ? &recipes->all.items[recipes->cooking[kind][item] - 1]
                                        : NULL;
}

static bool fits(const sc_item_set *ingredient, sc_stack stack) {
    return ingredient ? sc_item_set_contains(ingredient, stack.item) : !stack.count;
}

static bool has_shape(const sc_recipe *recipe, const sc_stack *grid, sc_block_box used,
                      bool is_mirrored) {
    if (used.high.x - used.low.x + 1 != recipe->width || sc_block_box_volume(used) != recipe->count)
        return false;
    for (int i = 0; i < recipe->count; i++) {
        int x = is_mirrored ? used.high.x - i % recipe->width : used.low.x + i % recipe->width;
        if (!fits(recipe->ingredients[i],
                  grid[(used.low.y + i / recipe->width) * SC_GRID_SIDE + x]))
            return false;
    }
    return true;
}

// Returns whether the ingredients from `next` on can each be given a different one of the slots in
// `unused`. It backtracks, since an item may fit several ingredients.
static bool can_assign(const sc_recipe *recipe, const sc_stack *grid, int next, unsigned unused) {
    if (next == recipe->count)
        return true;
    SC_EACH_BIT (slot, unused) {
        if (fits(recipe->ingredients[next], grid[slot]) &&
            can_assign(recipe, grid, next + 1, unused & ~(1U << slot)))
            return true;
    }
    return false;
}

sc_crafted sc_craft(sc_recipes *recipes, const sc_stack *grid, sc_error *error) {
    sc_crafted made = {0};
    bool is_used[SC_GRID_SLOTS];
    unsigned filled = 0;
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++) {
        is_used[slot] = grid[slot].count > 0;
        filled |= (unsigned)is_used[slot] << slot;
        made.remainders[slot] = sc_stack_of(sc_items[grid[slot].item].remainder, 1);
    }
    sc_read_recipes(recipes, error);
    sc_block_box used = sc_used_part_of_grid(is_used);
    for (size_t i = 0; filled && i < recipes->all.count; i++) {
        made.recipe = &recipes->all.items[i];
        const sc_recipe *each = made.recipe;
        if (each->special && sc_try_special_recipe(recipes, each, grid, &made, error))
            return made;
        if ((each->kind == SC_SHAPED &&
             (has_shape(each, grid, used, false) || has_shape(each, grid, used, true))) ||
            (each->kind == SC_SHAPELESS && each->count == __builtin_popcount(filled) &&
             can_assign(each, grid, 0, filled))) {
            made.result = each->result;
            return made;
        }
    }
    return (sc_crafted){0};
}

sc_stack sc_stonecut(sc_recipes *recipes, sc_item item, int choice, sc_error *error) {
    sc_read_recipes(recipes, error);
    for (size_t i = 0; choice >= 0 && i < recipes->all.count; i++) {
        const sc_recipe *each = &recipes->all.items[i];
        if (each->kind == SC_STONECUTTING && sc_item_set_contains(each->ingredients[0], item) &&
            choice-- == 0)
            return each->result;
    }
    return (sc_stack){0};
}

// To give armour the trim that it has already makes nothing.
static sc_stack trim(sc_component_pool *pool, const char *pattern, sc_stack base,
                     sc_stack addition) {
    const sc_nbt *material = sc_component(pool, addition, "provides_trim_material");
    if (!material)
        return (sc_stack){0};
    sc_arena arena = {0};
    sc_nbt *value = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_nbt_set(value, "material", sc_nbt_copy(&arena, material));
    sc_nbt_set(value, "pattern", sc_nbt_new_text(&arena, pattern));
    sc_stack made = sc_with_component(pool, sc_stack_with_count(base, 1), "trim", value);
    sc_arena_free(&arena);
    return sc_same_item_and_components(made, base) ? (sc_stack){0} : made;
}

static bool is_smithing(const sc_recipe *recipe) {
    return recipe->kind == SC_SMITHING_TRANSFORM || recipe->kind == SC_SMITHING_TRIM;
}

bool sc_is_smithing_ingredient(sc_recipes *recipes, int slot, sc_item item, sc_error *error) {
    sc_read_recipes(recipes, error);
    for (size_t i = 0; i < recipes->all.count; i++) {
        const sc_recipe *each = &recipes->all.items[i];
        if (is_smithing(each) && fits(each->ingredients[slot], sc_stack_of(item, 1)))
            return true;
    }
    return false;
}

sc_stack sc_smith(sc_recipes *recipes, const sc_stack *slots, sc_error *error) {
    sc_read_recipes(recipes, error);
    for (size_t i = 0; i < recipes->all.count; i++) {
        const sc_recipe *each = &recipes->all.items[i];
        if (!is_smithing(each) || !fits(each->ingredients[0], slots[0]) ||
            !fits(each->ingredients[1], slots[1]) || !fits(each->ingredients[2], slots[2]))
            continue;
        return each->pattern ? trim(recipes->components, each->pattern, slots[1], slots[2])
                             : sc_result_from(recipes->components, each, slots[1], 0);
    }
    return (sc_stack){0};
}

void sc_recipes_clear(sc_recipes *recipes) {
    sc_arena_free(&recipes->arena);
}
