-- “漏雨”的后果是谁报告的？列出原句、日期、地点和来源。
-- The sentences behind the links from a leak, with who sent them and when.
SELECT v.sentence, v.kind, r.date, r.region, r.source, r.example
FROM evidence v
JOIN reports r ON r.id = v.report_id
JOIN events cause ON cause.id = v.cause_id
WHERE cause.name LIKE '%漏雨%'
ORDER BY r.date DESC NULLS LAST;
