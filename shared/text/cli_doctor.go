package text

// What the doctor command finds of the install.
var (
	DoctorNoHome  = Phrase{"DSH's home, %s, does not exist", "DSH 的主目录 %s 不存在"}
	DoctorSetHome = Phrase{
		"Set DSH_HOME as you do for DSH, or start DSH once.",
		"请像运行 DSH 时那样设置 DSH_HOME，或先启动一次 DSH。",
	}
	DoctorMendProfile = Phrase{
		"Mend that file: DSH cannot load the profile's plugins without it.",
		"请修复该文件，否则 DSH 无法加载这个配置档的插件。",
	}
	DoctorNoProfile = Phrase{
		"no profile in %s has dsh-retake",
		"%s 中没有哪个配置档装有 dsh-retake",
	}
	DoctorRun          = Phrase{"Run %s, then restart DSH.", "请运行 %s，然后重启 DSH。"}
	DoctorAddTarball   = Phrase{"add <the dsh-retake tarball>", "add <dsh-retake 的安装包>"}
	DoctorNotInProfile = Phrase{
		"profile %s does not have dsh-retake, so it does not capture there",
		"配置档 %s 没有安装 dsh-retake，因此其中的调用不会被捕获",
	}
	DoctorIfItShould = Phrase{"If it should: %s", "如需捕获：%s"}
	DoctorNoFiles    = Phrase{
		"profile %s lists dsh-retake, but its files are not in %s",
		"配置档 %s 列出了 dsh-retake，但 %s 中没有它的文件",
	}
	DoctorNotLoaded = Phrase{
		"profile %s has dsh-retake, but does not load it",
		"配置档 %s 装有 dsh-retake，但没有加载它",
	}
	DoctorLoadIt = Phrase{
		"Turn it on in DSH, or add it to dsh.profile.bundles in %s",
		"请在 DSH 中启用它，或把它加入 %s 的 dsh.profile.bundles",
	}
	DoctorUnbuilt = Phrase{
		"profile %s has dsh-retake as source, not built yet",
		"配置档 %s 装的是 dsh-retake 的源码，尚未构建",
	}
	DoctorBuildIt = Phrase{
		"Start DSH with Go on PATH, or add the prebuilt tarball instead.",
		"请在 PATH 中有 Go 的环境下启动 DSH，或改装预先构建的安装包。",
	}
	DoctorNoHost = Phrase{
		"profile %s has a package with no host for %s",
		"配置档 %s 的安装包中没有适用于 %s 的后台程序",
	}
	DoctorNoAssets = Phrase{
		"profile %s lacks some of the browser's files in %s",
		"配置档 %s 的 %s 中缺少浏览器所需的部分文件",
	}
	DoctorOtherVersion = Phrase{
		"profile %s has dsh-retake %s, and this command is %s",
		"配置档 %s 装的是 dsh-retake %s，而这个命令的版本是 %s",
	}
	DoctorUseHost = Phrase{
		"Use %s, or install one version everywhere.",
		"请改用 %s，或在各处安装同一个版本。",
	}
	DoctorInstalled = Phrase{
		"profile %s has dsh-retake %s: %s",
		"配置档 %s 装有 dsh-retake %s：%s",
	}
)

// What it finds of the plugins that dsh-retake replaces.
var (
	DoctorRival       = Phrase{"profile %s has %s, which %s", "配置档 %s 装有 %s，它%s"}
	DoctorHoldsRoutes = Phrase{
		"holds the routes that dsh-retake needs",
		"占用了 dsh-retake 需要的路由",
	}
	DoctorWritesDumps = Phrase{
		"writes the dumps, so dsh-retake only reads them",
		"负责写入转储，因此 dsh-retake 只能读取",
	}
	DoctorSameTools   = Phrase{"offers the same think tool and services", "提供了相同的 think 工具和服务"}
	DoctorSameButtons = Phrase{
		"adds a second set of Edit and Retry buttons",
		"会多加一组“编辑”和“重试”按钮",
	}
	DoctorOtherFormat = Phrase{
		"the installed dsh-llm-dump writes format %d, and dsh-retake reads format %d",
		"已安装的 dsh-llm-dump 写入格式 %d，而 dsh-retake 读取格式 %d",
	}
	DoctorRemoveWriter = Phrase{
		"Remove dsh-llm-dump, and let dsh-retake capture.",
		"请移除 dsh-llm-dump，改由 dsh-retake 捕获。",
	}
	DoctorNoRivals = Phrase{
		"none of the plugins that dsh-retake replaces is loaded beside it",
		"dsh-retake 所取代的插件都没有与它同时加载",
	}
)

