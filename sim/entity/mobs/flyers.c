// Bats, bees, parrots, allays, ghasts, phantoms and vexes. Where they fly to rests on AI, so each
// only hovers, or sinks as its body does.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/pets.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/riding.h"

enum {
    PARROT_COLOURS = 5,
    COOKIE_POISON_TICKS = 900,
    BEE_BREATH_TICKS = 20,
    MAX_PHANTOM_SIZE = 64
};

static void fly(sc_level *level, sc_entity *mob) {
    sc_travel_flying(level, mob, 0.02F);
}

static bool never(const sc_entity *mob, bool usual) {
    return false;
}

static void push_nothing(sc_level *level, sc_entity *bat) {
}

// A bat's `flag` says that it hangs from the ceiling, as a new one does.
static void start_bat(sc_entity *bat) {
    sc_as_mob(bat)->flag = true;
}

static void bat_fields(const sc_codec *codec, sc_entity *bat) {
    sc_as_mob(bat)->flag &= !codec->is_reading;
    sc_field_flag(codec, "BatFlags", &sc_as_mob(bat)->flag);
}

static void wake_without_ceiling(sc_level *level, sc_entity *bat) {
    sc_as_mob(bat)->flag &=
        sc_state_has(sc_get_beside(level, sc_pos_at(bat->pos), SC_UP), SC_IS_CONDUCTOR);
}

static void hang(sc_level *level, sc_entity *bat) {
    if (!sc_as_mob(bat)->flag) {
        sc_scale_velocity(bat, 1, 0.6, 1);
        return;
    }
    bat->velocity = (sc_vec){0};
    sc_entity_set_pos(level, bat,
                      sc_vec_of(bat->pos.x, floor(bat->pos.y) + 1 - bat->height, bat->pos.z));
}

static bool hurt_bat(sc_level *level, sc_entity *bat, float damage, sc_damage_source source) {
    sc_as_mob(bat)->flag = false;
    return sc_living_hurt(level, bat, damage, source);
}

static float bat_pitch(sc_entity *bat) {
    return sc_voice_pitch(bat) * 0.95F;
}

static const char *bat_sound(sc_entity *bat, sc_living_sound sound, const char *usual) {
    return sound == SC_SOUND_AMBIENT && sc_as_mob(bat)->flag && sc_random_below(&bat->random, 4)
               ? NULL
               : usual;
}

const sc_mob_rules sc_bat_mob = {SC_MOB_HOOKS,
                                 .living.ignores_falls = true,
                                 .living.has_no_step_sounds = true,
                                 .living.think = wake_without_ceiling,
                                 .living.is_pushable = never,
                                 .living.push_entities = push_nothing,
                                 .living.hurt = hurt_bat,
                                 .living.pitch = bat_pitch,
                                 .start = start_bat,
                                 .fields = bat_fields,
                                 .after_tick = hang,
                                 .sound = bat_sound};

// A bee's `timer` counts the ticks that it has been in water.
static void drown_bee(sc_level *level, sc_entity *bee) {
    sc_mob *self = sc_as_mob(bee);
    self->timer = sc_is_in_water(bee) ? MIN(self->timer, BEE_BREATH_TICKS) + 1 : 0;
    if (self->timer > BEE_BREATH_TICKS)
        sc_entity_hurt(level, bee, 1, sc_damage_of("drown"));
}

const sc_mob_rules sc_bee_mob = {SC_ANIMAL_HOOKS, .living.ignores_falls = true,
                                 .living.has_even_drag = true, .living.has_no_step_sounds = true,
                                 .living.think = drown_bee};

static void finalize_parrot(sc_mob_spawn *spawn) {
    sc_keep_integer(sc_entity_data(spawn->mob), "Variant", SC_NBT_INT,
                    sc_random_below(spawn->random, PARROT_COLOURS));
    sc_start_group(spawn, SC_NO_BABIES);
    sc_finalize_mob(spawn);
}

