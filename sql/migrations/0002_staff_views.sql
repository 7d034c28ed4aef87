-- What staff query. These names and columns are stable across releases.

CREATE VIEW public.reports AS
SELECT id, text, date, region, source, province, example
FROM winnow.reports
WHERE generation = (SELECT generation FROM winnow.live);
COMMENT ON VIEW public.reports IS '报告。One row for each distinct report: its normalised text, date and region.';
COMMENT ON COLUMN public.reports.id IS '报告编号。The same for as long as the text, date and region are.';
COMMENT ON COLUMN public.reports.text IS '原文。The text as it was sent.';
COMMENT ON COLUMN public.reports.date IS '日期。Empty if the report gave none.';
COMMENT ON COLUMN public.reports.region IS '地点。As the report gave it.';
COMMENT ON COLUMN public.reports.source IS '来源。The source column, or else the name of the file.';
COMMENT ON COLUMN public.reports.province IS '省份。The province that the region lies in, if it is known.';
COMMENT ON COLUMN public.reports.example IS '是否为模型编写的示例。A model-written example, and no real evidence.';

CREATE VIEW public.events AS
SELECT e.id, e.name, e.category, e.pests, nullif(coalesce(o.merged_into, e.opposite_id), e.id) AS opposite_id
FROM winnow.events e
LEFT JOIN winnow.events o ON o.generation = e.generation AND o.id = e.opposite_id
WHERE e.generation = (SELECT generation FROM winnow.live) AND e.merged_into IS NULL;
COMMENT ON VIEW public.events IS '事件。One row for each event, however it was worded.';
COMMENT ON COLUMN public.events.id IS '事件编号。Stable from night to night.';
COMMENT ON COLUMN public.events.name IS '名称。Its commonest wording, without depot, place or date.';
COMMENT ON COLUMN public.events.category IS '类别：development 发生、loss 损失、control 防治、condition 条件。';
COMMENT ON COLUMN public.events.pests IS '涉及的害虫。The pests that it names.';
COMMENT ON COLUMN public.events.opposite_id IS '相反事件。The event that is its opposite, if the graph has one.';

CREATE VIEW public.event_wordings AS
SELECT event_id, wording
FROM winnow.wordings
WHERE generation = (SELECT generation FROM winnow.live);
COMMENT ON VIEW public.event_wordings IS '事件的各种说法。Every span as it was written.';
COMMENT ON COLUMN public.event_wordings.event_id IS '事件编号。See events.id.';
COMMENT ON COLUMN public.event_wordings.wording IS '原文中的说法。The span as it was written.';

CREATE VIEW public.causal_links AS
SELECT l.cause_id, c.name AS cause, l.effect_id, e.name AS effect, l.sign, l.strength,
       l.reports, l.contrary_reports, l.first_seen, l.last_seen,
       (SELECT g.scorer_version FROM winnow.generations g JOIN winnow.live ON g.id = live.generation) AS model_version,
       l.forecast_reports, l.example, l.confirmed
FROM winnow.links l
JOIN winnow.events c ON c.generation = l.generation AND c.id = l.cause_id
JOIN winnow.events e ON e.generation = l.generation AND e.id = l.effect_id
WHERE l.generation = (SELECT generation FROM winnow.live);
COMMENT ON VIEW public.causal_links IS '因果关系。One row for each cause, effect and sign that some report states.';
COMMENT ON COLUMN public.causal_links.cause_id IS '原因事件编号。See events.id.';
COMMENT ON COLUMN public.causal_links.cause IS '原因。The name of the cause.';
COMMENT ON COLUMN public.causal_links.effect_id IS '结果事件编号。See events.id.';
COMMENT ON COLUMN public.causal_links.effect IS '结果。The name of the effect.';
COMMENT ON COLUMN public.causal_links.sign IS '作用：promotes 促进，suppresses 抑制。';
COMMENT ON COLUMN public.causal_links.strength IS
    '因果强度：模型认为该说法成立的把握（0 到 1），不是效果大小或发生频率。The model''s calibrated belief in the claim as stated, averaged over its sentences: not an effect size or a frequency. Empty if unscored.';
COMMENT ON COLUMN public.causal_links.reports IS '陈述该关系的报告数。Distinct reports that state it.';
COMMENT ON COLUMN public.causal_links.contrary_reports IS '否定该关系的报告数。Distinct reports that deny it, or in which the treatment failed.';
COMMENT ON COLUMN public.causal_links.first_seen IS '最早报告日期。The earliest dated report that states it.';
COMMENT ON COLUMN public.causal_links.last_seen IS '最近报告日期。The latest dated report that states it.';
COMMENT ON COLUMN public.causal_links.model_version IS '评分模型版本。The scorer behind every strength in the graph.';
COMMENT ON COLUMN public.causal_links.forecast_reports IS '预测该关系的报告数。Distinct reports that forecast it.';
COMMENT ON COLUMN public.causal_links.example IS '是否仅来自示例报告。It rests on model-written examples, and is no real evidence.';
COMMENT ON COLUMN public.causal_links.confirmed IS '是否经人工确认。An editor confirmed it, or turned it this way round.';

CREATE VIEW public.evidence AS
SELECT m.cause_id, m.effect_id, m.sign, m.kind, m.report_id, m.sentence, m.cause_wording, m.effect_wording, m.strength,
       r.example
FROM winnow.standing_mentions m
JOIN winnow.reports r ON r.generation = m.generation AND r.id = m.report_id
WHERE m.generation = (SELECT generation FROM winnow.live);
COMMENT ON VIEW public.evidence IS '证据。One row for each claim in each sentence, less those that an editor rejected.';
COMMENT ON COLUMN public.evidence.cause_id IS '原因事件编号。See events.id.';
COMMENT ON COLUMN public.evidence.effect_id IS '结果事件编号。See events.id.';
COMMENT ON COLUMN public.evidence.sign IS '作用：promotes 促进，suppresses 抑制。';
COMMENT ON COLUMN public.evidence.kind IS '证据类型：stated 陈述，forecast 预测，contrary 相反。Only stated evidence makes a link.';
COMMENT ON COLUMN public.evidence.report_id IS '报告编号。See reports.id.';
COMMENT ON COLUMN public.evidence.sentence IS '原句。The sentence that makes the claim.';
COMMENT ON COLUMN public.evidence.cause_wording IS '原因的原文说法。The cause as the sentence words it.';
COMMENT ON COLUMN public.evidence.effect_wording IS '结果的原文说法。The effect as the sentence words it.';
COMMENT ON COLUMN public.evidence.strength IS '该说法的因果强度。The strength of the claim in these words.';
COMMENT ON COLUMN public.evidence.example IS '是否来自示例报告。From a model-written example, and no real evidence.';

CREATE VIEW public.publication AS
SELECT g.published_at, g.scorer_version, g.extractor_version, g.checked_on
FROM winnow.generations g
JOIN winnow.live ON g.id = live.generation;
COMMENT ON VIEW public.publication IS '当前图谱的发布信息。One row, about the graph that the other views show.';
COMMENT ON COLUMN public.publication.published_at IS '发布时间。When the graph last changed.';
COMMENT ON COLUMN public.publication.scorer_version IS '评分模型版本。Empty if the links are unscored.';
COMMENT ON COLUMN public.publication.extractor_version IS '抽取模型版本。The extractor that read the reports.';
COMMENT ON COLUMN public.publication.checked_on IS '评分模型的检验数据。What the scorer''s gate measured it on.';
