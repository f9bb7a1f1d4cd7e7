package folders

import (
	"math"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// platform is Node's name for the system.
const platform = "win32"

// drives asks for the letters in use, which touches no disk and no network.
func drives() (roots []api.Place, err error) {
	letters, err := windows.GetLogicalDrives()
	for i := range 26 {
		if name := string(rune('A'+i)) + ":"; letters&(1<<i) != 0 {
			roots = append(roots, api.Place{Name: name, Path: name + `\`})
		}
	}
	return roots, err
}

// Shares lists the folders that a computer shares.
func Shares(host string) ([]api.Place, error) {
	var shares []api.Place
	failed := make(chan error, 1)
	go func() {
		var err error
		shares, err = enumerateShares(`\\` + host)
		failed <- err
	}()
	select {
	case err := <-failed:
		return shares, err
	case <-time.After(5 * time.Second):
		return nil, worded.New(text.ComputerSilent, host)
	}
}

// shareInfo is SHARE_INFO_1.
type shareInfo struct {
	name   *uint16
	kind   uint32 // 0 for a folder that is not administrative
	remark *uint16
}

// enumerateShares calls NetShareEnum. The output of net view depends on the system's language and code page.
func enumerateShares(server string) ([]api.Place, error) {
	name, err := windows.UTF16PtrFromString(server)
	if err != nil {
		return nil, err
	}
	var first *shareInfo
	var read, total uint32
	enumerate := windows.NewLazySystemDLL("netapi32.dll").NewProc("NetShareEnum")
	status, _, _ := enumerate.Call(uintptr(unsafe.Pointer(name)), 1, uintptr(unsafe.Pointer(&first)), math.MaxUint32,
		uintptr(unsafe.Pointer(&read)), uintptr(unsafe.Pointer(&total)), 0)
	if first != nil {
		defer windows.NetApiBufferFree((*byte)(unsafe.Pointer(first)))
	}
	if status != 0 {
		return nil, worded.New(text.SharesUnlisted, server, windows.Errno(status))
	}
	shares := []api.Place{}
	for _, info := range unsafe.Slice(first, read) {
		if share := windows.UTF16PtrToString(info.name); info.kind == 0 {
			shares = append(shares, api.Place{Name: share, Path: server + `\` + share})
		}
	}
	return shares, nil
}
