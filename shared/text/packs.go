package text

// Packing idle sessions.
var (
	PackOffer = Phrase{
		"%s session(s) without a call for %s days: packing takes %s down to about %s, and goes on with others as they fall idle. Everything here still reads them; scripts that open the files do not.",
		"%s 个会话已有 %s 天没有调用：打包可将 %s 缩减到约 %s，以后闲置的会话也会自动打包。本插件照常读取，但直接打开文件的脚本不能。",
	}
	Pack       = Phrase{"Pack idle sessions", "打包闲置的会话"}
	Packing    = Phrase{"Packing…", "正在打包…"}
	PackDone   = Phrase{"Packed %s session(s). All dumps took %s, and now take %s.", "已打包 %s 个会话。全部转储从 %s 减少到 %s。"}
	PackFailed = Phrase{"Not everything could be packed. Nothing is lost.", "有会话未能打包，数据没有丢失。"}
	PackHint   = Phrase{
		"Compresses sessions that have had no call for %s days. Scripts cannot read them then, and nothing is packed while dsh-llm-dump is installed. Run dsh-retake unpack --all before you remove the plugin.",
		"压缩 %s 天没有调用的会话。此后脚本无法读取它们；安装了 dsh-llm-dump 时不会打包。卸载本插件前请运行 dsh-retake unpack --all。",
	}
	Packed     = Phrase{"Packed", "已打包"}
	PackedHint = Phrase{"Compressed with its relatives. The size is its share.", "与相关会话一起压缩，大小为其所占份额。"}
)
