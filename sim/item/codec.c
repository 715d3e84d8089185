#include "sim/item/codec.h"

#include "sim/data/state_nbt.h"

sc_nbt *sc_field_take(const sc_codec *codec, const char *name) {
    sc_nbt *field = sc_nbt_child_to_edit(codec->tag, name);
    sc_nbt_remove(codec->tag, field);
    return field;
}

static void integer_field(const sc_codec *codec, const char *name, sc_nbt_type type,
                          int64_t *value) {
    const sc_nbt *field = sc_field_take(codec, name);
    if (!codec->is_reading)
        sc_nbt_set(codec->tag, name, sc_nbt_new_integer(codec->arena, type, *value));
    else if (sc_nbt_is_number(field))
        *value = field->type <= SC_NBT_LONG ? field->integer : sc_floor(sc_nbt_number(field));
}

static void floating_field(const sc_codec *codec, const char *name, sc_nbt_type type,
                           double *value) {
    const sc_nbt *field = sc_field_take(codec, name);
    if (!codec->is_reading)
        sc_nbt_set(codec->tag, name, sc_nbt_new_number(codec->arena, type, *value));
    else if (sc_nbt_is_number(field) && isfinite(sc_nbt_number(field)))
        *value = sc_nbt_number(field);
}

void sc_field_int(const sc_codec *codec, const char *name, sc_nbt_type type, int32_t *value) {
    // An int that is read is kept well inside its range, so that a counter cannot overflow as it
    // ticks.
    enum { LIMIT = 1 << 30 };
    int64_t wide = *value;
    integer_field(codec, name, type, &wide);
    if (codec->is_reading)
        *value = type == SC_NBT_INT ? (int32_t)CLAMP(wide, -LIMIT, LIMIT) : (int16_t)wide;
}

void sc_field_long(const sc_codec *codec, const char *name, int64_t *value) {
    integer_field(codec, name, SC_NBT_LONG, value);
}

void sc_field_flag(const sc_codec *codec, const char *name, bool *value) {
    int64_t wide = *value;
    integer_field(codec, name, SC_NBT_BYTE, &wide);
    *value = wide != 0;
}

void sc_field_float(const sc_codec *codec, const char *name, float *value) {
    double wide = *value;
    floating_field(codec, name, SC_NBT_FLOAT, &wide);
    *value = (float)wide;
}

void sc_field_double(const sc_codec *codec, const char *name, double *value) {
    floating_field(codec, name, SC_NBT_DOUBLE, value);
}

void sc_field_numbers(const sc_codec *codec, const char *name, sc_nbt_type type, double *values,
                      size_t count) {
    if (codec->is_reading) {
        sc_nbt_numbers(sc_field_take(codec, name), values, count);
        return;
    }
    sc_nbt *list = sc_nbt_set(codec->tag, name, sc_nbt_new(codec->arena, SC_NBT_LIST));
    for (size_t i = count; i-- > 0;)
        sc_nbt_prepend(list, sc_nbt_new_number(codec->arena, type, values[i]));
}

void sc_field_pos(const sc_codec *codec, const char *name, sc_pos *pos) {
    sc_vec point = sc_corner_of(*pos);
    sc_field_numbers(codec, name, SC_NBT_INT, point.at, 3);
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] =
            CLAMP(point.at[axis], -2.0 * SC_MAX_BLOCK_COORDINATE, 2.0 * SC_MAX_BLOCK_COORDINATE);
    *pos = sc_pos_at(point);
}

bool sc_field_pos_array(const sc_codec *codec, const char *name, sc_pos *pos) {
    const int64_t parts[] = {pos->x, pos->y, pos->z};
    double read[3];
    if (!codec->is_reading) {
        sc_nbt_set(codec->tag, name, sc_nbt_new_array(codec->arena, SC_NBT_INT_ARRAY, parts, 3));
        return true;
    }
    bool is_there = sc_nbt_numbers(sc_nbt_child(codec->tag, name), read, 3);
    sc_field_pos(codec, name, pos);
    return is_there;
}

sc_codec sc_field_compound(const sc_codec *codec, const char *name) {
    sc_codec inner = *codec;
    inner.tag = sc_field_take(codec, name);
    if (!codec->is_reading || !inner.tag || inner.tag->type != SC_NBT_COMPOUND)
        inner.tag = sc_nbt_new(codec->arena, SC_NBT_COMPOUND);
    if (!codec->is_reading)
        sc_nbt_set(codec->tag, name, inner.tag);
    return inner;
}

void sc_field_state(const sc_codec *codec, const char *name, sc_state *state) {
    const sc_nbt *field = sc_field_take(codec, name);
    // A stand-in has no name without its position, and the game reads no state as the default.
    if (!codec->is_reading && *state == SC_STAND_IN)
        return;
    if (!codec->is_reading)
        sc_nbt_set(codec->tag, name,
                   sc_state_to_nbt(codec->arena, codec->components->game, *state));
    else if (field && sc_state_from_nbt(field, state, codec->error))
        sc_require_state(codec->components->game, *state, codec->error);
}

void sc_field_text(const sc_codec *codec, const char *name, const char **text) {
    const sc_nbt *field = sc_field_take(codec, name);
    if (!codec->is_reading)
        sc_nbt_set(codec->tag, name,
                   sc_nbt_new_text(codec->arena, sc_arena_text(codec->arena, *text ? *text : "")));
    else
        *text = field && field->type == SC_NBT_STRING ? field->text : "";
}

void sc_field_stack(const sc_codec *codec, const char *name, sc_stack *stack) {
    if (codec->is_reading)
        *stack = sc_stack_from_nbt(codec->components, sc_field_take(codec, name), codec->error);
    else if (stack->count)
        sc_nbt_set(codec->tag, name, sc_stack_to_nbt(codec->components, *stack, codec->arena));
}

void sc_field_slots(const sc_codec *codec, const char *name, sc_stack *slots, int count) {
    if (codec->is_reading) {
        memset(slots, 0, (size_t)count * sizeof *slots);
        SC_NBT_EACH (entry, sc_field_take(codec, name)) {
            int64_t slot = sc_nbt_integer(entry, "Slot", 0);
            if (slot >= 0 && slot < count)
                slots[slot] = sc_stack_from_nbt(codec->components, entry, codec->error);
        }
        return;
    }
    sc_nbt *list = sc_nbt_set(codec->tag, name, sc_nbt_new(codec->arena, SC_NBT_LIST));
    for (int slot = count; slot-- > 0;) {
        if (!slots[slot].count)
            continue;
        sc_nbt *entry = sc_stack_to_nbt(codec->components, slots[slot], codec->arena);
        sc_nbt_set(entry, "Slot", sc_nbt_new_integer(codec->arena, SC_NBT_BYTE, slot));
        sc_nbt_prepend(list, entry);
    }
}
