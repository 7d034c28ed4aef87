-- 什么能防治谷蠹繁殖？包括抑制它的，和导致其相反事件的。强度不是防治效果，所以按报告数排序。
-- What holds an event back: whatever suppresses it or promotes its opposite. Reports rank these, not strength.
SELECT l.cause AS control, l.sign, l.effect, l.reports, l.contrary_reports, l.strength, l.example
FROM events e
JOIN causal_links l ON (l.effect_id = e.id AND l.sign = 'suppresses') OR (l.effect_id = e.opposite_id AND l.sign = 'promotes')
WHERE e.name LIKE '%谷蠹%繁殖%'
ORDER BY l.reports - l.contrary_reports DESC, l.strength DESC NULLS LAST;
