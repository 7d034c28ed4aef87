-- Records a verdict with the wordings that the link has now, the commonest pair first.
WITH said AS (
    SELECT m.* FROM winnow.mentions m JOIN winnow.live USING (generation)
    WHERE (cause_id, effect_id, sign) = (%(cause_id)s, %(effect_id)s, %(sign)s) AND cause_id <> effect_id AND NOT misread
      AND CASE WHEN %(sentence_id)s IS NULL THEN kind = 'stated' ELSE left(md5(sentence), 12) = %(sentence_id)s END
),
pairs AS (
    SELECT cause_wording, effect_wording,
           row_number() OVER (ORDER BY count(*) DESC, length(cause_wording || effect_wording), cause_wording, effect_wording) AS place
    FROM said GROUP BY 1, 2
)
INSERT INTO winnow.corrections (action, event_id, event_name, wordings, other_id, other_name, other_wordings, sign, sentences, note, made_by)
SELECT %(action)s, c.id, c.name, ARRAY(SELECT cause_wording FROM pairs ORDER BY place),
       e.id, e.name, ARRAY(SELECT effect_wording FROM pairs ORDER BY place), %(sign)s,
       CASE WHEN %(action)s = 'misread' THEN ARRAY(SELECT DISTINCT sentence FROM said) END, %(note)s, %(by)s
FROM public.events c, public.events e
WHERE c.id = %(cause_id)s AND e.id = %(effect_id)s AND EXISTS (SELECT FROM said)
RETURNING id
