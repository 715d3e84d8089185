// What a bucket takes from a block and leaves in it. Captures check the buckets that dispensers
// use.
#include "sim/blocks/fluids/buckets.h"

#include "sim/blocks/interaction/entity_items.h"
#include "sim/blocks/interaction/placement.h"

// What one full bucket holds.
typedef struct {
    sc_item item;
    sc_block block;     // air for a mob that needs no water
    sc_entity_type mob; // or SC_ENTITY_COUNT
    const char *empty_sound, *fill_sound;
} contents;

static const contents *contents_of(sc_item item) {
    static const contents all[] = {
        {SC_ITEM_WATER_BUCKET, SC_BLOCK_WATER, SC_ENTITY_COUNT, "item.bucket.empty",
         "item.bucket.fill"},
        {SC_ITEM_LAVA_BUCKET, SC_BLOCK_LAVA, SC_ENTITY_COUNT, "item.bucket.empty_lava",
         "item.bucket.fill_lava"},
        {SC_ITEM_POWDER_SNOW_BUCKET, SC_BLOCK_POWDER_SNOW, SC_ENTITY_COUNT,
         "item.bucket.empty_powder_snow", "item.bucket.fill_powder_snow"},
        {SC_ITEM_COD_BUCKET, SC_BLOCK_WATER, SC_ENTITY_COD, "item.bucket.empty_fish", NULL},
        {SC_ITEM_SALMON_BUCKET, SC_BLOCK_WATER, SC_ENTITY_SALMON, "item.bucket.empty_fish", NULL},
        {SC_ITEM_PUFFERFISH_BUCKET, SC_BLOCK_WATER, SC_ENTITY_PUFFERFISH, "item.bucket.empty_fish",
         NULL},
        {SC_ITEM_TROPICAL_FISH_BUCKET, SC_BLOCK_WATER, SC_ENTITY_TROPICAL_FISH,
         "item.bucket.empty_fish", NULL},
        {SC_ITEM_AXOLOTL_BUCKET, SC_BLOCK_WATER, SC_ENTITY_AXOLOTL, "item.bucket.empty_axolotl",
         NULL},
        {SC_ITEM_TADPOLE_BUCKET, SC_BLOCK_WATER, SC_ENTITY_TADPOLE, "item.bucket.empty_tadpole",
         NULL},
        {SC_ITEM_SULFUR_CUBE_BUCKET, SC_BLOCK_AIR, SC_ENTITY_SULFUR_CUBE,
         "item.bucket.empty_sulfur_cube", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (all[i].item == item)
            return &all[i];
    }
    return NULL;
}

static const sc_entity *player_of(const sc_click *click) {
    return click ? click->player : NULL;
}

// Only a creative player puts water in a barrier, or takes it out.
static bool can_hold_water(sc_level *level, sc_state state, const sc_click *click) {
    if (sc_state_is(state, SC_BLOCK_BARRIER))
        return click && sc_is_creative(click);
    return sc_has_property(state, SC_PROPERTY_WATERLOGGED) &&
           !(sc_tagged(&level->view, SC_TAG_SLABS, state) && sc_state_has(state, SC_IS_FULL_CUBE));
}

sc_item sc_fill_bucket(sc_level *level, sc_pos pos, const sc_click *click) {
    sc_state state = sc_get_block(level, pos);
    if (sc_state_test(state, SC_PROPERTY_WATERLOGGED)) {
        if (sc_state_is(state, SC_BLOCK_BARRIER) && !can_hold_water(level, state, click))
            return SC_ITEM_AIR;
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, false),
                     SC_UPDATE_NEIGHBOURS);
        sc_break_if_unsupported(level, pos, state);
        return SC_ITEM_WATER_BUCKET;
    }
    bool is_source = sc_family_of(state) == SC_FAMILY_BUBBLE_COLUMN ||
                     (sc_family_of(state) == SC_FAMILY_LIQUID && sc_state_fluid[state].source);
    if (!is_source && !sc_state_is(state, SC_BLOCK_POWDER_SNOW))
        return SC_ITEM_AIR;
    sc_set_block(level, pos, SC_AIR, SC_UPDATE_NEIGHBOURS);
    if (is_source)
        return sc_state_is(state, SC_BLOCK_LAVA) ? SC_ITEM_LAVA_BUCKET : SC_ITEM_WATER_BUCKET;
    sc_block_broken_event(level, pos, NULL, state);
    return SC_ITEM_POWDER_SNOW_BUCKET;
}

void sc_waterlog(sc_level *level, sc_pos pos, sc_state state) {
    sc_state wet = sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, true);
    bool is_lit = sc_state_test(state, SC_PROPERTY_LIT);
    if (is_lit)
        wet = sc_state_with_flag(wet, SC_PROPERTY_LIT, false);
    if (is_lit && sc_family_of(state) == SC_FAMILY_CAMPFIRE) {
        sc_block_sound(level, pos, NULL, "entity.generic.extinguish_fire", 1, 1);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, SC_AIR);
    }
    sc_set_block(level, pos, wet, SC_UPDATE_NEIGHBOURS);
    if (is_lit && sc_family_of(state) == SC_FAMILY_CANDLE) {
        sc_block_sound(level, pos, NULL, "block.candle.extinguish", 1, 1);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, SC_AIR);
    }
    sc_schedule_fluid_tick(&level->view, pos, sc_state_fluid[wet]);
    if (sc_state_is(state, SC_BLOCK_DRIED_GHAST))
        sc_block_sound(level, pos, NULL, "block.dried_ghast.place_in_water", 1, 1);
}

