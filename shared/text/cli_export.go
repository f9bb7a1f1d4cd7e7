package text

// Flags of the export command that do not go together.
var (
	FlagsNeedOTLP = Phrase{
		"--endpoint, --send, --content, --new-only and --protobuf need --format otlp",
		"--endpoint、--send、--content、--new-only 和 --protobuf 需要 --format otlp",
	}
	WireNeedsPayload = Phrase{
		"--wire needs --format payload",
		"--wire 需要 --format payload",
	}
	TurnOrEntries = Phrase{
		"--turn and --entries both choose what is exported: leave one out",
		"--turn 和 --entries 都用来选择导出的内容，请去掉一个",
	}
	FlagsNeedMasking = Phrase{
		"--review, --keep, --add and --contacts need masking: leave out --no-mask",
		"--review、--keep、--add 和 --contacts 需要遮盖，请去掉 --no-mask",
	}
	AddEmpty            = Phrase{"--add is empty", "--add 为空"}
	ReviewWritesNothing = Phrase{
		"--review writes and sends nothing: leave out -o, --send and --endpoint",
		"--review 不写入也不发送任何内容，请去掉 -o、--send 和 --endpoint",
	}
	EstimateOrReview = Phrase{
		"--estimate and --review both replace the export: leave one out",
		"--estimate 和 --review 都会取代导出，请去掉一个",
	}
	NewOnlyNeedsContent = Phrase{
		"--new-only needs --content",
		"--new-only 需要 --content",
	}
	EndpointEmpty = Phrase{"--endpoint is empty", "--endpoint 为空"}
	SentOrWritten = Phrase{
		"traces are either sent or written: leave out -o",
		"追踪数据要么发送，要么写入文件，请去掉 -o",
	}
	BothWantOutput = Phrase{
		"--json and -o - both want standard output",
		"--json 和 -o - 都要占用标准输出",
	}
	ProtobufOnTerminal = Phrase{
		"protobuf is not for a terminal: name a file with -o",
		"protobuf 不能输出到终端，请用 -o 指定文件",
	}
)

// What the export command has done.
var (
	AboutThisLarge = Phrase{"About %s. Nothing was written.", "约 %s。没有写入任何内容。"}
	WillBeLarge    = Phrase{"This export will be about %s.", "这次导出约有 %s。"}
	HistoryRepeats = Phrase{
		"Every call repeats the history. --new-only leaves that out.",
		"每次调用都会重复之前的历史，可用 --new-only 省去。",
	}
	NothingWritten = Phrase{"Nothing was written. %s", "没有写入任何内容。%s"}
	BytesWritten   = Phrase{"Wrote %s. %s", "已写入 %s。%s"}
	TryingAgain    = Phrase{"%v; trying again in %.1f s", "%v；%.1f 秒后重试"}
	SpansTaken     = Phrase{
		"%s accepted %s spans and rejected %s.",
		"%s 接受了 %s 个 span，拒绝了 %s 个。",
	}
)

// Secrets in what a command prints.
var (
	SecretsUnknown = Phrase{
		"nothing is masked, and the search for secrets failed: %v",
		"没有遮盖任何内容，查找敏感信息也失败了：%v",
	}
	SecretsUnmasked = Phrase{"%s Nothing is masked; %s.", "%s没有遮盖任何内容；%s。"}
	PassMask        = Phrase{"pass --mask to mask them", "加上 --mask 即可遮盖"}
	ExportMasks     = Phrase{"the export command masks them", "export 命令会遮盖它们"}
)
