// Bows and crossbows: finding ammunition, drawing or loading it, and shooting.
#include "sim/entity/player/item_uses.h"
#include "sim/entity/projectiles/kinds.h"

// The most projectiles that an enchantment may make of one shot.
enum { MAX_PROJECTILES = 1024 };

static bool is_arrow(const sc_entity *entity, sc_stack stack) {
    return stack.count && sc_item_has_tag(entity->level->server->packs, stack.item, "arrows",
                                          &entity->level->error);
}

// What is in a hand comes first, and a crossbow takes a rocket only from there. Returns NULL if
// there is none.
static sc_stack *find_ammunition(sc_entity *entity, sc_stack weapon) {
    sc_inventory *inventory = &entity->player->inventory;
    const int hands[] = {SC_OFFHAND_SLOT, inventory->selected};
    for (int i = -2; i < SC_INVENTORY_SLOTS; i++) {
        sc_stack *stack = &inventory->slots[i < 0 ? hands[i + 2] : i];
        if (is_arrow(entity, *stack) ||
            (i < 0 && weapon.item == SC_ITEM_CROSSBOW && stack->item == SC_ITEM_FIREWORK_ROCKET))
            return stack;
    }
    return NULL;
}

static float enchanted(sc_entity *entity, sc_stack weapon, const char *effect, float value) {
    sc_loot_situation shot = {.level = entity->level, .origin = entity->pos, .entity = entity};
    return sc_enchanted_value(&shot, weapon, effect, value);
}

// Takes the ammunition for one shot. What costs nothing cannot be picked up afterwards.
static void draw(sc_entity *entity, const sc_click *click, sc_stacks *drawn) {
    sc_level *level = entity->level;
    sc_stack weapon = *sc_held_stack(click), endless = sc_stack_of(SC_ITEM_ARROW, 1);
    sc_stack *source = find_ammunition(entity, weapon);
    if (!source && !sc_is_creative(click))
        return;
    source = source ? source : &endless;
    sc_stack free =
        sc_with_component(&level->server->components, sc_stack_with_count(*source, 1),
                          "intangible_projectile", &(sc_nbt){.type = SC_NBT_COMPOUND, .name = ""});
    int32_t count =
        MIN(sc_to_int(enchanted(entity, weapon, "projectile_count", 1)), MAX_PROJECTILES);
    sc_loot_situation use = {.level = level, .origin = entity->pos, .tool = source};
    for (int32_t i = 0; i < count; i++) {
        int32_t cost = i > 0 || sc_is_creative(click)
                           ? 0
                           : sc_to_int(sc_enchanted_value(&use, weapon, "ammo_use", 1));
        if (cost <= source->count)
            SC_PUSH(*drawn, cost > 0 ? sc_stack_split(source, cost) : free);
    }
}

// Returns the look, turned about the player's own upward axis. The game does this in floats, with a
// quaternion.
static sc_vec turned_look(const sc_entity *entity, float degrees) {
    sc_vec up = sc_view_vector(entity->yaw, entity->pitch - 90),
           look = sc_view_vector(entity->yaw, entity->pitch);
    double half = (double)(degrees * SC_RADIANS_PER_DEGREE) / 2, sine = sc_fine_sin(half);
    float x = (float)(up.x * sine), y = (float)(up.y * sine), z = (float)(up.z * sine),
          w = (float)sc_fine_sin(half + G_PI / 2);
    float xx = x * x, yy = y * y, zz = z * z, ww = w * w, scale = 1 / (xx + yy + zz + ww);
    const float turn[3][3] = {
        {(xx - yy - zz + ww) * scale, 2 * (x * y - z * w) * scale, 2 * (x * z + y * w) * scale},
        {2 * (x * y + z * w) * scale, (yy - xx - zz + ww) * scale, 2 * (y * z - x * w) * scale},
        {2 * (x * z - y * w) * scale, 2 * (y * z + x * w) * scale, (zz - xx - yy + ww) * scale}};
    sc_vec turned;
    for (int axis = 0; axis < 3; axis++)
        turned.at[axis] = turn[axis][0] * (float)look.x +
                          (turn[axis][1] * (float)look.y + turn[axis][2] * (float)look.z);
    return turned;
}

