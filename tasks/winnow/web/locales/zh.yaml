# The site's Chinese. en.yaml has the same keys.
site: 储粮虫情事理图谱
nav: 主菜单
nav.home: 首页
nav.links: 全部关系
nav.trends: 本月动态
nav.score: 因果打分
nav.upload: 上传报告
nav.corrections: 修正记录
nav.neutralize: 中立摘要
title.neutralize: 新闻中立摘要
title.home: 报告最多的关系
title.search: 查找事件
title.event: 事件
title.wordings: 原文说法
title.links: 全部关系
title.link: 证据
title.report: 报告原文
title.trends: 本月动态
title.score: 因果打分
title.corrections: 修正记录
role.reader: 只读
role.editor: 编辑
sign_in: 登录
sign_in.name: 用户名
sign_in.password: 密码
sign_in.failed: 用户名或密码不对，请重新输入。
sign_in.help: 没有账号或忘记密码，请联系管理员。
sign_out: 退出
yes: 是
no: 否
none: 暂无。
comma: 、
also: 也写作：{wordings}
undated: 无日期
published: 图谱更新于 {at}
done.saved: 修正已保存并立即生效。如有误操作，可在本页下方的“修正记录”中撤销。
done.undone: 已撤销。
error.title: 未能完成
error.back: 返回上一页
page.previous: 上一页
page.next: 下一页
page.number: 第 {number} 页
example.title: 示例数据
example.tag: 示例
example.notice: 这些报告由模型编写，仅供演示，不是真实证据。加入真实报告后，示例自动移除。
strength.meaning: 强度（0 到 1）是模型认为这一说法成立的把握，不代表影响大小、发生频率或防治效果。
strength.checked: 评分模型的检验数据是：{data}。
strength.no_model: 目前还没有通过检验的评分模型，因此不显示强度。
strength.none: 未评分
count.reports: "{count} 份报告"
count.contrary: "{count} 份相反"
count.forecast: "{count} 份预测"
count.links: "{count} 条因果关系"
count.uses: "{count} 处"
home.question: 虫害因何而起？后果是什么？怎样防治？
home.lead: 答案取自各地报告，每一条都能查到原文。
home.reports: 份报告
home.examples: 份示例报告
home.events: 个事件
home.links: 条因果关系
home.best: 报告最多的关系
home.empty: 图谱中还没有因果关系。请先上传报告，再请管理员更新图谱（winnow run）。
search.hint: 害虫或现象，如：玉米象、结露
search.go: 查找
search.choose: 点击事件名称，查看它的原因、后果和防治措施。
search.pest: 与{pest}有关的全部关系
search.no_links: 暂无因果关系
search.nothing: 没有找到“{words}”。请少写几个字，比如只写害虫名称。
event.opposite: 相反事件：
event.edit: 合并或拆分
event.causes: 什么会导致它。按强度排序。
event.effects: 它会导致或抑制什么。按强度排序。
event.controls: 什么能抑制它。按报告数排序，相反的报告要扣除。
event.none: 现有报告中没有提到。
event.none_filtered: 没有符合筛选条件的结果。可以放宽或清除筛选。
event.all: 查看全部
event.chains: 每条链最多四步，强度是各步强度的乘积。各步可能出自不同的报告，点击箭头可看证据。
event.chains_unfiltered: 因果链不受筛选影响。
event.unlinked: 这些句子只是预测或否定，没有报告肯定过，所以不算作因果关系。
graph.title: 关系图
graph.described: 关系图。下方的列表给出同样的内容。
graph.legend: 线越粗，强度越高。点击方框进入该事件，点击连线查看证据。图中只画出排在前面的关系。
graph.opposite: 相反
graph.larger: 放大
graph.smaller: 缩小
graph.fit: 适应窗口
link.evidence: 查看证据
link.report: 报告全文
link.rejected: 这条关系已被人工否定，不再出现在图谱中。撤销下方的修正即可恢复。
link.not_stated: 目前没有报告肯定这条关系，因此它不在图谱中。
link.unscored: 人工调换方向后的说法尚未评分。
judge.title: 这条关系对吗？
judge.confirm: 正确
judge.confirm_means: 标记为“已确认”。
judge.reject: 因果关系不成立
judge.reject_means: 即使报告这样写，也不采纳。
judge.reverse: 方向反了
judge.reverse_means: 应为“{effect}”{sign}“{cause}”。
judge.misread: 原文不是这个意思
judge.misread_means: 是程序读错了，只去掉现有的句子。
judge.sentence: 此句读错了
judge.note: 备注（选填）
judge.save: 保存修正
judge.can_undo: 随时可以撤销
wordings.back: 返回事件
wordings.lead: 下列说法被当作同一个事件。
wordings.split_lead: 如果有的其实是另一回事，请勾选后拆分。
wordings.split: 拆分为新事件
wordings.merge_title: 并入另一个事件
wordings.merge_lead: 如果图谱中另有一个事件说的是同一回事，找到并选中它。合并后使用它的名称。
wordings.other: 另一个事件的名称
wordings.merge: 并入所选事件
report.claims: 从这份报告中读出的关系
history.lead: 修正立即生效，图谱更新后依然保留。对因果关系本身的判断还会用于下一次训练。
history.none: 还没有修正。发现错误时，可在“查看证据”页面修正。
history.merge: “{event}”并入“{other}”
history.split: 从“{event}”中分出“{other}”
history.note: 备注：{note}
history.undo: 撤销
history.undone: "{by} 已于 {at} 撤销"
trends.heading: "{year} 年 {month} 月的动态"
trends.latest: 本月还没有报告，下面是最近一个有报告的月份。
trends.dated: 只统计注明日期的报告。报告增多不一定是虫情加重，也可能只是上报得多。
trends.undated: 另有 {count} 份报告没有日期，未计入。
trends.rising: 当月至少有 2 份报告，且达到前三个月月均数的 1.5 倍。
trends.new: 在这个月之前，没有报告提到过。
trends.before: 此前月均 {mean} 份
score.lead: 写下任意两件事，看模型认为前者导致（或抑制）后者的把握有多大。
score.cause_hint: 如：仓顶漏雨
score.effect_hint: 如：粮面受潮
score.go: 打分
score.wait: 计算中，首次较慢…
score.reversed: 反过来：
score.no_evidence: 这只是模型的判断，没有查阅任何报告。
news.lead: 粘贴同一事件的两篇或更多英文报道，最好来自不同立场。系统写出中立的英文标题和摘要，并标出每一处改动的词。
news.no_model: 目前还没有可用的摘要模型，暂时不能生成摘要。请管理员运行以下命令来训练：
news.refused: 未能生成摘要，填写的内容保留在下方。
news.article: 第 {number} 篇
news.title: 标题（英文）
news.text: 正文（英文）
news.stance: 媒体立场（选填）
news.guess: 不清楚，由模型推测
news.go: 生成摘要
news.wait: 生成中，首次较慢…
news.add: 再加一篇
news.limit: 可填 2 到 {most} 篇，空白的不计。
news.result: 中立标题和摘要
news.check: 由机器生成，使用前请对照原文核实。
news.changes: 各篇报道及改动的词
news.legend: 划掉的是原词，旁边是新词。摘要根据改动后的报道写成；各篇的倾向值按改动前的原文计算。
news.count: 改动 {count} 处
news.unchanged: 没有改动
news.given: 填写的立场：{stance}
news.guessed: 推测的立场：{stance}
news.polarity: 倾向值
news.rough: 只根据用词估计，仅供参考。
news.edit: 修改报道
news.again: 换一组报道
news.meaning: 倾向值的含义
news.tip_scale: 倾向值从 0（左）经 0.5（中）到 1（右）。它来自一个能力较弱的检测器：默认只统计词频，再与美国左、中、右三类媒体的新闻比较。它经常出错，单是话题就可能让数值偏移。
news.tip_not: 它不说明内容是否真实、公正，也不代表作者的观点。接近 0.5 不能证明文章中立；对美国政治以外的内容，它意义不大。
news.tip_guess: 没有填写的立场由同一个检测器推测。恰好三篇时，会尽量按左、中、右各一篇来分配，所以推测的立场可能与倾向值不一致。知道立场时请直接填写。
news.tip_summary: 摘要和改词都由机器完成，可能遗漏或歪曲事实，请对照原文核实。
news.tip_english: 只能处理英文。
news.checked: 摘要模型的检验数据是：{data}。
stance.left: 左
stance.center: 中
stance.right: 右
upload.lead: 上传后立即检查格式。通过检查的报告在下一次更新（通常在夜间）后进入图谱。
upload.choose: 选择文件
upload.limit: 可一次选多个，合计不超过 {megabytes} MB。支持 {suffixes}
upload.go: 上传并检查
upload.wait: 正在检查…
upload.editors: 只有编辑可以上传。需要权限请联系管理员。
upload.how: 文件怎么准备
upload.tip_table: 表格：每行一份报告。必须有“内容”一列，最好再有“日期”“地点”“来源”。
upload.tip_document: Word、PDF 或文本：一个文件算一份报告。扫描件要先做文字识别。
upload.tip_twice: 同一份报告传两次，只算一次。
upload.template: 下载 Excel 模板
upload.template_name: 报告模板
upload.added: 已收到 {count} 份报告，下一次更新后进入图谱。
upload.known: 这个文件以前传过，没有重复添加。
upload.refused: 整个文件未被接收：
upload.set_aside: 以下 {count} 行有问题，未被接收。改好后可把整个文件再传一次。
upload.first: 只列出前 {count} 行。
upload.place: 位置
upload.reason: 问题和改法
export: 导出 Excel
export.example: （示例）
export.cut: 只导出了前 {count:,} 行。请缩小筛选范围，或请管理员运行 winnow export。
filter.title: 筛选
filter.on: 已启用
filter.any: 全部
filter.pest: 害虫
filter.region: 地区
filter.region_hint: 省或市
filter.since: 开始日期
filter.until: 结束日期
filter.source: 来源
filter.category: 事件类别
filter.min_strength: 最低强度
filter.order: 排序
filter.month: 月份
filter.apply: 应用筛选
filter.clear: 清除筛选
filter.recounts: 报告数按所选范围重新统计。选省份时包含所辖各市。
order.reports: 报告最多
order.strength: 强度最高
order.recent: 最近报告
table.causes: 原因
table.effects: 后果
table.controls: 防治措施
table.chains_to: 它是怎样一步步发生的
table.chains_from: 它会一步步引起什么
table.unlinked: 预测与否定
table.links: 因果关系
table.events: 事件
table.wordings: 原文说法
table.evidence: 证据原文
table.report: 报告
table.trends: 动态
table.score: 打分
table.corrections: 修正记录
table.notes: 说明
column.id: 编号
column.name: 名称
column.category: 类别
column.pests: 害虫
column.other_wordings: 其他说法（部分）
column.wording: 说法
column.uses: 出现次数
column.cause: 原因
column.effect: 结果
column.sign: 作用
column.strength: 强度
column.reversed_strength: 反向强度
column.reports: 报告数
column.contrary_reports: 相反报告数
column.forecast_reports: 预测报告数
column.first_seen: 最早日期
column.last_seen: 最近日期
column.sentence: 原句
column.text: 内容
column.date: 日期
column.region: 地点
column.source: 来源
column.kind: 证据类型
column.verdict: 人工判断
column.confirmed: 人工确认
column.example: 示例数据
column.events: 因果链
column.last_sign: 最后一步的作用
column.trend: 动态
column.monthly_reports_before: 前三个月月均报告数
column.action: 操作
column.event: 事件
column.other: 另一事件
column.texts: 涉及的原文
column.note: 备注
column.made_by: 修正人
column.made_at: 修正时间
column.undone_by: 撤销人
column.undone_at: 撤销时间
value.promotes: 导致
value.suppresses: 抑制
value.condition: 条件
value.development: 发生
value.loss: 损失
value.control: 防治
value.stated: 肯定
value.forecast: 预测
value.contrary: 相反
value.confirmed: 已确认
value.rejected: 已否定
value.misread: 读错了
value.confirm: 确认
value.reject: 否定
value.reverse: 调换方向
value.merge: 合并
value.split: 拆分
value.new: 新出现
value.rising: 报告增多
