// Snow, iron and copper golems.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/blocks/families.h"
#include "sim/blocks/mobs/copper_golem_statue.h"
#include "sim/data/identifier.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/leads.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/level/mob_drops.h"
#include "sim/level/sky.h"

enum {
    INGOT_HEALTH = 25,
    // The values of a copper golem's `next_weather_age` that are no game time.
    WAXED = -2,
    UNSET = -1,
    EVENT_WAXED = 3003,
    EVENT_UNWAXED = 3004,
    EVENT_SCRAPED = 3005,
};

// It melts where it is hot, and lays snow at the four corners of its feet.
static void leave_trail(sc_level *level, sc_entity *golem) {
    if (level->view.dimension.snow_golems_melt ||
        sc_climate_at(level, sc_pos_at(golem->pos)).melts_snow_golems)
        sc_entity_hurt(level, golem, 1, sc_damage_of("on_fire"));
    sc_state snow = sc_default_state(SC_BLOCK_SNOW);
    for (int corner = 0; corner < 4 && level->server->game_rules[SC_RULE_MOB_GRIEFING]; corner++) {
        sc_pos pos = sc_pos_at(sc_vec_add(
            golem->pos, sc_vec_of(corner & 1 ? 0.25 : -0.25, 0, corner & 2 ? 0.25 : -0.25)));
        if (!sc_state_has(sc_get_block(level, pos), SC_IS_AIR) || !sc_can_survive(level, pos, snow))
            continue;
        sc_set_block(level, pos, snow, SC_UPDATE_NEIGHBOURS);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_PLACE, pos, golem, snow);
    }
}

static bool shear_pumpkin(sc_level *level, sc_entity *golem, sc_stack shears) {
    if (!sc_is_alive(golem) || !sc_nbt_integer(golem->rest, "Pumpkin", 1))
        return false;
    sc_set_mob_flag(golem, "Pumpkin", false);
    sc_drop_from_table(golem, "shearing/snow_golem", &shears, golem->living->size.eye_height);
    return true;
}

const sc_mob_rules sc_snow_golem_mob = {SC_ANIMAL_HOOKS, .living.is_hurt_by_water = true,
                                        .living.shear = shear_pumpkin, .after_step = leave_trail,
                                        .interact = sc_shear_by_hand};

static void start_iron_golem(sc_entity *golem) {
    golem->living->breathes_under_water = true;
}

static int cracks_in(const sc_entity *golem) {
    float left = golem->living->health / sc_max_health(golem);
    return (left < 0.75F) + (left < 0.5F) + (left < 0.25F);
}

static bool crack(sc_level *level, sc_entity *golem, float damage, sc_damage_source source) {
    int cracks = cracks_in(golem);
    bool was_hurt = sc_living_hurt(level, golem, damage, source);
    if (was_hurt && cracks != cracks_in(golem))
        sc_entity_sound(golem, "entity.iron_golem.damage", 1, 1);
    return was_hurt;
}

static bool repair(sc_level *level, sc_entity *golem, const sc_click *click) {
    if (sc_held_stack(click)->item != SC_ITEM_IRON_INGOT ||
        golem->living->health >= sc_max_health(golem))
        return false;
    sc_heal(golem, INGOT_HEALTH);
    sc_entity_sound(golem, "entity.iron_golem.repair", 1, sc_varied_pitch(golem, 1, 0.2F));
    sc_use_up_held(click);
    return true;
}

static void stomp(sc_entity *golem, sc_pos pos, sc_state state) {
    sc_entity_sound(golem, sc_voice_sound(golem, "step"), 1, 1);
}

const sc_mob_rules sc_iron_golem_mob = {SC_ANIMAL_HOOKS, .living.hurt = crack,
                                        .living.play_step = stomp, .start = start_iron_golem,
                                        .interact = repair};

static int oxidation_of(const sc_entity *golem) {
    int found = sc_find_name(sc_nbt_text(golem->rest, "weather_state", ""), sc_weather_state_names,
                             SC_WEATHER_STATES);
    return MAX(found, 0);
}

static int64_t next_weathering(const sc_entity *golem) {
    return sc_nbt_integer(golem->rest, "next_weather_age", UNSET);
}

static void set_weathering(sc_entity *golem, int oxidation, int64_t next) {
    sc_keep_text(sc_entity_data(golem), "weather_state", sc_weather_state_names[oxidation]);
    sc_keep_integer(sc_entity_data(golem), "next_weather_age", SC_NBT_LONG, next);
}

static void start_copper_golem(sc_entity *golem) {
    golem->living->is_persistent = true;
    sc_random_below(&golem->random, 40); // the time until it first looks for a chest
}

