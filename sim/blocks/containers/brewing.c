#include "sim/blocks/containers/brewing.h"

#include "sim/item/components.h"
#include "sim/level/living/potions.h"

// The potions that an awkward one becomes. Most of these ingredients make water mundane.
static const struct {
    sc_item ingredient;
    bool spoils_water;
    const char *potion;
} starts[] = {
    {SC_ITEM_BREEZE_ROD, true, "wind_charged"},
    {SC_ITEM_SLIME_BLOCK, true, "oozing"},
    {SC_ITEM_STONE, true, "infested"},
    {SC_ITEM_COBWEB, true, "weaving"},
    {SC_ITEM_MAGMA_CREAM, true, "fire_resistance"},
    {SC_ITEM_RABBIT_FOOT, true, "leaping"},
    {SC_ITEM_SUGAR, true, "swiftness"},
    {SC_ITEM_GLISTERING_MELON_SLICE, true, "healing"},
    {SC_ITEM_SPIDER_EYE, true, "poison"},
    {SC_ITEM_GHAST_TEAR, true, "regeneration"},
    {SC_ITEM_BLAZE_POWDER, true, "strength"},
    {SC_ITEM_GOLDEN_CARROT, false, "night_vision"},
    {SC_ITEM_TURTLE_HELMET, false, "turtle_master"},
    {SC_ITEM_PUFFERFISH, false, "water_breathing"},
    {SC_ITEM_PHANTOM_MEMBRANE, false, "slow_falling"},
};

// The ingredients that alter a potion, and what each of them in turn makes of it.
static const sc_item modifiers[] = {SC_ITEM_REDSTONE, SC_ITEM_GLOWSTONE_DUST,
                                    SC_ITEM_FERMENTED_SPIDER_EYE, SC_ITEM_NETHER_WART};
static const struct {
    const char *potion, *made[G_N_ELEMENTS(modifiers)];
} modified[] = {
    {"water", {"mundane", "thick", "weakness", "awkward"}},
    {"night_vision", {"long_night_vision", NULL, "invisibility"}},
    {"long_night_vision", {NULL, NULL, "long_invisibility"}},
    {"invisibility", {"long_invisibility"}},
    {"fire_resistance", {"long_fire_resistance"}},
    {"leaping", {"long_leaping", "strong_leaping", "slowness"}},
    {"long_leaping", {NULL, NULL, "long_slowness"}},
    {"swiftness", {"long_swiftness", "strong_swiftness", "slowness"}},
    {"long_swiftness", {NULL, NULL, "long_slowness"}},
    {"slowness", {"long_slowness", "strong_slowness"}},
    {"turtle_master", {"long_turtle_master", "strong_turtle_master"}},
    {"water_breathing", {"long_water_breathing"}},
    {"healing", {NULL, "strong_healing", "harming"}},
    {"strong_healing", {NULL, NULL, "strong_harming"}},
    {"harming", {NULL, "strong_harming"}},
    {"poison", {"long_poison", "strong_poison", "harming"}},
    {"long_poison", {NULL, NULL, "harming"}},
    {"strong_poison", {NULL, NULL, "strong_harming"}},
    {"regeneration", {"long_regeneration", "strong_regeneration"}},
    {"strength", {"long_strength", "strong_strength"}},
    {"weakness", {"long_weakness"}},
    {"slow_falling", {"long_slow_falling"}},
};

static const char *mixed_potion(const char *potion, sc_item ingredient) {
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (starts[i].ingredient == ingredient && strcmp(potion, "awkward") == 0)
            return starts[i].potion;
        if (starts[i].ingredient == ingredient && strcmp(potion, "water") == 0)
            return starts[i].spoils_water ? "mundane" : NULL;
    }
    for (size_t column = 0; column < G_N_ELEMENTS(modifiers); column++)
        for (size_t i = 0; modifiers[column] == ingredient && i < G_N_ELEMENTS(modified); i++)
            if (strcmp(potion, modified[i].potion) == 0)
                return modified[i].made[column];
    return NULL;
}

static sc_item mixed_bottle(sc_item bottle, sc_item ingredient) {
    if (bottle == SC_ITEM_POTION && ingredient == SC_ITEM_GUNPOWDER)
        return SC_ITEM_SPLASH_POTION;
    return bottle == SC_ITEM_SPLASH_POTION && ingredient == SC_ITEM_DRAGON_BREATH
               ? SC_ITEM_LINGERING_POTION
               : SC_ITEM_AIR;
}

