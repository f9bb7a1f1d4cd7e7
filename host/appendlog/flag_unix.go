//go:build unix

package appendlog

import "syscall"

// QuickOpen is a flag that makes os.OpenFile faster. O_NONBLOCK has no effect on a regular file, but without it
// Go spends four system calls on setting it and clearing it again.
const QuickOpen = syscall.O_NONBLOCK
