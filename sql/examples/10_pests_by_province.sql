-- 各省有多少份报告在因果关系中提到各种害虫？这是报告数，不是虫口密度。
-- For each province and pest, the reports that state a link about it. This counts reports, not insects.
SELECT r.province, pest, count(DISTINCT r.id) AS reports, bool_and(r.example) AS example
FROM evidence v
JOIN reports r ON r.id = v.report_id
JOIN events e ON e.id IN (v.cause_id, v.effect_id)
CROSS JOIN unnest(e.pests) AS pest
WHERE v.kind = 'stated' AND r.province IS NOT NULL
GROUP BY r.province, pest
ORDER BY reports DESC, r.province, pest;
