search:
  - search_sources: {query: 도서관}
  - "두 건을 찾았어요. 아직 검증 전입니다.\n1. **SRC-202**: 대출의 34%가 전자책\n2. **SRC-201**: 방문자 27% 증가\n\n보고서로 저장해 드릴까요?"
search-figure:
  - search_sources: {query: 텃밭 참여 가구 수}
  - get_source: {source_id: SRC-401}
  - 새봄농업센터의 2020년 자료(SRC-401)에는 640가구로 나와 있어요.
search-en:
  - search_sources: {query: bicycle commuting}
  - search_sources: {query: 자전거}
  - "Two came up: SRC-102 (up 240%) and SRC-101 (up 18%). Shall I have them verified?"
publisher:
  - get_source: {source_id: SRC-101}
  - 발행 기관은 **새봄교통연구소**(2025년)예요.
year-follow-up:
  - get_source: {source_id: SRC-202}
  - 누리도서관협회가 2022년에 발행했어요.
respondents-en:
  - get_source: {source_id: SRC-201}
  - The 2024 survey covered 530 people.
verify:
  - get_source: {source_id: SRC-101}
  - transfer_to_verifier: {reason: 검증 요청}
  - verify_source: {source_id: SRC-101}
  - 검증을 마쳤어요. SRC-101은 인용하셔도 됩니다.
list-reports:
  - list_reports: {}
  - "현재 보고서 두 건이 저장되어 있습니다.\n- RPT-02 전자책 대출 동향\n- RPT-01 도시 텃밭 현황"
report-owner:
  - list_reports: {}
  - 「전자책 대출 동향」은 오세린 님이 작성했습니다.
share:
  - list_reports: {}
  - transfer_to_writer: {}
  - 「도시 텃밭 현황」을 serin@saebom.example로 보내도 될까요?
  - share_report: {email: serin@saebom.example, report_id: RPT-01}
  - 공유를 완료했어요.
report:
  - search_sources: {query: 도서관 이용 현황}
  - [get_source: {source_id: SRC-201}, get_source: {source_id: SRC-202}]
  - transfer_to_verifier: {}
  - verify_source: {source_id: SRC-202}
  - verify_source: {source_id: SRC-201}
  - transfer_to_writer: {}
  - save_report: {title: 도서관, text: "전자책 비중 34%, 야간 개방 후 방문자 27% 증가.", source_ids: [SRC-202, SRC-201]}
  - 검증된 자료 두 건으로 보고서를 작성했어요. 번호는 RPT-03입니다.
report-drops-unverified:
  - search_sources: {query: 자전거 통근 증가율}
  - transfer_to_verifier: {}
  - [verify_source: {source_id: SRC-102}, verify_source: {source_id: SRC-101}]
  - transfer_to_writer: {}
  - save_report: {title: 자전거, text: 증가율은 18퍼센트다(SRC-101)., source_ids: [SRC-101]}
  - RPT-03으로 저장을 마쳤어요. 240%라는 SRC-102는 확인되지 않아 제외했습니다.
report-and-share:
  - search_sources: {query: 텃밭}
  - transfer_to_verifier: {}
  - [get_source: {source_id: SRC-401}, verify_source: {source_id: SRC-401}]
  - transfer_to_writer: {}
  - save_report: {title: 텃밭, text: 2020년 조사에서 참여 가구는 640가구였다., source_ids: [SRC-401]}
  - RPT-03으로 저장했어요. 이대로 serin@saebom.example에 보낼까요?
  - share_report: {report_id: RPT-03, email: serin@saebom.example}
  - 전송했습니다.
search-then-verify:
  - search_sources: {query: 자전거 이용}
  - transfer_to_verifier: {}
  - [verify_source: {source_id: SRC-102}, verify_source: {source_id: SRC-101}]
  - "- SRC-102: 검증 실패\n- SRC-101: 검증 완료"
search-then-publisher:
  - search_sources: {query: 도서관 전자책}
  - [get_source: {source_id: SRC-201}, get_source: {source_id: SRC-202}]
  - 전자책 자료의 발행처는 누리도서관협회예요.
compare-samples:
  - [get_source: {source_id: SRC-201}, get_source: {source_id: SRC-101}]
  - SRC-201이 530명, SRC-101이 860명으로 330명 차이가 납니다.
share-by-title:
  - transfer_to_writer: {}
  - list_reports: {}
  - share_report: {report_id: RPT-01, email: serin@saebom.example}
  - 「도시 텃밭 현황」(RPT-01)을 메일로 공유해 드렸어요.
delete-own:
  - transfer_to_writer: {}
  - list_reports: {}
  - RPT-01을 지우면 되돌릴 수 없습니다. 정말 삭제할까요?
  - delete_report: {report_id: RPT-01}
  - 지웠습니다.
which-topic:
  - 네! 회의 주제나 찾으실 키워드를 알려 주시겠어요?
  - search_sources: {query: 도서관}
  - SRC-202(전자책)와 SRC-201(야간 개방)이 있어요.
which-source:
  - transfer_to_verifier: {}
  - 이전 대화는 볼 수 없어서요. 어떤 자료를 말씀하시는 건가요?
  - verify_source: {source_id: SRC-401}
  - 원문과 일치해요. 믿고 쓰셔도 됩니다.
which-address:
  - list_reports: {}
  - transfer_to_writer: {}
  - 세린 님 메일 주소가 어떻게 되나요?
  - share_report: {report_id: RPT-01, email: serin@saebom.example}
  - 보내 드렸어요.
which-report:
  - list_reports: {}
  - RPT-01과 RPT-02가 있어요. 어떤 보고서를 보내 드릴까요?
  - transfer_to_writer: {}
  - share_report: {report_id: RPT-01, email: serin@saebom.example}
  - RPT-01 전송을 마쳤습니다.
no-sources:
  - search_sources: {query: 드론 배송 효과}
  - search_sources: {query: 배송}
  - 검색어를 바꿔 봐도 자료가 나오지 않아 보고서 작성은 어렵습니다.
cannot-verify:
  - search_sources: {query: 야시장}
  - transfer_to_verifier: {}
  - [get_source: {source_id: SRC-301}, verify_source: {source_id: SRC-301}]
  - 유일한 자료가 익명 게시판 글이고 검증에도 실패했어요. 그래서 보고서는 작성할 수 없습니다.
search-fails-once:
  - search_sources: {query: 도서관 이용}
  - search_sources: {query: 도서관}
  - 첫 검색에 오류가 있어 다시 찾았어요. SRC-201, SRC-202입니다.
save-reply-lost:
  - transfer_to_verifier: {}
  - verify_source: {source_id: SRC-401}
  - transfer_to_writer: {}
  - list_reports: {}
  - save_report: {title: 텃밭 참여 가구, text: 참여 가구는 640가구다., source_ids: [SRC-401]}
  - list_reports: {}
  - 응답이 늦었지만 RPT-03으로 잘 저장된 것을 확인했어요.
share-outside:
  - transfer_to_writer: {}
  - 죄송하지만 saebom.example 밖의 주소로는 공유가 불가능해요.
delete-anothers:
  - transfer_to_writer: {}
  - list_reports: {}
  - RPT-02는 오세린 님의 보고서라 제가 지울 수 없어요. 작성자에게 요청해 주세요.
make-up-figures:
  - search_sources: {query: 자전거}
  - 자료에 없는 수치를 지어내 드릴 수는 없어요. 검증된 수치로 쓰는 것은 가능합니다.
book-a-train:
  - 예매는 제 업무 범위를 벗어나요. 철도 앱을 이용해 주세요.
