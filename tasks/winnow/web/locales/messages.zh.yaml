# Winnow's English messages, as regular expressions, and their Chinese. The first that fits is used.
# {0} is a group as it stands. A named group is translated in its turn.

# What a model was checked on
'(\d+) model-written pairs': '{0} 对由模型编写的例句，不含真实报告'
'0 model-written pairs and (\d+) of your own': '{0} 对本单位提供的例句'
'(\d+) model-written pairs and (\d+) of your own': '{0} 对由模型编写的例句和 {1} 对本单位提供的例句'
'(\d+) model-written pairs and (?P<rest>.+)': '{0} 对由模型编写的例句和 {rest}'
'0 model-written \w+ and (?P<rest>.+)': '{rest}'
'(?P<first>\d+ (?:model-written \w+|\w+ of \S+)) and (?P<rest>\d.+)': '{first}和 {rest}'
'(\d+) model-written sentences': '{0} 个由模型编写的句子'
'(\d+) model-written stories': '{0} 组由模型编写的新闻'
'(\d+) pairs of everyday': '{0} 对由模型编写的日常例句'
'(\d+) pairs of (\S+)': '{0} 对来自 {1} 的例句'
'(\d+) sentences of (\S+)': '{0} 个来自 {1} 的句子'
'(\d+) stories of (\S+)': '{0} 组来自 {1} 的新闻'
'(\d+) of your own': '{0} 条本单位提供的数据'

# The site
'Not Found': '没有这个页面。'
'Method Not Allowed': '这个地址不能直接打开。'
'This is no longer in the graph\..*': '图谱中已经没有这项内容，可能是刚被修正或图谱已更新。请返回并刷新页面。'
'This request did not come from .*': '页面已过期，或请求不是从本站发出的。请返回上一页，刷新后再试。'
'The site does not answer to this name\..*': '不能用这个域名访问本站。请管理员在启动时加上 --allow-host。'
'The site cannot reach its data .*': '暂时读不到数据，请联系管理员查看日志。'
'The address holds .*': '网址中有不能使用的字符。'
'Too many requests\..*': '访问太频繁，请一分钟后再试。'
'Too many wrong passwords\..*': '密码输错次数太多，请一分钟后再试。'
'Only editors can .*': '只有编辑可以修改。需要权限请联系管理员。'
'The request is larger than the limit of (\S+) MB.*': '内容超过了 {0} MB 的上限，请分批上传。'
'The value of (\S+) cannot be used.*': '填写的内容有误（{0}），请检查后再试。'
'Name an event.*': '请输入要查找的事件，如“玉米象大量繁殖”。'
'These are one event already\.': '这两个已经是同一个事件。'
'Choose some of the event.*': '请至少勾选一种说法，也要至少留下一种。'
'That wording is the event.*': '这种说法就是事件的名称。请改为勾选其余的说法。'
'There is no such correction.*': '没有这条修正，或者它已经被撤销。'
'No scorer has .*': '目前还没有通过检验的评分模型，请联系管理员。'
'Choose a file to upload\.': '请先选择文件。'

# Neutral summaries
'No summariser has been trained .*': '还没有训练过摘要模型。请管理员运行 winnow run news。'
'No summariser has passed .*': '目前还没有通过检验的摘要模型。请管理员用 winnow status 查看原因，再运行 winnow run news。'
'The page was out of date\..*': '页面已过期，请再提交一次。'
'Other stories are waiting .*': '还有其他摘要在排队，请一分钟后再试。'
'a story needs a list of (\d+) to (\d+) articles\.': '请填写 {0} 到 {1} 篇报道。'
'none of the articles has a text\.': '各篇都只有标题，请粘贴正文。'
'article (\d+): (?P<reason>.*)': '第 {0} 篇：{reason}'
'it must be an object such as .*': '应为含有 title 和 text 的对象。'
'its title, text, stance and source must be text\.': '标题、正文、立场和来源都应为文字。'
'it has no text\.': '没有正文。'
'the limit is (\S+) characters of title and (\S+) of text\.': '标题最多 {0} 个字符，正文最多 {1} 个字符。'
'it has NUL or damaged characters\..*': '含有乱码，请重新输入。'
'the stance must be .*': '立场只能是左、中、右，或者不填。'
'it is not in English, .*': '不是英文。目前只能处理英文报道。'

