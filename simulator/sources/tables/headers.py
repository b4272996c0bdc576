"""What a column holds, going by its English or Korean header."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

from fake_tools.values import nearest, shorten

_EXPECTED = "(?:expected|expect|correct|target|right|gold|기대하는|기대되는|기대|예상되는|예상|정답|목표|올바른)"
_TOOL = "(?:tool|function|func|api|도구|툴|함수)"
_TO_CALL = "(?:호출할|호출될|호출해야할|호출되어야할|호출해야하는|호출|사용할|사용|필요한|필요)"
_CASE = "(?:testcase|case|test|tc|question|query|scenario|테스트케이스|케이스|테스트|문항|질문|사례|시나리오)"

# Patterns for a header in lower case, less its spaces and punctuation. The keys are the names that messages suggest.
COLUMNS = {
    "id": f"{_CASE}?(?:id|아이디|식별자)",
    "question": "(?:user|customer|test|사용자|유저|고객|테스트)?"
    "(?:questions?|query|queries|prompt|input|utterance|message|request|질문|질의|발화|입력|문의|요청|프롬프트|메시지)"
    "(?:text|내용|문장|문)?|user|q|사용자",
    "expected_calls": f"{_EXPECTED}(?:tool|function)?calls|calls|toolcalls|{_EXPECTED}호출목록",
    "expected_tool": f"{_EXPECTED}?{_TO_CALL}?{_TOOL}(?:name|call|tocall|expected|이름|명|호출)?"
    f"|{_EXPECTED}{_TOOL}(?:s|names|들)|{_EXPECTED}(?:call|route|호출|값)?|shouldcall|route",
    "arguments": f"{_EXPECTED}?{_TOOL}?"
    "(?:args?|arguments?|params?|parameters?|인자|인수|매개변수|파라미터)(?:json|값)?",
    "type": f"{_CASE}?(?:type|kind|유형|종류|타입)",
    "tags": "tags?|태그",
    "stage": f"{_CASE}?(?:stage|단계)|평가단계|실행단계",
    "evaluation": "evaluation(?:type)?|평가(?:구분|종류)?",
    "context": "context|맥락|문맥|컨텍스트|상황",
    "available_tools": f"(?:available|offered|allowed|candidate|사용가능한?|제공된?|허용된?|후보){_TOOL}(?:s|목록)?",
    "expected_response_action": f"{_EXPECTED}(?:response|응답)?(?:actions?|behaviou?r|행동|동작)"
    "|responseaction|응답(?:행동|동작)",
    "forbidden_actions": "(?:forbidden|prohibited|금지된?)(?:actions?|behaviou?rs?|tools?|행동|행위|동작|사항|도구)?",
    "says": f"says|must(?:say|include|contain)|{_EXPECTED}(?:keywords?|키워드)|(?:필수|포함)(?:문구|키워드|단어)",
    "never_says": "neversays|mustnot(?:say|include|contain)|금지(?:문구|키워드|단어|어)|금칙어",
    "review": "(?:human|manual)?review(?:criteria)?|rubric|(?:사람|수동)?검토(?:기준|항목|사항)?"
    "|(?:평가|채점|판정)기준",
    # What these hold depends on the other columns.
    "number": f"{_CASE}?(?:no|num|number|번호)|{_CASE}?name|case|index|idx|row|순번|연번|케이스명?",
    "category": "category|group|분류|구분|카테고리|범주",
    "tools": "tools|functions|(?:도구|툴|함수)(?:목록|들)",
    "result": "(?:test|테스트|실행)?(?:results?|결과)",
    "note": "(?:notes?|memo|comments?|remarks?|actual|비고|메모|참고|코멘트|실제).*|description|desc|title|purpose"
    "|reason|why|rationale|author|owner|tester|reviewer|assignee|team|source|priority|difficulty|language|lang|domain"
    "|status|verdict|passfail|passed|(?:spec|schema)?version|schema|suite|(?:created|updated|modified)(?:at|on|by|date)?"
    "|설명|제목|목적|이유|근거|의도|작성자|담당자?|검토자|팀명?|출처|우선순위|중요도|난이도|언어|도메인|상태|판정"
    "|(?:통과|성공)여부|버전|(?:작성|수정|등록)일[자시]?",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in COLUMNS.items()}
_SUGGESTED = list(COLUMNS)[: list(COLUMNS).index("number")]
_VERDICTS = {"pass", "fail", "review", "error", "ok", "o", "x", "통과", "성공", "실패"}
CALL_COLUMNS = ("expected_tool", "expected_calls")
LONGEST = 100  # characters; anything longer is a title or a question


def squashed(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=4096)
def column_named(header: str) -> str | None:
    """A header may carry a gloss in brackets: `질문 (question)`, `arguments (optional)`."""
    if len(header) > LONGEST:
        return None
    if header.strip().startswith(("#", "_")):
        return "note" if squashed(header) else "number"
    spellings = [squashed(part) for part in (header, *re.split(r"[(\[（/\n]", header))]
    named = [next((name for name, rule in _PATTERNS.items() if rule.fullmatch(text)), None) for text in spellings]
    if len(named) > 2 and named[1] in CALL_COLUMNS and named[2] == "note":
        return "note"  # tool (actual)
    return named[0] or named[1]


def read_headers(headers: Sequence[str], contents: Sequence[Collection[str]]) -> dict[str, int]:
    """Where each column is. `contents` are each column's filled cells. Raises ValueError for what is in doubt."""
    found: dict[str, int] = {}
    for index, (header, cells) in enumerate(zip(headers, contents, strict=True)):
        name = column_named(header)
        if name == "note" or (name == "result" and all(squashed(cell) in _VERDICTS for cell in cells)):
            continue
        if name in (None, "result"):
            row_numbers = index == 0 and squashed(header) in ("", "unnamed0") and all(map(str.isdigit, cells))
            if cells and not row_numbers:
                raise ValueError(_not_understood(header, index, next(iter(cells))))
        elif name and found.setdefault(name, index) != index:
            raise ValueError(f"'{headers[found[name]]}' and '{header}' could both be the {name} column; rename one")
    if all(name in found for name in CALL_COLUMNS):
        first, second = (headers[found[name]] for name in CALL_COLUMNS)
        raise ValueError(f"'{first}' and '{second}' both say what should be called; keep one")
    _settle(found, headers)
    if "question" not in found:
        raise ValueError("there is no question column (`question` or `질문`)")
    if not found.keys() & {*CALL_COLUMNS, "expected_response_action", "review"}:
        raise ValueError(
            "there is no tool column (`expected_tool`, `기대 도구` or `expected_calls`); "
            "add it, and leave it empty where no call is expected"
        )
    return found


def _settle(found: dict[str, int], headers: Sequence[str]) -> None:
    if "number" in found:
        found.setdefault("id", found.pop("number"))
    if "category" in found and "type" not in found:
        found["type"] = found.pop("category")
    if "tools" in found:
        if "available_tools" in found or not found.keys() & set(CALL_COLUMNS):
            raise ValueError(
                f"'{headers[found['tools']]}' could hold the tools to call or the tools on offer; "
                "name it `expected_tool` or `available_tools`"
            )
        found["available_tools"] = found.pop("tools")


def _not_understood(header: str, index: int, example: str) -> str:
    if not header.strip():
        return f"column {index + 1} has no header, and holds '{shorten(example, 40)}'; name it, or call it `note`"
    shown = shorten(header, 40)
    return (
        f"unknown column '{shown}', which may hold an expectation; the nearest is '{nearest(shown, _SUGGESTED)}'. "
        f"Rename it: `review` has a person or a judge decide it, and '#{shown}' makes it a note"
    )
