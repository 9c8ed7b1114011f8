"""Random grammars, and what they derive by brute force: the oracle for the grammar tool's tests."""

import random
from collections import Counter

Sentence = tuple[str, ...]
Rules = list[tuple[str, Sentence]]


def random_grammar(dice: random.Random, tokens: str = "abc", names: str = "SABC") -> Rules:
    """It derives some sentence from its first nonterminal, and may have useless rules and cycles."""
    while True:
        used = names[:dice.randint(1, len(names))]
        rules = list(dict.fromkeys((name, tuple(dice.choices(used + tokens, k=dice.randint(0, 3))))
                                   for name in used for _ in range(dice.randint(1, 3))))
        if tree_counts(rules, 4):
            return rules


def textbook(rules: Rules) -> str:
    return "".join(f"{left} -> {' '.join(right) or 'ε'}\n" for left, right in rules)


def tree_counts(rules: Rules, longest: int) -> Counter[Sentence]:
    """The sentences of the first nonterminal up to this length, each with 1, or 2 if it has several trees."""
    counts: dict[str, Counter[Sentence]] = {left: Counter() for left, _ in rules}
    while True:
        more: dict[str, Counter[Sentence]] = {left: Counter() for left in counts}
        for left, right in rules:
            strings: Counter[Sentence] = Counter([()])
            for symbol in right:
                starts, strings = strings, Counter()
                for end, ways in counts.get(symbol, {(symbol,): 1}).items():
                    strings.update({start + end: count * ways for start, count in starts.items()
                                    if len(start) + len(end) <= longest})
            more[left] = Counter({string: min(count, 2) for string, count in (more[left] + strings).items()})
        if more == counts:
            return counts[rules[0][0]]
        counts = more


def count_trees(rules: Rules, sentence: Sentence) -> int:
    """0, 1, or 2 for several, for one sentence however long."""
    spans = {token: {(i, i + 1): 1 for i, each in enumerate(sentence) if each == token} for token in sentence}
    while True:
        more: dict[str, dict[tuple[int, int], int]] = {left: {} for left, _ in rules}
        for left, right in rules:
            found = Counter({(i, i): 1 for i in range(len(sentence) + 1)})
            for symbol in right:
                starts, found = found, Counter()
                for (middle, end), ways in spans.get(symbol, {}).items():
                    found.update({(start, end): starts[start, middle] * ways for start in range(middle + 1)})
            more[left] = {span: min(count, 2) for span, count in (found + Counter(more[left])).items()}
        if spans | more == spans:
            return spans[rules[0][0]].get((0, len(sentence)), 0)
        spans |= more