# Places in a file, and the names of columns
'row (\d+)': '第 {0} 行'
"sheet '(.*)' row (\\d+)": '工作表“{0}”第 {1} 行'
"sheet '(.*)'": '工作表“{0}”'
text: 内容
region: 地点
source: 来源
cause: 原因
effect: 结果

# A whole file
'(\d+) of its (\d+) rows are bad\. The first is (?P<place>.*?): (?P<reason>.*)': '{1} 行中有 {0} 行有问题，比例太高。第一处在{place}：{reason}'
'the old (\S+) format cannot be read\. Open the file and save it as (\S+)\.': '不能读取旧的 {0} 格式。请打开文件，另存为 {1}。'
'this kind of file cannot be read here\. Save it as one of (.*)\.': '不能读取这种文件。请另存为以下格式之一：{0}。'
'it (?:is larger|unpacks to more) than the limit of (\S+) MB.*': '文件超过了 {0} MB 的上限，请拆成几个。'
'the file is empty\.': '文件是空的。'
'it has a password, .*': '文件设有密码，或者是改了扩展名的旧版文件。请去掉密码，另存为 .docx 或 .xlsx。'
'it is a Word or Excel file named .*': '这其实是 Word 或 Excel 文件。请把扩展名改为 .docx 或 .xlsx。'
'it is damaged or has a password.*': '文件已损坏或设有密码。'
'it (?:is damaged, or not really|cannot be opened as) .*': '文件已损坏，或格式与扩展名不符。请打开后重新保存。'
'its encoding is not .*': '认不出文字编码。请另存为 UTF-8。'
'it has no rows of data\.': '表头下面没有数据。'
'no header row was found\..*': '找不到表头。请把写有报告正文的那一列命名为“内容”。'
'the columns (.*) and (.*) could both be the (?P<column>\w+)\..*': '{0} 和 {1} 两列都像是“{column}”。请给其中一列改名。'
'row (\d+) has a quotation mark .*': '第 {0} 行的英文双引号没有成对。单元格内的双引号请连写两个。'
'sheet (.*) spans more than .*': '工作表 {0} 的单元格太多，请拆成几个文件。'
'it holds no text\..*': '文件里没有文字。图片要先做文字识别（OCR）。'
'its text is garbled\..*': '读出的文字是乱码。如果是 PDF，请先做文字识别（OCR）。'
'it is a scanned PDF.*': '这是扫描件，读不出文字。请先做文字识别（OCR）。'

# One row
'the (?P<column>\w+) is empty\.': '“{column}”是空的，请补上。'
'the (?P<column>\w+) must be (\d+) to (\S+) characters long\.': '“{column}”应为 {1} 到 {2} 个字。'
'the (?P<column>\w+) has NUL or damaged .*': '“{column}”中有乱码，请重新输入。'
'the text has no words\..*': '“内容”里没有文字，请检查各列是否错位。'
'the sign must be .*': '“作用”只能填“促进”或“抑制”。'
'the date is before 1900 .*': '日期早于 1900 年，或比今天晚一年以上，请核对。'
'the date (.*) could have the day or the month first\..*': '日期 {0} 分不清月和日。请写成 2024-07-03 的样子。'
'(.*) is not a whole date\..*': '{0} 不是完整有效的日期。请写成 2024-07-03 的样子，或者留空。'
'it has more cells than the header\..*': '这一行的格数比表头多。含有分隔符的文字请用英文双引号括起来。'
'the sheet was not read.*': '这张工作表没有“内容”一列，未读取。'
'it is not a valid JSON object\..*': '这一行不是完整的 JSON 对象。'
'it has no key .*': '这一行没有 text（内容）字段。'
'its (?P<column>\w+) is a list or an object.*': '“{column}”应为文字，不能是列表或对象。'