// One of the projectiles of a shot.
typedef struct {
    int32_t index;
    float degrees, speed;
    bool is_critical;
} shot;

static void launch_from_crossbow(sc_entity *entity, sc_entity *projectile, shot what) {
    if (projectile->kind == SC_KIND_ARROW)
        sc_as_arrow(projectile)->hit_sound = "item.crossbow.hit";
    else
        sc_as_firework(projectile)->is_shot_at_angle = true;
    sc_shoot(projectile, turned_look(entity, what.degrees), what.speed, 1);
    float pitch = 1;
    if (what.index > 0)
        pitch =
            1 / (sc_random_float(&entity->random) * 0.5F + 1.8F) + (what.index & 1 ? 0.63F : 0.43F);
    sc_player_sound(entity, "item.crossbow.shoot", "player", 1, pitch);
}

// Whatever is no rocket and no special arrow flies as an arrow.
static void launch(sc_entity *entity, const sc_click *click, sc_stack ammunition, shot what) {
    sc_stack weapon = *sc_held_stack(click);
    bool is_rocket = ammunition.item == SC_ITEM_FIREWORK_ROCKET && weapon.item == SC_ITEM_CROSSBOW;
    sc_stack flying = ammunition;
    if (!is_rocket && flying.item != SC_ITEM_TIPPED_ARROW && flying.item != SC_ITEM_SPECTRAL_ARROW)
        flying.item = SC_ITEM_ARROW;
    sc_entity *projectile = sc_spawn_projectile(
        entity->level, flying, sc_launch_point(entity, is_rocket ? 0.15F : 0.1F), entity, weapon);
    if (!is_rocket) {
        sc_as_arrow(projectile)->is_critical = what.is_critical;
        sc_as_projectile(projectile)->stack.item = ammunition.item;
    }
    if (weapon.item == SC_ITEM_CROSSBOW) {
        launch_from_crossbow(entity, projectile, what);
    } else {
        float yaw = entity->yaw;
        entity->yaw += what.degrees;
        sc_shoot_from(projectile, entity, 0, what.speed, 1);
        entity->yaw = yaw;
    }
    sc_wear_equipment(entity->level, entity, sc_hand_slot(click->is_offhand), is_rocket ? 3 : 1);
}

// Several projectiles fan out evenly, to either side in turn.
static void shoot(sc_entity *entity, const sc_click *click, const sc_stacks *drawn, float speed,
                  bool is_critical) {
    int32_t count = (int32_t)drawn->count;
    float spread = fmaxf(enchanted(entity, *sc_held_stack(click), "projectile_spread", 0), 0);
    float step = count == 1 ? 0 : 2 * fminf(spread, 360) / (float)(count - 1);
    float offset = (float)((count - 1) % 2) * step / 2;
    for (int32_t i = 0; i < count && sc_held_stack(click)->count; i++) {
        int32_t steps = (i + 1) / 2;
        float degrees = offset + (float)(i % 2 ? -steps : steps) * step;
        launch(entity, click, drawn->items[i], (shot){i, degrees, speed, is_critical});
    }
}

static bool start_drawing(sc_entity *entity, const sc_click *click) {
    if (!sc_is_creative(click) && !find_ammunition(entity, *sc_held_stack(click)))
        return false;
    sc_start_using(entity, click, SC_ENDLESS_USE_TICKS);
    return true;
}

// A bow is at full power after a second.
static bool release_bow(sc_entity *entity, const sc_click *click) {
    float seconds = (float)sc_ticks_of_use(entity) / 20;
    float power = fminf((seconds * seconds + seconds * 2) / 3, 1);
    if (power < 0.1 || (!sc_is_creative(click) && !find_ammunition(entity, *sc_held_stack(click))))
        return false;
    SC_AUTO sc_stacks drawn = {0};
    draw(entity, click, &drawn);
    shoot(entity, click, &drawn, power * 3, power == 1);
    float pitch = 1 / (sc_random_float(&entity->level->random) * 0.4F + 1.2F) + power * 0.5F;
    sc_player_sound(entity, "entity.arrow.shoot", "player", 1, pitch);
    return true;
}

