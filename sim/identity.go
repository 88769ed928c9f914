package sim

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
)

// formerSim is the hash that the format 1 release had of this package.
const formerSim = "010895ece36f6c11eaf835ad"

// ownCode is the Source of a policy that this package provides.
type ownCode struct{ fs.FS }

// identify hashes code together with this package, or the executable if code
// is nil.
func identify(code fs.FS) (string, error) {
	if code == nil {
		return executableIdentity()
	}
	if code == (ownCode{}) {
		return digest([]byte(formerSim + formerSim)), nil
	}
	theirs, err := hashSource(code)
	return digest([]byte(formerSim + theirs)), err
}

var executableIdentity = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(path)
	return digest(data), err
})

// hashSource leaves out tests and carriage returns: neither changes a result,
// and a checkout on Windows must match one made elsewhere.
func hashSource(code fs.FS) (string, error) {
	var all []byte
	err := fs.WalkDir(code, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return err
		}
		data, err := fs.ReadFile(code, path)
		all = fmt.Appendf(all, "%q %s\n", path, digest(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
		return err
	})
	return digest(all), err
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}
