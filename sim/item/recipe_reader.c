// Reading the packs' recipes.
#include "sim/data/game/tick_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/json_nbt.h"
#include "sim/item/special_recipes.h"

static const sc_item_set *read_ingredient(sc_recipes *recipes, const sc_doc *doc,
                                          const cJSON *field) {
    sc_item_set set = sc_doc_item_set(recipes->packs, doc, field);
    return sc_arena_copy(&recipes->arena, &set, sizeof set);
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
    sc_block_box used = sc_used_part_of_grid(is_used);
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

// Adds an ingredient that may be absent, and then takes only an empty slot.
static void add_optional(sc_recipes *recipes, const sc_doc *doc, const cJSON *field,
                         sc_recipe *recipe) {
    recipe->ingredients[recipe->count++] = field ? read_ingredient(recipes, doc, field) : NULL;
}

// A special recipe may leave the item out, and then keeps that of its main ingredient.
static void read_result(sc_recipes *recipes, const sc_doc *doc, sc_recipe *recipe) {
    const cJSON *result =
        sc_doc_field(doc, doc->root, recipe->kind == SC_BREWING ? "output" : "result");
    recipe->result_count = 1;
    if (sc_json_get(result, "count"))
        recipe->result_count = (uint8_t)sc_doc_int(doc, result, "count", 1, SC_MAX_STACK);
    if (sc_json_get(result, "components") && sc_doc_object(doc, result, "components"))
        recipe->patch = sc_nbt_of_json(&recipes->arena, sc_json_get(result, "components"));
    if (recipe->special && cJSON_IsObject(result) && !sc_json_get(result, "id"))
        return;
    int item = sc_item_find(sc_doc_text(doc, result, cJSON_IsString(result) ? NULL : "id"));
    if (item < 0)
        sc_doc_fail(doc, result, "unknown item");
    else if (!sc_doc_has_change(doc, sc_item_since[item]))
        sc_doc_fail(doc, result, "this version of the game has no such item");
    else
        recipe->result = sc_stack_with_components(
            recipes->components, sc_stack_of((sc_item)item, recipe->result_count), recipe->patch);
}

// Also enters the recipe, which is the next to be listed, for each item that has none yet.
static void read_cooking(sc_recipes *recipes, const sc_doc *doc, sc_recipe *recipe) {
    add_ingredient(recipes, doc, sc_doc_field(doc, doc->root, "ingredient"), recipe);
    bool is_furnace_time = sc_doc_has_change(doc, SC_RECIPES_AT_FURNACE_SPEED);
    recipe->cooking_ticks =
        recipe->kind == SC_SMELTING || (is_furnace_time && recipe->kind != SC_CAMPFIRE_COOKING)
            ? 200
            : 100;
    if (sc_json_get(doc->root, "cookingtime"))
        recipe->cooking_ticks =
            sc_doc_int(doc, doc->root, "cookingtime", 0, is_furnace_time ? INT32_MAX : INT16_MAX);
    if (sc_json_get(doc->root, "experience"))
        recipe->experience = sc_doc_float(doc, doc->root, "experience");
    uint32_t *by_item = recipes->cooking[recipe->kind];
    for (int item = 0; item < SC_ITEM_COUNT; item++)
        if (!by_item[item] && sc_item_set_contains(recipe->ingredients[0], item))
            by_item[item] = (uint32_t)recipes->all.count + 1;
}

// Reads a number, or an object with "min" and "max".
static void read_bounds(const sc_doc *doc, const cJSON *bounds, sc_recipe *recipe) {
    if (cJSON_IsNumber(bounds)) {
        recipe->least = recipe->most = sc_doc_int(doc, bounds, NULL, 0, SC_GRID_SLOTS);
        return;
    }
    if (sc_json_get(bounds, "min"))
        recipe->least = sc_doc_int(doc, bounds, "min", 0, SC_GRID_SLOTS);
    recipe->most = sc_json_get(bounds, "max") ? sc_doc_int(doc, bounds, "max", 0, SC_GRID_SLOTS)
                                              : SC_GRID_SLOTS;
}

static void read_special(sc_recipes *recipes, sc_doc doc, sc_recipe *recipe) {
    const sc_special_recipe *type = recipe->special;
    g_autoptr(cJSON) older = NULL;
    if (type->older && !sc_json_get(doc.root, "result")) {
        g_autofree char *text = g_strdelimit(g_strdup(type->older), "'", '"');
        doc.root = older = cJSON_Parse(text);
    }
    for (int i = 0; i < SC_GRID_SLOTS && type->fields[i]; i++) {
        const char *name = type->fields[i];
        add_optional(recipes, &doc,
                     *name == '.' ? sc_json_get(sc_json_get(doc.root, "shapes"), name + 1)
                                  : sc_doc_field(&doc, doc.root, name),
                     recipe);
    }
    // By default a transmutation takes one material, and a book's generation may be 0 or 1.
    bool is_book = strcmp(type->type, "crafting_special_bookcloning") == 0;
    const cJSON *bounds = sc_json_get(doc.root, is_book ? "allowed_generations" : "material_count");
    recipe->least = is_book ? 0 : 1;
    recipe->most = 1;
    if (bounds)
        read_bounds(&doc, bounds, recipe);
    recipe->adds_materials = sc_doc_flag(&doc, doc.root, "add_material_count_to_result");
    read_result(recipes, &doc, recipe);
}

static void add_brewed(sc_recipes *recipes, const sc_doc *doc, const char *key, sc_recipe *recipe) {
    const cJSON *part = sc_doc_object(doc, doc->root, key),
                *contents = sc_json_get(part, "potion_contents");
    if (sc_json_get(contents, "effects"))
        sc_fail_unsupported(doc->error, "a brewing recipe that tests effects is not supported");
    if (sc_json_get(contents, "potions"))
        recipe->potions[recipe->count] =
            sc_nbt_of_json(&recipes->arena, sc_json_get(contents, "potions"));
    add_ingredient(recipes, doc, sc_doc_field(doc, part, "item"), recipe);
}

static void read_ingredients(sc_recipes *recipes, const sc_doc *doc, sc_recipe *recipe) {
    if (recipe->kind < SC_SHAPED) {
        read_cooking(recipes, doc, recipe);
    } else if (recipe->kind == SC_SHAPED) {
        read_shape(recipes, doc, recipe);
    } else if (recipe->kind == SC_SHAPELESS) {
        const cJSON *listed = sc_doc_array(doc, doc->root, "ingredients"), *each;
        cJSON_ArrayForEach (each, listed) {
            add_ingredient(recipes, doc, each, recipe);
        }
    } else if (recipe->kind == SC_BREWING) {
        add_brewed(recipes, doc, "input", recipe);
        add_brewed(recipes, doc, "reagent", recipe);
    } else if (recipe->kind == SC_STONECUTTING) {
        add_ingredient(recipes, doc, sc_doc_field(doc, doc->root, "ingredient"), recipe);
    } else {
        add_optional(recipes, doc, sc_json_get(doc->root, "template"), recipe);
        add_ingredient(recipes, doc, sc_doc_field(doc, doc->root, "base"), recipe);
        add_optional(recipes, doc, sc_json_get(doc->root, "addition"), recipe);
    }
}

// A type that is not listed here is skipped.
static void read_recipe(sc_recipes *recipes, const sc_doc *doc, const char *name) {
    static const char *const kinds[] = {
        "smelting",           "blasting",           "smoking", "campfire_cooking",
        "crafting_shaped",    "crafting_shapeless", "?",       "stonecutting",
        "smithing_transform", "smithing_trim",      "brewing"};
    const char *type = sc_doc_text(doc, doc->root, "type");
    sc_recipe recipe = {.special = sc_find_special_recipe(type)};
    int kind = recipe.special ? SC_SPECIAL_RECIPE : sc_find_name(type, kinds, G_N_ELEMENTS(kinds));
    if (kind < 0 || (kind == SC_SPECIAL_RECIPE && !recipe.special))
        return;
    recipe.name = sc_arena_text(&recipes->arena, name);
    recipe.kind = (sc_recipe_kind)kind;
    if (recipe.special)
        read_special(recipes, *doc, &recipe);
    else
        read_ingredients(recipes, doc, &recipe);
    if (recipe.kind == SC_SMITHING_TRIM)
        recipe.pattern =
            sc_keep_identifier(&recipes->arena, sc_doc_text(doc, doc->root, "pattern"));
    else if (!recipe.special)
        read_result(recipes, doc, &recipe);
    SC_PUSH_IN(&recipes->arena, recipes->all, recipe);
}

void sc_read_recipes(sc_recipes *recipes, sc_error *error) {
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
