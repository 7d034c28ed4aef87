-- 什么会导致玉米象繁殖？按强度排序。把“玉米象”换成别的害虫即可。
-- What makes the maize weevil breed, strongest first. A link that suppresses is not a cause.
SELECT l.cause, l.effect, l.strength, l.reports, l.example
FROM causal_links l
JOIN events e ON e.id = l.effect_id
WHERE '玉米象' = ANY (e.pests) AND e.name LIKE '%繁殖%' AND l.sign = 'promotes'
ORDER BY l.strength DESC NULLS LAST, l.reports DESC;