// Kelp and seagrass count, though they take no more water.
static bool is_container(sc_state state) {
    return sc_has_property(state, SC_PROPERTY_WATERLOGGED) ||
           (sc_state_has(state, SC_HAS_FLUID) && sc_family_of(state) != SC_FAMILY_LIQUID &&
            sc_family_of(state) != SC_FAMILY_BUBBLE_COLUMN);
}

static bool gives_way(sc_state state) {
    return (sc_state_has(state, SC_IS_REPLACEABLE) || !sc_state_has(state, SC_IS_SOLID)) &&
           !sc_state_is(state, SC_BLOCK_END_PORTAL) && !sc_state_is(state, SC_BLOCK_END_GATEWAY);
}

static bool has_room(sc_level *level, sc_pos pos, const contents *held, const sc_click *click) {
    sc_state state = sc_get_block(level, pos);
    if (held->block == SC_BLOCK_POWDER_SNOW)
        return sc_state_has(state, SC_IS_AIR) && sc_level_contains_y(level, pos.y);
    return held->block == SC_BLOCK_AIR ||
           (sc_level_contains_y(level, pos.y) &&
            (gives_way(state) ||
             (held->block == SC_BLOCK_WATER && can_hold_water(level, state, click))));
}

static void pour(sc_level *level, sc_pos pos, const contents *held, const sc_click *click) {
    sc_state state = sc_get_block(level, pos);
    if (held->block == SC_BLOCK_WATER && level->view.dimension.water_evaporates) {
        float draw = sc_random_float(&level->random);
        draw -= sc_random_float(&level->random);
        sc_block_sound(level, pos, player_of(click), "block.fire.extinguish", 0.5F,
                       2.6F + draw * 0.8F);
        return;
    }
    if (held->block == SC_BLOCK_WATER && is_container(state)) {
        if (!sc_state_has(state, SC_HAS_FLUID))
            sc_waterlog(level, pos, state);
    } else if (held->block != SC_BLOCK_AIR) {
        if (sc_family_of(state) != SC_FAMILY_LIQUID &&
            sc_family_of(state) != SC_FAMILY_BUBBLE_COLUMN)
            sc_destroy_block(level, pos, true);
        sc_set_block(level, pos, sc_default_state(held->block), SC_UPDATE_NEIGHBOURS);
    }
    bool has_mob = held->mob != SC_ENTITY_COUNT;
    sc_plain_sound(level, sc_centre_of(pos), player_of(click), held->empty_sound,
                   has_mob ? "neutral" : "block");
    if (!has_mob)
        sc_block_game_event(level, SC_GAME_EVENT_FLUID_PLACE, pos, player_of(click), SC_AIR);
}

static void let_out(sc_level *level, sc_pos pos, sc_stack bucket, const sc_click *click) {
    sc_entity_type mob = contents_of(bucket.item)->mob;
    if (mob == SC_ENTITY_COUNT)
        return;
    sc_spawn_from_bucket(level, mob, bucket, pos);
    sc_block_game_event(level, SC_GAME_EVENT_ENTITY_PLACE, pos, player_of(click), SC_AIR);
}

bool sc_empty_bucket(sc_level *level, sc_pos pos, sc_stack bucket) {
    if (!has_room(level, pos, contents_of(bucket.item), NULL))
        return false;
    pour(level, pos, contents_of(bucket.item), NULL);
    let_out(level, pos, bucket, NULL);
    return true;
}

static sc_item_result scoop(sc_level *level, const sc_click *click) {
    sc_item filled = sc_fill_bucket(level, click->pos, click);
    if (!filled)
        return SC_ITEM_FAILS;
    if (click->player)
        sc_plain_sound(level, click->player->pos, click->player, contents_of(filled)->fill_sound,
                       "player");
    sc_block_game_event(level, SC_GAME_EVENT_FLUID_PICKUP, click->pos, click->player, SC_AIR);
    sc_exchange_held(level, click, sc_stack_of(filled, 1));
    return SC_ITEM_ACTS;
}

// A creative player keeps the full bucket, and gets no empty one.
static void leave_empty_bucket(sc_level *level, const sc_click *click) {
    if (!sc_is_creative(click))
        sc_exchange_held(level, click, sc_stack_of(SC_ITEM_BUCKET, 1));
}

// Water goes into the clicked block if that holds water, unless the player sneaks. A mob comes out
// there even if the water then goes beside it.
sc_item_result sc_use_bucket(sc_level *level, const sc_click *click) {
    sc_stack bucket = *sc_held_stack(click);
    const contents *held = contents_of(bucket.item);
    if (!sc_may_act_on(level, click, click->pos, "can_place_on"))
        return SC_ITEM_FAILS;
    if (!held)
        return scoop(level, click);
    sc_pos beside = sc_step(click->pos, click->face);
    bool goes_in = held->block == SC_BLOCK_WATER && is_container(sc_get_block(level, click->pos));
    sc_pos meant = goes_in ? click->pos : beside,
           pos = !click->is_sneaking && has_room(level, meant, held, click) ? meant : beside;
    if (!has_room(level, pos, held, click))
        return SC_ITEM_FAILS;
    pour(level, pos, held, click);
    let_out(level, meant, bucket, click);
    leave_empty_bucket(level, click);
    return SC_ITEM_ACTS;
}

sc_item_result sc_place_powder_snow(sc_level *level, const sc_click *click) {
    sc_item_result result = sc_place_held(level, click);
    if (result == SC_ITEM_ACTS && !sc_is_creative(click))
        *sc_held_stack(click) = sc_stack_of(SC_ITEM_BUCKET, 1);
    return result;
}
