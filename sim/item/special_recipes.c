#include "sim/item/special_recipes.h"

#include "sim/base/java.h"
#include "sim/data/identifier.h"
#include "sim/data/item_classes.h"
#include "sim/item/dyes.h"

enum { CENTRE = 4, MOST_BANNER_PATTERNS = 6, MOST_ROCKET_FUEL = 3, REPAIR_BONUS_PERCENT = 5 };

struct sc_recipe_try {
    sc_packs *packs;
    sc_component_pool *pool;
    sc_error *error;
    const sc_recipe *recipe;
    const sc_stack *grid;
    unsigned filled;               // a bit for each slot that holds something
    unsigned slots[SC_GRID_SLOTS]; // for each ingredient, the slots that fit no earlier one
    sc_crafted *made;
    sc_arena *arena;
};

static int count_of(const sc_recipe_try *self, int ingredient) {
    return __builtin_popcount(self->slots[ingredient]);
}

static sc_stack first_of(const sc_recipe_try *self, int ingredient) {
    return self->grid[__builtin_ctz(self->slots[ingredient])];
}

static bool fits(const sc_recipe_try *self, int ingredient, int slot) {
    const sc_item_set *set = self->recipe->ingredients[ingredient];
    return self->grid[slot].count && set && sc_item_set_contains(set, self->grid[slot].item);
}

// The item in that slot is not used up.
static void keep(sc_recipe_try *self, int slot) {
    if (!self->made->remainders[slot].count)
        self->made->remainders[slot] = sc_stack_with_count(self->grid[slot], 1);
}

static sc_nbt *int_tag(const sc_recipe_try *self, int64_t value) {
    return sc_nbt_new_integer(self->arena, SC_NBT_INT, value);
}

// Returns a copy of a component that is a compound, or an empty one.
static sc_nbt *to_edit(const sc_recipe_try *self, sc_stack stack, const char *name) {
    sc_nbt *copy = sc_nbt_new(self->arena, SC_NBT_COMPOUND);
    const sc_nbt *own = sc_component(self->pool, stack, name);
    if (own && own->type == SC_NBT_COMPOUND)
        sc_nbt_merge(self->arena, copy, own);
    return copy;
}

sc_stack sc_result_from(sc_component_pool *pool, const sc_recipe *recipe, sc_stack source,
                        int more) {
    sc_item item = recipe->result.count ? recipe->result.item : source.item;
    sc_stack made = sc_transmute(pool, source, item, recipe->result_count + more);
    return sc_with_patch(pool, made, recipe->patch);
}

// To turn one item into just the same is no recipe.
static sc_stack transmute(sc_recipe_try *self) {
    int materials = count_of(self, 1);
    if (count_of(self, 0) != 1 || materials < self->recipe->least || materials > self->recipe->most)
        return (sc_stack){0};
    sc_stack made = sc_result_from(self->pool, self->recipe, first_of(self, 0),
                                   self->recipe->adds_materials ? materials : 0);
    return made.count == 1 && sc_same_item_and_components(made, first_of(self, 0)) ? (sc_stack){0}
                                                                                   : made;
}

static bool is_ringed(const sc_recipe_try *self) {
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++) {
        if (!fits(self, slot == CENTRE ? 0 : 1, slot))
            return false;
    }
    return true;
}

static sc_stack imbue(sc_recipe_try *self) {
    if (!is_ringed(self))
        return (sc_stack){0};
    return sc_with_component(self->pool, self->recipe->result, "potion_contents",
                             sc_component(self->pool, self->grid[CENTRE], "potion_contents"));
}

// The result depends on the saved map, and simctl keeps none.
static sc_stack extend_map(sc_recipe_try *self) {
    self->made->is_unsupported =
        is_ringed(self) && sc_component(self->pool, self->grid[CENTRE], "map_id");
    return (sc_stack){0};
}

// Returns a list of the colours of the dyes that are that ingredient, or NULL if there is none or
// one has no colour.
static sc_nbt *dye_colours(const sc_recipe_try *self, int ingredient, bool in_firework) {
    sc_nbt *list = sc_nbt_new(self->arena, SC_NBT_LIST);
    SC_EACH_BIT (slot, self->slots[ingredient]) {
        int colour = sc_dye_of(self->pool, self->grid[slot]);
        if (colour < 0)
            return NULL;
        const sc_dye_colour *dye = &sc_dye_colours[colour];
        sc_nbt_append(list, int_tag(self, in_firework ? dye->firework : dye->texture));
    }
    return list->count ? list : NULL;
}

