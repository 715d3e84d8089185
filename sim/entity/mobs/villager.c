// Villagers, wandering traders and zombie villagers: their types, and what turns one into another.
// Their work and their trades rest on AI.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/data/identifier.h"
#include "sim/entity/mobs/conversion.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/level/mob_drops.h"
#include "sim/level/sky.h"

enum { EVENT_INFECTED = 1026, EVENT_CURED = 1027, CURE_REACH = 4, MAX_CURING_BLOCKS = 14 };

static const char *type_for_biome(const char *biome) {
    static const struct {
        const char *type, *biomes[12];
    } types[] = {
        {"desert", {"badlands", "desert", "eroded_badlands", "wooded_badlands"}},
        {"jungle", {"bamboo_jungle", "jungle", "sparse_jungle"}},
        {"savanna", {"savanna_plateau", "savanna", "windswept_savanna"}},
        {"snow",
         {"deep_frozen_ocean", "frozen_ocean", "frozen_river", "ice_spikes", "snowy_beach",
          "snowy_taiga", "snowy_plains", "grove", "snowy_slopes", "frozen_peaks", "jagged_peaks"}},
        {"swamp", {"swamp", "mangrove_swamp"}},
        {"taiga",
         {"old_growth_spruce_taiga", "old_growth_pine_taiga", "windswept_gravelly_hills",
          "windswept_hills", "taiga", "windswept_forest"}}};
    for (size_t i = 0; biome && i < G_N_ELEMENTS(types); i++)
        for (const char *const *name = types[i].biomes; *name; name++)
            if (sc_names_vanilla(biome, *name))
                return types[i].type;
    return "plains";
}

static sc_kept_data villager_data(sc_entity *mob) {
    sc_kept_data data = sc_kept_child(sc_entity_data(mob), "VillagerData");
    if (!data.tag->count) {
        sc_keep_integer(data, "level", SC_NBT_INT, 1);
        sc_keep_id(data, "profession", "none");
        sc_keep_id(data, "type", "plains");
    }
    return data;
}

void sc_finalize_villager_type(sc_entity *mob) {
    if (sc_mob_flag(mob, "VillagerDataFinalized"))
        return;
    sc_keep_id(villager_data(mob), "type",
               type_for_biome(sc_climate_at(mob->level, sc_pos_at(mob->pos)).biome));
    sc_set_mob_flag(mob, "VillagerDataFinalized", true);
}

static void finalize(sc_mob_spawn *spawn) {
    if (spawn->mob->type == SC_ENTITY_VILLAGER)
        sc_finalize_villager_type(spawn->mob);
    sc_start_group(spawn, SC_NO_BABIES);
    sc_finalize_mob(spawn);
}

// Data that is given says what type it is.
static void fields(const sc_codec *codec, sc_entity *mob) {
    if (codec->is_reading && !codec->is_snapshot && sc_nbt_child(codec->tag, "VillagerData"))
        sc_keep_integer((sc_kept_data){codec->arena, codec->tag}, "VillagerDataFinalized",
                        SC_NBT_BYTE, 1);
}

// Half of the children are of the biome's type, and the rest of a parent's.
static void inherit(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    double roll = sc_random_double(&parent->random);
    sc_finalize_spawn(baby->level, baby, SC_SPAWN_REASON_BREEDING);
    if (roll >= 0.5)
        sc_keep_copy(villager_data(baby), "type",
                     sc_nbt_child(villager_data(roll < 0.75 ? parent : partner).tag, "type"));
}

static bool thunder_hit(sc_level *level, sc_entity *villager, sc_entity *bolt) {
    sc_entity *witch =
        villager->type == SC_ENTITY_VILLAGER ? sc_convert_mob(villager, SC_ENTITY_WITCH, 0) : NULL;
    if (!witch)
        return false;
    sc_finalize_spawn(level, witch, SC_SPAWN_REASON_CONVERSION);
    witch->living->is_persistent = true;
    return true;
}

