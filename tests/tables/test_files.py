"""A table as people save it gives the clean table's cases, or a message that names the cause."""

import csv
import io
import json
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simulator
from tests.tables.conftest import WORLD

HEADER = ["id", "question", "expected_tool", "arguments"]
ROWS = [["a", "재고, 있나요?", "check_stock", '{"sku": "007"}'], ["b", "Thanks; bye", "", ""]]
EXPECTED = [
    ("a", "재고, 있나요?", [{"called": {"tool": "check_stock", "args": {"sku": "007"}}}]),
    ("b", "Thanks; bye", [{"calls": []}]),
]


def gist(cases):
    return [(case["id"], case["user"], case["expect"]) for case in cases]


def text(rows=(HEADER, *ROWS), **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def workbook(*sheets, merge=None, markup=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([cell or None for cell in row])
    if merge:
        sheet.merge_cells(merge)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, markup(old.read(name)) if markup and "sheet1" in name else old.read(name))
    return edited.getvalue()


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "plain.csv": text().encode(),
    "bom.CSV": text().encode("utf-8-sig"),
    "unicode.txt": text(delimiter="\t").encode("utf-16"),
    "semicolons.csv": ("sep=;\n" + text(delimiter=";")).encode(),
    "mac.csv": unicodedata.normalize("NFD", text(lineterminator="\r")).encode(),
    "titled.tsv": text([["Our questions"], [], HEADER, ROWS[0], ["", ""], HEADER, ROWS[1]], delimiter="\t").encode(),
    "english.csv": text([["Case ID", " User Query", "EXPECTED-TOOL", "Args (optional)"], *ROWS]).encode(),
    "korean.csv": text([["번호", "사용자 질문", "기대 도구", "인자", "비고"], *[[*r, "메모"] for r in ROWS]]).encode(),
    "pandas.csv": text([["", *HEADER], *[[n, *row] for n, row in enumerate(ROWS)]]).encode(),
    "list.json": json.dumps(RECORDS, indent=2).encode(),
    "held.json": json.dumps({"version": 2, "cases": RECORDS}).encode("utf-8-sig"),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode(),
    "lines.json": "\n".join(map(json.dumps, RECORDS)).encode(),
    "titled.xlsx": workbook([["Read me"]], [["Title"], [], *[["", *row] for row in (HEADER, *ROWS)]]),
    "sheets.xlsx": workbook([HEADER, ROWS[0]], [HEADER, ROWS[1]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_saved_form_gives_the_same_cases(load, name):
    assert gist(load(name, SAVED[name])) == EXPECTED


def test_korean_excel_needs_its_encoding_named(load, refusal):
    assert "--encoding cp949" in refusal("t.csv", text().encode("cp949"))
    assert gist(load("t.csv", encoding="cp949")) == EXPECTED


REFUSED = [
    ("question,tool,expected_answer\nHi,search,Hello", "t.csv:1: unknown column 'expected_answer'"),
    ("question,expectd_tool\nHi,search", "the nearest is 'expected_tool'"),
    ("question,tool,result\nHi,search,mentions the price", "unknown column 'result'"),
    ("question,tool,\nHi,search,stray", "column 3 has no header"),
    ("question,note\nHi,x", "there is no tool column"),
    ("question,tool,도구\nHi,search,search", "could both be the expected_tool column"),
    ("question,tools\nHi,search", "name it `expected_tool` or `available_tools`"),
    ("Hi,search", "no header row"),
    ("question,tool", "no cases"),
    ("question,tool\nHi,search\nTotal: 1", "t.csv:3: the row 'Total: 1' ends before its 'tool' cell"),
    ("id,question,tool\na,Hi,\n,Stock questions,\nb,Bye,", "t.csv:3: 'Stock questions' reads like a heading"),
    *(
        (f"question,tool\nHi,search\n{words},", f"t.csv:3: '{words}' reads like a heading or a footer")
        for words in (
            "Total: 4 cases",
            "총 12건",
            "[재고]",
            "※ 빈칸은 호출 없음",
            "Part 2: orders",
            "작성자: 3팀",
            "Orders:",
        )
    ),
    ("question,tool\nHi, there,search", "t.csv:2: this row has more cells"),
    ('question,tool\n"Hi,search\nBye,', "t.csv:2: broken CSV"),
    ("question,tool\n,search", "t.csv:2: this row has no question"),
    ('question,tool\n"two\nlines",\n\nHi,serch', "t.csv:5: unknown tool 'serch'; the nearest is 'search'"),
    ("question,tool,args\nHi,check_stock,skew=1", "t.csv:2: unknown argument 'skew'; the nearest is 'sku'"),
    ("question,tool,args\nHi,check_stock,count=two", 't.csv:2: "two" can never match'),
    ("question,tool,args\nHi,check_stock,A-1", "name=value"),
    ("question,tool,args\nHi,,sku=1", "no tool to give them to"),
    ("question,tool,args\nHi,search + check_stock,sku=1", "unclear which"),
    ("question,tool,available_tools\nHi,search,check_stock", "not among the available tools"),
    ("question,tool,stage\nHi,search,simulted", "the nearest is 'simulated'"),
    ("question,tool,evaluation\nHi,search,must be polite", "goes under `review`"),
    ("id,question,tool\na,Hi,\na,Bye,", "t.csv:3: duplicate case id 'a'"),
    ('[\n{"question": "a", "tool": null},\n{"question": "b"}]', "t.json:3: there is no tool key"),
    ('{"question": "a", "tool": "search", "tool": null}', "duplicate key 'tool'"),
    ('{"question": "a", "expected_calls": [{"name": "search", "arg": {}}]}', "unknown key 'arg'"),
    ('{"question": "a", "expected_calls": [{"name": "search", "args": {"query": {"$in": 1}}}]}', "unknown operator"),
    ('{"forbidden_actions": ["x"], "cases": [{"question": "a", "tool": ""}]}', "cannot stand beside"),
    ('[\n{"question": "a",}]', "t.json:2: broken JSON"),
    ("[" * 5000 + "]" * 5000, "nested deeper"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_what_is_in_doubt_is_refused_with_its_place(refusal, content, message):
    assert message in refusal("t.json" if content[0] in "[{" else "t.csv", content)


@pytest.mark.parametrize(
    ("cell", "arguments", "check"),
    [
        ("Check_Stock", "sku=007, count=2", {"called": {"tool": "check_stock", "args": {"sku": "007", "count": 2}}}),
        ("search", "{'query': 'red, 10:30'}", {"called": {"tool": "search", "args": {"query": "red, 10:30"}}}),
        ("search; check_stock", "", {"any_order": [{"tool": "search"}, {"tool": "check_stock"}]}),
        ("search → check_stock", "-", {"in_order": [{"tool": "search"}, {"tool": "check_stock"}]}),
        ("search 또는 check_stock", "", {"called": {"tool": {"$one_of": ["search", "check_stock"]}}}),
        *((nothing, "", {"calls": []}) for nothing in ("없음", "None", "-", "N/A", "(no call)", "[]")),
    ],
)
def test_a_tool_cell_says_what_to_call(load, cell, arguments, check):
    assert load("t.csv", text([HEADER, ["a", "Hi", cell, arguments]]))[0]["expect"] == [check]


def test_a_merged_tool_cell_holds_for_each_of_its_rows(load):
    cases = load("t.xlsx", workbook([["질문", "도구"], ["a", "search"], ["b"], ["c"]], merge="B2:B3"))
    assert [case["expect"] for case in cases] == [[{"called": {"tool": "search"}}]] * 2 + [[{"calls": []}]]


def test_a_heading_merged_across_a_row_is_no_case(refusal):
    assert "t.xlsx:2: the '도구' cell is merged" in refusal(
        "t.xlsx", workbook([["질문", "도구"], ["Part 1"]], merge="A2:B2")
    )


@pytest.mark.parametrize("row", ["Thanks,", "총 얼마예요?,", "Total of 2 and 3?,", "2 + 3,", "고마워,", "[재고],none"])
def test_a_short_question_that_needs_no_call_is_no_heading(load, row):
    assert load("t.csv", f"question,tool\n{row}")[0]["expect"] == [{"calls": []}]


def test_phrases_are_listed_with_commas(load):
    (case,) = load("t.csv", 'question,tool,금지어\nHi,,"free, 1,000 won;sale"')
    assert case["expect"][1] == {"never_says": ["free", "1,000 won", "sale"]}


def test_a_formula_counts_by_its_saved_value(load, refusal):
    rows = [["question", "tool"], ["a", "=C1"]]

    def saved(value):
        def edit(markup):
            start, end = markup.index(b'<c r="B2"'), markup.rindex(b"</c>")
            return markup[:start] + b'<c r="B2" t="str"><f>C1</f><v>%s</v>' % value + markup[end:]

        return workbook(rows, markup=edit)

    assert "t.xlsx:2: the formula in B2 has no saved value" in refusal("t.xlsx", workbook(rows))
    assert load("t.xlsx", saved(b"search"))[0]["expect"] == [{"called": {"tool": "search"}}]
    assert load("t.xlsx", saved(b""))[0]["expect"] == [{"calls": []}]


def test_input_past_a_limit_is_refused(refusal):
    assert "limit of 50,000 rows" in refusal("t.csv", "question,tool\n" + "a,\n" * 50_001)
    assert "unpacks to more" in refusal("t.xlsx", workbook([HEADER], markup=lambda xml: xml + b" " * 2**26))
    assert "not a readable XLSX" in refusal("t.xlsx", b"question,tool")
    assert "save it as one of these" in refusal("t.xls", b"x")


QUESTIONS = st.text(st.sampled_from("a가 ,;\t|\"'\n=")).map(str.strip).filter(bool)


@given(st.lists(st.tuples(QUESTIONS, st.sampled_from(["search", ""])), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_question_survives_any_separator(load, rows, separator):
    cases = load("t.csv", text([["question", "tool"], *rows], delimiter=separator).encode())
    assert [(case["user"], "called" in case["expect"][0]) for case in cases] == [(q, bool(t)) for q, t in rows]


@given(
    st.lists(st.text('{}[]"=,:>$a1 ', max_size=12) | st.sampled_from(["search", "ask_for_"]), min_size=6, max_size=6)
)
def test_any_cell_loads_or_gets_a_message(load, cells):
    header = ["question", "tool", "args", "context", "forbidden", "review"]
    try:
        assert load("t.csv", text([header, ["Hi", *cells[1:]]]))[0]["expect"]
    except simulator.BadInput as error:
        assert str(error).startswith("t.csv:2: ")


def test_a_suite_names_tables_among_its_cases(turnsim):
    (turnsim.folder / "t.csv").write_bytes(text().encode("cp949"))
    own = {"id": "own", "user": "Hi", "expect": [{"calls": []}], "reference": [{"say": "Hello."}]}
    played = turnsim.play(WORLD | {"cases": [{"$table": "t.csv", "encoding": "cp949"}, own]})
    assert played.verdicts == {"own": "PASS", "a": "PASS", "b": "PASS"}


def test_a_table_and_its_world_are_named_together(turnsim):
    table, suite = turnsim.write("t.csv", text()), turnsim.write("s.yaml", WORLD | {"cases": {"$table": "t.csv"}})
    assert "--with WORLD.yaml" in turnsim("run", table, "--model", "reference").stderr
    assert "no CSV, XLSX or JSON table" in turnsim("run", suite, "--with", suite, "--model", "reference").stderr
    assert turnsim("run", table, "--with", suite, "--model", "reference").verdicts == {"a": "PASS", "b": "PASS"}
