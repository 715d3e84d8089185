// Runs structure processors. Each block goes through all the processors before the next block
// starts. `capped` is the exception: it needs the whole list, so it runs afterwards, as the game's
// finalizeProcessing does.
//
// Unverified: the vanilla pack's processor lists use neither the position test linear_pos nor the
// block entity modifiers clear and append_static, so no capture does. linear_pos rests on the
// project's own tests, and the two modifiers have no test.
#include "worldgen/features/templates/processors.h"

// The random source for a block: the placement's if it shares one, and otherwise a new one in
// `spare`, seeded by the position.
static sc_random *random_at(const sc_template_placement *placement, sc_pos pos, sc_random *spare) {
    if (placement->shares_random)
        return placement->random;
    *spare = sc_random_of_pos(pos);
    return spare;
}

static bool passes_distance(const sc_pos_rule_test *test, sc_pos offset, sc_random *random) {
    if (!test->is_used)
        return true;
    const int32_t along[] = {ABS(offset.x), ABS(offset.y), ABS(offset.z)};
    float distance = (float)(test->axis < 0 ? along[0] + along[1] + along[2] : along[test->axis]);
    float part = (distance - (float)test->near) / ((float)test->far - (float)test->near);
    float chance = test->near_chance + part * (test->far_chance - test->near_chance);
    if (part < 0)
        chance = test->near_chance;
    else if (part > 1)
        chance = test->far_chance;
    return sc_random_float(random) <= chance;
}

// Applies the rule's block entity modifier to a block's data, which may be NULL.
static const sc_nbt *modified_data(sc_arena *arena, const sc_processor_rule *rule,
                                   const sc_nbt *data, sc_random *random) {
    if (rule->data == SC_DATA_KEPT)
        return data;
    sc_nbt *made =
        data && rule->added ? sc_nbt_copy(arena, data) : sc_nbt_new(arena, SC_NBT_COMPOUND);
    if (rule->added)
        sc_nbt_merge(arena, made, rule->added);
    if (rule->data == SC_DATA_LOOTED)
        sc_nbt_set(made, "LootTableSeed",
                   sc_nbt_new_integer(arena, SC_NBT_LONG, sc_random_long(random)));
    return made;
}

// The game's RuleProcessor: the first rule whose tests all pass replaces the block. They draw from
// one source that is seeded by the block's position.
static void apply_rules(sc_worldgen_level *level, const sc_template_placement *placement,
                        const sc_structure_processor *processor, sc_processed_block *block) {
    sc_random random = sc_random_of_pos(block->pos);
    for (const sc_processor_rule *rule = processor->rules;
         rule < processor->rules + processor->rule_count; rule++) {
        if (!sc_rule_test_passes(&rule->input, block->state, block->pos.y, &random) ||
            !sc_rule_test_passes(&rule->location, sc_worldgen_get_block(level, block->pos),
                                 block->pos.y, &random) ||
            !passes_distance(&rule->distance, sc_pos_subtract(block->pos, placement->reference),
                             &random))
            continue;
        block->state = rule->output;
        block->nbt = modified_data(&level->arena, rule, block->nbt, &random);
        return;
    }
}

// Turns a jigsaw block into its final state. Returns false if that is a structure void, which is
// dropped.
static bool replace_jigsaw(sc_processed_block *block) {
    if (!block->nbt || !sc_state_is(block->state, SC_BLOCK_JIGSAW))
        return true;
    block->state = block->source->final_state;
    block->nbt = NULL;
    return !sc_state_is(block->state, SC_BLOCK_STRUCTURE_VOID);
}

// The game's GravityProcessor: the block keeps its height in the template, counted from the ground
// of its own column.
static void apply_gravity(const sc_worldgen_level *level, sc_heightmap_kind kind, int32_t offset,
                          sc_processed_block *block) {
    block->pos.y =
        sc_worldgen_height(level, kind, block->pos.x, block->pos.z) + offset + block->source->pos.y;
}

// Whether the block's outline is a full cube, which is what the game asks. Testing for an opaque
// cube too covers the two blocks that look whole but that one sinks into.
static bool keeps_lava_out(sc_state state) {
    return sc_state_has(state, SC_IS_FULL_CUBE | SC_IS_OPAQUE_CUBE);
}

