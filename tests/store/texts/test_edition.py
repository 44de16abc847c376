"""Texts as their editors publish them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import DecipherError
from store.formats.files import tidy
from store.words.splitting import MODES, Splitting
from tests.lists import read, refused, said, signs, texts


@pytest.fixture
def edition(file):
    def edition(*lines, **splitting):
        rows = "".join(f"L{number}\t{line}\n" for number, line in enumerate(lines, 1))
        return read(file("a.tsv", "reference\ttext\n" + rows), Splitting(**splitting))

    return edition


def kinds(found):
    return {token.text: token.kind for line in found.lines for token in line.tokens}


@pytest.mark.parametrize(
    ("published", "marks"),
    [
        ("ko-no-so", ""),
        ("ko-ṇọ-so", "uncertain"),
        ("ko-[no]-ṣọ", "uncertain restored"),
        ("ko[-no-]so", "restored"),
        ("ko-⸢no⸣-so", "uncertain"),
        ("ko-<no>-so", "restored"),
        ("ko-no#-so", "uncertain"),
        ("ko-no!(NI)-so", "uncertain"),
        ("ko-no?-so", "uncertain"),
        ("ko-no-so(?)", "uncertain"),
        ("ko-<<ra>>-no-so", ""),
        ("{d}ko-no-so{ki}", ""),
        ("ᵁᴿᵁko-no-soᵏⁱ", ""),
        ("'ko-no-so'", ""),
        ("ko-⟦no⟧-so", "erased"),
        ("ko-no[-so", "restored broken"),
        ("⟦ko-no-so⟧", "erased unread"),
        ("[ko-no-so]", "restored unread"),
    ],
)
def test_a_mark_is_a_fact_about_the_token(edition, published, marks):
    found = edition("pa-i-to ko-no-so", f"pa-i-to {published}")
    token = found.lines[1].tokens[1]
    assert (token.text, token.start, token.entry, str(token.marks)) == (published, 3, "ko-no-so", marks)
    assert signs(found) == {"pa-i-to": "pa i to", "ko-no-so": "ko no so"}
    entry = found.lexicon.by_text["ko-no-so"]
    assert (entry.frequency, entry.fragment) == (1 if "unread" in marks else 2, False)


@pytest.mark.parametrize(
    ("published", "entry", "ends"),
    [
        ("]no-so", "]no-so", (True, False)),
        ("]-no-so", "]no-so", (True, False)),
        ("[...]-no-so", "]no-so", (True, False)),
        ("no-so[", "no-so[", (False, True)),
        ("no-so-[ ]", "no-so[", (False, True)),
        ("no-so-[ . . . ]", "no-so[", (False, True)),
        ("]no-so[", "]no-so[", (True, True)),
        ("a-[...]-no-so", "]no-so", (True, False)),
        ("no-so[-de", "no-so-de", (False, True)),
    ],
)
def test_a_break_makes_a_fragment_of_what_survives(edition, published, entry, ends):
    lexicon = edition("pa-i-to", published).lexicon
    assert list(lexicon.by_text) == ["pa-i-to", entry]
    assert (lexicon.entries[1].variants, lexicon.entries[1].broken_ends) == ((("no", "so"),), ends)
    assert edition("pa-i-to", published, reverse=True).lexicon.entries[1].broken_ends == ends[::-1]


def test_only_what_was_read_reaches_the_solver(edition):
    found = edition("me-[•]-ta pa-x-to ko-[zu]-so", "e-ke[ qi-qi ]te-o ⟦ra-ra ru-ru", "ri-ri re-]wa do-ro")
    assert signs(found) == {
        "me-•-ta": "me • ta",
        "pa-x-to": "pa x to",
        "ko-zu-so": "ko • so",
        "e-ke[": "e ke",
        "]te-o": "te o",
        "re-wa": "wa",
        "do-ro": "do ro",
    }
    assert found.lexicon.illegible == {"•", "x"}
    assert [token.entry for token in found.lines[1].tokens] == ["e-ke[", "", "]te-o", "", ""]


def test_logograms_numbers_and_the_apparatus_stay_in_the_text(edition):
    found = edition(
        "ko-no-so / OVIS:m 20 o *146 ]vest.[", "sup. mut.", "*56-ko-we TELA;1+TE 1[ vacat LUGAL-us α"
    )
    assert list(signs(found)) == ["ko-no-so", "o", "*56-ko-we"]
    by_kind = {
        kind: [text for text, its in kinds(found).items() if its == kind] for kind in kinds(found).values()
    }
    assert by_kind["logogram"] == ["OVIS:m", "*146", "TELA;1+TE", "LUGAL-us"]
    assert by_kind["number"] == ["20", "1["]
    assert by_kind["apparatus"] == ["/", "]vest.[", "sup.", "mut.", "vacat", "α"]
    assert "logograms (4:" in said(found)


def test_capitals_alone_make_no_logogram_and_the_person_has_the_last_word(edition):
    lines = "KU-RO GRA 5 𐄁 NI ¹⁄₂", "SA-RA₂ OLE+U 3 VIN", "A-*301-WA KA *411-VS"
    assert list(signs(edition(*lines))) == ["KU-RO", "NI", "SA-RA₂", "A-*301-WA", "KA"]
    told = edition(*lines, logograms=("NI", "*301"), not_logograms=("VIN",))
    assert list(signs(told)) == ["KU-RO", "SA-RA₂", "VIN", "KA"]


def test_a_names_capital_is_folded_beside_logograms(edition):
    assert signs(edition("LUGAL-uš ᵁᴿᵁḪa-at-ti nu=mu ᴰUTU-uš")) == {"Ḫa-at-ti": "ḫa at ti", "nu-mu": "nu mu"}


def test_signs_that_are_numbered_are_no_numbers(edition):
    assert list(signs(edition("001-342-099 342", "099-001"))) == ["001-342-099", "342", "099-001"]
    assert list(signs(edition("001 342 · 099", "099 001", signs="spaces"))) == ["001 342", "099", "099 001"]


@pytest.mark.parametrize(
    "line",
    [
        "ḥrb hrb ṣdq mlk ṭb ḥkm",
        "H$k <Sk b<l &m @r *d a+r yTb $ mHS",
        "<bd >l b<l r>$ >rS $m<",
        "ma?a ?ina ta?u ka?i !ama",
        "su:na ma:ta lima",
        "i-ṣa-ab-ba-at ṭu-up-pi i-sa-ru",
        "kṛṣṇa rāmaḥ vanaṃ gacchati",
        "ọmọ ẹja ilé ọjà ṣe",
    ],
)
def test_a_transliterations_letters_are_no_marks(edition, line):
    found = edition(line)
    assert {text: each.replace(" ", "") for text, each in signs(found).items()} == {
        word: word.replace("-", "") for word in line.split()
    }


def test_one_text_can_have_dots_of_both_kinds(edition):
    found = edition("ḥrb mlk ṣdq", "ḥrḅ ṃlk ṣdq [b]n")
    assert [token.entry for token in found.lines[1].tokens] == ["ḥrb", "mlk", "ṣdq", "bn"]


def test_word_lists_have_no_editor(file):
    assert signs(read(file("a.txt", "<ab>\nṇọ\nno\n[a]\n"))) == {
        "<ab>": "< a b >",
        "ṇọ": "ṇ ọ",
        "no": "n o",
        "[a]": "[ a ]",
    }


def test_the_persons_options_win(edition):
    assert list(signs(edition("pa•to•ko"))) == ["pa", "to", "ko"]
    declared = edition("pa•to•ko", illegible=("•",))
    assert (signs(declared), declared.lexicon.illegible) == ({"pa•to•ko": "p a • t o • k o"}, {"•"})
    assert signs(edition("a[?]b ab", illegible=("[?]",)))["a[?]b"] == "a [?] b"
    assert list(signs(edition("[ab] 12 vac.", editor_marks=False))) == ["[ab]", "12", "vac"]


def test_a_long_string_is_kept_and_teaches_nothing(edition):
    found = edition("obi ban", "abcdefghijk" * 6 + " obi")
    long, after = found.lines[1].tokens
    assert (long.kind, len(long.signs), long.entry, after.start) == ("undivided", 66, "", 66)
    assert list(signs(found)) == ["obi", "ban"] and "(L2)" in said(found)


def test_cells_that_list_an_inscriptions_words(file):
    rows = [
        "REF. NO,cleaned",
        "A.1,\"['obi', 'ban']\"",
        "A.2,['---tako+ba---']",
        "B.3,\"['', 'eś:ban III']\"",
    ]
    path = file("a.csv", "\n".join(rows))
    assert "REF. NO, cleaned. Choose with --lost-column" in refused(path)
    found = read(path, column="cleaned")
    assert signs(found) == {"obi": "o b i", "ban": "b a n", "]tako+ba[": "t a k o + b a", "eś": "e ś"}
    assert (found.lexicon.by_text["ban"].sources, found.lexicon.illegible) == (("A.1", "B.3"), {"+"})


@pytest.mark.parametrize("divider", ["⁚", "᛬", "። ", "। ", "፡", "。", "، ", "𐎟", " · ", "⋮"])
def test_separators_divide_in_any_script(file, divider):
    words = ["ᚦᚢᚱ", "राम", "ሰላም"]
    assert texts(file("a.txt", divider.join(words) + "\n" + divider.join(words[1:]))) == words


@pytest.mark.parametrize(
    ("name", "between"), [("a.csv", ", "), ("a.csv", ","), ("a.csv", ";"), ("a.txt", "\t")]
)
def test_a_separator_in_a_text_loses_no_word(file, name, between):
    path = file(name, f"kono pato{between}ami era\ntiri{between}kuru{between}doe\n")
    assert texts(path, running_text=True) == ["kono", "pato", "ami", "era", "tiri", "kuru", "doe"]
    numbered = read(file(name, f"KN 1{between}kono pato\nKN 2{between}ami\n"), running_text=True)
    assert [line[:2] for line in numbered.lines] == [("KN 1", "kono pato"), ("KN 2", "ami")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("IMP·CAESARI·DIVI·F", "IMP CAESARI DIVI F"),
        ("ṯm . l abnm . bxx[", "ṯm l abnm bxx["),
        ("𐀒𐀜𐀰 𐂀 𐄈 𐀞𐀂𐀵 𐀞𐀵", "𐀒𐀜𐀰 𐀞𐀂𐀵 𐀞𐀵"),
        ("עַל־פְּנֵי תְהוֹם׃", "עַל פְּנֵי תְהוֹם"),
    ],
)
def test_a_plain_file_is_seen_to_be_a_text(file, text, words):
    found = read(file("a.txt", text))
    assert list(found.lexicon.by_text) == tidy(words).split()
    assert all(token.text for token in found.lines[0].tokens) and "x" not in found.lexicon.signs


def test_prose_is_seen_to_be_a_text_and_its_capitals_are_no_signs(file):
    path = file("a.txt", "The king said: “I am the king.”\nWhere is the queen, in 1066?\n")
    found = read(path)
    assert found.lexicon.by_text["the"].frequency == 3
    assert set(found.lexicon.signs) == set("thekingsaidamwrqu")
    assert len(texts(path, running_text=False)) == 2


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    line=st.lists(
        st.sampled_from([*"[]⟦⟧⸢⸣<>{}()-- ?!#•+.:|'…ọ\u03231A", "ko", "no", "---", "vac."]), max_size=14
    ),
    mode=st.sampled_from([None, *MODES]),
    marks=st.booleans(),
)
def test_any_line_gives_tokens_that_agree_with_the_list(tmp_path_factory, line, mode, marks):
    path = tmp_path_factory.getbasetemp() / "edition.tsv"
    path.write_text(f"reference\ttext\n1\tko-no\n2\t{''.join(line)}\n", "utf-8")
    try:
        found = read(path, Splitting(mode, editor_marks=marks))
    except DecipherError:
        pytest.fail("One odd line has refused the text.")
    tokens = [token for each in found.lines for token in each.tokens]
    for entry in found.lexicon.entries:
        assert entry.frequency == sum(token.attests and token.entry == entry.text for token in tokens)
        assert all(sign.split() == [sign] and "|" not in sign for word in entry.variants for sign in word)
    for each in found.lines:
        start = 0
        for token in each.tokens:
            assert token.start == start and token.text in each.text
            start += len(token.signs)


def test_published_editions_have_nothing_but_signs(benchmark_data):
    for name, least, most in (("linear-b.tsv", 80, 95), ("linear-a.tsv", 60, 125)):
        found = read(benchmark_data / "editions" / name).lexicon.signs
        assert least < len(found) < most
        assert not any(set(sign) & set("[]'•+?.:;") for sign in found)
