// The effects that an entity has: adding, hiding, ending and saving them. effect_actions.c has what
// each of them does.
#include "sim/data/foreign_names.h"
#include "sim/data/identifier.h"
#include "sim/level/living/effect_actions.h"
#include "sim/level/living/living_rules.h"

enum { MAX_AMPLIFIER = 255 };

int sc_effect_find(const char *name) {
    for (int i = 0; i < SC_EFFECT_COUNT; i++)
        if (sc_names_vanilla(name, sc_effect_types[i].name))
            return i;
    return -1;
}

bool sc_is_instant_effect(sc_effect_type type) {
    return sc_effect_types[type].is_instant;
}

// Returns the index of the first effect of that type, or of the place where one would go.
static size_t place_of(const sc_effects *all, sc_effect_type type) {
    size_t i = 0;
    while (i < all->count && all->items[i].type < type)
        i++;
    return i;
}

static bool is_at(const sc_effects *all, size_t index, sc_effect_type type) {
    return index < all->count && all->items[index].type == type;
}

const sc_effect *sc_effect_of(const sc_entity *entity, sc_effect_type type) {
    if (!sc_has_effect(entity, type))
        return NULL;
    const sc_effects *all = &entity->living->effects->all;
    return &all->items[place_of(all, type)];
}

int32_t sc_effect_level(const sc_entity *entity, sc_effect_type type) {
    return sc_has_effect(entity, type) ? sc_effect_of(entity, type)->amplifier + 1 : 0;
}

static sc_active_effects *effects_of(sc_living *living) {
    if (!living->effects)
        living->effects = g_new0(sc_active_effects, 1);
    return living->effects;
}

static void insert(sc_active_effects *effects, size_t index, sc_effect effect) {
    sc_effects *all = &effects->all;
    SC_PUSH(*all, effect);
    memmove(&all->items[index + 1], &all->items[index], (all->count - 1 - index) * sizeof effect);
    all->items[index] = effect;
    effects->types |= UINT64_C(1) << effect.type;
}

static bool ends_sooner(sc_effect a, sc_effect b) {
    return a.ticks != SC_ENDLESS && (a.ticks < b.ticks || b.ticks == SC_ENDLESS);
}

// Merges an effect into the one at `index`, and returns whether that one changed. Of two that
// differ in strength, the weaker is hidden if it lasts longer (the game's
// MobEffectInstance.update).
static bool merge(sc_active_effects *effects, size_t index, sc_effect added) {
    sc_effect old = effects->all.items[index], merged = old;
    bool takes_over = added.amplifier > old.amplifier ||
                      (added.amplifier == old.amplifier && ends_sooner(old, added));
    if (takes_over) {
        merged = added;
        if (ends_sooner(added, old))
            insert(effects, index + 1, old);
    } else if (ends_sooner(old, added) && is_at(&effects->all, index + 1, old.type)) {
        merge(effects, index + 1, added);
    } else if (ends_sooner(old, added)) {
        insert(effects, index + 1, added);
    }
    merged.is_ambient &= added.is_ambient;
    merged.hides_particles = added.hides_particles;
    merged.hides_icon = added.hides_icon;
    effects->all.items[index] = merged;
    return takes_over || merged.is_ambient != old.is_ambient ||
           merged.hides_particles != old.hides_particles || merged.hides_icon != old.hides_icon;
}

static bool is_immune_by_tag(const sc_entity *entity, sc_effect_type type) {
    if (type == SC_EFFECT_INFESTED)
        return sc_entity_type_is_in(entity, "immune_to_infested");
    if (type == SC_EFFECT_OOZING)
        return sc_entity_type_is_in(entity, "immune_to_oozing");
    return (type == SC_EFFECT_POISON || type == SC_EFFECT_REGENERATION) &&
           sc_entity_type_is_in(entity, "ignores_poison_and_regen");
}

bool sc_can_be_affected(const sc_entity *entity, sc_effect effect) {
    const sc_living_rules *rules = entity->living->rules;
    bool usual = !is_immune_by_tag(entity, effect.type);
    return rules->can_be_affected ? rules->can_be_affected(entity, effect, usual) : usual;
}

bool sc_add_effect(sc_entity *entity, sc_effect effect) {
    if (!entity->living || !sc_can_be_affected(entity, effect))
        return false;
    effect.amplifier = CLAMP(effect.amplifier, 0, MAX_AMPLIFIER);
    sc_active_effects *effects = effects_of(entity->living);
    size_t index = place_of(&effects->all, effect.type);
    bool is_new = !sc_has_effect(entity, effect.type);
    if (is_new)
        insert(effects, index, effect);
    bool has_changed = is_new || merge(effects, index, effect);
    if (has_changed)
        sc_update_effect_modifier(entity, effect.type);
    sc_start_effect(entity, effect, is_new);
    return has_changed;
}

bool sc_remove_effect(sc_entity *entity, sc_effect_type type) {
    if (!sc_has_effect(entity, type))
        return false;
    sc_active_effects *effects = entity->living->effects;
    size_t index = place_of(&effects->all, type);
    while (is_at(&effects->all, index, type))
        SC_REMOVE(effects->all, index);
    effects->types &= ~(UINT64_C(1) << type);
    sc_update_effect_modifier(entity, type);
    return true;
}

bool sc_remove_all_effects(sc_entity *entity) {
    uint64_t types = entity->living && entity->living->effects ? entity->living->effects->types : 0;
    SC_EACH_BIT (type, types) {
        sc_remove_effect(entity, (sc_effect_type)type);
    }
    return types != 0;
}

