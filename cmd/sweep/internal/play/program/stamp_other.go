//go:build !linux && !darwin

package program

import "os"

func touched(os.FileInfo) int64 { return 0 }
