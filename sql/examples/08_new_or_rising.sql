-- 最近一个有报告的月份里，哪些关系是新出现的或报告增多的？查本月可写 trends()。
-- What is new or rising in the last month that has a report. For this month, write trends().
SELECT t.trend, l.cause, l.sign, l.effect, t.reports, t.monthly_reports_before, l.example
FROM trends((SELECT max(date) FROM reports)) t
JOIN causal_links l USING (cause_id, effect_id, sign)
ORDER BY t.trend DESC, t.reports DESC;