static bool has_time_left(const sc_effect *effect) {
    return effect->ticks == SC_ENDLESS || effect->ticks > 0;
}

// Counts down an effect and those that it hides, and returns whether it goes on.
static bool count_down(sc_entity *entity, sc_effect_type type) {
    sc_effects *all = &entity->living->effects->all;
    size_t first = place_of(all, type);
    for (size_t i = first; is_at(all, i, type); i++)
        all->items[i].ticks -= all->items[i].ticks > 0;
    if (all->items[first].ticks == 0 && is_at(all, first + 1, type)) {
        SC_REMOVE(*all, first);
        sc_update_effect_modifier(entity, type);
    }
    return has_time_left(&all->items[first]);
}

// The game's order is that of a hash map by address, and so differs from run to run.
void sc_tick_effects(sc_entity *entity) {
    uint64_t types = entity->living->effects ? entity->living->effects->types : 0;
    SC_EACH_BIT (bit, types) {
        sc_effect_type type = (sc_effect_type)bit;
        const sc_effect *effect = sc_effect_of(entity, type);
        if (!effect)
            continue;
        // The effect's own damage may use up a totem, which takes it away.
        if (!has_time_left(effect) || !sc_run_effect(entity, *effect) ||
            (sc_has_effect(entity, type) && !count_down(entity, type)))
            sc_remove_effect(entity, type);
    }
}

static sc_effect details_from_nbt(const sc_nbt *tag, sc_effect_type type) {
    bool shows_particles = sc_nbt_integer(tag, "show_particles", 1);
    return (sc_effect){.type = type,
                       .ticks = sc_to_int(sc_nbt_real(tag, "duration", 0)),
                       .amplifier = sc_to_int(sc_nbt_real(tag, "amplifier", 0)) & MAX_AMPLIFIER,
                       .is_ambient = sc_nbt_integer(tag, "ambient", 0),
                       .hides_particles = !shows_particles,
                       .hides_icon = !sc_nbt_integer(tag, "show_icon", shows_particles)};
}

bool sc_effect_from_nbt(const sc_nbt *tag, sc_effect *effect) {
    int type = sc_effect_find(sc_nbt_text(tag, "id", ""));
    if (type >= 0)
        *effect = details_from_nbt(tag, (sc_effect_type)type);
    return type >= 0;
}

static sc_nbt *details_to_nbt(sc_arena *arena, sc_effect effect) {
    sc_nbt *tag = sc_nbt_new(arena, SC_NBT_COMPOUND);
    if (effect.amplifier)
        sc_nbt_set(tag, "amplifier", sc_nbt_new_integer(arena, SC_NBT_BYTE, effect.amplifier));
    if (effect.ticks)
        sc_nbt_set(tag, "duration", sc_nbt_new_integer(arena, SC_NBT_INT, effect.ticks));
    if (effect.is_ambient)
        sc_nbt_set(tag, "ambient", sc_nbt_new_integer(arena, SC_NBT_BYTE, 1));
    if (effect.hides_particles)
        sc_nbt_set(tag, "show_particles", sc_nbt_new_integer(arena, SC_NBT_BYTE, 0));
    sc_nbt_set(tag, "show_icon", sc_nbt_new_integer(arena, SC_NBT_BYTE, !effect.hides_icon));
    return tag;
}

sc_nbt *sc_effect_to_nbt(sc_arena *arena, sc_effect effect) {
    sc_nbt *tag = details_to_nbt(arena, effect);
    sc_nbt_set(tag, "id", sc_nbt_new_id(arena, sc_effect_types[effect.type].name));
    return tag;
}

// As in the game, reading adds no modifiers: those of an effect are saved with the attributes.
static void read_effects(const sc_nbt *list, sc_entity *entity) {
    if (entity->living->effects)
        entity->living->effects->types = entity->living->effects->all.count = 0;
    SC_NBT_EACH (tag, list) {
        const char *id = sc_nbt_text(tag, "id", "");
        if (sc_is_of_a_mod(id))
            sc_note_unsupported(entity->level, sc_pos_at(entity->pos), "the effect %s", id);
        sc_effect effect;
        if (!sc_effect_from_nbt(tag, &effect) || sc_has_effect(entity, effect.type))
            continue;
        sc_active_effects *effects = effects_of(entity->living);
        size_t index = place_of(&effects->all, effect.type);
        for (const sc_nbt *each = tag; each;
             each = sc_nbt_get(each, "hidden_effect", SC_NBT_COMPOUND))
            insert(effects, index++, details_from_nbt(each, effect.type));
    }
}

void sc_effect_fields(const sc_codec *codec, sc_entity *entity) {
    if (codec->is_reading) {
        read_effects(sc_field_take(codec, "active_effects"), entity);
        return;
    }
    if (!entity->living->effects || !entity->living->effects->types)
        return;
    const sc_effects *all = &entity->living->effects->all;
    sc_nbt *list = sc_nbt_set(codec->tag, "active_effects", sc_nbt_new(codec->arena, SC_NBT_LIST));
    sc_nbt *last = NULL;
    for (size_t i = 0; i < all->count; i++)
        last = i > 0 && is_at(all, i - 1, all->items[i].type)
                   ? sc_nbt_set(last, "hidden_effect", details_to_nbt(codec->arena, all->items[i]))
                   : sc_nbt_append(list, sc_effect_to_nbt(codec->arena, all->items[i]));
}