static void finalize_copper_golem(sc_mob_spawn *spawn) {
    sc_entity_sound(spawn->mob, "entity.copper_golem.spawn", 1, 1);
    sc_finalize_mob(spawn);
}

static void become_statue(sc_level *level, sc_entity *golem) {
    sc_pos pos = sc_pos_at(golem->pos);
    sc_state statue = sc_state_with(sc_default_state(SC_BLOCK_OXIDIZED_COPPER_GOLEM_STATUE),
                                    SC_PROPERTY_COPPER_GOLEM_POSE,
                                    sc_random_below(&golem->random, SC_STATUE_POSES));
    sc_set_block(level, pos, sc_state_facing(statue, sc_direction_of_yaw(golem->yaw)),
                 SC_UPDATE_NEIGHBOURS);
    sc_block_entity *made = sc_find_block_entity(level, pos);
    if (!made)
        return;
    sc_keep_copy(sc_kept_child(sc_block_data(made), "components"), "minecraft:custom_name",
                 sc_nbt_child(golem->rest, "CustomName"));
    sc_block_data_changed(level, made);
    sc_drop_preserved_equipment(golem);
    sc_entity_sound(golem, "entity.copper_golem_become_statue", 1, 1);
    sc_drop_lead(golem, level->server->game_rules[SC_RULE_ENTITY_DROPS]);
    sc_entity_discard(level, golem);
}

// Each stage takes 21 to 23 days. At the last it soon stiffens into a statue.
static void weather(sc_level *level, sc_entity *golem) {
    int64_t next = next_weathering(golem);
    int oxidation = oxidation_of(golem), last = SC_WEATHER_STATES - 1;
    if (next == WAXED)
        return;
    if (next == UNSET)
        set_weathering(golem, oxidation,
                       level->game_time + sc_random_inclusive(&level->random, 504000, 552000));
    else if (oxidation == last - 1 && level->game_time >= next)
        set_weathering(golem, last, 0);
    else if (oxidation < last && level->game_time >= next)
        set_weathering(golem, oxidation + 1,
                       next + sc_random_inclusive(&level->random, 504000, 552000));
    else if (oxidation == last &&
             sc_state_has(sc_get_block(level, sc_pos_at(golem->pos)), SC_IS_AIR) &&
             sc_random_float(&level->random) <= 0.0058F)
        become_statue(level, golem);
}

// Each bolt cleans it by one stage. `timer` is the last bolt's id.
static bool clean_by_lightning(sc_level *level, sc_entity *golem, sc_entity *bolt) {
    if (sc_as_mob(golem)->timer != bolt->id && oxidation_of(golem) > 0)
        set_weathering(golem, oxidation_of(golem) - 1, UNSET);
    sc_as_mob(golem)->timer = bolt->id;
    return false;
}

// The flower that an iron golem gives it is in its saddle slot.
static bool shear_flower(sc_level *level, sc_entity *golem, sc_stack shears) {
    sc_stack flower = *sc_equipment(golem, SC_SADDLE);
    if (!sc_item_has_tag(level->server->packs, flower.item, "shearable_from_copper_golem",
                         &level->error))
        return false;
    sc_equip(golem, SC_SADDLE, (sc_stack){0});
    sc_drop_from(golem, flower, 1.5F);
    return true;
}

static bool polish(sc_level *level, sc_entity *golem, const sc_click *click) {
    bool is_waxed = next_weathering(golem) == WAXED;
    int oxidation = oxidation_of(golem);
    if (sc_held_stack(click)->item == SC_ITEM_HONEYCOMB && !is_waxed) {
        sc_level_event(level, sc_pos_at(golem->pos), NULL, EVENT_WAXED, 0);
        set_weathering(golem, oxidation, WAXED);
        sc_use_up_held(click);
        return true;
    }
    if (!sc_holds_tagged(level, click, "axes") || (!is_waxed && oxidation == 0))
        return sc_shear_by_hand(level, golem, click);
    sc_level_event(level, sc_pos_at(golem->pos), NULL, is_waxed ? EVENT_UNWAXED : EVENT_SCRAPED, 0);
    set_weathering(golem, oxidation - !is_waxed, UNSET);
    sc_wear_held(level, click, 1);
    return true;
}

static void drop_load(sc_level *level, sc_entity *golem) {
    sc_drop_preserved_equipment(golem);
}

const sc_mob_rules sc_copper_golem_mob = {SC_ANIMAL_HOOKS,
                                          .living.thunder_hit = clean_by_lightning,
                                          .living.shear = shear_flower,
                                          .living.drop_inventory = drop_load,
                                          .living.play_step = stomp,
                                          .start = start_copper_golem,
                                          .finalize = finalize_copper_golem,
                                          .after_tick = weather,
                                          .interact = polish};
