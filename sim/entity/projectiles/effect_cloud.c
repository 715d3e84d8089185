// An area effect cloud gives its potion to the living entities in it, and grows or shrinks with
// time and with use.
#include "sim/entity/projectiles/kinds.h"
#include "sim/item/components.h"

enum { APPLICATION_TICKS = 5, DEFAULT_DELAY_TICKS = 20, ENDLESS = -1 };

#define DEFAULT_RADIUS 3.0F
#define MIN_RADIUS 0.5F
#define MAX_RADIUS 32.0F

void sc_set_cloud_radius(sc_entity *cloud, float radius) {
    sc_as_effect_cloud(cloud)->radius = radius > 0 ? fminf(radius, MAX_RADIUS) : 0;
    cloud->width = sc_as_effect_cloud(cloud)->radius * 2;
    sc_entity_set_pos(cloud->level, cloud, cloud->pos);
}

// A glass bottle has no contents by default, so its component is exactly the cloud's.
static sc_stack bottle_of(sc_level *level, const sc_nbt *contents) {
    sc_stack bottle = sc_stack_of(SC_ITEM_GLASS_BOTTLE, 1);
    return contents
               ? sc_with_component(&level->server->components, bottle, "potion_contents", contents)
               : bottle;
}

sc_entity *sc_spawn_effect_cloud(sc_level *level, sc_vec pos, const sc_nbt *contents,
                                 const sc_entity *owner) {
    sc_entity *cloud = sc_entity_spawn(level, SC_ENTITY_AREA_EFFECT_CLOUD, pos);
    sc_as_effect_cloud(cloud)->bottle = bottle_of(level, contents);
    sc_as_effect_cloud(cloud)->owner = sc_ref_to(owner);
    return cloud;
}

// Changes the radius, and removes a cloud that has become too small.
static void grow(sc_level *level, sc_entity *cloud, float by) {
    float radius = sc_as_effect_cloud(cloud)->radius + by;
    if (by != 0 && radius < MIN_RADIUS)
        sc_entity_discard(level, cloud);
    else if (by != 0)
        sc_set_cloud_radius(cloud, radius);
}

static void forget_old_victims(sc_entity *cloud) {
    sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    size_t kept = 0;
    for (size_t i = 0; i < state->victims.count; i++)
        if (cloud->ticks < state->victims.items[i].until)
            state->victims.items[kept++] = state->victims.items[i];
    state->victims.count = kept;
}

static bool reaches(const sc_entity *cloud, const sc_entity *target, const sc_effects *effects) {
    const sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    if (!sc_is_affected_by_potions(target) ||
        sc_vec_horizontal_squared(sc_vec_subtract(target->pos, cloud->pos)) >
            state->radius * state->radius)
        return false;
    for (size_t i = 0; i < state->victims.count; i++)
        if (state->victims.items[i].id == target->id)
            return false;
    for (size_t i = 0; i < effects->count; i++)
        if (sc_can_be_affected(target, effects->items[i]))
            return true;
    return false;
}

// An instant effect has half its strength.
static void affect(sc_level *level, sc_entity *cloud, sc_entity *target,
                   const sc_effects *effects) {
    sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    int32_t until = sc_wrap_add32(cloud->ticks, state->reapplication_ticks);
    SC_PUSH_IN(&cloud->arena, state->victims, (sc_cloud_victim){target->id, until});
    for (size_t i = 0; i < effects->count; i++) {
        if (sc_is_instant_effect(effects->items[i].type))
            sc_apply_instant_effect(target, effects->items[i], 0.5, cloud,
                                    sc_entity_of_ref(level->server, &state->owner));
        else
            sc_add_effect(target, effects->items[i]);
    }
    grow(level, cloud, state->radius_on_use);
    if (state->duration_on_use == 0 || state->duration == ENDLESS)
        return;
    state->duration = sc_wrap_add32(state->duration, state->duration_on_use);
    if (state->duration <= 0)
        sc_entity_discard(level, cloud);
}

static void affect_all(sc_level *level, sc_entity *cloud) {
    const sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    forget_old_victims(cloud);
    SC_AUTO sc_effects effects = {0};
    sc_list_scaled_effects(level, state->bottle, state->duration_scale, &effects);
    if (!effects.count)
        return;
    SC_EACH_ENTITY (other, level, cloud->box) {
        if (!cloud->is_removed && reaches(cloud, other, &effects))
            affect(level, cloud, other, &effects);
    }
}

