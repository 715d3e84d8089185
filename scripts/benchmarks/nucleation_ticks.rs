// Runs a workload in Nucleation's engine: STRUCTURE TICKS, then "TICK use|BLOCK X Y Z" for each input.
// With LIST_BLOCKS set, it prints "X Y Z BLOCK" for each block at the end.
use mc_tick::{Pos, Structure};

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let number = |word: &String| word.parse::<i32>().expect("a whole number");
    let text = std::fs::read_to_string(&words[1]).expect("a readable structure");
    let structure = Structure::parse(&text).expect("a valid structure");
    let extra = ["minecraft:redstone_block".to_string(), "minecraft:air".to_string()];
    let loaded = mc_test::SettleMode::InWorld;
    let mut world = mc_test::build_sim(&structure, Pos::new(0, 0, 0), loaded, &extra, &[], None, "bench");
    let mut inputs = words[3..].chunks(5).peekable();
    for tick in 0..number(&words[2]) {
        while let Some(input) = inputs.next_if(|input| number(&input[0]) == tick) {
            let pos = Pos::new(number(&input[2]), number(&input[3]), number(&input[4]));
            if input[1] == "use" {
                world.use_block(pos);
            } else {
                let state = world.registry_mut().intern(&input[1]).expect("a known block");
                world.place_block(pos, state);
            }
        }
        world.step();
    }
    if std::env::var_os("LIST_BLOCKS").is_some() {
        for (pos, state) in world.world().iter_non_air() {
            let name = world.registry().descriptor(state).expect("a known state");
            println!("{} {} {} {}", pos.x, pos.y, pos.z, name);
        }
    }
}