// What it finds of the settings, the folders and the last capture.
var (
	DoctorMendConfig = Phrase{
		"Mend or delete %s. Until then, dumps may go to the default folder.",
		"请修复或删除 %s。在此之前，转储可能会写入默认目录。",
	}
	DoctorCaptureOff = Phrase{"capture is turned off", "捕获已关闭"}
	DoctorTurnOn     = Phrase{
		`Turn it on under Settings, LLM Dump, or remove "enabled" from %s`,
		`请在“设置 → LLM Dump”中开启，或从 %s 中删去 "enabled"`,
	}
	DoctorMendTerms = Phrase{
		"Mend %s. Until then, masked exports are refused.",
		"请修复 %s。在此之前，需要遮盖的导出都会被拒绝。",
	}
	DoctorMendPrefs = Phrase{
		"Mend or delete %s. Until then, exports use the default options.",
		"请修复或删除 %s。在此之前，导出使用默认选项。",
	}
	DoctorMendPrices = Phrase{
		"Mend or delete %s. Until then, costs are unknown.",
		"请修复或删除 %s。在此之前，无法得知费用。",
	}
	DoctorMendInspector = Phrase{
		"Mend or delete that file. Until then, the inspector ignores what is wrong in it.",
		"请修复或删除该文件。在此之前，检查器会忽略其中有误的内容。",
	}
	DoctorSettingsFine = Phrase{
		"capture is on, and every settings file can be read",
		"捕获已开启，所有设置文件都可以读取",
	}
	DoctorDumps      = Phrase{"dumps", "转储"}
	DoctorExports    = Phrase{"exports", "导出的文件"}
	DoctorUnwritable = Phrase{"%s cannot be written to %s: %v", "%s无法写入 %s：%v"}
	DoctorMendFolder = Phrase{
		"Free some space or mend its permissions, or choose another folder under Settings, LLM Dump.",
		"请腾出空间或修正其权限，或在“设置 → LLM Dump”中另选目录。",
	}
	DoctorWillGoTo     = Phrase{"%s will go to %s", "%s将保存到 %s"}
	DoctorOpenToOthers = Phrase{
		"other users can look into %s (mode %o)",
		"其他用户可以查看 %s（权限 %o）",
	}
	DoctorMakePrivate = Phrase{"Make it private with chmod 700.", "请用 chmod 700 将它设为私有。"}
	DoctorAreIn       = Phrase{"%s are in %s", "%s保存在 %s"}
	DoctorSeeStatus   = Phrase{
		"Restart DSH and send a message. If nothing is captured, the LLM Dump tab and DSH's standard error say why.",
		"请重启 DSH 并发送一条消息。如果没有捕获到，LLM Dump 标签页和 DSH 的标准错误输出会说明原因。",
	}
	DoctorMendRoot    = Phrase{"Mend the folder's permissions.", "请修正该文件夹的权限。"}
	DoctorNoCapture   = Phrase{"nothing has been captured yet", "尚未捕获任何调用"}
	DoctorMendSession = Phrase{"Mend the permissions of that session's files.", "请修正该会话文件的权限。"}
	DoctorLastCall    = Phrase{
		"the last call was captured %s ago: call %d of %s",
		"最近一次调用捕获于 %[1]s 之前：%[3]s 的调用 %[2]d",
	}
	DoctorNeverEnded = Phrase{"%s, and its end was never recorded", "%s，且没有记录到它的结束"}
	DoctorKilled     = Phrase{
		"DSH may have been killed during that call. %s",
		"DSH 可能在这次调用期间被强行终止。%s",
	}
	DoctorDamaged = Phrase{"%s is damaged at %s:%d: %s", "%s 在 %s:%d 处已损坏：%s"}
	DoctorVerify  = Phrase{
		"The rest stays readable. Run dsh-retake verify to check every session.",
		"其余内容仍可读取。可运行 dsh-retake verify 校验所有会话。",
	}
	DoctorHashesMatch = Phrase{"every hash of %s matches", "%s 的所有哈希都相符"}
)
