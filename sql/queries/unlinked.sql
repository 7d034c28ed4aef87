-- Forecasts and denials about an event that stand beside no link.
(m.cause_id = %(id)s OR m.effect_id = %(id)s) AND m.kind <> 'stated' AND NOT m.misread AND m.verdict IS DISTINCT FROM 'rejected'
AND NOT EXISTS (
    SELECT FROM winnow.links l
    WHERE (l.generation, l.cause_id, l.effect_id, l.sign) = (m.generation, m.cause_id, m.effect_id, m.sign)
)
