package server_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestARefusalIsInTheLanguageAskedFor(t *testing.T) {
	h := servertest.New(t)
	h.Session("s").Chat(1)
	for _, test := range []struct {
		status                        int
		route, body, english, chinese string
	}{
		{404, "call?id=s&seq=9", "", "call 9 of s: not found", "s 的调用 9：未找到"},
		{404, "nowhere", "", "not found", "未找到"},
		{405, "stream", "{}", "method not allowed", "不支持这个请求方法"},
		{400, "search?q=", "", "the query is empty", "搜索内容为空"},
		{400, "capture", `{"outputDir":"here"}`, "the path must be absolute", "必须使用绝对路径"},
		{400, "inspector", `{"persistSession":1}`, "must be true or false", "设置无效：persistSession 必须是 true 或 false"},
		{503, "ask", `{"id":"s","seq":1}`, "DSH is not connected", "DSH 未连接"},
		{404, "latest", `{"id":"none"}`, "this session has no dump", "这个会话没有转储"},
		{404, "wire?id=s&seq=1", "", "the HTTP body was not kept: the setting", "未保留 HTTP 请求体：当时未开启"},
	} {
		h.Language = ""
		english := servertest.Call[api.Reply](h, test.status, test.route, test.body)
		h.Language = "zh-CN"
		chinese := servertest.Call[api.Reply](h, test.status, test.route, test.body)
		if !strings.Contains(english.Error, test.english) || !strings.Contains(chinese.Error, test.chinese) {
			t.Errorf("%s: got %q and %q", test.route, english.Error, chinese.Error)
		}
		if english.Code != chinese.Code {
			t.Errorf("%s: the code is %q or %q", test.route, english.Code, chinese.Code)
		}
	}
}

func TestAScriptInAChineseBrowserGetsEnglish(t *testing.T) {
	h := servertest.New(t)
	request := httptest.NewRequest(http.MethodGet, "/"+api.Prefix+"overview", nil)
	request.Header.Set("Accept-Language", "zh-CN")
	response := httptest.NewRecorder()
	h.ServeHTTP(response, request)
	if body := response.Body.String(); !strings.Contains(body, "the bearer token is missing or wrong") {
		t.Errorf("got %s", body)
	}
}

func TestProblemsInAReplyAreInTheLanguageAskedFor(t *testing.T) {
	h := servertest.New(t)
	s := h.Session("s")
	s.Chat(1)
	objects, err := os.ReadFile(filepath.Join(s.Dir, dump.ObjectsFile))
	if err != nil {
		t.Fatal(err)
	}
	for path, content := range map[string]string{
		filepath.Join(s.Dir, dump.ObjectsFile): strings.ReplaceAll(string(objects), `"text":"`, `"text":"forged `),
		filepath.Join(h.Root, "prices.json"):   "{",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const altered, alteredInChinese = "does not match its hash", "内容与其哈希不符"
	for _, test := range []struct{ route, body, english, chinese string }{
		{"stream?id=s", "", altered, alteredInChinese},
		{"outline?id=s", "", altered, alteredInChinese},
		{"rows?id=s&indexes=0,1,2", "", altered, alteredInChinese},
		{"seen?id=s&seq=1", "", altered, alteredInChinese},
		{"search?q=forged", "", altered, alteredInChinese},
		{"calls?id=s", "", "cannot be parsed", "无法解析"},
		{"delete", `{"ids":["none"]}`, "not found", "未找到"},
	} {
		h.Language = "zh"
		chinese := h.Do(test.route, test.body).Body.String()
		if !strings.Contains(chinese, test.chinese) || strings.Contains(chinese, test.english) {
			t.Errorf("%s in Chinese: %s", test.route, chinese)
		}
		h.Language = "" // second, so that it would show a cached value that was translated in place
		if english := h.Do(test.route, test.body).Body.String(); !strings.Contains(english, test.english) {
			t.Errorf("%s in English: %s", test.route, english)
		}
	}
}
