-- 有相反证据的关系，例如熏蒸后仍有活虫。
-- Links that some reports deny, or whose treatment failed, with the sentences that say so.
SELECT l.cause, l.sign, l.effect, l.reports, l.contrary_reports, v.sentence, l.example
FROM causal_links l
JOIN evidence v USING (cause_id, effect_id, sign)
WHERE v.kind = 'contrary'
ORDER BY l.contrary_reports DESC, l.cause, l.effect;
