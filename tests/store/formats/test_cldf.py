"""Things that CLDF and CSVW allow."""

import json
import zipfile

import pytest

from store.words.gold import cognate_pairs
from tests.lists import read, refused, signs

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
HEADER = "ID,Lect,Meaning,Spelling,Sounds\n"
ROWS = "1,n,p1,tako,t a + k O/ɔ\n2,s,p1,taku,\n3,n,p2,pi,p i\n4,s,p2,mu,m u\n"
SETS = "ID,Form,Set,Slice\n"


def table(url, kind, more=None, **terms):
    columns = [
        {"name": name, "propertyUrl": TERMS + term, **(more or {}).get(term, {})}
        for term, name in terms.items()
    ]
    return {"url": url, "dc:conformsTo": TERMS + kind, "tableSchema": {"columns": columns}}


@pytest.fixture
def dataset(file):
    def dataset(
        forms=HEADER + ROWS, sets="a,1,x,\nb,2,x,\n", name="cldf-metadata.json", dialect=None, **more
    ):
        more = {"segments": {"separator": " "}} | more
        terms = {"languageReference": "Lect", "parameterReference": "Meaning", "form": "Spelling"}
        tables = [
            table("w.csv", "FormTable", more, id="ID", **terms, segments="Sounds")
            | {"dialect": dialect or {}},
            table("l.csv", "LanguageTable", id="ID", name="Name"),
            table("p.csv", "ParameterTable", id="ID", name="Name"),
            table(
                "c.csv",
                "CognateTable",
                id="ID",
                formReference="Form",
                cognatesetReference="Set",
                segmentSlice="Slice",
            ),
            {"url": "extra.csv", "tableSchema": {"columns": [{"titles": "x"}]}},
        ]
        file("cldf/w.csv", forms)
        file("cldf/l.csv", "ID,Name\nn,North\ns,South\n")
        file("cldf/p.csv", "ID,Name\np1,hand\np2,foot\np3,arm\n")
        file("cldf/c.csv", SETS + sets)
        file(f"cldf/._{name}", b"\0\5\26\7")
        about = {
            "@context": "http://www.w3.org/ns/csvw",
            "dc:conformsTo": TERMS + "Wordlist",
            "tables": tables,
        }
        return file(f"cldf/{name}", json.dumps(about)).parents[1]

    return dataset


def gold(path):
    return cognate_pairs(read(path, column="North"), read(path, column="s"))


@pytest.mark.parametrize(
    "variant",
    [
        {},
        {"name": "words.json"},
        {"forms": HEADER + "#5,n,p1,wrong,\n" + ROWS, "dialect": {"commentPrefix": "#"}},
        {"forms": ROWS, "dialect": {"header": False}},
        {
            "forms": (HEADER + ROWS).replace(",", "\t") + '5\ts\tp3\t"a\t\n',
            "dialect": {"delimiter": "\t", "quoteChar": None},
        },
        {"forms": HEADER + ROWS + "5,n,p3,NA,\n", "form": {"null": ["NA"]}},
        {"forms": HEADER.replace("Spelling", "Word form") + ROWS, "form": {"titles": "Word form"}},
        {"forms": HEADER + ROWS.replace(" + ", "+"), "segments": {"separator": "+"}},
    ],
)
def test_every_dialect_gives_the_same_words(dataset, variant):
    path = dataset(**variant)
    north = read(path, column="North")
    assert signs(north) == {"tako": "t a k ɔ", "pi": "p i"}
    assert [(*entry.glosses, *entry.ids) for entry in north.lexicon.entries] == [("hand", "1"), ("foot", "3")]
    assert signs(read(path, column="South"))["taku"] == "t a k u"
    assert gold(path) == [("tako", "taku")]


def test_a_zipped_table_and_several_concepts(dataset):
    path = dataset(HEADER + ROWS.replace("n,p1", "n,p1;p3"), parameterReference={"separator": ";"})
    with zipfile.ZipFile(path / "cldf/w.csv.zip", "w") as archive:
        archive.write(path / "cldf/w.csv", "w.csv")
    (path / "cldf/w.csv").unlink()
    assert read(path, column="North").lexicon.entries[0].glosses == ("hand", "arm")


def test_a_set_may_be_named_0_and_a_shared_suffix_is_no_cognate(dataset):
    assert gold(dataset(sets="a,1,0,\nb,2,0,\n")) == [("tako", "taku")]
    parts = "a,1,r,1\nb,1,s,2\nc,2,r,1\nd,2,s,2\ne,3,x,1\nf,3,s,2\ng,4,y,1\nh,4,s,2\n"
    assert gold(dataset(sets=parts)) == [("tako", "taku")]


def test_a_folder_with_no_metadata(file):
    file("d/languages.csv", "ID,Name\nn,North\n")
    path = file(
        "d/forms.csv", "ID,Language_ID,Parameter_ID,Form,Cognateset_ID\n1,n,hand,ta,5\n2,s,hand,tu,5\n"
    )
    assert gold(path.parent) == [("ta", "tu")]


def test_faults_are_named_and_nothing_is_fetched(dataset, file):
    path = dataset()
    metadata = path / "cldf/cldf-metadata.json"
    (path / "cldf/l.csv").unlink()
    assert "l.csv" in refused(path, column="n")
    metadata.write_text(metadata.read_text().replace('"l.csv"', '"nosuchscheme://l.csv"'))
    assert "never fetched" in refused(path, column="n")
    assert "not valid CLDF" in refused(file("a.json", "{"))
