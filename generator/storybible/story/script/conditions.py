"""Boolean conditions: combining them, printing them, and refining a value by a test's outcome."""

import math
from collections.abc import Iterable, Iterator

from storybible.story.script.ir import ALWAYS, Constant, Node, Operation, Variable, operation
from storybible.story.script.operations import apply
from storybible.story.script.values import UNKNOWN, Range, Value, between, is_plain, joined, options, truth

MAX_TERMS_SHOWN = 6
NONE_BEFORE = "none of the conditions before it holds"

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "is": "is", "==": "=="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def all_of(tests: Iterable[Node]) -> Node:
    terms = tuple(test for test in tests if test is not ALWAYS)
    return ALWAYS if not terms else terms[0] if len(terms) == 1 else Operation("and", terms)


def none_of(tests: list[Node]) -> Node:
    """Return the condition under which an `else` is reached."""
    if len(tests) > MAX_TERMS_SHOWN:
        return Constant(UNKNOWN, text=NONE_BEFORE)
    if len(tests) != 1:
        return operation("not", Operation("or", tuple(tests))) if tests else ALWAYS
    [test] = tests
    is_negation = isinstance(test, Operation) and test.operator == "not" and not test.text
    return test.operands[0] if isinstance(test, Operation) and is_negation else operation("not", test)


def described(test: Node) -> str:
    """Print a condition: each term as the author typed it, with the brackets that combining them needs."""
    if test.text or not isinstance(test, Operation):
        return test.text
    if test.operator == "not":
        return f"not ({described(test.operands[0])})"
    terms = [term for term in test.operands if described(term)][-MAX_TERMS_SHOWN:]
    if test.operator == "or" or len(terms) == 1:
        return " or ".join(map(described, terms))
    return " and ".join(f"({described(t)})" if _has_alternatives(t) else described(t) for t in terms)


def _has_alternatives(test: Node) -> bool:
    if not isinstance(test, Operation):
        return False
    if test.operator == "boolean" or (test.operator == "and" and test.text):
        return any(_has_alternatives(term) for term in test.operands if not term.text.startswith("("))
    return test.operator in ("or", "choose")


def terms_of(test: Node, passes: bool = True) -> Iterator[tuple[Node, bool]]:
    """Split a test with a known outcome into conjuncts, each with the outcome that is implied for it."""
    if isinstance(test, Operation) and test.operator in ("not", "boolean"):
        yield from terms_of(test.operands[0], passes != (test.operator == "not"))
    elif isinstance(test, Operation) and test.operator == ("and" if passes else "or"):
        for operand in test.operands:
            yield from terms_of(operand, passes)
    else:
        yield test, passes


def comparison(test: Node) -> tuple[Variable, str, Value] | None:
    """Normalise a test such as `3 < $gold` to (variable, operator, constant)."""
    if not isinstance(test, Operation) or test.operator not in _MIRRORED:
        return None
    first, second = test.operands
    if isinstance(first, Variable) and isinstance(second, Constant):
        return first, test.operator, second.value
    if isinstance(second, Variable) and isinstance(first, Constant):
        return second, _MIRRORED[test.operator], first.value
    return None


def tested_variable(test: Node) -> Variable | None:
    compared = comparison(test)
    return test if isinstance(test, Variable) else compared[0] if compared else None


def narrowed(value: Value, test: Node, passes: bool) -> Value | None:
    """Refine the value of a test's variable by the test's outcome. Return None if that outcome is impossible."""
    compared = comparison(test)
    if not compared:
        kept = [option for option in options(value) if truth(option) in (passes, None)]
        return joined(*kept) if kept else None
    _, operator, limit = compared
    kept = [o for o in options(value) if truth(apply(operator, [o, limit])) in (passes, None)]
    if kept and operator == "is" and passes and is_plain(limit):
        return limit
    if operator in _NEGATED and isinstance(limit, int | float):
        operator = operator if passes else _NEGATED[operator]
        kept = [_clipped(option, operator, limit) if isinstance(option, Range) else option for option in kept]
    return joined(*kept) if kept else None


def _clipped(span: Range, operator: str, limit: float) -> Value:
    if operator in ("<", ">"):
        limit = math.nextafter(limit, -math.inf if operator == "<" else math.inf)
    if "<" in operator:
        return between(span.low, min(span.high, limit))
    return between(max(span.low, limit), span.high)


def exclude_each_other(one: Node, other: Node) -> bool:
    """Tell whether two conditions cannot both hold, so long as no variable changes between them."""
    terms = [*terms_of(one), *terms_of(other)]
    outcomes = {(_structural_key(test), passes) for test, passes in terms}
    if any((identity, not passes) in outcomes for identity, passes in outcomes):
        return True
    held: dict[str, Value | None] = {}
    # Equality tests go first, since they narrow a variable the most.
    for test, passes in sorted(terms, key=lambda term: not _is_equality(*term)):
        if (variable := tested_variable(test)) and isinstance(name := _structural_key(variable), str):
            compared = comparison(test)
            is_number = compared and compared[1] in _NEGATED
            value = held.get(name, Range(-math.inf, math.inf) if is_number else UNKNOWN)
            if value is None:
                break
            held[name] = (
                compared[2]
                if compared and _is_equality(test, passes) and name not in held
                else narrowed(value, test, passes)
            )
    return None in held.values()


def _is_equality(test: Node, passes: bool) -> bool:
    compared = comparison(test)
    return passes and compared is not None and compared[1] in ("is", "==")


def _structural_key(test: Node) -> object:
    """Return a structural key for a test. A random or unknown expression equals only itself."""
    if isinstance(test, Variable):
        return " ".join((test.name, *(str(_structural_key(key)) for key in test.keys)))
    if isinstance(test, Constant) and is_plain(test.value):
        return (test.value,)
    if isinstance(test, Operation) and test.operator not in ("unknown", "random", "either", "fraction"):
        return test.operator, *map(_structural_key, test.operands)
    return id(test)
