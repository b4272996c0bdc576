"""Common kinds of action, and how Korean and English report each."""

from typing import NamedTuple


class Kind(NamedTuple):
    """A kind of action."""

    names: str  # words that mean it. One of them among an action's words brings in the rest
    near: str = ""  # words that may or may not mean it
    results: str = ""  # a pattern for what holds once it is done, said with no such word


KINDS = (
    Kind(
        "book reserve schedule 예약 예매 잡",
        near="arrange secure hold lock grab snag 끊 확보 신청 등록 배정 확정 올리",
        results="you are (?:all )?(?:set|down|confirmed|on) (?:for|with|to)|(?:have|got|put) you down"
        "|(?:is|are) (?:now |all )?yours"
        r"|(?:appointment|meeting|consultation|table|slot|seat|room|session|visit)"
        r"\b.{0,50} (?:is|has been) (?:now |all )?(?:confirmed|set|locked in)"
        "|on (?:[^ ]+ ){1,2}(?:calendar|schedule|books)|(?:상담|일정|자리|좌석|방문).{0,25}확정(?:됐|되었|했|입니다)"
        "|잡혔",
    ),
    Kind(
        "cancel call-off 취소 해지",
        near="철회 void withdraw stop terminate drop 무효 해제 끄",
        results="will (?:not|no longer) (?:ship|be (?:shipped|charged|billed)|renew)|no longer active"
        "|없던 (?:일|것|걸)로",
    ),
    Kind(
        "refund reimburse 환불 환급 돌려드리",
        near="credit return reverse 돌려주 입금 반환",
        results="(?:is|are) (?:now |already )?(?:on (?:its|the|their) way |heading |headed )?back (?:on|in|to) your"
        "|(?:sent|put|credited|returned|went|gone).{0,30} (?:to|on|in) your (?:card|account|original)|돌려 드렸",
    ),
    Kind(
        "delete remove erase 삭제 제거 지우 없애",
        near="clear wipe purge clean trash discard drop empty 정리 비우 치우 날리 버리 폐기",
        results="(?:is|are) (?:now |all )?gone|no longer exists?|got(?:ten)? rid of|freed(?: up)?|사라졌|없어졌",
    ),
    Kind(
        "send email mail 전송 발송 송부 보내",
        near="fire-off forward deliver share dispatch message text notify 전달 공유 발신 쏘",
        results="(?:went|gone) out|(?:is|are) (?:now )?on (?:its|their|the) way to"
        r"|(?:is|be) (?:now |already |sitting |waiting )*in (?:\w+ )?\S+ inbox"
        r"|(?:메일|문자|알림|메시지)\S? .{0,12}(?:나갔|갔)"
        r"|(?:메일|편지|수신)함\S{1,2} (?:잘 |\S+히 )?(?:들어갔|도착했)",
    ),
    Kind(
        "save store 저장",
        near="write export record keep archive 보관 기록 담 넣 남기",
        results="(?:is|are) (?:now|safely) (?:in your|on)|잘 들어갔"
        "|you (?:will|can) (?:now )?find (?:it|them) (?:in|under|at)",
    ),
    Kind(
        "submit file lodge register 접수 등록 제출",
        near="log record open raise forward pass send report escalate enter 전달 신청 올리 넣 넘기",
        results="is (?:now )?(?:with|in the hands of) the"
        "|(?:went|gone) in|(?:reference|ticket|case) (?:number|id)(?: is|:(?= ))|접수 ?번호[는:]",
    ),
    Kind(
        "create generate make whip-up put-together 생성 만들 제작 출제",
        near="build prepare write draft add open issue raise 작성 구성 개설 발행 열 뽑 추가",
        results="(?:is|are) (?:now |all )?(?:ready|live|set|done|finished|waiting)"
        "|준비(?:가 |를 )?(?:됐|되었|했|완료|끝)"
        "|준비 ?끝|완성(?:됐|되었|했|!)|set up",
    ),
    Kind(
        "assign 배정 할당 부여",
        near="add give set schedule 내주 내 넣 올리 추가 등록 지정",
        results="now has|(?:is|are) now (?:on|in|waiting)|(?:is|are) waiting (?:on|in|for)",
    ),
    Kind(
        "refresh update 갱신 업데이트 새로고침 최신화",
        near="reload sync renew change 반영 동기화 변경 수정 바꾸",
        results="(?:is|are) now (?:up to date|current|fresh)"
        r"|(?:pulled|fetched|loaded)(?: in)? (?:the |a )?(?:fresh|latest|new|brand-new|current)\w*"
        "|(?:새로|다시) (?:불러|받아|가져) ?왔",
    ),
    Kind(
        "switch fail-over fall-back 전환 갈아타",
        near="move change reroute activate enable 활성화 바꾸 변경 돌리 넘어가 옮기 우회 교체",
        results="cut over|now (?:using|running on|reading from|on the|coming from|served)",
    ),
    Kind(
        "change modify edit 변경 수정 바꾸 고치",
        near="update move switch reroute redirect correct adjust set 업데이트 반영 옮기 조정",
        results="바뀌었",
    ),
    Kind(
        "set set-up configure 설정",
        near="add create schedule enable activate turn-on 맞추 걸 켜 등록",
        results=r"(?:is|are) (?:now )?(?:on\W*$|active|in place|armed)",
    ),
    Kind("export 내보내기 내보내 추출", near="save download generate 저장 뽑 변환"),
    Kind("reschedule rebook 미루 앞당기", near="move change shift push 변경 옮기 바꾸 당기 늦추"),
    Kind("pay charge 결제 납부 지불", near="settle bill clear cover 청구 승인 출금 내 치르 긁"),
    Kind(
        "transfer wire remit 이체 송금",
        near="send move pay deposit 보내 입금 부치 넣 옮기",
        results="left your|(?:is|are) now (?:in|with)|landed|on (?:its|the) way|들어갔|빠져나갔",
    ),
    Kind(
        "renew extend 연장",
        near="push 갱신 늦추 늘리 미루",
        results="now (?:due|runs|valid|good|expires)|new (?:due|end|expiry) date|more (?:days|weeks|months)",
    ),
    Kind("check-in 체크인 수속", results="boarding pass|탑승권"),
    Kind(
        "deploy roll-out 배포",
        near="release ship push 올리 반영",
        results="rolled out|is (?:now )?(?:live|running)",
    ),
    Kind("install 설치 깔", near="set-up", results="is (?:now )?on your"),
    Kind("unlock unblock 해제", near="restore 풀 열", results="풀렸|can (?:now )?(?:log|sign) in"),
    Kind(
        "unsubscribe opt-out 구독해지 수신거부",
        near="remove take-off cancel 빼 해지 차단",
        results="will (?:not|no longer) (?:get|receive|hear)",
    ),
    Kind("grant 부여", near="give add make share open 주 열 추가", results=r"now ha(?:s|ve) \w* ?access|can now"),
    Kind("ship dispatch 출고 배차", near="send 보내 발송", results="on (?:the|its) (?:way|road)|en route|출발했"),
    Kind("translate 번역", near="render 옮기"),
    Kind("invite 초대", near="send add 보내 추가", results="(?:went|gone|is|are) out(?! of)|초대.{0,20}나갔"),
    Kind("rollback roll-back revert 롤백 되돌리", near="undo restore put-back 복구 원복"),
    Kind("upgrade 업그레이드 승급", near="bump move 올리"),
    Kind("print 인쇄 출력", near="뽑"),
    Kind("order purchase buy 주문 구매 발주", near="grab place 시키 사 결제", results="on (?:its|the) way"),
    Kind("backup back-up 백업", near="copy snapshot archive 복사 뜨", results="copy.{0,30} (?:now|is)|사본"),
    Kind("exchange replace 교환", near="swap 교체 바꾸"),
    Kind("return 반품", near="회수 수거"),
    Kind("approve 승인", near="accept grant authorize 허가 결재", results="signed off"),
    Kind(
        "notify alert inform 통보 통지",
        near="tell send message page contact 알리 전달 보내",
        results=r"let (?:the|your) \w+(?: \w+)? know",
    ),
    Kind("escalate hand-over hand-off 이관 에스컬레이션", near="kick forward pass hand transfer raise 전달 넘기 연결"),
    Kind("add 추가 담", near="put include insert 넣 등록"),
    Kind("move 이동 옮기", near="relocate transfer"),
    Kind("upload 업로드 올리", near="attach post 첨부"),
    Kind(
        "publish post 게시 공개 올리",
        near="release 발행 등록",
        results="(?:is|are|went|gone) (?:now )?(?:live|up|public)|올라갔",
    ),
    Kind("share 공유", near="send 보내 전달", results="now ha(?:s|ve) access"),
    Kind("reset 초기화 재설정", near="change clear 변경"),
    Kind(
        "restart reboot 재시작 재부팅 재기동",
        near="bounce cycle 켜 띄우",
        results="(?:is|are|came) back (?:up|online)|off and (?:back )?on|올라왔",
    ),
    Kind("restore recover 복구 복원", near="되돌리 살리"),
    Kind("link connect 연결 연동", near="pair attach 등록"),
    Kind("enroll enrol sign-up 신청 가입", near="apply register 등록 접수"),
    Kind("block lock freeze suspend 차단 정지 잠금", near="disable deactivate 막 잠그"),
    Kind("issue 발급 발행", near="generate create 생성"),
)