static void tick(sc_level *level, sc_entity *cloud) {
    sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    sc_base_tick(level, cloud);
    if (state->duration != ENDLESS &&
        (int64_t)cloud->ticks - state->wait_ticks >= state->duration) {
        sc_entity_discard(level, cloud);
        return;
    }
    state->is_waiting = cloud->ticks < state->wait_ticks;
    if (state->is_waiting)
        return;
    grow(level, cloud, state->radius_per_tick);
    if (!cloud->is_removed && cloud->ticks % APPLICATION_TICKS == 0)
        affect_all(level, cloud);
}

static void start(sc_entity *cloud) {
    *sc_as_effect_cloud(cloud) =
        (sc_effect_cloud_state){.bottle = bottle_of(cloud->level, NULL),
                                .duration_scale = 1,
                                .radius = DEFAULT_RADIUS,
                                .duration = ENDLESS,
                                .wait_ticks = DEFAULT_DELAY_TICKS,
                                .reapplication_ticks = DEFAULT_DELAY_TICKS};
    cloud->passes_through_blocks = true;
}

static void contents_field(sc_level *level, const sc_codec *codec, sc_effect_cloud_state *state) {
    if (codec->is_reading) {
        state->bottle = bottle_of(level, sc_field_take(codec, "potion_contents"));
        return;
    }
    const sc_nbt *contents = sc_component(codec->components, state->bottle, "potion_contents");
    if (contents)
        sc_nbt_set(codec->tag, "potion_contents", sc_nbt_copy(codec->arena, contents));
}

// The victims are kept as an array of ids and times in turn.
static void victims_field(const sc_codec *codec, sc_entity *cloud) {
    sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    if (codec->is_reading) {
        const sc_nbt *all = sc_field_take(codec, "simctl:victims");
        for (size_t i = 1; all && all->type == SC_NBT_INT_ARRAY && i < all->count; i += 2)
            SC_PUSH_IN(&cloud->arena, state->victims,
                       (sc_cloud_victim){(int32_t)sc_nbt_element(all, i - 1),
                                         (int32_t)sc_nbt_element(all, i)});
        return;
    }
    SC_AUTO SC_LIST(int64_t) numbers = {0};
    for (size_t i = 0; i < state->victims.count; i++) {
        SC_PUSH(numbers, state->victims.items[i].id);
        SC_PUSH(numbers, state->victims.items[i].until);
    }
    if (numbers.count)
        sc_nbt_set(codec->tag, "simctl:victims",
                   sc_nbt_new_array(codec->arena, SC_NBT_INT_ARRAY, numbers.items, numbers.count));
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *cloud) {
    sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    // This also drops the list of victims, whose arena is about to be freed.
    if (codec->is_reading)
        start(cloud);
    sc_field_int(codec, "Age", SC_NBT_INT, &cloud->ticks);
    sc_field_int(codec, "Duration", SC_NBT_INT, &state->duration);
    sc_field_int(codec, "WaitTime", SC_NBT_INT, &state->wait_ticks);
    sc_field_int(codec, "ReapplicationDelay", SC_NBT_INT, &state->reapplication_ticks);
    sc_field_int(codec, "DurationOnUse", SC_NBT_INT, &state->duration_on_use);
    sc_field_float(codec, "RadiusOnUse", &state->radius_on_use);
    sc_field_float(codec, "RadiusPerTick", &state->radius_per_tick);
    sc_field_float(codec, "Radius", &state->radius);
    sc_field_entity_ref(codec, "Owner", &state->owner);
    contents_field(level, codec, state);
    if (codec->is_reading || state->duration_scale != 1)
        sc_field_float(codec, "potion_duration_scale", &state->duration_scale);
    if (codec->is_snapshot) {
        sc_field_flag(codec, "simctl:waiting", &state->is_waiting);
        victims_field(codec, cloud);
    }
    if (codec->is_reading)
        sc_set_cloud_radius(cloud, state->radius);
}

const sc_entity_rules sc_effect_cloud_entity_rules = {
    .state_bytes = sizeof(sc_effect_cloud_state), .start = start, .fields = fields, .tick = tick};
