"""A team's own table of cases: rows become the same data that a scenario file's `cases` hold."""

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
UNREAD_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers", ".cell")  # spreadsheets that must be saved in another form
TABLE_SUFFIXES = (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES, *JSON_SUFFIXES, *UNREAD_SUFFIXES)
