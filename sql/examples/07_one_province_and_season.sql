-- 只用河南省（含所辖各市）2025 年 6 至 9 月的报告，重新统计各条关系。
-- The links, counted again from one province's reports of one summer.
SELECT cause, sign, effect, reports, contrary_reports, strength, example
FROM links_within(since => '2025-06-01', until => '2025-09-30', place => '河南省')
ORDER BY reports DESC, strength DESC NULLS LAST;