static sc_stack dye(sc_recipe_try *self) {
    sc_nbt *colours = dye_colours(self, 1, false);
    if (count_of(self, 0) != 1 || !colours)
        return (sc_stack){0};
    const sc_nbt *old = sc_component(self->pool, first_of(self, 0), "dyed_color");
    if (old && old->type == SC_NBT_INT)
        sc_nbt_append(colours, int_tag(self, old->integer));
    return sc_with_component(self->pool,
                             sc_result_from(self->pool, self->recipe, first_of(self, 0), 0),
                             "dyed_color", int_tag(self, sc_mix_colours(colours)));
}

// The component was a list of ids, and became a compound of stacks. The pot's default shows which.
static sc_stack decorate_pot(sc_recipe_try *self) {
    const sc_nbt *plain =
        sc_component(self->pool, sc_stack_of(SC_ITEM_DECORATED_POT, 1), "pot_decorations");
    sc_nbt *sides = sc_nbt_new(self->arena, plain->type);
    for (int side = 0; side < 4; side++) {
        int slot = 2 * side + 1;
        if (!fits(self, side, slot) || __builtin_popcount(self->filled) != 4)
            return (sc_stack){0};
        if (plain->type == SC_NBT_LIST) {
            sc_nbt_append(sides, sc_nbt_new_id(self->arena, sc_items[self->grid[slot].item].name));
            continue;
        }
        sc_nbt *sherd = sc_stack_to_nbt(self->pool, self->grid[slot], self->arena);
        sc_nbt_remove(sherd, sc_nbt_child(sherd, "count"));
        sc_nbt_set(sides, self->recipe->special->fields[side], sherd);
    }
    return sc_with_component(self->pool, self->recipe->result, "pot_decorations", sides);
}

static uint32_t pattern_count(const sc_recipe_try *self, sc_stack stack) {
    const sc_nbt *patterns = sc_component(self->pool, stack, "banner_patterns");
    return sc_nbt_children(patterns) ? patterns->count : 0;
}

// Returns the dye colour of a banner, or -1 for any other item.
static int banner_colour(sc_stack stack) {
    return sc_items[stack.item].block ? sc_item_colours[stack.item] : -1;
}

static sc_stack copy_banner(sc_recipe_try *self) {
    if (count_of(self, 0) != 2)
        return (sc_stack){0};
    int first = __builtin_ctz(self->filled), last = (int)g_bit_storage(self->filled) - 1,
        slot = pattern_count(self, self->grid[first]) ? first : last;
    sc_stack source = self->grid[slot], blank = self->grid[first + last - slot];
    if (banner_colour(source) < 0 || banner_colour(source) != banner_colour(blank) ||
        pattern_count(self, blank) || !pattern_count(self, source) ||
        pattern_count(self, source) > MOST_BANNER_PATTERNS)
        return (sc_stack){0};
    keep(self, slot);
    return sc_result_from(self->pool, self->recipe, source, 0);
}

static sc_stack decorate_shield(sc_recipe_try *self) {
    if (count_of(self, 0) != 1 || count_of(self, 1) != 1 || banner_colour(first_of(self, 0)) < 0 ||
        pattern_count(self, first_of(self, 1)))
        return (sc_stack){0};
    sc_stack banner = first_of(self, 0),
             made = sc_result_from(self->pool, self->recipe, first_of(self, 1), 0);
    made = sc_with_component(self->pool, made, "banner_patterns",
                             sc_component(self->pool, banner, "banner_patterns"));
    return sc_with_component(
        self->pool, made, "base_color",
        sc_nbt_new_text(self->arena, sc_dye_colours[banner_colour(banner)].name));
}

static sc_stack copy_book(sc_recipe_try *self) {
    static const char name[] = "written_book_content";
    if (count_of(self, 0) != 1 || !count_of(self, 1) ||
        !sc_component(self->pool, first_of(self, 0), name))
        return (sc_stack){0};
    sc_nbt *content = to_edit(self, first_of(self, 0), name);
    int64_t generation = sc_nbt_integer(content, "generation", 0);
    if (generation < self->recipe->least || generation > self->recipe->most)
        return (sc_stack){0};
    sc_nbt_set(content, "generation", int_tag(self, generation + 1));
    keep(self, __builtin_ctz(self->slots[0]));
    sc_stack copies =
        sc_result_from(self->pool, self->recipe, first_of(self, 0), count_of(self, 1) - 1);
    return sc_with_component(self->pool, copies, name, content);
}

