// Unverified: no recording of the game lists the potions. Their times are the Minecraft Wiki's.
#include "sim/level/living/potions.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"

// A row for each effect of each potion that has any, in the order of the game's registry.
static const struct {
    const char *potion;
    sc_effect_type type;
    int32_t ticks, amplifier;
} potion_effects[] = {
    {"night_vision", SC_EFFECT_NIGHT_VISION, 3600, 0},
    {"long_night_vision", SC_EFFECT_NIGHT_VISION, 9600, 0},
    {"invisibility", SC_EFFECT_INVISIBILITY, 3600, 0},
    {"long_invisibility", SC_EFFECT_INVISIBILITY, 9600, 0},
    {"leaping", SC_EFFECT_JUMP_BOOST, 3600, 0},
    {"long_leaping", SC_EFFECT_JUMP_BOOST, 9600, 0},
    {"strong_leaping", SC_EFFECT_JUMP_BOOST, 1800, 1},
    {"fire_resistance", SC_EFFECT_FIRE_RESISTANCE, 3600, 0},
    {"long_fire_resistance", SC_EFFECT_FIRE_RESISTANCE, 9600, 0},
    {"swiftness", SC_EFFECT_SPEED, 3600, 0},
    {"long_swiftness", SC_EFFECT_SPEED, 9600, 0},
    {"strong_swiftness", SC_EFFECT_SPEED, 1800, 1},
    {"slowness", SC_EFFECT_SLOWNESS, 1800, 0},
    {"long_slowness", SC_EFFECT_SLOWNESS, 4800, 0},
    {"strong_slowness", SC_EFFECT_SLOWNESS, 400, 3},
    {"turtle_master", SC_EFFECT_SLOWNESS, 400, 3},
    {"long_turtle_master", SC_EFFECT_SLOWNESS, 800, 3},
    {"strong_turtle_master", SC_EFFECT_SLOWNESS, 400, 5},
    {"turtle_master", SC_EFFECT_RESISTANCE, 400, 2},
    {"long_turtle_master", SC_EFFECT_RESISTANCE, 800, 2},
    {"strong_turtle_master", SC_EFFECT_RESISTANCE, 400, 3},
    {"water_breathing", SC_EFFECT_WATER_BREATHING, 3600, 0},
    {"long_water_breathing", SC_EFFECT_WATER_BREATHING, 9600, 0},
    {"healing", SC_EFFECT_INSTANT_HEALTH, 1, 0},
    {"strong_healing", SC_EFFECT_INSTANT_HEALTH, 1, 1},
    {"harming", SC_EFFECT_INSTANT_DAMAGE, 1, 0},
    {"strong_harming", SC_EFFECT_INSTANT_DAMAGE, 1, 1},
    {"poison", SC_EFFECT_POISON, 900, 0},
    {"long_poison", SC_EFFECT_POISON, 1800, 0},
    {"strong_poison", SC_EFFECT_POISON, 432, 1},
    {"regeneration", SC_EFFECT_REGENERATION, 900, 0},
    {"long_regeneration", SC_EFFECT_REGENERATION, 1800, 0},
    {"strong_regeneration", SC_EFFECT_REGENERATION, 450, 1},
    {"strength", SC_EFFECT_STRENGTH, 3600, 0},
    {"long_strength", SC_EFFECT_STRENGTH, 9600, 0},
    {"strong_strength", SC_EFFECT_STRENGTH, 1800, 1},
    {"weakness", SC_EFFECT_WEAKNESS, 1800, 0},
    {"long_weakness", SC_EFFECT_WEAKNESS, 4800, 0},
    {"luck", SC_EFFECT_LUCK, 6000, 0},
    {"slow_falling", SC_EFFECT_SLOW_FALLING, 1800, 0},
    {"long_slow_falling", SC_EFFECT_SLOW_FALLING, 4800, 0},
    {"wind_charged", SC_EFFECT_WIND_CHARGED, 3600, 0},
    {"weaving", SC_EFFECT_WEAVING, 3600, 0},
    {"oozing", SC_EFFECT_OOZING, 3600, 0},
    {"infested", SC_EFFECT_INFESTED, 3600, 0},
};

// The component may also be the bare id of a potion.
const char *sc_potion_name(const sc_nbt *contents) {
    const sc_nbt *id = contents && contents->type == SC_NBT_STRING
                           ? contents
                           : sc_nbt_get(contents, "potion", SC_NBT_STRING);
    return id ? sc_short_name(id->text) : NULL;
}

void sc_list_potion_effects(const sc_nbt *contents, sc_effects *effects) {
    const char *name = sc_potion_name(contents);
    for (size_t i = 0; name && i < G_N_ELEMENTS(potion_effects); i++)
        if (strcmp(potion_effects[i].potion, name) == 0)
            SC_PUSH(*effects, (sc_effect){.type = potion_effects[i].type,
                                          .ticks = potion_effects[i].ticks,
                                          .amplifier = potion_effects[i].amplifier});
    SC_NBT_EACH (custom, sc_nbt_get(contents, "custom_effects", SC_NBT_LIST)) {
        sc_effect effect;
        if (sc_effect_from_nbt(custom, &effect))
            SC_PUSH(*effects, effect);
    }
}

sc_stack sc_potion_stack(sc_component_pool *pool, sc_item item, const char *potion) {
    sc_arena arena = {0};
    sc_nbt *contents = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_nbt_set(contents, "potion", sc_nbt_new_id(&arena, sc_short_name(potion)));
    sc_stack stack = sc_with_component(pool, sc_stack_of(item, 1), "potion_contents", contents);
    sc_arena_free(&arena);
    return stack;
}

static bool is_first_row(size_t row) {
    for (size_t i = 0; i < row; i++)
        if (strcmp(potion_effects[i].potion, potion_effects[row].potion) == 0)
            return false;
    return true;
}

// The four potions that have no effect come first.
const char *sc_draw_potion(sc_random *random) {
    enum { PLAIN = 4 };
    const char *names[PLAIN + G_N_ELEMENTS(potion_effects)] = {"water", "mundane", "thick",
                                                               "awkward"};
    int32_t count = PLAIN;
    for (size_t row = 0; row < G_N_ELEMENTS(potion_effects); row++)
        if (is_first_row(row))
            names[count++] = potion_effects[row].potion;
    return names[sc_random_below(random, count)];
}

// Each effect counts once for each of its levels.
int32_t sc_potion_colour(const sc_nbt *contents) {
    enum { WATER_COLOUR = -13083194 };
    SC_AUTO sc_effects effects = {0};
    sc_list_potion_effects(contents, &effects);
    uint64_t sums[3] = {0}, total = 0;
    for (size_t i = 0; i < effects.count; i++) {
        sc_effect each = effects.items[i];
        uint64_t weight = each.hides_particles ? 0 : (uint8_t)each.amplifier + 1U;
        for (int part = 0; part < 3; part++)
            sums[part] += weight * (uint8_t)(sc_effect_types[each.type].colour >> 8 * part);
        total += weight;
    }
    uint32_t mean = 0xFF000000;
    for (int part = 0; part < 3 && total > 0; part++)
        mean |= (uint32_t)(sums[part] / total) << 8 * part;
    return (int32_t)sc_nbt_integer(contents, "custom_color", total ? (int32_t)mean : WATER_COLOUR);
}
