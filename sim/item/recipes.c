#include "sim/item/recipes.h"

#include "sim/data/game/tick_changes.h"
#include "sim/data/identifier.h"

static const sc_item_set *read_ingredient(sc_recipes *recipes, const sc_doc *doc,
                                          const cJSON *field) {
    sc_item_set set = sc_doc_item_set(recipes->packs, doc, field);
    return sc_arena_copy(&recipes->arena, &set, sizeof set);
}

// Returns the smallest range of columns (x) and rows (y) that contains the used slots.
static sc_block_box used_part(const bool *is_used) {
    sc_block_box used = {{SC_GRID_SIDE, SC_GRID_SIDE, 0}, {-1, -1, 0}};
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++) {
        int x = slot % SC_GRID_SIDE, y = slot / SC_GRID_SIDE;
        if (is_used[slot])
            used = (sc_block_box){{MIN(used.low.x, x), MIN(used.low.y, y), 0},
                                  {MAX(used.high.x, x), MAX(used.high.y, y), 0}};
    }
    return used;
}

static void read_shape(sc_recipes *recipes, const sc_doc *doc, sc_recipe *recipe) {
    const cJSON *rows = sc_doc_array(doc, doc->root, "pattern"),
                *key = sc_doc_object(doc, doc->root, "key"), *row;
    const sc_item_set *grid[SC_GRID_SLOTS] = {0};
    bool is_used[SC_GRID_SLOTS] = {0};
    int y = 0;
    cJSON_ArrayForEach (row, rows) {
        const char *text = sc_doc_text(doc, row, NULL);
        if (y == SC_GRID_SIDE || strlen(text) > SC_GRID_SIDE) {
            sc_doc_fail(doc, row, "a pattern is at most 3 by 3");
            return;
        }
        for (int x = 0; text[x]; x++) {
            const cJSON *field = cJSON_GetObjectItemCaseSensitive(key, (char[]){text[x], 0});
            if (!field && text[x] != ' ')
                sc_doc_fail(doc, row, "the key has no \"%c\"", text[x]);
            grid[y * SC_GRID_SIDE + x] = field ? read_ingredient(recipes, doc, field) : NULL;
            is_used[y * SC_GRID_SIDE + x] = field != NULL;
        }
        y++;
    }
    sc_block_box used = used_part(is_used);
    recipe->width = used.high.x - used.low.x + 1;
    for (y = used.low.y; y <= used.high.y; y++)
        for (int x = used.low.x; x <= used.high.x; x++)
            recipe->ingredients[recipe->count++] = grid[y * SC_GRID_SIDE + x];
}

static void add_ingredient(sc_recipes *recipes, const sc_doc *doc, const cJSON *field,
                           sc_recipe *recipe) {
    if (recipe->count == SC_GRID_SLOTS)
        sc_doc_fail(doc, field, "a recipe has at most 9 ingredients");
    else
        recipe->ingredients[recipe->count++] = read_ingredient(recipes, doc, field);
}

// Adds each item that any string in the JSON names, outside its "result". Strings that name no item
// are ignored.
static void collect_named_items(sc_packs *packs, const cJSON *json, sc_item_set *all) {
    sc_error not_items = {0};
    sc_item_set set = cJSON_IsString(json)
                          ? sc_doc_item_set(packs, &SC_DOC("", json, &not_items), json)
                          : (sc_item_set){0};
    for (size_t i = 0; i < G_N_ELEMENTS(set.bits); i++)
        all->bits[i] |= set.bits[i];
    for (const cJSON *child = json->child; child; child = child->next)
        if (g_strcmp0(child->string, "result") != 0)
            collect_named_items(packs, child, all);
}

static sc_stack read_result(const sc_doc *doc) {
    const cJSON *result = sc_doc_field(doc, doc->root, "result");
    int item = sc_item_find(sc_doc_text(doc, result, cJSON_IsString(result) ? NULL : "id"));
    if (item < 0)
        sc_doc_fail(doc, result, "unknown item");
    else if (!sc_doc_has_change(doc, sc_item_since[item]))
        sc_doc_fail(doc, result, "this version of the game has no such item");
    return sc_stack_of(
        (sc_item)MAX(item, 0),
        sc_json_get(result, "count") ? sc_doc_int(doc, result, "count", 1, SC_MAX_STACK) : 1);
}

// Returns the kind of recipe, or -1 for one that neither a crafter nor a furnace can use.
static int read_kind(const sc_doc *doc) {
    static const char *const kinds[] = {
        "smelting",        "blasting",           "smoking",
        "crafting_shaped", "crafting_shapeless", "crafting_transmute"};
    const char *type = sc_short_name(sc_doc_text(doc, doc->root, "type"));
    int kind = sc_find_name(type, kinds, G_N_ELEMENTS(kinds));
    if (kind < 0)
        return g_str_has_prefix(type, "crafting_") ? SC_SPECIAL_RECIPE : -1;
    bool has_unmodelled_field = sc_json_get(sc_json_get(doc->root, "result"), "components") ||
                                sc_json_get(doc->root, "material_count");
    return kind >= SC_SHAPED && has_unmodelled_field ? SC_SPECIAL_RECIPE : kind;
}

