//go:build !linux && !darwin

package external

import "os"

func touched(os.FileInfo) int64 { return 0 }
