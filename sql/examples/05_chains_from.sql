-- 从“漏雨”出发、最多四步的十条最强因果链。链的强度是各步强度的乘积。
-- The ten strongest chains of up to four steps from a leak. Only the last step may suppress.
SELECT string_agg(e.name, ' → ' ORDER BY step.place) AS chain, c.last_sign, c.strength
FROM chains(ARRAY(SELECT id FROM events WHERE name LIKE '%漏雨%'), max_steps => 4, max_chains => 10) c
CROSS JOIN unnest(c.event_ids) WITH ORDINALITY AS step (id, place)
JOIN events e USING (id)
GROUP BY c.event_ids, c.last_sign, c.strength
ORDER BY c.strength DESC NULLS LAST;
