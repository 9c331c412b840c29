## 终端里的简报

brief-heading = { $day } 简报
brief-all-clear = 目前没有需要你处理的事。
brief-unsure = 在能读到的内容里没有发现要紧事。
brief-more = 另有 { $count } 项
brief-quiet = { $count } 项不紧急
brief-stale-since = 无法读取 { $source }，上次读取于 { $since }。
brief-stale-never = 尚未能读取 { $source }。
brief-no-subject = （无主题）
