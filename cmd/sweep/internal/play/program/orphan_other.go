//go:build unix && !linux

package program

import (
	"syscall"
)

// dieWithParent can do nothing here: an orphan sees only the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
