// A creeper. Its `timer` counts up to the fuse in `limit` while `flag` says that it has been lit.
// Swelling near a player is AI.
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/explosion/explosion.h"
#include "sim/level/entity_nbt.h"
#include "sim/loot/rolls.h"

enum { FUSE_TICKS = 30, CLOUD_TICKS = 300 };

static void start(sc_entity *creeper) {
    sc_as_mob(creeper)->limit = FUSE_TICKS;
}

static void fields(const sc_codec *codec, sc_entity *creeper) {
    sc_field_int(codec, "Fuse", SC_NBT_SHORT, &sc_as_mob(creeper)->limit);
    sc_field_flag(codec, "ignited", &sc_as_mob(creeper)->flag);
}

// Its effects linger in a cloud, which shrinks to nothing over its time.
static void leave_cloud(sc_level *level, sc_entity *creeper) {
    const sc_active_effects *effects = creeper->living->effects;
    if (!effects || !effects->all.count)
        return;
    const struct {
        const char *name;
        sc_nbt_type type;
        float value;
    } numbers[] = {{"Radius", SC_NBT_FLOAT, 2.5F},
                   {"RadiusOnUse", SC_NBT_FLOAT, -0.5F},
                   {"RadiusPerTick", SC_NBT_FLOAT, -2.5F / CLOUD_TICKS},
                   {"potion_duration_scale", SC_NBT_FLOAT, 0.25F},
                   {"WaitTime", SC_NBT_INT, 10},
                   {"Duration", SC_NBT_INT, CLOUD_TICKS}};
    sc_arena arena = {0};
    sc_kept_data cloud = {&arena, sc_nbt_new(&arena, SC_NBT_COMPOUND)};
    sc_keep_id(cloud, "id", "area_effect_cloud");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sc_nbt_set(cloud.tag, numbers[i].name,
                   sc_nbt_new_number(&arena, numbers[i].type, numbers[i].value));
    sc_nbt *list = sc_nbt_set(sc_kept_child(cloud, "potion_contents").tag, "custom_effects",
                              sc_nbt_new(&arena, SC_NBT_LIST));
    for (size_t i = 0; i < effects->all.count; i++)
        if (i == 0 || effects->all.items[i].type != effects->all.items[i - 1].type)
            sc_nbt_append(list, sc_effect_to_nbt(&arena, effects->all.items[i]));
    sc_entity_load(level, cloud.tag, &(sc_entity_load_options){.pos = &creeper->pos});
    sc_arena_free(&arena);
}

static void explode(sc_level *level, sc_entity *creeper) {
    float radius = (float)(int8_t)sc_nbt_integer(creeper->rest, "ExplosionRadius", 3);
    creeper->living->is_dead = true;
    sc_mob_explode(creeper, creeper->pos, radius * (sc_mob_flag(creeper, "powered") ? 2.0F : 1));
    leave_cloud(level, creeper);
    sc_trigger_death_effects(level, creeper);
    sc_entity_discard(level, creeper);
}

static void swell(sc_level *level, sc_entity *creeper) {
    sc_mob *self = sc_as_mob(creeper);
    if (!sc_is_alive(creeper))
        return;
    if (self->flag && self->timer == 0) {
        sc_entity_sound(creeper, "entity.creeper.primed", 1, 0.5F);
        sc_entity_game_event(creeper, SC_GAME_EVENT_PRIME_FUSE, creeper);
    }
    self->timer = sc_wrap_add32(self->timer, self->flag ? 1 : -1);
    self->timer = MAX(self->timer, 0);
    if (self->timer >= self->limit)
        explode(level, creeper);
}

// A fall burns a part of the fuse.
static bool fall(sc_level *level, sc_entity *creeper, double distance, float multiplier,
                 sc_damage_source source) {
    sc_mob *self = sc_as_mob(creeper);
    bool was_hurt = sc_living_fall(level, creeper, distance, multiplier, source);
    self->timer =
        sc_to_int(fmin((double)self->timer + sc_to_int(distance * 1.5), self->limit - 5.0));
    return was_hurt;
}

static bool thunder_hit(sc_level *level, sc_entity *creeper, sc_entity *bolt) {
    sc_set_mob_flag(creeper, "powered", true);
    return false;
}

// A charged creeper's blast makes one of its victims drop its head. `size` counts those heads.
static bool killed(sc_level *level, sc_entity *creeper, sc_entity *victim,
                   sc_damage_source source) {
    if (!level->server->game_rules[SC_RULE_MOB_DROPS] || !sc_mob_flag(creeper, "powered") ||
        sc_as_mob(creeper)->size)
        return true;
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(
        &(sc_loot_situation){
            .level = level, .origin = victim->pos, .entity = victim, .damage = &source},
        "charged_creeper/root", &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_as_mob(creeper)->size += sc_drop_from(victim, loot.items[i], 0) != NULL;
    return true;
}

static bool light(sc_level *level, sc_entity *creeper, const sc_click *click) {
    if (!sc_holds_tagged(level, click, "creeper_igniters"))
        return false;
    bool is_charge = sc_held_stack(click)->item == SC_ITEM_FIRE_CHARGE;
    sc_mob_sound_as(creeper, "hostile", click->player,
                    is_charge ? "item.firecharge.use" : "item.flintandsteel.use",
                    sc_random_float(&creeper->random) * 0.4F + 0.8F);
    sc_as_mob(creeper)->flag = true;
    if (is_charge)
        sc_use_up_held(click);
    else
        sc_wear_held(level, click, 1);
    return true;
}

const sc_mob_rules sc_creeper_mob = {SC_MONSTER_HOOKS,        .living.cause_fall_damage = fall,
                                     .living.killed = killed, .living.thunder_hit = thunder_hit,
                                     .start = start,          .fields = fields,
                                     .before_tick = swell,    .interact = light};