static bool use_parrot(sc_level *level, sc_entity *parrot, const sc_click *click) {
    if (!sc_is_tame(parrot) && sc_holds_tagged(level, click, "parrot_food")) {
        if (!parrot->is_silent)
            sc_entity_sound(parrot, "entity.parrot.eat", 1, sc_varied_pitch(parrot, 1, 0.2F));
        sc_try_taming(parrot, click, 10);
        return true;
    }
    if (!sc_holds_tagged(level, click, "parrot_poisonous_food"))
        return parrot->is_on_ground && sc_toggle_sitting(parrot, click);
    sc_use_up_held(click);
    sc_add_effect(parrot, (sc_effect){.type = SC_EFFECT_POISON, .ticks = COOKIE_POISON_TICKS});
    sc_entity_hurt(level, parrot, G_MAXFLOAT, sc_damage_by("player_attack", click->player));
    return true;
}

const sc_mob_rules sc_parrot_mob = {SC_ANIMAL_HOOKS,
                                    .living.ignores_falls = true,
                                    .living.has_even_drag = true,
                                    .finalize = finalize_parrot,
                                    .after_step = sc_flutter,
                                    .interact = use_parrot};

static void mend_allay(sc_level *level, sc_entity *allay) {
    if (allay->ticks % 10 == 0 && sc_is_alive(allay))
        sc_heal(allay, 1);
}

static bool use_allay(sc_level *level, sc_entity *allay, const sc_click *click) {
    bool trades =
        (sc_held_stack(click)->count > 0) != (sc_equipment(allay, SC_MAINHAND)->count > 0);
    if (trades)
        sc_note_unsupported(level, sc_pos_at(allay->pos), "an allay's errands");
    return trades;
}

static void drop_cargo(sc_level *level, sc_entity *allay) {
    sc_drop_kept_items(allay, "Inventory");
    sc_drop_from(allay, sc_stack_split(sc_equipment(allay, SC_MAINHAND), SC_MAX_STACK), 0);
}

static const char *allay_sound(sc_entity *allay, sc_living_sound sound, const char *usual) {
    if (sound != SC_SOUND_AMBIENT)
        return usual;
    return sc_voice_sound(allay, sc_equipment(allay, SC_MAINHAND)->count ? "ambient_with_item"
                                                                         : "ambient_without_item");
}

const sc_mob_rules sc_allay_mob = {SC_MOB_HOOKS,
                                   .living.ignores_falls = true,
                                   .living.has_no_step_sounds = true,
                                   .living.travel = fly,
                                   .living.drop_inventory = drop_cargo,
                                   .after_step = mend_allay,
                                   .interact = use_allay,
                                   .sound = allay_sound};

// Its own fireball kills it, if a player has sent that back.
static bool hurt_ghast(sc_level *level, sc_entity *ghast, float damage, sc_damage_source source) {
    bool is_returned = source.direct && source.direct->type == SC_ENTITY_FIREBALL &&
                       source.attacker && source.attacker->player;
    return sc_living_hurt(level, ghast, is_returned ? 1000 : damage, source) || is_returned;
}

#define FLYER_HOOKS                                                                                \
    SC_MOB_HOOKS, .living.ignores_falls = true, .living.travel = fly, .living.is_climbing = never

const sc_mob_rules sc_ghast_mob = {FLYER_HOOKS, .living.category = "hostile",
                                   .living.hurt = hurt_ghast};

// It heals every 30 seconds, or every second in the rain.
static void mend_happy_ghast(sc_level *level, sc_entity *ghast) {
    if (sc_is_alive(ghast) && ghast->ticks % 20 == 0 &&
        (ghast->ticks % 600 == 0 || sc_is_in_rain(ghast)))
        sc_heal(ghast, 1);
}