static sc_stack make_rocket(sc_recipe_try *self) {
    if (count_of(self, 0) != 1 || !count_of(self, 1) || count_of(self, 1) > MOST_ROCKET_FUEL)
        return (sc_stack){0};
    sc_nbt *fireworks = sc_nbt_new(self->arena, SC_NBT_COMPOUND),
           *explosions = sc_nbt_new(self->arena, SC_NBT_LIST);
    SC_EACH_BIT (slot, self->slots[2]) {
        if (sc_component(self->pool, self->grid[slot], "firework_explosion"))
            sc_nbt_append(explosions, to_edit(self, self->grid[slot], "firework_explosion"));
    }
    sc_nbt_set(fireworks, "flight_duration",
               sc_nbt_new_integer(self->arena, SC_NBT_BYTE, count_of(self, 1)));
    if (explosions->count)
        sc_nbt_set(fireworks, "explosions", explosions);
    return sc_with_component(self->pool, self->recipe->result, "fireworks", fireworks);
}

static sc_stack make_star(sc_recipe_try *self) {
    enum { TWINKLE, TRAIL, FUEL, DYE, FIRST_SHAPE };
    sc_nbt *colours = dye_colours(self, DYE, true),
           *star = sc_nbt_new(self->arena, SC_NBT_COMPOUND);
    const char *shape = "small_ball";
    int shapes = 0;
    for (int each = FIRST_SHAPE; each < SC_GRID_SLOTS; each++) {
        shapes += count_of(self, each);
        if (count_of(self, each))
            shape = self->recipe->special->fields[each] + 1;
    }
    if (!colours || count_of(self, FUEL) != 1 || count_of(self, TWINKLE) > 1 ||
        count_of(self, TRAIL) > 1 || shapes > 1)
        return (sc_stack){0};
    sc_nbt_set(star, "shape", sc_nbt_new_text(self->arena, shape));
    sc_nbt_set(star, "colors", colours);
    if (count_of(self, TRAIL))
        sc_nbt_set(star, "has_trail", sc_nbt_new_integer(self->arena, SC_NBT_BYTE, 1));
    if (count_of(self, TWINKLE))
        sc_nbt_set(star, "has_twinkle", sc_nbt_new_integer(self->arena, SC_NBT_BYTE, 1));
    return sc_with_component(self->pool, self->recipe->result, "firework_explosion", star);
}

static sc_stack fade_star(sc_recipe_try *self) {
    sc_nbt *colours = dye_colours(self, 0, true);
    if (!colours || count_of(self, 1) != 1)
        return (sc_stack){0};
    sc_stack made = sc_result_from(self->pool, self->recipe, first_of(self, 1), 0);
    sc_nbt *star = to_edit(self, made, "firework_explosion");
    sc_nbt_set(star, "shape",
               sc_nbt_new_text(self->arena, sc_nbt_text(star, "shape", "small_ball")));
    sc_nbt_set(star, "fade_colors", colours);
    return sc_with_component(self->pool, made, "firework_explosion", star);
}

// Of the two items' components, a repair keeps only the greater durability and the curses.
static sc_stack repair(sc_recipe_try *self) {
    sc_stack first = self->grid[__builtin_ctz(self->filled)];
    if (__builtin_popcount(self->filled) != 2)
        return (sc_stack){0};
    sc_nbt *curses = sc_nbt_new(self->arena, SC_NBT_COMPOUND);
    int64_t most = 0, left = 0;
    SC_EACH_BIT (slot, self->filled) {
        sc_stack each = self->grid[slot];
        int64_t own = sc_to_int(sc_component_number(self->pool, each, "max_damage", NULL, 0));
        if (each.item != first.item || each.count != 1 || own <= 0 ||
            !sc_component(self->pool, each, "damage"))
            return (sc_stack){0};
        most = MAX(most, own);
        left += own - sc_stack_damage(self->pool, each);
        SC_NBT_EACH (level, sc_component(self->pool, each, "enchantments")) {
            if (level->type == SC_NBT_INT &&
                level->integer > sc_nbt_integer(curses, level->name, 0) &&
                sc_is_in_tag(self->packs, "enchantment", level->name, "curse", self->error))
                sc_nbt_set(curses, level->name, int_tag(self, level->integer));
        }
    }
    sc_stack made = sc_with_component(self->pool, sc_stack_of(first.item, 1), "max_damage",
                                      int_tag(self, most));
    made = sc_with_component(self->pool, made, "enchantments", curses);
    left += most * REPAIR_BONUS_PERCENT / 100;
    return sc_with_damage(self->pool, made, (int32_t)MAX(most - left, 0));
}

