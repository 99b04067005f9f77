//! Tests that types vanish and that everything else stays in its place.

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

use super::eraser::erase;

/// Each case is TypeScript, and the JavaScript that it becomes, written without spaces.
const CASES: [(&str, &str); 10] = [
    (
        "let é: Map<'ü', number> = new Map<string, number>()",
        "leté=newMap()",
    ),
    (
        "const f = <T,>(a?: T, b = 1 as number): a is T => a!",
        "constf=(a,b=1)=>a",
    ),
    (
        "const g = (): {\n a: 1 } => ({ a: 1 } satisfies object)",
        "constg=()=>({a:1})",
    ),
    ("interface A { a: 1 }", ";"),
    ("export type B<T> = T | null", ";"),
    ("import type { C } from './c'", ";"),
    (
        "import { D, type E, d } from './d'; d(<D>1)",
        "import{d}from'./d';d(1)",
    ),
    (
        "function h(this: Window, a?): void\nfunction h(...all: any[]) {}",
        ";functionh(...all){}",
    ),
    (
        "abstract class K<T> extends L<T> implements M \
         { private readonly a?: T; abstract b(): void }",
        "classKextendsL{a;;}",
    ),
    ("declare const n: number", ";"),
];

#[test]
fn types_are_erased() {
    for (typescript, expected) in CASES {
        let code = erase(typescript, "a.ts").unwrap().code;
        assert_eq!(code.split_whitespace().collect::<String>(), expected);
    }
}

fn line_widths(text: &str) -> Vec<usize> {
    text.split('\n').map(|line| line.chars().count()).collect()
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_result_is_javascript_with_the_same_lines_and_columns(
        cases in subsequence(CASES.to_vec(), 1..10).prop_shuffle(),
    ) {
        let statements: Vec<&str> = cases.iter().map(|(typescript, _)| *typescript).collect();
        let text = statements.join("\n");
        let code = erase(&text, "a.ts").unwrap().code;
        prop_assert_eq!(line_widths(&code), line_widths(&text));
        prop_assert!(erase(&code, "a.js").is_ok());
    }
}