static bool is_potion(sc_item item) {
    return item == SC_ITEM_POTION || item == SC_ITEM_SPLASH_POTION ||
           item == SC_ITEM_LINGERING_POTION;
}

static const char *potion_of(sc_level *level, sc_stack stack) {
    return sc_potion_name(sc_component(&level->server->components, stack, "potion_contents"));
}

// A bottle with no potion in it still takes gunpowder, and comes out as it was.
static sc_stack mix(sc_level *level, sc_stack bottle, sc_item ingredient) {
    sc_component_pool *pool = &level->server->components;
    const char *potion = is_potion(bottle.item) ? potion_of(level, bottle) : NULL;
    sc_item item = mixed_bottle(bottle.item, ingredient);
    if (item != SC_ITEM_AIR)
        return potion ? sc_potion_stack(pool, item, potion) : bottle;
    potion = potion ? mixed_potion(potion, ingredient) : NULL;
    return potion ? sc_potion_stack(pool, bottle.item, potion) : (sc_stack){0};
}

static bool matches(sc_level *level, const sc_recipe *recipe, int part, sc_stack stack) {
    if (!sc_item_set_contains(recipe->ingredients[part], stack.item))
        return false;
    const char *potion = recipe->potions[part] ? potion_of(level, stack) : NULL;
    return !recipe->potions[part] ||
           (potion && sc_component_set_has(level->server->packs, "potion", recipe->potions[part],
                                           potion, &level->error));
}

// Finds the first recipe for a bottle and an ingredient. With one of them empty, it looks only at
// the item of the other.
static const sc_recipe *find_recipe(sc_level *level, sc_pos pos, sc_stack bottle,
                                    sc_stack ingredient) {
    sc_recipes *recipes = &level->server->recipes;
    sc_read_recipes(recipes, &level->error);
    if (recipes->all.count == 0)
        sc_note_unsupported(level, pos, "brewing without a pack that has recipes");
    for (size_t i = 0; i < recipes->all.count; i++) {
        const sc_recipe *each = &recipes->all.items[i];
        if (each->kind != SC_BREWING)
            continue;
        const sc_item_set *alone = each->ingredients[bottle.count ? 0 : 1];
        if (bottle.count && ingredient.count
                ? matches(level, each, 1, ingredient) && matches(level, each, 0, bottle)
                : sc_item_set_contains(alone, MAX(bottle.item, ingredient.item)))
            return each;
    }
    return NULL;
}

sc_stack sc_brew(sc_level *level, sc_pos pos, sc_stack bottle, sc_stack ingredient) {
    if (!bottle.count || !ingredient.count)
        return (sc_stack){0};
    if (!sc_view_has_change(&level->view, SC_BREWING_IS_DATA))
        return mix(level, bottle, ingredient.item);
    const sc_recipe *recipe = find_recipe(level, pos, bottle, ingredient);
    return recipe ? recipe->result : (sc_stack){0};
}

// Each ingredient mixes with water, with an awkward potion, or with a kind of bottle.
static bool is_mixed_in(sc_item item) {
    return mixed_potion("water", item) || mixed_potion("awkward", item) ||
           mixed_bottle(SC_ITEM_POTION, item) || mixed_bottle(SC_ITEM_SPLASH_POTION, item);
}

bool sc_fits_brewing_slot(sc_level *level, sc_pos pos, int slot, sc_stack stack) {
    sc_server *server = level->server;
    bool is_data = sc_view_has_change(&level->view, SC_BREWING_IS_DATA);
    if (slot == SC_BREWING_FUEL)
        return is_data ? sc_component(&server->components, stack, "brewing_fuel") != NULL
                       : sc_item_has_tag(server->packs, stack.item, "brewing_fuel", &level->error);
    if (slot == SC_BREWING_INGREDIENT)
        return is_data ? find_recipe(level, pos, (sc_stack){0}, stack) != NULL
                       : is_mixed_in(stack.item);
    if (!is_data)
        return is_potion(stack.item) || stack.item == SC_ITEM_GLASS_BOTTLE;
    return sc_item_has_tag(server->packs, stack.item, "brewing_potion_inputs", &level->error) ||
           find_recipe(level, pos, stack, (sc_stack){0});
}
