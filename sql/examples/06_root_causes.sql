-- 霉变的间接原因：哪些事件经过两到四步会导致它？
-- Where mould begins: the events that lead to it in two to four steps.
SELECT first.name AS root_cause, cardinality(c.event_ids) - 1 AS steps, c.strength
FROM chains_to(ARRAY(SELECT id FROM events WHERE name LIKE '%霉变%'), max_chains => 20) c
JOIN events first ON first.id = c.event_ids[1]
ORDER BY c.strength DESC NULLS LAST;
