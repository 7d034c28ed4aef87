-- The links that meet a condition and the filters, each with its latest stated sentence.
-- Each anchor's best links are taken first, from an index, so a hub costs no more than any other event.
SELECT l.*, c.name AS cause, e.name AS effect, quoted.*,
       (SELECT scorer_version FROM public.publication) AS model_version
FROM (
    SELECT l.*
    FROM ({anchors}) AS anchor (id, anchor_sign)
    CROSS JOIN LATERAL (
        SELECT * FROM {links} l
        WHERE generation = (SELECT generation FROM winnow.live) AND ({condition})
          AND (%(min_strength)s IS NULL OR strength >= %(min_strength)s)
          AND (%(pest)s IS NULL OR EXISTS (
              SELECT FROM public.events WHERE id IN (cause_id, effect_id) AND %(pest)s = ANY (pests)
          ))
          AND (%(category)s IS NULL OR EXISTS (
              SELECT FROM public.events WHERE id IN (cause_id, effect_id) AND id IS DISTINCT FROM anchor.id AND category = %(category)s
          ))
        ORDER BY {order}, cause_id, effect_id, sign
        LIMIT %(limit)s::bigint + %(offset)s
    ) l
    ORDER BY {order}, cause_id, effect_id, sign
    LIMIT %(limit)s OFFSET %(offset)s
) l
JOIN winnow.events c ON c.generation = l.generation AND c.id = l.cause_id
JOIN winnow.events e ON e.generation = l.generation AND e.id = l.effect_id
CROSS JOIN LATERAL (
    SELECT m.sentence, m.cause_wording, m.effect_wording, r.source
    FROM winnow.standing_mentions m
    JOIN winnow.reports_within(%(since)s, %(until)s, %(region)s, %(source)s) r ON r.generation = m.generation AND r.id = m.report_id
    WHERE (m.generation, m.cause_id, m.effect_id, m.sign, m.kind) = (l.generation, l.cause_id, l.effect_id, l.sign, 'stated')
    ORDER BY r.date DESC NULLS LAST, length(m.sentence), r.id, m.sentence
    LIMIT 1
) quoted
ORDER BY {order}, cause_id, effect_id, sign
