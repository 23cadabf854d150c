//! Reading pages: their text and their examples. All of them were written for these tests.

use crate::stand_in::{PART_1, PART_2, TOKEN, page, reply, site};
use crate::{Setup, fails, outcome, says};

fn with_parts(parts: &[&str]) -> Setup {
    let articles = parts.iter().map(|part| format!("<article class=\"day-desc\">{part}</article>"));
    let page: String = articles.collect();
    Setup::new(move |_| reply(200, &page))
}

/// The input and answer of each guess for the last part.
fn guesses(setup: &Setup) -> Vec<(String, String)> {
    let lines = setup.run("examples p --json").unwrap();
    let all: Vec<serde_json::Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let of_last_part = all.iter().filter(|object| object["part"] == all[all.len() - 1]["part"]);
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    of_last_part.map(|object| (text(&object["input"]), text(&object["answer"]))).collect()
}

#[test]
fn the_first_guess_follows_the_text() {
    let larger =
        "<p>Here is a larger example:<pre>8\n9\n</pre><p>It gives <code><em>17</em></code>.";
    let list = "<p>Some more examples:<ul><li><code>1 1</code> gives <code><em>2</em></code>.\
                <li><code>2 &lt; 2</code> gives <code><em>4</em></code>.</ul>";
    let trace = "<p>After a step, the example above becomes:<pre>6\n6\n</pre>\
                 <p>That makes <code>6 * 6 = <em>36</em></code>.";
    let inline = "<p>For example, take <code>abcabc</code>. It has <em>3 pairs</em>.";
    let states = "<p>For example:<pre>Initially:\n.#\n\nAfter a day:\n##\n</pre>\
                  <p>So <code><em>2</em></code> are lit after <code><em>80</em></code> days.\
                  <p>How many are lit after <code>80</code> days?";
    for (parts, input, answer) in [
        (&[PART_1][..], "3\n4\n5\n", "12"),
        (&[PART_1, PART_2], "3\n4\n5\n", "60"),
        (&[PART_1, larger], "8\n9\n", "17"),
        (&[PART_1, list], "2 < 2\n", "4"),
        (&[PART_1, trace], "3\n4\n5\n", "36"),
        (&[inline], "abcabc\n", "3"),
        (&[states], ".#\n", "2"),
    ] {
        assert_eq!(guesses(&with_parts(parts))[0], (input.to_owned(), answer.to_owned()));
    }
}

#[test]
fn a_plain_value_is_offered_only_after_the_last_highlight() {
    let setup = with_parts(&["<p>For example:<pre>1,2</pre><p>Count from <code>0</code>.\
                              <p>That is <code><em>3</em></code>.<p>Twice gives <code>6</code>."]);
    let answers: Vec<String> = guesses(&setup).into_iter().map(|(_, answer)| answer).collect();
    assert_eq!(answers, ["3", "6"]);
}

#[test]
fn the_users_input_tells_which_block_is_one() {
    let setup = with_parts(&["<p>For example:<pre>1,2</pre><p>Or, for example:<pre>[1] [2]</pre>\
                              <p>That is <code><em>3</em></code>."]);
    assert_eq!(guesses(&setup)[0].0, "[1] [2]\n");
    setup.write("inputs/p.txt", "70,8,9\n");
    assert_eq!(guesses(&setup)[0].0, "1,2\n");
}

#[test]
fn a_page_from_a_browser_needs_no_token_and_no_puzzle() {
    let setup = Setup::new(site(0));
    setup.write("saved.html", &format!("\u{feff}{}", page(1).replace('\n', "\r\n")));
    let run = |args| outcome(setup.command(args).env_remove("ADVENT_OF_CODE_SESSION"));
    let json = run("examples --json --page saved.html").unwrap();
    assert!(
        json.starts_with(
            r#"{"part":1,"input":"3\n4\n5\n","answer":"12","number":1,"stored":false}"#
        ),
        "{json}"
    );
    assert_eq!(setup.file("p.proposals.toml"), None);
    says(run("examples --page saved.html p"), "Part 1 may give 12 or 5 for:\n    3\n    4\n");
    assert!(setup.file("p.proposals.toml").is_some() && setup.server.requests().is_empty());
    fails(run("examples --page Cargo.toml"), "Cargo.toml: unknown layout");
}

#[test]
fn prose_is_wrapped_and_blocks_stay_as_they_are() {
    let words = "word ".repeat(20);
    let wide = "#".repeat(120);
    let setup = with_parts(&[&format!(
        "<H2>Title</H2><P>{words}<code>x</code>,<!-- <p>no --><script>1<2</script>\
         <ul><li><p>one<ul><li>{words}</ul><li>two</ul><pre>\n a  b\n{wide}\n</pre>"
    )]);
    let line = |count| vec!["word"; count].join(" ");
    let expected = format!(
        "Title\n\n{}\n{} x,\n\n  - one\n    - {}\n      {}\n  - two\n\n a  b\n{wide}\n",
        line(16),
        line(4),
        line(15),
        line(5)
    );
    assert_eq!(setup.run("read p").unwrap(), expected);
    let styled = outcome(setup.command("read p").env("CLICOLOR_FORCE", "1"));
    says(styled, "\x1b[36mx\x1b[0m,");
}