static const sc_nbt *first_loaded(const sc_entity *entity, const sc_click *click) {
    return sc_nbt_children(sc_component_in(entity, *sc_held_stack(click), "charged_projectiles"));
}

static void set_loaded(sc_entity *entity, const sc_click *click, const sc_stacks *stacks) {
    sc_component_pool *pool = &entity->level->server->components;
    sc_arena arena = {0};
    sc_nbt *list = sc_nbt_new(&arena, SC_NBT_LIST);
    for (size_t i = stacks->count; i-- > 0;)
        sc_nbt_prepend(list, sc_stack_to_nbt(pool, stacks->items[i], &arena));
    *sc_held_stack(click) =
        sc_with_component(pool, *sc_held_stack(click), "charged_projectiles", list);
    sc_arena_free(&arena);
}

static bool start_crossbow(sc_entity *entity, const sc_click *click) {
    if (!first_loaded(entity, click))
        return start_drawing(entity, click);
    SC_AUTO sc_stacks loaded = {0};
    bool has_rocket = false;
    for (const sc_nbt *tag = first_loaded(entity, click); tag && loaded.count < MAX_PROJECTILES;
         tag = tag->next) {
        sc_stack stack =
            sc_stack_from_nbt(&entity->level->server->components, tag, &entity->level->error);
        has_rocket |= stack.item == SC_ITEM_FIREWORK_ROCKET;
        if (stack.count)
            SC_PUSH(loaded, stack);
    }
    set_loaded(entity, click, &(sc_stacks){0});
    shoot(entity, click, &loaded, has_rocket ? 1.6F : 3.15F, true);
    return true;
}

static float loading_progress(sc_entity *entity, const sc_click *click) {
    float seconds =
        fmaxf(enchanted(entity, *sc_held_stack(click), "crossbow_charge_time", 1.25F), 0);
    return (float)sc_ticks_of_use(entity) / (float)sc_floor(seconds * 20);
}

// `stage` is "start", "mid" or "end". An enchantment such as Quick Charge has its own sounds.
static const char *loading_sound(sc_entity *entity, const sc_click *click, const char *stage,
                                 const char *usual) {
    const cJSON *sounds =
        sc_enchantment_choice(entity->level, *sc_held_stack(click), "crossbow_charging_sounds");
    return sounds ? cJSON_GetStringValue(sc_json_get(sounds, stage)) : usual;
}

static void tick_crossbow(sc_entity *entity, const sc_click *click) {
    static const struct {
        float progress;
        const char *stage, *sound;
    } stages[] = {{0.2F, "start", "item.crossbow.loading_start"},
                  {0.5F, "mid", "item.crossbow.loading_middle"}};
    float progress = loading_progress(entity, click);
    for (int i = 0; i < 2; i++) {
        if (entity->player->use.sounds_played != i || !(progress >= stages[i].progress))
            continue;
        const char *sound = loading_sound(entity, click, stages[i].stage, stages[i].sound);
        entity->player->use.sounds_played++;
        if (sound)
            sc_player_sound(entity, sound, "player", 0.5F, 1);
    }
    SC_AUTO sc_stacks drawn = {0};
    if (progress >= 1 && !first_loaded(entity, click))
        draw(entity, click, &drawn);
    if (drawn.count == 0)
        return;
    set_loaded(entity, click, &drawn);
    const char *sound = loading_sound(entity, click, "end", "item.crossbow.loading_end");
    if (sound)
        sc_player_sound(entity, sound, "player", 1,
                        1 / (sc_random_float(&entity->level->random) * 0.5F + 1) + 0.2F);
}

static bool release_crossbow(sc_entity *entity, const sc_click *click) {
    return loading_progress(entity, click) >= 1 && first_loaded(entity, click);
}

const sc_use_rules sc_bow_use = {.start = start_drawing, .release = release_bow};
const sc_use_rules sc_crossbow_use = {
    .start = start_crossbow, .tick = tick_crossbow, .release = release_crossbow};
