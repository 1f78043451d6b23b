//! f-puzzles' JSON and links.

use super::*;

#[test]
fn f_puzzles_keys_mean_what_they_do_there() {
    let pair = ["R1C1", "R1C2"];
    for (keys, meant) in [
        (
            json!({"killercage": [{"cells": pair, "value": 3}, {"cells": pair, "value": ""}]}),
            "cage 3 r1c1 r1c2; region r1c1 r1c2",
        ),
        (
            json!({"nonconsecutive": true, "negative": ["ratio", "foglight"], "ratio": [{"cells": pair}]}),
            "black r1c1 r1c2; negative white; negative black",
        ),
        (
            json!({"xv": [{"cells": pair}, {"cells": pair, "value": "v"}], "antiking": false, "lockout": []}),
            "v r1c1 r1c2",
        ),
        (
            json!({"skyscraper": [{"cell": "R5C2", "value": "2"}, {"cell": "R0C1"}]}),
            "skyscraper 2 bottom c2",
        ),
        (
            json!({"littlekillersum": [{"cell": "R5C3", "direction": "UL", "value": "3"}]}),
            "little-killer 3 r4c2 up-left",
        ),
        (
            json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C3"]]}]}),
            "arrow r1c1 r1c2 = r2c3",
        ),
        (
            json!({"clone": [{"cells": pair, "cloneCells": ["R3C3", "R3C4"]}]}),
            "clone r1c1 r3c3; clone r1c2 r3c4",
        ),
        (
            json!({"minimum": [{"cell": "R1C1"}], "solution": vec![1; 16]}),
            "greater r1c2 r1c1; greater r2c1 r1c1",
        ),
    ] {
        assert_eq!(clues(&format!("{:#}", fpuzzle(keys))), meant);
    }
    for (keys, words) in [
        (json!({"nabner": [{}], "mystery": true}), "mystery"),
        (json!({"negative": ["sum"]}), "sum"),
        (json!({"killercage": [{"cells": pair, "value": "<10"}]}), "<10"),
        (json!({"thermometer": [{"lines": [["R1C5"]]}]}), "outside"),
        (json!({"quadruple": [{"cells": pair, "values": [1]}]}), "2x2"),
    ] {
        assert_refused(&fpuzzle(keys).to_string(), words);
    }
}

#[test]
fn f_puzzles_regions_are_boxes_or_a_jigsaw_or_none() {
    let with = |region: &dyn Fn(usize, usize) -> Value| {
        let mut puzzle = fpuzzle(json!({}));
        (0..16).for_each(|at| puzzle["grid"][at / 4][at % 4]["region"] = region(at / 4, at % 4));
        clues(&puzzle.to_string())
    };
    assert_eq!(with(&|row, col| json!(3 - row / 2 - col / 2 * 2)), "");
    assert_eq!(with(&|_, col| json!(col)), "no-boxes");
    assert_eq!(with(&|row, col| json!((row + col) % 4)), "jigsaw 1234 2341 3412 4123");
    assert_eq!(
        with(&|row, col| json!((row == col).then_some(0))),
        "no-boxes; region r1c1 r2c2 r3c3 r4c4"
    );
    assert!(with(&|row, _| json!(row / 2)).contains("8 cells"));
}

#[test]
fn only_a_drawing_that_may_be_a_rule_gets_a_notice() {
    let told = |keys| notice(&fpuzzle(keys).to_string());
    assert_eq!(
        told(
            json!({"line": [{"fromConstraint": "Renban"}], "cage": [{"value": "msgcorrect: yes"}]})
        ),
        ""
    );
    assert!(
        told(json!({"line": [{}, {}], "cage": [{"value": "7"}]}))
            .contains("drawn was left out (2 lines, 1 cage)")
    );
    assert!(
        told(json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": []}]})).contains("out of order")
    );
}

#[test]
fn a_payload_is_read_in_any_link_and_after_any_mangling() {
    for payload in payloads() {
        let meant = lines(payload);
        assert!(meant.len() == 1 && !meant[0].starts_with('!'));
        for link in [
            format!(
                "www.f-puzzles.com/?load={}&x=1",
                payload.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D")
            ),
            format!(
                "Try https://sudokupad.app/fpuzzles{}?setting=1 today",
                payload.replace('+', " ")
            ),
            format!("https://sudokupad.app/fpuz{}", payload.replace('=', "")),
            format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{payload}"),
        ] {
            assert_eq!(lines(&link), meant, "{link}");
        }
        assert_refused(&payload[..payload.len() - 9], "damaged");
    }
    assert_refused("https://sudokupad.app/TtTmqGMBDR", "short link");
    assert_refused("https://tinyurl.com/abcdefg", "short link");
    assert_refused(&format!("https://sudokupad.app/scl{}", payloads().next().unwrap()), "drawing");
}

#[test]
fn a_doubled_slash_that_a_server_has_collapsed_is_put_back() {
    // Every character is a 16-bit literal, and those of the title are all ones.
    let json = fpuzzle(json!({"title": "\u{ffff}".repeat(6), "antiking": true})).to_string();
    let sizes = [3].into_iter().chain((4usize..).step_by(2));
    let units = json.encode_utf16().map(Some).chain([None]).zip(sizes);
    let payload = packed(units.flat_map(|(unit, size)| match unit {
        Some(unit) => [(1, size.ilog2() + 1), (unit.into(), 16)],
        None => [(2, size.ilog2() + 1), (0, 0)],
    }));
    assert!(payload.contains("//"));
    let link = format!("https://sudokupad.app/fpuz{}", payload.replacen("//", "/", 1));
    assert_eq!(clues(&link), "anti-king");
}
