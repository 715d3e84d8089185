// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/blocks/interaction/hanging_items.h"

#include "sim/blocks/interaction/entity_items.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/data/item_classes.h"
#include "sim/level/attached_entities.h"
#include "sim/level/clip.h"

// Gives a painting one of the largest variants that fit. Returns false if none does.
static bool choose_variant(sc_level *level, sc_entity *painting) {
    sc_packs *packs = level->server->packs;
    if (!sc_packs_has(packs, "tags/painting_variant", "placeable")) {
        sc_note_unsupported(level, sc_pos_at(painting->pos),
                            "a painting without a pack that has any");
        return false;
    }
    g_autoptr(cJSON) tag = cJSON_CreateString("#placeable");
    g_autoptr(GPtrArray) all =
        sc_doc_id_set(packs, "painting_variant", &SC_DOC("painting", tag, &level->error), tag);
    const sc_attached_state *state = sc_as_attached(painting);
    g_autoptr(GPtrArray) best = g_ptr_array_new();
    int32_t largest = 0;
    for (guint i = 0; i < all->len; i++) {
        sc_set_painting_variant(painting, all->pdata[i]);
        int32_t area = state->width * state->height;
        if (area < largest || !sc_attached_survives(level, painting))
            continue;
        if (area > largest)
            g_ptr_array_set_size(best, 0);
        largest = area;
        g_ptr_array_add(best, all->pdata[i]);
    }
    if (best->len)
        sc_set_painting_variant(
            painting, best->pdata[sc_random_below(&painting->random, (int32_t)best->len)]);
    return best->len > 0;
}

// The game makes the entity before it looks for room, so one that has none still uses up an id.
sc_item_result sc_hang_entity(sc_level *level, const sc_click *click) {
    sc_stack stack = *sc_held_stack(click);
    sc_pos pos = sc_step(click->pos, click->face);
    bool is_painting = stack.item == SC_ITEM_PAINTING;
    if (is_painting ? !sc_is_horizontal(click->face) : !sc_level_contains_y(level, pos.y))
        return SC_ITEM_FAILS;
    sc_entity *entity = sc_entity_spawn(level, sc_items[stack.item].entity, sc_centre_of(pos));
    sc_set_facing(entity, click->face);
    bool has_form = !is_painting || choose_variant(level, entity);
    if (has_form)
        sc_apply_stack_to_entity(entity, stack, sc_is_operator(click));
    if (!has_form || !sc_attached_survives(level, entity)) {
        sc_entity_discard(level, entity);
        return SC_ITEM_ACTS;
    }
    sc_play_frame_sound(entity, "place");
    sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_PLACE, click->player);
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

// A click on a hollow block, such as a cauldron, is traced on to its collision shape.
static sc_click traced_inside(sc_level *level, sc_click click) {
    const char *block = sc_blocks[sc_state_block[sc_get_block(level, click.pos)]].name;
    if (!click.player || !sc_is_in_tag(level->server->packs, "block", block,
                                       "cushion_uses_collision_shape", &level->error))
        return click;
    sc_vec eyes = sc_vec_add(click.player->pos, sc_vec_of(0, sc_eye_height(click.player), 0)),
           point = sc_clicked_point(&click),
           beyond = sc_vec_scale(sc_vec_normalise(sc_vec_subtract(point, eyes)), 0.001);
    sc_block_hit hit =
        sc_clip(level, (sc_ray){eyes, sc_vec_add(point, beyond), .uses_outlines = false});
    if (hit.is_hit && sc_pos_equal(hit.pos, click.pos)) {
        click.face = hit.face;
        click.cursor = sc_vec_subtract(hit.point, sc_corner_of(hit.pos));
    }
    return click;
}

static bool meets_a_cushion(sc_level *level, const sc_entity *cushion) {
    SC_EACH_ENTITY (other, level, cushion->box) {
        if (other != cushion && other->kind == SC_KIND_CUSHION)
            return true;
    }
    return false;
}

// It lies at the height of the click. It is given a random yaw before it turns the player's way.
sc_item_result sc_place_cushion(sc_level *level, const sc_click *given) {
    const sc_click traced = traced_inside(level, *given), *click = &traced;
    if (click->face != SC_UP)
        return SC_ITEM_FAILS;
    sc_stack stack = *sc_held_stack(click);
    sc_vec at = sc_centre_of(sc_placement_pos(level, click));
    at.y = sc_clicked_point(click).y;
    sc_entity *cushion = sc_entity_spawn(level, SC_ENTITY_CUSHION, at);
    if (!sc_attached_survives(level, cushion) || meets_a_cushion(level, cushion)) {
        sc_entity_discard(level, cushion);
        return SC_ITEM_FAILS;
    }
    sc_random_float(&level->random);
    sc_as_attached(cushion)->colour = (uint8_t)sc_item_colours[stack.item];
    sc_apply_stack_to_entity(cushion, stack, sc_is_operator(click));
    cushion->yaw = sc_yaw_of_direction(sc_direction_of_yaw(click->yaw));
    sc_send_broadcast(level, (sc_broadcast){at, NULL, "entity.cushion.place", "block",
                                            .volume = 0.75F, .pitch = 0.8F});
    sc_entity_game_event(cushion, SC_GAME_EVENT_ENTITY_PLACE, click->player);
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}
