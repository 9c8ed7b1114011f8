"""Gives lrcc-grammar grammars as people type them, and checks the rules it reads and what it says.

Each case is a text, the rules expected (None if it is refused), and the start of the one message.
Each grammar that is read is also printed by `transform`, and must read back.
"""

import json
import subprocess

EXPRESSIONS = "E: E + T; E: T; T: ( E ); T: id"
PAIRS = "S: a S b; S:"

CASES: list[tuple[str | bytes, str | None, str]] = [
    # Arrows, bars and continuation lines
    ("E -> E + T | T\nT -> ( E ) | id\n", EXPRESSIONS, ""),
    ("E→E+T|T\rT→(E)|id", EXPRESSIONS, ""),
    ("\ufeffE ::= E + T\r\n  | T\r\n\r\nT ::= ( E )\r\n| id", EXPRESSIONS, ""),
    ("E --> E + T |\n      T\nT -> ( E\n     )\n  -> id", EXPRESSIONS, ""),
    ("(1) E ⟶ E\u00a0+ T\n(2) E ⟶ T\n3. T ⟶ ( E ) ∣ id", EXPRESSIONS, ""),
    ("E = E ‘+’ T | T .\nT = “(” E \")\" | 'id' .", EXPRESSIONS, ""),
    ("%token id\n%%\nE\n  : E '+' T\n  | T\n  ;\nT : '(' E ')' | id ;\n%%\nint main(", EXPRESSIONS, ""),
    ("# sums\nE -> E + T | T  # left recursive\n/* two\nlines */ T -> (E) // brackets\n | id", EXPRESSIONS, ""),
    ("S -> id := E\n     : E\nE -> E ? E : E | E => E | n", "S: id := E : E; E: E ? E : E; E: E => E; E: n", ""),
    ("S->-S|S--|S==S|S||S|n", "S: - S; S: S --; S: S == S; S: S || S; S: n", ""),
    # The empty string
    *[(f"S -> a S b | {empty}", PAIRS, "") for empty in ("ε", "ϵ", "epsilon", "EPSILON", "", "λ", "%empty", "''", "eps")],
    ("S : a S b\n  | /* empty */\n  ;", PAIRS, ""),
    ("E -> λ x . E | x", "E: λ x . E; E: x", ""),
    ("S ->\n | a S", "S:; S: a S", "1:3: warning: nothing follows this, so S can be empty"),
    ("S -> a S | empty", "S: a S; S: empty", "1:12: warning: empty is read as a terminal"),
    # Names
    ("E -> T E'\nE’ -> + T E′ | ε\nT -> id", "E: T E'; E': + T E'; E':; T: id", ""),
    ("<a list>::=<a list>+<item>|<empty>\n⟨item⟩ ::= x", "<a list>: <a list> + <item>; <a list>:; <item>: x", ""),
    ("if-part -> if e end-if | e-e\ne -> größe", "if-part: if e end-if; if-part: e - e; e: größe", ""),
    ("R -> R '|' R | '->' | '#' | '$' | 'R' | 'a b' | \"'\" | 'ε'", "R: R '|' R; R: '->'; R: '#'; R: '$'; R: 'R'; R: 'a b'; R: \"'\"; R: 'ε'", ""),
    ("Sum -> Sum + Trem | n", "Sum: Sum + Trem; Sum: n", "1:14: warning: Trem has no rules"),
    ("<s> ::= <s> + <n> | x", "<s>: <s> + <n>; <s>: x", "1:15: warning: <n> has no rules"),
    ("T -> id<T> | id", None, "1:8: error: <T> has no rules, but the name inside has"),
    # Letters without spaces
    ("S -> aSb | ab", "S: a S b; S: a b", ""),
    ("S -> 0S1 | 01", "S: 0 S 1; S: 0 1", ""),
    ("S -> iEtS | iEtSeS | a\nE -> b", "S: i E t S; S: i E t S e S; S: a; E: b", ""),
    ("E -> TE'\nE' -> +TE' | ε\nT -> (E) | id", "E: T E'; E': + T E'; E':; T: ( E ); T: id", ""),
    ("S -> A1A₂\nA1 -> a\nA₂ -> b", "S: A1 A₂; A1: a; A₂: b", ""),
    ("%token if then\nS -> ifSthenS | a", "S: if S then S; S: a", ""),
    ("S -> aS | int", "S: a S; S: i n t", "1:11: warning: int is read as 3 terminals"),
    ("S -> ab | ba", "S: ab; S: ba", "1:6: warning: ab is read as one terminal"),
    ("S -> aSB | c", "S: aSB; S: c", "1:6: warning: aSB is read as one terminal"),
    ("S -> ABC\nA -> a\nB -> b", "S: ABC", "1:6: warning: ABC is read as one terminal"),
    ("S -> a S b | aSa", None, "1:14: error: is aSa one symbol or several?"),
    ("S -> IF E THEN S ELSE S | L\nE -> ID\nL -> NUM", "S: IF E THEN S ELSE S; S: L; E: ID; L: NUM", ""),
    # Signs that may be punctuation
    ("S -> a S b | ε ;", PAIRS, "1:16: warning: the ; that ends each rule is left out"),
    ("S -> x = E ;\nE -> n", "S: x = E ;; E: n", ""),
    ("S -> a ; | b ;", "S: a ;; S: b ;", ""),
    ("S -> a # S", "S: a", "1:8: warning: # starts a comment"),
    ("S -> a#S | a", "S: a '#' S; S: a", ""),
    ("S' -> S $\nS -> a S b |", PAIRS, ""),
    ("P -> S $\nS -> a", "P: S; S: a", "1:8: warning: $ is left out here"),
    ("S -> a $ S | a", None, "1:8: error: $ is the end of the input"),
    ("E -> n { + n }", "E: n { + n }", "1:8: warning: this looks like EBNF"),
    ("S -> x ( a | b )", "S: x ( a; S: b )", "1:12: warning: this looks like EBNF"),
    ("list -> item*", "list: item *", "1:13: warning: this looks like EBNF"),
    ("%token *\ntype -> int*", "type: int *", ""),
    ("E -> E*-E | n", "E: E *- E; E: n", "1:7: warning: *- is read as one terminal"),
    ("D -> 0 | ... | 9", "D: 0; D: ...; D: 9", "1:10: warning: ... is read as a terminal"),
    ("s : a { go(); } ;", None, "1:7: error: for a terminal, write '{'"),
    ("S -> SS+ | SS* | a", "S: S S +; S: S S *; S: a", ""),
    ("D -> 0-9", "D: 0 - 9", "1:6: warning: 0-9 is not read as a range"),
    # Remarks in other notations
    ("% pairs\n-- of letters\n(* a and b *)\n```text\n[1] S ↦ a S b\n2: S ─> <ε>\n```", PAIRS, ""),
    ("E -> E % E | E % num | -- id\n  % id | E ; E | f (x)", "E: E % E; E: E % num; E: -- id % id; E: E ; E; E: f ( x )", ""),
    ("S -> a -- base", "S: a -- base", "1:8: warning: -- and what follows are read as symbols"),
    ("S -> a % the base", "S: a % the base", "1:8: warning: % and what follows"),
    ("S -> a (* base *)", "S: a ( * base * )", "1:8: warning: ( and what follows"),
    ("S -> a ; the base case", "S: a ; the base case", "1:8: warning: ; and what follows"),
    ("S -> a  (1)", "S: a ( 1 )", "1:9: warning: ( and what follows"),
    ("S -> aSb | \\epsilon", None, "1:12: error: \\epsilon is LaTeX"),
    # Mistakes
    ("", None, "1:1: error: there are no rules"),
    ("S -> A\nA = b", None, "2:1: error: expected an arrow after A"),
    ("S -> a\nb", None, "2:1: error: expected an arrow after b"),
    ("| a", None, "1:1: error: expected a name before |"),
    ("S -> A; A -> b", None, "1:11: error: an arrow must come after one name"),
    ("S -> 'a", None, "1:6: error: this quote is not closed"),
    ("S -> a /* b", None, "1:8: error: this comment has no end"),
    ("%union {\nS -> a", None, "1:1: error: unknown directive %union"),
    ("%left\nS -> a", None, "1:6: error: syntax error, unexpected end of line, expecting name or terminal"),
    ("%left S\nS -> a", None, "1:7: error: S has rules"),
    ("%left a\n%right a\nS -> a", None, "2:8: error: a has a precedence already"),
    ("S -> a %prec b", None, "1:14: error: b has no precedence"),
    ("%start T\nS -> a", None, "1:8: error: the start symbol T has no rules"),
    ("S -> a S", None, "1:1: error: S derives no sentence"),
    ("S -> a | B\nB -> B b", "S: a", "2:1: warning: B derives no sentence"),
    ("S -> a\nB -> b", "S: a", "2:1: warning: no sentence of S needs B"),
    ("S -> a".encode("utf-16"), None, "1:1: error: the file is in UTF-16"),
    (b"S -> a\nS -> \xe9", None, "2:6: error: this character is not in UTF-8"),
    (b"S -> a\0", None, "1:7: error: a control character"),
    ("S -> " + "a " * 201, None, "1:6: error: more than 200 symbols in a rule"),
    ("S -> aS" + "a" * 900000, None, "1:6: error: more than 1000 bytes without a space"),
    ("S -> a\n" * 5001, None, "5001:3: error: more than 5000 rules"),
]


def run(text: bytes, *command: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["lrcc-grammar", *command, "-"], input=text, capture_output=True, check=False)


def read(text: bytes) -> tuple[str | None, str]:
    result = run(text, "sets", "--format=json")
    assert result.returncode in (0, 1), result
    rules = None if result.returncode else "; ".join(
        " ".join([rule["left"] + ":", *rule["right"]]) for rule in json.loads(result.stdout)["rules"][1:] if "useless" not in rule)
    return rules, result.stderr.decode().removeprefix("<stdin>:")


def main() -> None:
    for text, expected, message in CASES:
        typed = text if isinstance(text, bytes) else text.encode()
        rules, errors = read(typed)
        if rules != expected or not errors.startswith(message) or bool(errors) != bool(message):
            print(f"wrong: {text[:80]!r} gives {rules!r}\n{errors}")
        written = run(typed, "transform", "--left-factor").stdout
        again, errors = read(written) if rules else (None, "")
        is_same = again == rules if b"no common prefix" in written else bool(again) == bool(rules)
        if not is_same or (errors and not message):
            print(f"wrong: {written.decode()} reads back as {again!r}\n{errors}")
    print(f"{len(CASES)} cases")


if __name__ == "__main__":
    main()
