package folder

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	samplesDir   = "store/samples/"
	sampleSuffix = ".json.gz"
)

// ReadSample returns the stored transcript with this name. It needs no lock.
func ReadSample(dir, name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(dir, samplesDir, name+sampleSuffix))
}

// WriteSample stores a transcript.
func (f *Folder) WriteSample(name string, data []byte) error {
	return f.replace(Bytes(samplesDir+name+sampleSuffix, data))
}

// KeepSamples removes the stored transcripts other than those named.
func (f *Folder) KeepSamples(names ...string) error {
	listing, err := os.ReadDir(filepath.Join(f.Dir, samplesDir))
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	for _, item := range listing {
		name, ours := strings.CutSuffix(item.Name(), sampleSuffix)
		if ours && !slices.Contains(names, name) {
			err = errors.Join(err, os.Remove(filepath.Join(f.Dir, samplesDir, item.Name())))
		}
	}
	return err
}
