-- 值得人工核对的关系：多份报告都这样说，模型却不太相信，而且还没有人确认过。
-- Worth an editor's time: several reports state it, the model doubts it, and nobody has confirmed it.
SELECT cause, sign, effect, reports, strength, example
FROM causal_links
WHERE reports > 1 AND coalesce(strength, 0) < 0.5 AND NOT confirmed
ORDER BY reports DESC, strength;