static bool interact(sc_level *level, sc_entity *villager, const sc_click *click) {
    if (!sc_is_baby(villager))
        sc_note_unsupported(level, sc_pos_at(villager->pos), "trading");
    else if (villager->type == SC_ENTITY_VILLAGER)
        sc_make_sound(villager, "entity.villager.no");
    return true;
}

// A wandering trader leaves when its time is up.
static void leave_in_time(sc_level *level, sc_entity *mob) {
    int64_t ticks =
        mob->type == SC_ENTITY_VILLAGER ? 0 : sc_nbt_integer(mob->rest, "DespawnDelay", 0);
    if (ticks == 1)
        sc_entity_discard(level, mob);
    else if (ticks > 0)
        sc_keep_integer(sc_entity_data(mob), "DespawnDelay", SC_NBT_INT, MIN(ticks - 1, INT32_MAX));
}

static void start(sc_entity *villager) {
    villager->living->can_pick_up_loot = villager->type == SC_ENTITY_VILLAGER;
}

const sc_mob_rules sc_villager_mob = {SC_MOB_HOOKS,         .living.thunder_hit = thunder_hit,
                                      .start = start,       .fields = fields,
                                      .finalize = finalize, .after_step = leave_in_time,
                                      .inherit = inherit,   .interact = interact};

