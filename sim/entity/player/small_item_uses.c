// Goat horns, spyglasses, bundles, and food on a stick.
//
// Unverified: no capture of the game checks them. They rest on this project's tests.
#include "sim/data/json_nbt.h"
#include "sim/entity/player/item_uses.h"
#include "sim/item/bundle.h"
#include "sim/level/player_drops.h"

// The component names an instrument of the packs, or describes one itself.
static bool blow_horn(sc_entity *entity, const sc_click *click) {
    sc_level *level = entity->level;
    const sc_nbt *instrument = sc_component_in(entity, *sc_held_stack(click), "instrument");
    if (!instrument)
        return false;
    sc_arena arena = {0};
    if (instrument->type == SC_NBT_STRING) {
        sc_doc doc;
        if (!sc_packs_has(level->server->packs, "instrument", instrument->text)) {
            sc_note_unsupported(level, click->pos,
                                "a goat horn without a pack that has its instrument");
            return false;
        }
        if (!sc_packs_read(level->server->packs, "instrument", instrument->text, &doc,
                           &level->error))
            return false;
        instrument = sc_nbt_of_json(&arena, doc.root);
    }
    int32_t ticks = sc_floor(sc_float_in(instrument, "use_duration", 0) * 20);
    sc_start_using(entity, click, ticks);
    sc_send_broadcast(level,
                      (sc_broadcast){entity->pos, entity,
                                     sc_sound_in(instrument, "sound_event", "intentionally_empty"),
                                     "record", .volume = sc_float_in(instrument, "range", 0) / 16,
                                     .pitch = 1, .follows_entity = true});
    sc_entity_game_event(entity, SC_GAME_EVENT_INSTRUMENT_PLAY, entity);
    sc_start_cooldown(entity, *sc_held_stack(click), ticks);
    sc_arena_free(&arena);
    return true;
}

static bool raise_spyglass(sc_entity *entity, const sc_click *click) {
    enum { TICKS = 1200 };
    sc_entity_sound(entity, "item.spyglass.use", 1, 1);
    sc_start_using(entity, click, TICKS);
    return true;
}

static void lower_spyglass(sc_entity *entity, const sc_click *click) {
    sc_entity_sound(entity, "item.spyglass.stop_using", 1, 1);
}

static bool release_spyglass(sc_entity *entity, const sc_click *click) {
    lower_spyglass(entity, click);
    return true;
}

static bool open_bundle(sc_entity *entity, const sc_click *click) {
    enum { TICKS = 200 };
    sc_start_using(entity, click, TICKS);
    return true;
}

// One stack comes out at once, and after half a second one in every other tick.
static void empty_bundle(sc_entity *entity, const sc_click *click) {
    sc_level *level = entity->level;
    int32_t ticks = sc_ticks_of_use(entity);
    if (ticks != 0 && (ticks <= 10 || ticks % 2 != 0))
        return;
    sc_stack stack =
        sc_bundle_take(&level->server->components, sc_held_stack(click), &level->error);
    if (!stack.count)
        return;
    sc_entity_sound(entity, "item.bundle.remove_one", 0.8F,
                    0.8F + sc_random_float(&level->random) * 0.4F);
    sc_throw_stack(entity, stack, SC_THROW_FROM_HAND);
    float pitch = 0.8F + sc_random_float(&level->random) * 0.4F;
    sc_send_broadcast(level, (sc_broadcast){sc_centre_of(sc_pos_at(entity->pos)), NULL,
                                            "item.bundle.drop_contents", "player", .volume = 0.8F,
                                            .pitch = pitch});
}

static bool urge_mount(sc_entity *entity, const sc_click *click) {
    const sc_entity *mount = sc_vehicle_of(entity);
    bool is_carrot = sc_held_stack(click)->item == SC_ITEM_CARROT_ON_A_STICK;
    if (mount && mount->type == (is_carrot ? SC_ENTITY_PIG : SC_ENTITY_STRIDER))
        sc_note_unsupported(entity->level, click->pos, "steering a %s",
                            sc_entity_types[mount->type].name);
    return false;
}

const sc_use_rules sc_instrument_use = {.start = blow_horn},
                   sc_bundle_use = {.start = open_bundle, .tick = empty_bundle},
                   sc_food_on_a_stick_use = {.start = urge_mount},
                   sc_spyglass_use = {.start = raise_spyglass,
                                      .finish = lower_spyglass,
                                      .release = release_spyglass};
