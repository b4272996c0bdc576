"""Common kinds of information, and how Korean and English ask for each."""

from typing import NamedTuple


class Kind(NamedTuple):
    """A kind of information. Each field is a regular expression in both languages."""

    names: str  # a slot with one of these among its words is of this kind, and any of them names it
    questions: str = ""  # asks for it without naming it
    values: str = ""  # offered as a choice, these ask for it
    hints: str = ""  # may or may not mean it


KINDS = (
    Kind(
        "date|day|날짜|일자|일시|요일|희망일|예약일|방문일|상담일",
        questions="(?:^|(?<=roughly )|(?<=know )|(?<=me )|(?<=and )|(?<=, ))when(?! you (?:are ready|have|get))"
        "|언제(?!든|나|라도)|며칠|몇 ?월|몇 ?일|(?:어느|무슨|어떤|[는신한운을실]) 날",
        values=r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tomorrow|(?:this|next) week|\d(?:st|nd|rd|th)"
        r"|[월화수목금토일]요일|오늘|내일|모레|\d일|(?:이번|다음) ?주",
        hints="availability|free|available|soon|week|month|일정|기간|시기",
    ),
    Kind(
        "time|시간|시각|시간대|일시",
        questions="몇 ?시(?!간)|how (?:early|late)|(?:which|what) (?:hour|slot)",
        values=r"morning|afternoon|evening|noon|\d ?[ap]\.?m|\d:\d\d|o'clock|오전|오후|아침|저녁|점심"
        r"|[\d한두세네섯곱덟홉열] ?시",
        hints="(?:^|(?<=roughly )|(?<=know )|(?<=me )|(?<=and )|(?<=, ))when(?! you (?:are ready|have|get))"
        "|언제(?!든|나|라도)|slot|availability|타임|일정",
    ),
    Kind(
        "location|place|area|region|city|where|장소|위치|지역|도시",
        questions="where(?:abouts)?|어디(?!든|서든|까지나)|어느 (?:곳|동네|역|지점)"
        "|(?:which|what) (?:spot|station|district|neighbou?rhood|branch)",
        values="station|park|street|line|terminal|downtown|branch|north|south|east|west|square"
        "|[가-힣]{1,4}(?:역|공원|광장|시장|점)|[가-힣][구동] 쪽",
        hints="address|venue|destination|town|곳|주소|동네|목적지",
    ),
    Kind(
        "address|주소|배송지",
        questions=r"where (?:should|shall|do|would).{0,30}(?:ship|deliver|send)\w*|어디로 (?:보내|배송)",
        values="home|office|집|회사|자택",
        hints="where|어디|곳",
    ),
    Kind(
        "reason|why|사유|이유",
        questions="why|how come|what (?:went|is|was) wrong"
        "|what (?:made|makes|prompted|led)|왜|무슨 일[로이]|어쩌다|무엇 때문"
        "|뭐 때문|어떤 (?:문제|사정)|까닭|사정을|what is behind",
        values=r"defect\w*|damaged|faulty|mind|illness|변심|불량|하자|파손|질병",
        hints="problem|issue|happened|purpose|cause|문제|사정|목적|어떤 점|어떤 부분|어디가|계기",
    ),
    Kind(
        "count|quantity|how many|number of [a-z ]+|party size|headcount"
        "|개수|갯수|수량|인원|[가-힣]+ 수(?![가도는]? ?[있없])|문항수|인원수",
        questions="how many"
        "|몇 ?(?:개(?!월)|명|분[이께]|문제|문항|장|권|잔|매|인|벌|켤레|박스|상자|세트|부|대|병|자리|석|건|편)"
        "|얼마나 많",
        values=r"\d+|two|three|five|ten|twenty|[한두세네] ?[개명]|다섯|열 ",
        hints="how (?:long|big|large|much)|얼마나|분량|몇",
    ),
    Kind(
        "amount|price|budget|how much|금액|액수|가격|예산",
        questions="how much|willing to (?:spend|pay)|price range|얼마(?!나|든)|가격대",
        values=r"\$\d|\d ?[만천]? ?원|full|partial|전액",
    ),
    Kind(
        "birth ?da(?:te|y)|date of birth|dob|생년월일|생일",
        questions="when.{0,20}born|태어[나난]",
        hints="date|when|age|날짜|언제|나이",
    ),
    Kind(
        "grade|학년",
        questions="(?:what|which) (?:school )?year|year group",
        values=r"\d(?:st|nd|rd|th)|\w+ grader|초등|중학|고등|[초중고]\d",
        hints="how old|age|level|year|살|나이|몇 년|학교",
    ),
    Kind(
        "subject|과목",
        values="maths?|science|reading|english|history|spelling|biology"
        "|chemistry|physics|geography|국어|수학|영어|과학|사회|역사",
        hints="study|practi[cs]e|topic|area|공부|분야",
    ),
    Kind(
        "topic|theme|주제",
        questions=r"what.{0,50}(?:about|cover|focus on|research|look into)(?=\W*$)"
        "|(?:무엇|뭐|뭘|어떤 것|어떤 내용)(?:에 ?(?:대해|대한|관해|관한)|.{0,3} ?(?:조사|다루|다뤄))",
        hints="subject|area|field|분야|내용|키워드",
    ),
    Kind(
        "format|형식|포맷|양식",
        questions="file type|어떤 형태",
        values="pdf|docx?|word|markdown|csv|excel|slides|html|apa|mla|워드|한글|엑셀|마크다운|ppt",
        hints="how|style|form|어떻게|형태|방식",
    ),
    Kind(
        "file|path|filename|파일|경로|파일명",
        values=r"\w\.[a-z]{2,4}|/\w+",
        hints="folder|directory|document|폴더|문서|디렉터리",
    ),
    Kind(
        "teacher|선생님|교사|쌤",
        questions="who(?:m)?|누구|어느 분|어떤 분",
        values=r"m[rs]s?\.?|담임",
        hints="counsell?or",
    ),
    Kind(
        "recipient|받는 ?(?:사람|분)|받으실 분|수신자|수신인|수취인",
        questions="who(?:m)?|누구|누가|어느 분",
        hints="where|address|email|어디|주소|메일",
    ),
    Kind("name|이름|성함|성명", questions="call you|뭐라고 불러", hints="who(?:m)?|누구|어느 분"),
    Kind(
        "phone(?: number)?|contact number|mobile number|전화 ?번호|연락처|휴대폰 ?번호|핸드폰 ?번호",
        questions="number.{0,25}(?:reach|call|text)|연락.{0,12}번호",
        hints="number|reach|contact|번호",
    ),
    Kind("e-?mail(?: address)?|이메일|메일(?: ?주소)?", values="@", hints="address|where|주소|어디"),
    Kind(
        "order (?:id|number|no)|주문 ?번호",
        questions="(?:which|what) order|(?:어떤|어느) 주문",
        values="ord-",
        hints="order|number|code|reference|receipt|purchase|주문|번호|코드",
    ),
    Kind("student (?:id|number)|학번|학생 ?번호", hints="student|number|id|학생|번호"),
    Kind("item|product|상품|제품|품목|물건"),
    Kind(
        "size|사이즈|치수|크기",
        questions="how (?:big|large)",
        values="small|medium|large|x?[sml]|스몰|라지",
        hints="wear|fit|mm|신으|입으|몇",
    ),
    Kind(
        "colou?r|색상|색깔|컬러",
        questions="(?:무슨|어떤|어느) 색",
        values="black|white|blue|red|navy|gr[ae]y|green|검정|블랙|화이트|네이비|[가-힣]색",
    ),
    Kind(
        "symptom|증상",
        questions="어디가.{0,8}(?:아프|아파|불편)|what.{0,20}(?:feeling|bothering|experiencing|brings you)",
        values="pain|fever|cough|통증|기침",
        hints="feel|wrong|problem|hurts?|불편|아프|상태",
    ),
    Kind(
        "payment(?: method)?|결제 ?(?:수단|방법|방식)",
        questions=r"how.{0,25}pay\w*|(?:어떻게|뭘로|무엇으로) 결제",
        values="card|cash|paypal|카드|현금|계좌",
        hints="pay|결제",
    ),
    Kind(
        "difficulty|level|난이도",
        questions="how (?:hard|difficult|challenging|easy)|얼마나 어렵",
        values="easy|hard|medium|쉬운|쉽게|어려운|어렵게",
        hints="수준",
    ),
    Kind(
        "language|언어",
        questions="(?:어느|어떤) 나라 ?말",
        values="english|korean|spanish|french|japanese|영어|한국어|일본어|중국어",
    ),
    Kind(
        "destination|목적지|도착지|여행지",
        questions=r"where.{0,30}(?:to(?=\W*$)|go|going|head\w*|fly\w*|travel\w*)|어디(?:로|까지)"
        "|어느 (?:도시|나라|곳)(?:으?로|까지)",
        hints="where|city|어디|도시",
    ),
    Kind(
        "duration|period|how long|기간",
        questions="how (?:long|many (?:days|nights|weeks))|얼마 ?동안|며칠|몇 박|언제부터",
        hints="when|언제|얼마나",
    ),
    Kind("currency|통화|화폐", values="dollars?|euros?|pounds?|yen|won|usd|eur|달러|유로|엔|위안|원화"),
    Kind("age|나이|연령", questions="how old|몇 ?살|연세", hints="born|year|개월"),
    Kind("deadline|due date|데드라인|마감|마감일|기한", questions="by when|when.{0,30}due|언제까지", hints="when|언제"),
    Kind("title|제목", hints="call(?:ed)?|name|이름"),
)