static void copy_livelihood(sc_entity *to, const sc_entity *from) {
    static const char *const names[] = {"VillagerData", "Gossips", "Offers", "Xp"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        sc_keep_copy(sc_entity_data(to), names[i], sc_nbt_child(from->rest, names[i]));
    sc_set_mob_flag(to, "VillagerDataFinalized", true);
}

// A villager that a zombie kills is infected always on hard, and half of the time on normal.
bool sc_zombie_killed(sc_level *level, sc_entity *zombie, sc_entity *victim,
                      sc_damage_source source) {
    int32_t difficulty = level->server->difficulty;
    if (victim->type != SC_ENTITY_VILLAGER || difficulty < SC_NORMAL_DIFFICULTY ||
        (difficulty != SC_HARD && sc_random_bool(&zombie->random)))
        return true;
    sc_entity *infected =
        sc_convert_mob(victim, SC_ENTITY_ZOMBIE_VILLAGER, SC_KEEPS_EQUIPMENT | SC_KEEPS_LOOTING);
    if (!infected)
        return true;
    sc_roll_mob(level, infected, SC_SPAWN_REASON_CONVERSION, &(sc_spawn_group){.is_started = true});
    copy_livelihood(infected, victim);
    sc_mob_level_event(zombie, EVENT_INFECTED);
    return false;
}

// The game draws the profession just before the yaw that every living entity starts with. That
// draw has been made, so its bits go to the profession, and the yaw is drawn again.
static void start_zombie(sc_entity *zombie) {
    static const char *const professions[] = {
        "none",   "armorer",   "butcher",  "cartographer",  "cleric",
        "farmer", "fisherman", "fletcher", "leatherworker", "librarian",
        "mason",  "nitwit",    "shepherd", "toolsmith",     "weaponsmith"};
    uint64_t bits = zombie->random.low >> 17;
    sc_keep_id(villager_data(zombie), "profession", professions[bits % G_N_ELEMENTS(professions)]);
    zombie->living->head_yaw = sc_random_float(&zombie->random) * (2 * SC_PI_FLOAT);
}

static void finalize_zombie(sc_mob_spawn *spawn) {
    sc_finalize_villager_type(spawn->mob);
    sc_finalize_zombie(spawn);
}

static void begin_cure(sc_entity *zombie, int32_t ticks) {
    sc_as_mob(zombie)->conversion = (sc_conversion_timer){.ticks_left = ticks, .has_begun = true};
    sc_remove_effect(zombie, SC_EFFECT_WEAKNESS);
    sc_add_effect(zombie, (sc_effect){.type = SC_EFFECT_STRENGTH, .ticks = ticks});
}

// The profession that it was made with lasts through a read that gives none.
static void zombie_fields(const sc_codec *codec, sc_entity *zombie) {
    sc_conversion_timer *cure = &sc_as_mob(zombie)->conversion;
    fields(codec, zombie);
    if (codec->is_reading && !sc_nbt_child(codec->tag, "VillagerData"))
        sc_keep_copy((sc_kept_data){codec->arena, codec->tag}, "VillagerData",
                     sc_nbt_child(zombie->rest, "VillagerData"));
    sc_zombie_fields(codec, zombie);
    sc_conversion_field(codec, "ConversionTime", cure);
    if (codec->is_reading && !codec->is_snapshot && cure->has_begun)
        begin_cure(zombie, MAX(cure->ticks_left, 0));
}

static bool offer_apple(sc_level *level, sc_entity *zombie, const sc_click *click) {
    if (sc_held_stack(click)->item != SC_ITEM_GOLDEN_APPLE)
        return false;
    if (sc_has_effect(zombie, SC_EFFECT_WEAKNESS)) {
        sc_use_up_held(click);
        begin_cure(zombie, sc_random_below(&zombie->random, 2401) + 3600);
        if (click->player)
            sc_keep_uuid(zombie, "ConversionPlayer", click->player);
    }
    return true;
}

// In one tick of a hundred, each bed and each set of iron bars nearby may add a tick.
static int32_t cure_progress(sc_level *level, sc_entity *zombie) {
    if (sc_random_float(&zombie->random) >= 0.01F)
        return 1;
    sc_pos middle = {sc_to_int(zombie->pos.x), sc_to_int(zombie->pos.y), sc_to_int(zombie->pos.z)};
    sc_block_box around = sc_block_box_grow((sc_block_box){middle, middle}, CURE_REACH);
    around.high = sc_pos_subtract(around.high, (sc_pos){1, 1, 1});
    int32_t blocks = 0, progress = 1;
    SC_EACH_POS (pos, around) {
        sc_state state = sc_get_block(level, pos);
        blocks +=
            sc_state_is(state, SC_BLOCK_IRON_BARS) || sc_tagged(&level->view, SC_TAG_BEDS, state);
    }
    for (int32_t i = 0; i < MIN(blocks, MAX_CURING_BLOCKS); i++)
        progress += sc_random_float(&zombie->random) < 0.3F;
    return progress;
}

static void tick_cure(sc_level *level, sc_entity *zombie) {
    sc_conversion_timer *cure = &sc_as_mob(zombie)->conversion;
    if (!cure->has_begun || !sc_is_alive(zombie))
        return;
    cure->ticks_left = MAX(cure->ticks_left, 0) - cure_progress(level, zombie);
    if (cure->ticks_left > 0)
        return;
    sc_entity *villager = sc_convert_mob(zombie, SC_ENTITY_VILLAGER, 0);
    sc_drop_preserved_equipment(zombie);
    copy_livelihood(villager, zombie);
    sc_finalize_spawn(level, villager, SC_SPAWN_REASON_CONVERSION);
    sc_add_effect(villager, (sc_effect){.type = SC_EFFECT_NAUSEA, .ticks = 200});
    sc_mob_level_event(villager, EVENT_CURED);
}

static float zombie_pitch(sc_entity *zombie) {
    return sc_varied_pitch(zombie, sc_is_baby(zombie) ? 2 : 1, 0.2F);
}

const sc_mob_rules sc_zombie_villager_mob = {SC_MONSTER_HOOKS,
                                             .living.hurt = sc_zombie_hurt,
                                             .living.killed = sc_zombie_killed,
                                             .living.pitch = zombie_pitch,
                                             .start = start_zombie,
                                             .fields = zombie_fields,
                                             .finalize = finalize_zombie,
                                             .before_tick = tick_cure,
                                             .on_age_change = sc_zombie_age_changed,
                                             .interact = offer_apple};
