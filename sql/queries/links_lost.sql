-- The links that only the reports of one file state.
(cause_id, effect_id, sign) IN (
    SELECT m.cause_id, m.effect_id, m.sign
    FROM winnow.standing_mentions m
    JOIN winnow.live USING (generation)
    JOIN winnow.reports r ON r.generation = m.generation AND r.id = m.report_id
    WHERE m.kind = 'stated'
    GROUP BY 1, 2, 3
    HAVING bool_and(r.files <@ %(files)s)
)
