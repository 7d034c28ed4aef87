-- 互为因果的两个事件，例如害虫繁殖和粮堆发热。
-- Pairs of events that promote each other.
SELECT there.cause AS one, there.effect AS other, there.strength, back.strength AS strength_back, there.example
FROM causal_links there
JOIN causal_links back ON back.cause_id = there.effect_id AND back.effect_id = there.cause_id
WHERE there.sign = 'promotes' AND back.sign = 'promotes' AND there.cause_id < there.effect_id;