#[test]
fn no_control_character_and_no_token_reaches_the_terminal() {
    let bad = format!("a\x1b[2J&#27;&#7;\u{9b}&#13;\u{202e}\0{TOKEN}");
    let setup = with_parts(&[&format!(
        "<h2>--- Day 7: {bad} ---</h2><p>For example:<pre>{bad}</pre>\
         <p><code><em>x{bad}</em></code></article><p>Your puzzle answer was <code>{bad}</code>."
    )]);
    for command in ["start p --no-watch", "examples p"] {
        let text = setup.run(command).unwrap();
        assert!(text.contains("a[2J[token]"), "{text:?}");
        assert!(text.chars().all(|c| c == '\n' || matches!(c, ' '..='~')), "{text:?}");
    }
}

#[test]
fn deep_nesting_and_a_page_cut_anywhere_are_harmless() {
    let setup = with_parts(&[&("<ul><li><em><code>".repeat(5000) + "deep")]);
    says(setup.run("read p"), "- deep");
    let page = page(2);
    for end in (page.find("Pebbles").unwrap()..page.len()).step_by(41) {
        setup.write("cut.html", &page[..end]);
        setup.run("examples --json --page cut.html").unwrap();
    }
}

/// With work for each pair of a block and a value, this would take hours.
#[test]
fn a_page_of_very_many_pieces_is_read_and_one_past_the_limit_refused() {
    let setup = Setup::with_replies(&[]);
    let article = |body: String| format!("<article class=day-desc>{body}</article>");
    let pair = |n| format!("<pre>{n}</pre><p><code><em>{n}1</em></code>");
    setup.write("many.html", &article((0..3000).map(pair).collect()));
    says(setup.run("examples --page many.html"), "may give");
    setup.write("huge.html", &article(" ".repeat(4 << 20)));
    fails(
        setup.run("examples --page huge.html"),
        "huge.html: it is larger than the limit of 4 MiB",
    );
}

#[test]
fn a_guess_is_kept_with_options_and_dropped_for_good() {
    let setup = Setup::with_replies(&[]);
    setup.write("saved.html", &crate::stand_in::page(1));
    says(setup.run("examples p --page saved.html"), "(guess 1: 12; guess 2: 5)");
    let said = setup.run("examples p --keep 1 --option size=7").unwrap();
    assert!(said.contains("part 1: 12.\n    3\n    4\n") && said.contains("p --drop 1"), "{said}");
    let answers = setup.file("examples/p/page-1.toml").unwrap();
    assert!(answers.contains("size = \"7\"") && answers.contains("part1 = \"12\""), "{answers}");
    says(setup.run("examples p"), "(guess 1: 12, stored; guess 2: 5)");
    says(setup.run("examples p --json"), r#""number":1,"stored":true}"#);

    says(setup.run("examples p --drop 1"), "Removed the test that part 1 gives");
    assert_eq!(
        (setup.file("examples/p/page-1.txt"), setup.file("examples/p/page-1.toml")),
        (None, None)
    );
    let listed = setup.run("examples p --page saved.html").unwrap();
    assert!(
        !listed.contains("guess 1:")
            && listed.contains("guess 3:")
            && listed.contains("Part 2 may give 60"),
        "{listed}"
    );

    // An example of the user's own gains an answer, and loses none.
    setup.write("inputs/examples/p/mine.txt", "3\r\n4\r\n5");
    says(setup.run("examples p --keep 1"), "delete part1 from");
    fails(setup.run("examples p --keep 2"), "already, which stays");
    setup.run("examples p --drop 1").unwrap();
    assert!(setup.file("examples/p/mine.toml").unwrap().contains("12"));
}

#[test]
fn a_drop_takes_only_what_was_stored_for_it() {
    let setup = Setup::with_replies(&[]);
    setup.write("saved.html", &page(0));
    setup.run("examples p --page saved.html --keep 1").unwrap();
    let own = "# mine\n[[case]]\noptions = { size = 2 }\npart1 = \"12\"\n";
    let kept = setup.file("examples/p/page-1.toml").unwrap();
    setup.write("inputs/examples/p/page-1.toml", &(kept + own));
    for _ in 0..2 {
        setup.run("examples p --drop 1").unwrap();
        assert_eq!(setup.file("examples/p/page-1.toml").unwrap(), format!("format = 1\n{own}"));
        assert!(setup.file("examples/p/page-1.txt").is_some());
    }
}

#[test]
fn white_space_at_the_end_of_a_kept_answer_does_not_count() {
    let setup = Setup::with_replies(&[]);
    setup.write("saved.html", &page(0));
    setup.run("examples p --page saved.html --keep 1").unwrap();
    setup.write("inputs/examples/p/page-1.toml", "format = 1\npart1 = '12 '\n");
    says(setup.run("examples p"), "guess 1: 12, stored");
    says(setup.run("examples p --drop 1"), "Removed the test that part 1 gives");
}

#[test]
fn a_damaged_file_of_guesses_is_an_error_and_stays() {
    let setup = Setup::new(site(1));
    let damaged = "format = 1\n[[proposal]]\npart = 1\ndropped = tru\n";
    setup.write("inputs/p.proposals.toml", damaged);
    for command in ["fetch p", "read p", "examples p"] {
        fails(setup.run(command), "p.proposals.toml: ");
        assert_eq!(setup.file("p.proposals.toml").unwrap(), damaged);
    }
    assert!(setup.file("p.toml").unwrap().contains("100"));
}
