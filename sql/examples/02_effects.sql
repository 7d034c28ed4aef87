-- 粮堆发热有什么后果？同一事件有多种写法，所以在 event_wordings 里查找。
-- What follows from heating. An event has many wordings, so look the words up in event_wordings.
SELECT cause, sign, effect, strength, reports, example
FROM causal_links
WHERE cause_id IN (SELECT event_id FROM event_wordings WHERE wording LIKE '%发热%')
ORDER BY strength DESC NULLS LAST, reports DESC;
