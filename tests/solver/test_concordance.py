import random
from fnmatch import fnmatchcase

import pytest

from solver import DecipherError
from solver.concordance import over_signs, over_values

NAMES = {sign: [sign] for sign in ("a", "ko", "no", "so", "*56", "56", "*")}


def test_patterns_agree_with_the_shell_where_each_sign_is_a_letter():
    draw, names = random.Random(0), {sign: [sign] for sign in "ab"}
    for _ in range(2000):
        pattern, word = ("".join(draw.choices(chars, k=draw.randint(1, 6))) for chars in ("ab*?", "ab"))
        assert over_signs(pattern, names)(tuple(word)) == fnmatchcase(word, pattern), (pattern, word)


@pytest.mark.parametrize(
    ("pattern", "fitting", "other"),
    [
        ("ko-?-so", "ko no so", "ko so"),
        ("kono*", "ko no", "a ko no"),
        ("*56", "*56", "a 56"),
        ("*-56", "a 56", "*56"),
        (r"a\*", "a *", "a ko"),
    ],
)
def test_a_pattern_goes_by_whole_signs(pattern, fitting, other):
    fits = over_signs(pattern, NAMES)
    assert fits(tuple(fitting.split())) and not fits(tuple(other.split()))


def test_half_a_name_is_completed_only_while_typing():
    assert over_signs("ko-n", NAMES, unfinished=True)(("ko", "no", "so"))
    with pytest.raises(DecipherError, match="“n” is not a sign"):
        over_signs("ko-n", NAMES)


def test_values_match_wherever_the_signs_part_them():
    letters = {"k": ["κ"], "o": ["ο", "ω"], "n": ["ν"]}
    assert over_values("*on*", letters)(("κ", "ω", "", "νο"))
    assert not over_values("kon", letters)(("κο", "νο"))
    with pytest.raises(DecipherError, match="letter “z”"):
        over_values("z", letters)


def test_many_stars_do_not_backtrack_without_end():
    assert not over_signs("*a" * 30 + "*ko", NAMES)(("a",) * 60)