static bool use_happy_ghast(sc_level *level, sc_entity *ghast, const sc_click *click) {
    if (sc_is_baby(ghast))
        return sc_feed_mob(level, ghast, click);
    return sc_equipment(ghast, SC_BODY)->count && !click->is_sneaking && click->player &&
           sc_start_riding(click->player, ghast, false);
}

static bool has_harness_slot(const sc_entity *ghast, sc_equipment_slot slot) {
    return sc_has_saddle_slot(ghast, slot == SC_BODY ? SC_SADDLE : slot);
}

static float level_pitch(sc_entity *ghast) {
    return 1;
}

static const char *happy_ghast_sound(sc_entity *ghast, sc_living_sound sound, const char *usual) {
    static const char *const names[] = {"ambient", "hurt", "death"};
    return sound <= SC_SOUND_DEATH && sc_is_baby(ghast) ? sc_sound_named("ghastling", names[sound])
                                                        : usual;
}

const sc_mob_rules sc_happy_ghast_mob = {FLYER_HOOKS,
                                         .living.ambient_sound_ticks = 120,
                                         .living.can_use_slot = has_harness_slot,
                                         .living.pitch = level_pitch,
                                         .after_step = mend_happy_ghast,
                                         .interact = use_happy_ghast,
                                         .sound = happy_ghast_sound};

static void phantom_fields(const sc_codec *codec, sc_entity *phantom) {
    int32_t *size = &sc_as_mob(phantom)->size, old = *size;
    sc_field_int(codec, "size", SC_NBT_INT, size);
    *size = CLAMP(*size, 0, MAX_PHANTOM_SIZE);
    if (*size != old && !codec->is_snapshot)
        sc_set_attribute_base(phantom, SC_ATTRIBUTE_ATTACK_DAMAGE, 6 + *size);
}

static float phantom_scale(const sc_entity *phantom) {
    return 1 + 0.15F * (float)sc_as_mob(phantom)->size;
}

static void finalize_phantom(sc_mob_spawn *spawn) {
    sc_keep_pos(sc_entity_data(spawn->mob), "anchor_pos",
                sc_step_by(sc_pos_at(spawn->mob->pos), SC_UP, 5));
    sc_finalize_mob(spawn);
}

const sc_mob_rules sc_phantom_mob = {FLYER_HOOKS, .living.category = "hostile",
                                     .fields = phantom_fields, .finalize = finalize_phantom,
                                     .scale = phantom_scale};

// A vex passes through blocks. If `flag` is set, it starves once `timer` has run out.
static void vex_fields(const sc_codec *codec, sc_entity *vex) {
    sc_mob *self = sc_as_mob(vex);
    if (codec->is_reading)
        self->flag = sc_nbt_child(codec->tag, "life_ticks") != NULL;
    if (self->flag)
        sc_field_int(codec, "life_ticks", SC_NBT_INT, &self->timer);
}

static void finalize_vex(sc_mob_spawn *spawn) {
    sc_give_item(spawn->mob, SC_MAINHAND, SC_ITEM_IRON_SWORD);
    spawn->mob->living->drop_chances[SC_MAINHAND] = 0;
    sc_roll_enchantments(spawn);
    sc_finalize_mob(spawn);
}

static void pass_through_blocks(sc_level *level, sc_entity *vex) {
    vex->passes_through_blocks = true;
}

static void starve(sc_level *level, sc_entity *vex) {
    sc_mob *self = sc_as_mob(vex);
    vex->passes_through_blocks = false;
    vex->has_no_gravity = true;
    self->timer = MAX(self->timer, 1) - 1;
    if (self->flag && self->timer == 0) {
        self->timer = 20;
        sc_entity_hurt(level, vex, 1, sc_damage_of("starve"));
    }
}

const sc_mob_rules sc_vex_mob = {SC_MONSTER_HOOKS, .fields = vex_fields, .finalize = finalize_vex,
                                 .before_tick = pass_through_blocks, .after_tick = starve};