// Also enters the recipe, which is the next to be listed, for each item that has none yet.
static void read_cooking(sc_recipes *recipes, const sc_doc *doc, sc_recipe *recipe) {
    add_ingredient(recipes, doc, sc_doc_field(doc, doc->root, "ingredient"), recipe);
    bool is_furnace_time = sc_doc_has_change(doc, SC_RECIPES_AT_FURNACE_SPEED);
    recipe->cooking_ticks = recipe->kind == SC_SMELTING || is_furnace_time ? 200 : 100;
    if (sc_json_get(doc->root, "cookingtime"))
        recipe->cooking_ticks =
            sc_doc_int(doc, doc->root, "cookingtime", 0, is_furnace_time ? INT32_MAX : INT16_MAX);
    uint32_t *by_item = recipes->cooking[recipe->kind];
    for (int item = 0; item < SC_ITEM_COUNT; item++)
        if (!by_item[item] && sc_item_set_contains(recipe->ingredients[0], item))
            by_item[item] = (uint32_t)recipes->all.count + 1;
}

static void read_recipe(sc_recipes *recipes, const sc_doc *doc, const char *name) {
    int kind = read_kind(doc);
    if (kind < 0)
        return;
    sc_recipe recipe = {.name = sc_arena_text(&recipes->arena, name), .kind = (sc_recipe_kind)kind};
    if (recipe.kind < SC_SHAPED) {
        read_cooking(recipes, doc, &recipe);
    } else if (recipe.kind == SC_SHAPED) {
        read_shape(recipes, doc, &recipe);
    } else if (recipe.kind == SC_SHAPELESS) {
        const cJSON *listed = sc_doc_array(doc, doc->root, "ingredients"), *each;
        cJSON_ArrayForEach (each, listed) {
            add_ingredient(recipes, doc, each, &recipe);
        }
    } else if (recipe.kind == SC_TRANSMUTE) {
        add_ingredient(recipes, doc, sc_doc_field(doc, doc->root, "input"), &recipe);
        add_ingredient(recipes, doc, sc_doc_field(doc, doc->root, "material"), &recipe);
    } else {
        sc_item_set *all = SC_ARENA_NEW(&recipes->arena, sc_item_set, 1);
        collect_named_items(recipes->packs, doc->root, all);
        recipe.ingredients[recipe.count++] = all;
    }
    if (recipe.kind != SC_SPECIAL_RECIPE)
        recipe.result = read_result(doc);
    SC_PUSH_IN(&recipes->arena, recipes->all, recipe);
}

static void read_all(sc_recipes *recipes, sc_error *error) {
    if (recipes->is_read)
        return;
    recipes->is_read = true;
    g_autoptr(GPtrArray) names = sc_packs_list(recipes->packs, "recipe");
    sc_doc doc;
    for (guint i = 0;
         i < names->len && sc_packs_read(recipes->packs, "recipe", names->pdata[i], &doc, error);
         i++)
        read_recipe(recipes, &doc, names->pdata[i]);
}

const sc_recipe *sc_recipe_for_cooking(sc_recipes *recipes, sc_recipe_kind kind, sc_item item,
                                       sc_error *error) {
    read_all(recipes, error);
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

// A special recipe might apply if there are several items and its JSON names them all. The one that
// repairs names no items, and might apply to any two of the same unstackable item.
static bool might_be_special(const sc_recipe *recipe, const sc_stack *grid, unsigned filled) {
    int count = __builtin_popcount(filled);
    sc_stack first = grid[__builtin_ctz(filled)];
    bool are_named = count > 1, is_repair = count == 2 && sc_items[first.item].max_count == 1 &&
                                            strstr(recipe->name, "repair");
    SC_EACH_BIT (slot, filled) {
        are_named &= fits(recipe->ingredients[0], grid[slot]);
        is_repair &= grid[slot].item == first.item;
    }
    return are_named || is_repair;
}

const sc_recipe *sc_recipe_for_grid(sc_recipes *recipes, const sc_stack *grid, sc_error *error) {
    bool is_used[SC_GRID_SLOTS];
    unsigned filled = 0;
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++) {
        is_used[slot] = grid[slot].count > 0;
        filled |= (unsigned)is_used[slot] << slot;
    }
    read_all(recipes, error);
    sc_block_box used = used_part(is_used);
    const sc_recipe *special = NULL;
    for (size_t i = 0; filled && i < recipes->all.count; i++) {
        const sc_recipe *each = &recipes->all.items[i];
        if (each->kind == SC_SHAPED &&
            (has_shape(each, grid, used, false) || has_shape(each, grid, used, true)))
            return each;
        if ((each->kind == SC_SHAPELESS || each->kind == SC_TRANSMUTE) &&
            each->count == __builtin_popcount(filled) && can_assign(each, grid, 0, filled) &&
            sc_recipe_result(each, grid).count)
            return each;
        if (each->kind == SC_SPECIAL_RECIPE && might_be_special(each, grid, filled))
            special = each;
    }
    return special;
}

sc_stack sc_recipe_result(const sc_recipe *recipe, const sc_stack *grid) {
    for (int slot = 0; recipe->kind == SC_TRANSMUTE && slot < SC_GRID_SLOTS; slot++) {
        if (!fits(recipe->ingredients[0], grid[slot]))
            continue;
        sc_stack changed = sc_stack_with_count(grid[slot], recipe->result.count);
        changed.item = recipe->result.item;
        // Transmuting an item into one of itself is no recipe.
        return changed.item == grid[slot].item && changed.count == 1 ? (sc_stack){0} : changed;
    }
    return recipe->result;
}

void sc_recipes_clear(sc_recipes *recipes) {
    sc_arena_free(&recipes->arena);
}
