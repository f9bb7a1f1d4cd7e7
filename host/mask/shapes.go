package mask

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// shape is a key that its own first characters give away.
type shape struct{ kind, prefixes string }

// Of two shapes that fit a key, the first names it.
var shapes = []shape{
	{"anthropic-key", "sk-ant-"},
	{"openai-key", "sk-proj- sk-svcacct- sk-admin-"},
	{"stripe-key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_"},
	{"api-key", "sk- sk_ gsk_ xai- pplx- nvapi- r8_ tvly- csk- pcsk_ jina_ lsv2_ bce-v3/ re_"},
	{"aws-key", "AKIA ASIA ABIA ACCA"},
	{"alibaba-key", "LTAI"},
	{"tencent-key", "AKID"},
	{"github-token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_"},
	{"gitlab-token", "glpat- glrt- gldt- glptt-"},
	{"google-key", "AIza GOCSPX- ya29."},
	{"slack-token", "xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- xapp-"},
	{"webhook", "hooks.slack.com/services/ discord.com/api/webhooks/ /bot/v2/hook/ webhook/send?key="},
	{"huggingface-token", "hf_"},
	{"package-token", "npm_ pypi-AgE dckr_pat_ rubygems_"},
	{"sendgrid-key", "SG."},
	{"service-token", `dop_v1_ shpat_ shpss_ lin_api_ ntn_ glsa_ hvs. sbp_ sb_secret_ sntryu_ sntrys_ dapi
		PMAK- figd_ tskey- xkeysib- nfp_ pscale_pw_ pul- ATATT3`},
	{kindPrivateKey, "AGE-SECRET-KEY-"},
	{"jwt", "eyJ"},
}

func (sh shape) follow(s *scan, prefix span) {
	isInData := alnum[prefix.text[0]] && (alnum.at(s.text, prefix.start-1) || s.isInData(prefix))
	if isInData || prefix.start < s.reached[api.WhyShape] || !strings.HasPrefix(s.text[prefix.start:], prefix.text) {
		return
	}
	bodyUpTo := func(limit int) string {
		return strings.TrimRight(s.text[prefix.end():keyPart.run(s.text, prefix.end(), limit)], ".")
	}
	body := bodyUpTo(2 * longestValue)
	// Words make no key, as in sk-spinner-double-bounce. Without a dot, a JWT is only JSON in base64.
	piece := longestPiece(body)
	isKey := changes(body)*6 > len(body) || len(piece) >= 12 && (digit.any(piece) || oddness(piece) >= oddWord)
	isExample := strings.HasSuffix(body, "EXAMPLE") || strings.Trim(body, "xX0-_") == ""
	isShort := len(body) < 12 || len(prefix.text)+len(body) < 19
	if isShort || !isKey || isExample || sh.kind == "jwt" && !strings.Contains(body, ".") {
		return
	}
	end := padding.run(s.text, prefix.end()+len(bodyUpTo(len(s.text))), 2)
	s.add(s.span(prefix.start, end), evidence{kind: sh.kind, why: api.WhyShape})
	s.reached[api.WhyShape] = end
}

// cutShapeOf is the kind of key that text could be the start of, or "".
func cutShapeOf(text string) string {
	for _, sh := range shapes {
		for prefix := range strings.FieldsSeq(sh.prefixes) {
			body, ok := strings.CutPrefix(text, prefix)
			if ok && keyPart.all(body) && (digit.any(body) || upper.any(body)) {
				return sh.kind
			}
		}
	}
	return ""
}
