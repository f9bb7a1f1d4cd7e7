package text

// The price table.
var (
	PricesTitle       = Phrase{"Prices", "价格"}
	PricesOf          = Phrase{"Prices of %s", "价格日期 %s"}
	PricesUnusable    = Phrase{"The price table cannot be used, so costs are unknown.", "价格表无法使用，因此费用未知。"}
	PricesHint        = Phrase{"Per million tokens. Without a price of its own, a cache write costs the same as uncached input.", "每百万 token 的价格。缓存写入未单独定价时，按未缓存输入计价。"}
	PricesVendor      = Phrase{"Provider", "服务方"}
	PricesAnyVendor   = Phrase{"Any provider", "任意服务方"}
	PricesOnlyVendor  = Phrase{"Only on %s", "仅限 %s"}
	PricesWhen        = Phrase{"When", "适用情形"}
	PricesWritten     = Phrase{"Cache write", "缓存写入"}
	PricesStandard    = Phrase{"Standard", "标准"}
	PricesAbove       = Phrase{"Prompt above", "提示词超过"}
	PricesTokens      = Phrase{"tokens", "token"}
	PricesAddTier     = Phrase{"Long prompts", "长提示词"}
	PricesRemoveLine  = Phrase{"Remove these prices", "删除这组价格"}
	PricesApply       = Phrase{"Apply changes to", "更改适用于"}
	PricesNewCalls    = Phrase{"New calls", "新的调用"}
	PricesCallsSince  = Phrase{"Calls since…", "某日起的调用"}
	PricesAllCalls    = Phrase{"All calls", "所有调用"}
	PricesStart       = Phrase{"Start date", "起始日期"}
	PricesKeepsOlder  = Phrase{"Older calls keep their cost. Those without a price get one.", "较早的调用保持原有费用；原本没有价格的调用会按此计价。"}
	PricesRepricesAll = Phrase{"Every call is repriced, and earlier prices are forgotten.", "所有调用都会重新计价，以往的价格不再保留。"}
	PricesCatalog     = Phrase{"Built in for Anthropic, OpenAI and Gemini, as of %s", "内置的 Anthropic、OpenAI 和 Gemini 价格（%s）"}
	PricesCatalogHint = Phrase{"These apply on the providers' own APIs, to models that are not listed above.", "适用于各服务方官方 API 上未在上表列出的模型。"}
	PricesCatalogOff  = Phrase{"These are in dollars, so they are not used with your currency.", "这些价格以美元计，与你的货币不同，因此未被使用。"}
	PricesChange      = Phrase{"Change the price of %s", "修改 %s 的价格"}
	PricesDate        = Phrase{"Date", "日期"}
	PricesCurrency    = Phrase{"Currency", "货币"}
	PricesModels      = Phrase{"Models", "模型"}
	PricesOffPeak     = Phrase{"Off-peak", "平时"}
	PricesPeak        = Phrase{"Peak", "高峰"}
	PricesHours       = Phrase{"Peak hours", "高峰时段"}
	PricesDays        = Phrase{"Peak days", "高峰日"}
	PricesOffset      = Phrase{"UTC offset", "UTC 时差"}
	PricesHolidays    = Phrase{"Holidays, which have no peak", "节假日（无高峰）"}
	PricesAdd         = Phrase{"Add a model", "添加模型"}
	PricesRemove      = Phrase{"Remove this model", "删除此模型"}
	PricesPreset      = Phrase{"Reset to DeepSeek's (%s)", "恢复为 DeepSeek 价格（%s）"}
	PricesSave        = Phrase{"Save", "保存"}
	PricesNotSaved    = Phrase{"The prices were not saved.", "价格未保存。"}
	PricesNewCurrency = Phrase{"Two currencies cannot be added up, so every call is repriced.", "两种货币无法相加，因此所有调用都会重新计价。"}
)

// What is wrong with a field of the price table.
var (
	PricesNotNumber   = Phrase{"“%s” is not a number from 0 to a billion.", "“%s”不是 0 到 10 亿之间的数字。"}
	PricesNotCount    = Phrase{"“%s” is not a number of tokens.", "“%s”不是 token 数。"}
	PricesNotDate     = Phrase{"“%s” is not a date like 2027-01-01.", "“%s”不是日期，请写成 2027-01-01 的形式。"}
	PricesNotCurrency = Phrase{"“%s” is not a sign or a code like $ or CNY.", "“%s”不是货币，请填写 ¥、人民币或 USD 等。"}
	PricesNotOffset   = Phrase{"“%s” is not a number of hours from -14 to 14.", "“%s”不是 -14 到 14 之间的小时数。"}
	PricesNotDay      = Phrase{"“%s” is not a day like Mon, or Mon-Fri.", "“%s”不是星期，请写成“周一”或“周一至周五”。"}
	PricesNotHours    = Phrase{"“%s” is not a span like 09:00-12:00.", "“%s”不是时段，请写成 09:00-12:00 的形式。"}
	PricesNoStart     = Phrase{"Type the date from which the prices apply.", "请填写价格的起始日期。"}
	PricesNoName      = Phrase{"Type the name of a model.", "请填写模型名称。"}
	PricesNoPrice     = Phrase{"Type a price, or 0.", "请填写价格，免费则填 0。"}
	PricesTwice       = Phrase{"“%s” has two prices.", "“%s”有两组价格。"}
)
