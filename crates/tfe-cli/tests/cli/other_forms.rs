//! A file that a command cannot read is called what it is.

use crate::support::Shell;

#[test]
fn every_reader_names_a_file_of_another_kind() {
    let shell = Shell::new();
    let game_entry = |way: u8| [0x11, 0, 0, 0, 0, 0, 0, 0x21, 4, 0, 0, 0, way];
    let mut endgame = [7; 50];
    (endgame[0], endgame[33]) = (0, 88);
    for (content, what) in [
        (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR 2 4 8"[..], "an image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "an image"),
        (b"\x7fELF\x02\x01\0\0 16", "binary data"),
        (b"REPLAY_v1RPL_B64_UlBMMUQAAg==\n", "2048-next"),
        ([game_entry(0), game_entry(3)].as_flattened(), "2048EndgameTablebase"),
        (&endgame, "2048EndgameTablebase"),
        (b"me:you@5|0111#L[4]31|me@9\n", "2048-Framework"),
        (br#"{"pieces":[0,0,0,0,0,0,0,0,1,0,0,0,3,1,0,0],"type":"org.andstatus.game2048:GameRecord:2"}"#, "andstatus"),
    ] {
        shell.write("file", content);
        for command in ["hint -f", "review", "play --load", "run --boards", "merge", "replay"] {
            let is_a_game = command == "review" && !["an image", "binary data"].contains(&what);
            if !is_a_game {
                shell.refuses(&format!("{command} file"), what);
            }
        }
    }
}

#[test]
fn prose_and_cut_files_are_not_taken_for_misshapen_boards() {
    let shell = Shell::new();
    shell.write(
        "note.txt",
        "Dear all,\nwe meet on the 4 of May in room 16.\nBring 2 laptops along.\n",
    );
    shell.refuses("review note.txt", "no game found: a game is");
    shell.refuses("hint -f note.txt", "there is no board");
    shell.text("run -c 1 --seed 1 --out whole.jsonl");
    for length in [9, 60] {
        shell.write("cut.jsonl", &shell.read("whole.jsonl")[..length]);
        for command in ["hint -f", "review", "merge", "replay"] {
            shell.refuses(&format!("{command} cut.jsonl"), "cut off");
        }
    }
}

#[test]
fn loading_the_web_games_state_points_to_its_board() {
    let shell = Shell::new();
    let empty = "[null,null,null,null]";
    let cells = format!(r#"[[null,{{"value":4}},null,null],{empty},{empty},{empty}]"#);
    shell.write("state.json", format!(r#"{{"grid":{{"size":4,"cells":{cells}}},"score":0}}"#));
    shell.refuses("play --load state.json", "--board 0000200000000000");
}
