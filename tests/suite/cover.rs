//! Exact cover, as a downstream program sees it.

use itertools::Itertools;
use sudoku_pearl::Budget;
use sudoku_pearl::cover::{BuildError, Builder, Problem, Use};

/// Each letter is a requirement and each word an action.
fn words(letters: &str, words: &'static str) -> Builder<char, &'static str> {
    Builder::new()
        .exactly_once(letters.chars())
        .actions(words.split(' ').map(|word| (word, word.chars())))
}

fn listed(problem: &Problem<&str>) -> Vec<String> {
    problem.solutions().map(|solution| solution.iter().join(" ")).collect()
}

#[test]
fn solutions_come_in_the_order_of_algorithm_x_and_the_first_action_is_not_lost() {
    let problem = words("abc", "ab c a bc b").build().unwrap();
    assert_eq!(listed(&problem), ["ab c", "a bc", "a b c"]);
    assert_eq!((problem.count(), problem.solutions_naive().count()), (3, 3));
    assert_eq!(problem.nodes_per_depth(), [1, 2, 3, 1]);
}

#[test]
fn optional_bounded_and_exclusive_requirements() {
    assert_eq!(listed(&words("ab", "ax bx b").optional(['x']).build().unwrap()), ["ax b"]);
    assert_eq!(
        words("", "p pq q").between(2..=2, ['p']).between(0..=9, ['q']).build().unwrap().count(),
        2
    );
    assert_eq!(
        listed(&words("abc", "ab c a bc b").exclusive("a", "c").build().unwrap()),
        ["ab c", "a bc"]
    );
}

#[test]
fn only_equal_colours_share() {
    let action =
        |name: char, colour| ((name, colour), [Use::Plain(name), Use::Coloured('x', colour)]);
    let builder = Builder::<char, _>::new().exactly_once(['a', 'b']).optional(['x']);
    let problem =
        builder.actions([action('a', 0), action('b', 0), action('b', usize::MAX)]).build().unwrap();
    assert_eq!(problem.solutions().collect_vec(), [[&('a', 0), &('b', 0)]]);
}

#[test]
fn a_predicate_cuts_and_a_budget_gives_up() {
    let problem = words("abc", "ab c a bc b").build().unwrap();
    let short = problem.solutions_where(Budget::UNLIMITED, |chosen| chosen.len() <= 2);
    assert_eq!(short.count(), 2);
    assert!(
        problem.solutions_within(Budget::visits(3)).map(|found| found.is_ok()).eq([true, false])
    );
}

#[test]
fn mistakes_are_named() {
    let error = |builder: Builder<char, &'static str>| builder.build().unwrap_err();
    assert_eq!(error(words("a", "az")).to_string(), "\"az\" uses 'z', which is not declared");
    assert_eq!(error(words("a", "aa")), BuildError::UsedTwice('a', "aa"));
    assert_eq!(error(words("a", "a a")), BuildError::RepeatedAction("a"));
    assert_eq!(error(words("a", "a").optional(['a'])), BuildError::Redeclared('a'));
    assert_eq!(error(words("a", "a").exclusive("a", "b")), BuildError::UnknownAction("b"));
    assert_eq!(
        error(words("a", "a").actions([("b", [Use::Coloured('a', 1)])])),
        BuildError::Coloured('a', "b")
    );
}

#[test]
fn depth_does_not_overflow_the_stack_and_solutions_are_lazy() {
    let deep = Builder::new().exactly_once(0..100_000).actions((0..100_000).map(|n| (n, [n])));
    assert_eq!(deep.build().unwrap().solutions().next().unwrap().len(), 100_000);
    let wide = Builder::new().exactly_once(0..100).actions((0..200).map(|n| (n, [n / 2])));
    assert_eq!(wide.build().unwrap().solutions().take(3).count(), 3);
}

/// So many items that the states at its branches share their unchanged parts.
#[test]
fn a_large_problem_comes_back_to_each_branch_as_it_left_it() {
    let free = [0, 300, 9000, 19_999];
    let rest = (0..20_000).filter(|item| !free.contains(item)).collect_vec();
    let twins = free.into_iter().cartesian_product([1, 2]).map(|name| (name, [name.0]));
    let builder = Builder::new().exactly_once(0..19_999).between(1..=2, [19_999]);
    let problem = builder.actions([((0, 0), rest)]).actions(twins).build().unwrap();
    assert_eq!((problem.count(), problem.solutions().unique().count()), (24, 24));
}