// The JSON is written with ' for ", which the reader puts back.
static const sc_special_recipe types[] = {
    {"crafting_transmute", {"input", "material"}, transmute, NULL},
    {"crafting_special_mapcloning",
     {"input", "material"},
     transmute,
     "{'input':'filled_map','material':'map','material_count':{'min':1,'max':8},"
     "'add_material_count_to_result':true,'result':{}}"},
    {"crafting_imbue", {"source", "material"}, imbue, NULL},
    {"crafting_special_tippedarrow",
     {"source", "material"},
     imbue,
     "{'source':'lingering_potion','material':'arrow','result':{'id':'tipped_arrow','count':8}}"},
    {"crafting_special_mapextending",
     {"map", "material"},
     extend_map,
     "{'map':'filled_map','material':'paper','result':{}}"},
    {"crafting_dye", {"target", "dye"}, dye, NULL},
    {"crafting_special_armordye",
     {"target", "dye"},
     dye,
     "{'target':'#dyeable','dye':'#dyes','result':{}}"},
    {"crafting_decorated_pot",
     {"back", "left", "right", "front"},
     decorate_pot,
     "{'back':'#decorated_pot_ingredients','left':'#decorated_pot_ingredients','right':"
     "'#decorated_pot_ingredients','front':'#decorated_pot_ingredients','result':'decorated_pot'}"},
    {"crafting_special_bannerduplicate",
     {"banner"},
     copy_banner,
     "{'banner':'#banners','result':{}}"},
    {"crafting_special_shielddecoration",
     {"banner", "target"},
     decorate_shield,
     "{'banner':'#banners','target':'shield','result':{}}"},
    {"crafting_special_bookcloning",
     {"source", "material"},
     copy_book,
     "{'source':'written_book','material':'#book_cloning_target','result':{}}"},
    {"crafting_special_firework_rocket",
     {"shell", "fuel", "star"},
     make_rocket,
     "{'shell':'paper','fuel':'gunpowder','star':'firework_star',"
     "'result':{'id':'firework_rocket','count':3}}"},
    {"crafting_special_firework_star",
     {"twinkle", "trail", "fuel", "dye", ".small_ball", ".large_ball", ".star", ".creeper",
      ".burst"},
     make_star,
     "{'twinkle':'glowstone_dust','trail':'diamond','fuel':'gunpowder','dye':'#dyes','shapes':"
     "{'large_ball':'fire_charge','star':'gold_nugget','creeper':'#skulls','burst':'feather'},"
     "'result':'firework_star'}"},
    {"crafting_special_firework_star_fade",
     {"dye", "target"},
     fade_star,
     "{'dye':'#dyes','target':'firework_star','result':{}}"},
    {"crafting_special_repairitem", {NULL}, repair, "{'result':{}}"},
};

const sc_special_recipe *sc_find_special_recipe(const char *type) {
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (sc_names_vanilla(type, types[i].type))
            return &types[i];
    }
    return NULL;
}

// Gives each filled slot to the first ingredient that it fits. Returns false if one fits none.
static bool sort_slots(sc_recipe_try *self) {
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++) {
        if (!self->grid[slot].count)
            continue;
        int ingredient = 0;
        while (ingredient < self->recipe->count && !fits(self, ingredient, slot))
            ingredient++;
        self->filled |= 1U << slot;
        if (ingredient < self->recipe->count)
            self->slots[ingredient] |= 1U << slot;
        else if (self->recipe->count)
            return false;
    }
    return self->filled != 0;
}

bool sc_try_special_recipe(sc_recipes *recipes, const sc_recipe *recipe, const sc_stack *grid,
                           sc_crafted *made, sc_error *error) {
    sc_arena arena = {0};
    sc_recipe_try self = {recipes->packs, recipes->components, error,          recipe,
                          grid,           .made = made,        .arena = &arena};
    if (sort_slots(&self))
        made->result = recipe->special->make(&self);
    sc_arena_free(&arena);
    return made->result.count || made->is_unsupported;
}
