package program

import (
	"os"
	"syscall"
)

func touched(info os.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctim.Nano() }
