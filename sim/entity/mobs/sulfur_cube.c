// A sulfur cube. An adult swallows a block, and the packs' archetype for that block then says how
// it bounces and slides, and whether it explodes. simctl reports a cube that holds one as
// unsupported.
//
// Unverified: no capture of the game checks these. The evidence is this project's tests alone.
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/offers.h"
#include "sim/entity/mobs/spawn_rolls.h"

static bool holds_block(const sc_entity *cube) {
    return sc_equipment(cube, SC_BODY)->count > 0;
}

static void finalize(sc_mob_spawn *spawn) {
    sc_finalize_mob(spawn);
    sc_resize_cube(spawn->mob, sc_is_baby(spawn->mob) ? 1 : 2);
}

static void on_age_change(sc_entity *cube) {
    if (!sc_is_baby(cube))
        sc_resize_cube(cube, 2);
}

static void inherit(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    sc_resize_cube(baby, 1);
}

static void check_block(sc_level *level, sc_entity *cube) {
    if (holds_block(cube))
        sc_note_unsupported(level, sc_pos_at(cube->pos), "a sulfur cube that holds a block");
}

static bool shear(sc_level *level, sc_entity *cube, sc_stack shears) {
    sc_stack block = *sc_equipment(cube, SC_BODY);
    if (!block.count)
        return false;
    sc_equip(cube, SC_BODY, (sc_stack){0});
    sc_drop_from(cube, block, cube->living->size.seat_height);
    sc_entity_sound(cube, "entity.sulfur_cube.eject", 1, 1);
    return true;
}

bool sc_swallow_block(sc_entity *cube, sc_stack block) {
    sc_level *level = cube->level;
    sc_stack inside = *sc_equipment(cube, SC_BODY);
    if (sc_is_baby(cube) || inside.item == block.item ||
        !sc_item_has_tag(level->server->packs, block.item, "sulfur_cube_swallowable",
                         &level->error))
        return false;
    sc_drop_from(cube, inside, cube->living->size.seat_height);
    sc_equip(cube, SC_BODY, sc_stack_with_count(block, 1));
    cube->living->drop_chances[SC_BODY] = SC_GUARANTEED_DROP;
    sc_entity_sound(cube, "entity.sulfur_cube.absorb", 1, 1);
    return true;
}

static bool interact(sc_level *level, sc_entity *cube, const sc_click *click) {
    if (sc_is_baby(cube))
        return sc_feed_mob(level, cube, click);
    if (!sc_swallow_block(cube, *sc_held_stack(click)))
        return sc_shear_by_hand(level, cube, click) || sc_catch_in_bucket(level, cube, click);
    sc_use_up_held(click);
    return true;
}

const sc_mob_rules sc_sulfur_cube_mob = {SC_MOB_HOOKS,
                                         .living.read_first = sc_cube_read_size,
                                         .living.before_removal = sc_cube_split,
                                         .living.shear = shear,
                                         .start = sc_cube_start,
                                         .fields = sc_cube_fields,
                                         .finalize = finalize,
                                         .before_tick = check_block,
                                         .after_tick = sc_cube_land,
                                         .on_age_change = on_age_change,
                                         .inherit = inherit,
                                         .interact = interact,
                                         .scale = sc_cube_scale,
                                         .sound = sc_cube_sound};
