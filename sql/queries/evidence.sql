-- The sentences that meet a condition, with those that an editor struck out.
SELECT m.cause_id, c.name AS cause, m.effect_id, e.name AS effect, m.sign, m.kind, m.strength,
       m.sentence, left(md5(m.sentence), 12) AS sentence_id, m.cause_wording, m.effect_wording,
       m.report_id, r.date, r.region, r.source, r.example,
       CASE WHEN m.misread THEN 'misread' ELSE m.verdict END AS verdict
FROM winnow.mentions m
JOIN winnow.reports_within(%(since)s, %(until)s, %(region)s, %(source)s) r ON r.generation = m.generation AND r.id = m.report_id
JOIN winnow.events c ON c.generation = m.generation AND c.id = m.cause_id
JOIN winnow.events e ON e.generation = m.generation AND e.id = m.effect_id
WHERE m.generation = (SELECT generation FROM winnow.live) AND m.cause_id <> m.effect_id AND ({condition})
ORDER BY m.misread, r.date DESC NULLS LAST, r.id, m.sentence, m.cause_wording, m.effect_wording, m.kind
LIMIT %(limit)s OFFSET %(offset)s
