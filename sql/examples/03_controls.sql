-- 什么能防治谷蠹繁殖？包括抑制它的，和导致其相反事件的。强度不是防治效果，所以按报告数排序。
-- What holds an event back: whatever suppresses it or promotes its opposite. Reports rank these, not strength.
SELECT l.cause AS control, l.sign, l.effect, l.reports, l.contrary_reports, l.strength, l.example
FROM events e
JOIN events target ON target.id IN (e.id, e.opposite_id) OR target.opposite_id = e.id
JOIN causal_links l ON l.effect_id = target.id AND l.sign = CASE target.id WHEN e.id THEN 'suppresses' ELSE 'promotes' END
WHERE e.name LIKE '%谷蠹%繁殖%'
ORDER BY l.reports - l.contrary_reports DESC, l.strength DESC NULLS LAST;