// Applies one processor to a block. Returns false if the block is dropped.
static bool process(sc_worldgen_level *level, const sc_template_placement *placement,
                    const sc_structure_processor *processor, sc_processed_block *block) {
    sc_random spare;
    switch (processor->kind) {
    case SC_PROCESS_IGNORE: return !sc_block_set_contains(&processor->blocks, block->state);
    case SC_PROCESS_PROTECT:
        return !sc_block_set_contains(&processor->blocks, sc_worldgen_get_block(level, block->pos));
    case SC_PROCESS_JIGSAWS: return replace_jigsaw(block);
    case SC_PROCESS_ROT:
        // It tests the block as it is by now, so what a jigsaw has turned into can rot too.
        return !sc_block_set_contains(&processor->blocks, block->state) ||
               sc_random_float(random_at(placement, block->pos, &spare)) <= processor->chance;
    case SC_PROCESS_GRAVITY:
        apply_gravity(level, processor->heightmap, processor->offset, block);
        break;
    case SC_PROCESS_RULES:
        if (sc_block_set_contains(&processor->blocks, block->state))
            apply_rules(level, placement, processor, block);
        break;
    case SC_PROCESS_AGE:
        block->state = sc_aged_state(level, block->state, processor->chance,
                                     random_at(placement, block->pos, &spare));
        break;
    case SC_PROCESS_BLACKSTONE: block->state = sc_blackstone_state(block->state); break;
    case SC_PROCESS_LAVA:
        if (sc_worldgen_is(level, block->pos, SC_BLOCK_LAVA) && !keeps_lava_out(block->state))
            block->state = sc_default_state(SC_BLOCK_LAVA);
        break;
    default: break;
    }
    return true;
}

static bool is_skipped(sc_state state, bool structure_blocks, bool air) {
    return (air && state == SC_AIR) ||
           (structure_blocks && sc_state_is(state, SC_BLOCK_STRUCTURE_BLOCK));
}

// Applies the placement's flags and all its processors to a block. Returns false if it is dropped.
static bool process_block(sc_worldgen_level *level, const sc_template_placement *placement,
                          sc_processed_block *block) {
    if (is_skipped(block->state, placement->skips_structure_blocks, placement->skips_air) ||
        (placement->replaces_jigsaws && !replace_jigsaw(block)))
        return false;
    for (int list = 0; list < SC_PROCESSOR_LISTS; list++)
        for (int32_t i = 0; placement->processors[list] && i < placement->processors[list]->count;
             i++)
            if (!process(level, placement, &placement->processors[list]->items[i], block))
                return false;
    if (placement->follows_terrain)
        apply_gravity(level, SC_WORLD_SURFACE_WG, -1, block);
    return !is_skipped(block->state, placement->skips_air_last, placement->skips_air_last);
}

// The game's CappedProcessor, as for the suspicious gravel of trail ruins: it tries its delegate on
// the blocks in a random order, until that has changed enough of them.
static void apply_capped(sc_worldgen_level *level, const sc_template_placement *placement,
                         const sc_structure_processor *cap, sc_processed_blocks *blocks) {
    sc_random random = sc_random_of_world_pos(level->world->seed, placement->pose.origin);
    int32_t left = sc_draw_int(&cap->limit, &random);
    g_autofree uint32_t *order = g_new(uint32_t, blocks->count);
    for (uint32_t i = 0; i < blocks->count; i++)
        order[i] = i;
    sc_shuffle(&random, order, blocks->count, sizeof *order);
    for (size_t i = 0; i < blocks->count && left > 0; i++) {
        sc_processed_block *block = &blocks->items[order[i]], changed = *block;
        if (!process(level, placement, cap->delegate, &changed) ||
            (changed.state == block->state && changed.nbt == block->nbt &&
             changed.pos.y == block->pos.y))
            continue;
        *block = changed;
        left--;
    }
}

sc_processed_blocks sc_process_blocks(sc_worldgen_level *level,
                                      const sc_template_placement *placement,
                                      const sc_template_palette *palette) {
    // A piece is placed once for each chunk that it reaches, so it pays to skip the blocks outside
    // the clip. That is only safe if processing them would affect no other block.
    bool needs_all_blocks = placement->shares_random;
    for (int list = 0; list < SC_PROCESSOR_LISTS; list++)
        needs_all_blocks |=
            placement->processors[list] && placement->processors[list]->needs_all_blocks;
    sc_processed_blocks blocks = {g_new(sc_processed_block, palette->blocks.count), 0,
                                  palette->blocks.count, NULL};
    for (size_t i = 0; i < palette->blocks.count; i++) {
        const sc_template_block *source = &palette->blocks.items[i];
        sc_pos pos = sc_pose_pos(&placement->pose, source->pos);
        if (!needs_all_blocks &&
            !sc_block_boxes_intersect_xz(placement->clip, (sc_block_box){pos, pos}))
            continue;
        blocks.items[blocks.count] = (sc_processed_block){pos, source->state, source->nbt, source};
        if (process_block(level, placement, &blocks.items[blocks.count]))
            blocks.count++;
    }
    for (int list = 0; list < SC_PROCESSOR_LISTS; list++)
        for (int32_t i = 0; placement->processors[list] && i < placement->processors[list]->count;
             i++)
            if (placement->processors[list]->items[i].kind == SC_PROCESS_CAPPED)
                apply_capped(level, placement, &placement->processors[list]->items[i], &blocks);
    return blocks;
}
