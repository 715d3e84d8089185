#include "replay/data_check.h"

#include "sim/command/selector.h"
#include "sim/data/nbt_json.h"
#include "sim/data/nbt_path.h"
#include "sim/level/block_entities.h"
#include "sim/level/entity_nbt.h"

typedef struct {
    const sc_data_check *check;
    GString *expected, *actual;
    sc_arena arena;
    sc_error *error;
} judge;

static void describe_value(GString *out, const char *path, const sc_nbt *tag) {
    static const char *const suffixes[] = {"", "b", "s", "", "L", "f", "d"};
    g_autofree char *text = tag ? sc_nbt_to_json(tag) : g_strdup("nothing");
    g_string_printf(out, "%s: %s%s", path, text, sc_nbt_is_number(tag) ? suffixes[tag->type] : "");
}

static bool has_values(judge *self, sc_nbt *data) {
    SC_NBT_EACH (wanted, self->check->values) {
        const sc_nbt_path_match *match =
            sc_follow_nbt_path(&self->arena, wanted->name, data, SC_NBT_END, self->error);
        describe_value(self->expected, wanted->name, wanted);
        describe_value(self->actual, wanted->name, match ? match->tag : NULL);
        if (!match || !sc_nbt_equal(match->tag, wanted))
            return false;
    }
    return true;
}

static bool is_in_place(judge *self, const sc_entity *entity) {
    const sc_data_check *check = self->check;
    if (check->has_pos && sqrt(sc_vec_length_squared(sc_vec_subtract(entity->pos, check->pos))) >
                              check->pos_tolerance) {
        g_string_printf(self->expected, "at (%g, %g, %g)", check->pos.x, check->pos.y,
                        check->pos.z);
        g_string_printf(self->actual, "at (%g, %g, %g)", entity->pos.x, entity->pos.y,
                        entity->pos.z);
        return false;
    }
    if (check->has_look &&
        (fabs(sc_wrap_degrees(entity->yaw - check->yaw)) > check->look_tolerance ||
         fabs(entity->pitch - check->pitch) > check->look_tolerance)) {
        g_string_printf(self->expected, "yaw %g and pitch %g", check->yaw, check->pitch);
        g_string_printf(self->actual, "yaw %g and pitch %g", entity->yaw, entity->pitch);
        return false;
    }
    return true;
}

static bool is_as_wanted(judge *self, sc_entity *entity) {
    int type = self->check->type;
    if (type >= 0 && (int)entity->type != type) {
        g_string_assign(self->expected, sc_entity_types[type].name);
        g_string_assign(self->actual, sc_entity_type_name(entity));
        return false;
    }
    return is_in_place(self, entity) &&
           has_values(self, sc_entity_save(entity->level, entity, &self->arena, false));
}

static bool entities_match(judge *self, sc_command_source source) {
    const sc_data_check *check = self->check;
    sc_targets targets = sc_read_targets(&(sc_command_call){
        .rest = check->selector, .source = source, .arena = &self->arena, .error = self->error});
    g_string_printf(self->expected, "%s%d of %s", check->count < 0 ? "at least " : "",
                    abs(check->count), check->selector);
    g_string_printf(self->actual, "%zu", targets.count);
    bool matches = check->count < 0 ? targets.count > 0 : targets.count == (size_t)check->count;
    for (size_t i = 0; i < targets.count && matches; i++)
        matches = is_as_wanted(self, targets.items[i]);
    return matches;
}

static bool block_entity_matches(judge *self, sc_level *level, sc_pos pos) {
    sc_block_entity *entity =
        sc_loaded_chunk(level, sc_chunk_of(pos)) ? sc_find_block_entity(level, pos) : NULL;
    return has_values(self, entity ? sc_block_entity_save(level, entity, &self->arena, false)
                                   : sc_nbt_new(&self->arena, SC_NBT_COMPOUND));
}

bool sc_matches_data(sc_command_source source, const sc_expectation *expectation, GString *expected,
                     GString *actual, sc_error *error) {
    judge self = {expectation->data, expected, actual, {0}, error};
    bool matches = self.check->selector
                       ? entities_match(&self, source)
                       : block_entity_matches(&self, source.level, expectation->pos);
    sc_arena_free(&self.arena);
    return matches;
}
