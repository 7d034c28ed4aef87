-- The links that meet a condition, each with its latest stated sentence.
SELECT l.*, quoted.sentence, quoted.source
FROM (
    SELECT cause_id, cause, effect_id, effect, sign, strength, reports, contrary_reports, first_seen, last_seen,
           model_version, example, row_number() OVER (ORDER BY {order}, cause_id, effect_id, sign) AS place
    FROM public.causal_links
    WHERE {condition}
    ORDER BY place
    LIMIT %(limit)s
) l
CROSS JOIN LATERAL (
    SELECT e.sentence, r.source
    FROM public.evidence e
    JOIN public.reports r ON r.id = e.report_id
    WHERE (e.cause_id, e.effect_id, e.sign, e.kind) = (l.cause_id, l.effect_id, l.sign, 'stated')
    ORDER BY r.date DESC NULLS LAST, r.id, e.sentence
    LIMIT 1
) quoted
ORDER BY place
