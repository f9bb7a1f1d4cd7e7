package worded_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"syscall"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func TestAnErrorIsWordedInEachLanguage(t *testing.T) {
	notFound := worded.New(text.NotFound)
	full := &fs.PathError{Op: "write", Path: "/d/a", Err: syscall.ENOSPC}
	for _, test := range []struct {
		err              error
		english, chinese string
	}{
		{worded.New(text.OfCall, 1234, "s", notFound), "call 1234 of s: not found", "s 的调用 1234：未找到"},
		{worded.New(text.FolderUnwritable, full), "the folder cannot be written to: " + full.Error(), "无法写入这个文件夹：/d/a：磁盘空间不足"},
		{fmt.Errorf("%s: %w", "id", fs.ErrPermission), "id: permission denied", "id: 没有权限"},
		{errors.Join(notFound, fs.ErrNotExist), "not found\nfile does not exist", "未找到\n文件或文件夹不存在"},
		{worded.New(text.ForkFailed, errors.New("boom")), "DSH could not fork the session: boom", "DSH 无法为这个会话创建分支：boom"},
		{errors.New("boom"), "boom", "出错了：boom"},
		{worded.New(text.NothingHolds, "not found %d"), `nothing holds "not found %d"`, `没有找到 "not found %d"`},
	} {
		if got := worded.In(text.English, test.err); got != test.english || test.err.Error() != test.english {
			t.Errorf("got %q and %q, want %q", got, test.err, test.english)
		}
		if got := worded.In(text.Chinese, test.err); got != test.chinese {
			t.Errorf("got %q, want %q", got, test.chinese)
		}
	}
}

func TestCausesAndCodesOutlastWrapping(t *testing.T) {
	err := worded.New(text.WithDetail, worded.Refuse("GONE", text.Unreadable, fs.ErrNotExist), "here")
	if !errors.Is(err, fs.ErrNotExist) || worded.Code(err) != "GONE" {
		t.Errorf("%v has lost its cause, or has the code %q", err, worded.Code(err))
	}
	if code := worded.Code(worded.New(text.NotFound)); code != "" {
		t.Errorf("an error without a code has %q", code)
	}
}

func TestJoinedErrorsAreAProblemEach(t *testing.T) {
	got := worded.Problems(errors.Join(worded.New(text.NotFound), worded.New(text.CannotPack, "s", fs.ErrPermission)))
	want := []api.Problem{{"not found", "未找到"}, {"pack s: permission denied", "无法打包 s：没有权限"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}
