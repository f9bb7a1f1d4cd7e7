package text

// Why a turn is not run again.
var (
	ForkFailed       = Phrase{"DSH could not fork the session: %v", "DSH 无法为这个会话创建分支：%v"}
	ForkWrongHistory = Phrase{
		"the new session's history is not the one that was planned",
		"新会话的历史与预期不符",
	}
	SoNothingSent = Phrase{"%v, so nothing was sent", "%v，因此没有发送任何内容"}
	ForkUnsent    = Phrase{
		"the session %s was made, but its prompt was not sent: %v",
		"已创建会话 %s，但提示词未能发送：%v",
	}
	ForkNoSession = Phrase{"DSH has no session %.120q", "DSH 中没有会话 %.120q"}
	ForkLacks     = Phrase{"this DSH lacks what a fork needs: %s", "此版本的 DSH 缺少创建分支所需的功能：%s"}
	ForkNoTurn    = Phrase{
		"there is no turn %d: the session has %d, counted from 1",
		"没有第 %d 轮：这个会话共 %d 轮，从 1 数起",
	}
	ForkOfSubagent = Phrase{
		"this is a subagent's session, whose prompts another agent wrote",
		"这是子智能体的会话，提示词由另一个智能体编写",
	}
	ForkNoPrompt = Phrase{"turn %d has no prompt to send again", "第 %d 轮没有可以重新发送的提示词"}
	ForkInjected = Phrase{
		"turn %d was opened by %s, not by the user",
		"第 %d 轮由 %s 发起，而不是用户",
	}
	ForkNoStep = Phrase{
		"there is no step %d: turn %d has %d, counted from 1",
		"没有第 %d 步：第 %d 轮共 %d 步，从 1 数起",
	}
	ForkOtherStep = Phrase{
		"by DSH's log, the call was not made in step %d of turn %d",
		"按 DSH 的日志，这次调用不在第 %[2]d 轮的第 %[1]d 步",
	}
	ForkEmpty    = Phrase{"the prompt is empty: it needs text or an attachment", "提示词为空，需要文字或附件"}
	ForkToolsRan = Phrase{
		"tools ran in this turn or a later one, and files are not rolled back",
		"这一轮或之后运行过工具，文件不会回滚",
	}
	ForkSteered = Phrase{
		"the messages sent during this turn are not sent again",
		"这一轮进行中发送的消息不会重新发送",
	}
	ForkStillRunning = Phrase{
		"the session is still running, in the workspace that the child would share",
		"会话仍在运行，而新会话会与它共用工作区",
	}
	ForkNoAttachment = Phrase{
		"invalid request: remove names attachment %d, but the prompt has %d, counted from 0",
		"请求无效：remove 指定了附件 %d，但提示词只有 %d 个附件，从 0 数起",
	}
	ModelNotOffered = Phrase{
		"DSH offers no model %.80q from %.80q",
		"DSH 没有提供来自 %.80[2]q 的模型 %.80[1]q",
	}
	ModelGone = Phrase{
		"DSH offers no model %.80q from %.80q: pick another",
		"DSH 没有提供来自 %.80[2]q 的模型 %.80[1]q，请另选一个",
	}
	ModelUnavailable   = Phrase{"the model %s is not available: %v", "模型 %s 不可用：%v"}
	ModelTakesNoImages = Phrase{"the model %s takes no images", "模型 %s 不支持图片"}
	ModelLacksEffort   = Phrase{
		"the model %s has no effort %.40q; it has: %s",
		"模型 %s 没有推理强度 %.40q，可选的有：%s",
	}
)

// Why a call is not asked again.
var (
	EditLeavesNoPrompt = Phrase{"the edit leaves no prompt", "修改之后没有剩下提示词"}
	PartMustStay       = Phrase{
		"%v: the part with index %d can be reworded, but not left out",
		"%v：索引为 %d 的部分可以改写，但不能去掉",
	}
	KeepAUserMessage = Phrase{
		"%v: keep one of the messages in the user's role",
		"%v：请至少保留一条用户角色的消息",
	}
	PartChangedTwice = Phrase{
		"the part with index %d is changed in two ways",
		"索引为 %d 的部分被以两种方式修改",
	}
	PartChangedWhole = Phrase{
		"the part with index %d is changed both as a whole and by its sections",
		"索引为 %d 的部分既被整体修改，又被按小节修改",
	}
	PartStillThere = Phrase{"a part to restore is still in the request", "要恢复的部分仍在请求中"}
	NoSuchPart     = Phrase{
		"the request has no part with index %d; it has %d parts",
		"请求中没有索引为 %d 的部分，它共有 %d 个部分",
	}
	NoSuchSection = Phrase{
		"the part with index %d has no section or tool named %.80q",
		"索引为 %d 的部分中没有名为 %.80q 的小节或工具",
	}
	ToolsHaveNoText = Phrase{
		"the tools have no text of their own: name the tool whose description is meant",
		"工具定义本身没有文本，请指明是哪个工具的描述",
	}
	RequestDamaged = Phrase{
		"this request is damaged, so it cannot be sent again: %v",
		"这个请求已损坏，无法再次发送：%v",
	}
	RestoreFromDamaged = Phrase{
		"call %d is damaged, so nothing can be restored from it",
		"调用 %d 已损坏，无法从中恢复内容",
	}
	NothingToRestore = Phrase{
		"call %d has no message with index %d to restore",
		"调用 %d 中没有索引为 %d 的消息可以恢复",
	}
	LeaveOutImages = Phrase{
		"the model %s takes no images: leave out the parts that have one",
		"模型 %s 不支持图片，请去掉含图片的部分",
	}
	LeaveOutLostImage = Phrase{
		"DSH no longer has the image %s: leave out the part that holds it",
		"DSH 中已没有图片 %s，请去掉含有它的部分",
	}
	NoPriceToCap = Phrase{
		"%s has no price, so no cap on cost can hold: give maxCalls",
		"%s 没有价格，费用上限无法生效，请给出 maxCalls",
	}
	NoBehaviour = Phrase{
		"match or tool must name the words or the tool call to find the cause of",
		"match 或 tool 须指明要追查原因的文字或工具调用",
	}
	BadTimes           = Phrase{"times must be from 1 to %d", "times 必须在 1 到 %d 之间"}
	BadMaxCalls        = Phrase{"maxCalls must be from 1 to %d", "maxCalls 必须在 1 到 %d 之间"}
	BadMaxCost         = Phrase{"maxCost must be above 0", "maxCost 必须大于 0"}
	SearchTakesNoEdits = Phrase{
		"a search makes its own edits, so it takes no remove, replace, restore, times or control",
		"追查会自行修改请求，因此不接受 remove、replace、restore、times 或 control",
	}
	MatchTooLong = Phrase{
		"match is too long: the limit is %d characters, so select fewer words",
		"所选文字太长，最多 %d 个字符，请少选一些",
	}
	AnswerBrokeOff = Phrase{"the answer broke off", "回答中断了"}
	AnswerCutEarly = Phrase{
		"an answer hit the model's limit on output too early to tell what it would have done",
		"有一次回答过早达到了模型的输出上限，无法判断它本会怎么做",
	}
	CallCapReached = Phrase{"the cap on calls is reached", "已达到调用次数上限"}
	CostCapReached = Phrase{"the cap on cost is reached", "已达到费用上限"}
	DumpWasDeleted = Phrase{"the session's dump was deleted", "这个会话的转储已被删除"}
)
